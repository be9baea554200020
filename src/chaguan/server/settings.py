"""The server's settings, which come from the flags of `chaguan serve`."""

from collections.abc import Collection
from dataclasses import dataclass, field

from chaguan.server.http.limits import Limits


@dataclass(frozen=True)
class Settings:
    """What the application needs of the flags."""

    allowed_hosts: Collection[str] = ()
    """The names that the server answers to, besides `localhost` and any IP address."""
    limits: Limits = field(default_factory=Limits)
    away_after: int = 60
    """For how many seconds a seat is still present after its last call."""
