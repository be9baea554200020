"""What whoever runs the server has chosen."""

from collections.abc import Collection
from dataclasses import dataclass, field

from chaguan.server.http.limits import Limits


@dataclass(frozen=True)
class Settings:
    allowed_hosts: Collection[str] = ()
    limits: Limits = field(default_factory=Limits)
    away_after: int = 60
    """For how many seconds a seat is still present after its last call."""
