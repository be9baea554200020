"""Writes times of day for a reader in another time zone."""

from collections.abc import Callable
from datetime import datetime, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError


def time_writer(zone_name: str, utc_offset: int) -> Callable[[float], str]:
    """Return a function that writes a Unix time in a form that spreadsheets take as a date.

    The offset, in minutes, knows nothing of summer time. It is for a machine that lacks the zone.
    """
    zone: tzinfo
    try:
        zone = ZoneInfo(zone_name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        zone = timezone(timedelta(minutes=utc_offset))
    return lambda unix_time: f"{datetime.fromtimestamp(unix_time, zone):%Y-%m-%d %H:%M}"
