"""What every part of the service is handed: the `Context` for good, and a `Client` by request."""

from collections.abc import Callable
from typing import NamedTuple

from chaguan.service.clock import Clock
from chaguan.service.jobs import Jobs
from chaguan.service.store import LogStore


class Context(NamedTuple):
    """The service's ways to store, to tell the time and to run slow work."""

    store: LogStore
    clock: Clock
    jobs: Jobs


class Client(NamedTuple):
    """Who sent a request, for the limits on one address. The default has no limits."""

    address: str | None = None
    count_new_log: Callable[[], None] = lambda: None
    """Counts one more table, sheet or tournament, and raises a `Refusal` past the cap."""
    idempotency_key: str | None = None
    """A request to open a log that is sent again with the same key opens only one."""
