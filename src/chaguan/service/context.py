"""What the service is handed: a store, a clock and jobs, and a `Client` with each request."""

import asyncio
import math
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol
from weakref import WeakValueDictionary

from chaguan.service.jobs import Jobs
from chaguan.service.kernels import Kernels


class Entry(NamedTuple):
    """One change in a log. `data` must be plain JSON."""

    kind: str
    data: Mapping[str, Any]


class Receipt(NamedTuple):
    """What a request with an Idempotency-Key was given, so that a repeat gets the same."""

    key_hash: str
    request_hash: str
    salt: str
    log_id: str
    seat: int


class RowChange(NamedTuple):
    """A change to a row that a log keeps on a list. A row is JSON in ASCII, and None is no row."""

    list_id: str
    key: str
    before: str | None
    after: str | None


class LogStore(Protocol):
    """Keeps logs, receipts and lists. If the storage fails, any call raises a `Refusal`."""

    async def append(
        self,
        log_id: str,
        first: int,
        entries: Sequence[Entry],
        receipt: Receipt | None = None,
        rows: Sequence[RowChange] = (),
    ) -> None:
        """Commit entries numbered from `first`, with the receipt and the rows: all, or none.

        Entry 0 creates the log. If the call is refused or cancelled, later calls find none of them.
        """

    async def entries(self, log_id: str) -> list[Entry]:
        """Return a whole log, or nothing for an unknown id. Raise ValueError if it is damaged."""

    async def readable_entries(self, log_id: str) -> list[Entry]:
        """Return those of a log's entries that are not damaged, in order."""

    async def receipt(self, key_hash: str) -> Receipt | None:
        """Return the receipt that was stored under this hash of an Idempotency-Key, if any."""

    async def rows(self, list_id: str) -> list[str]:
        """Return a list's rows, in pages. Each page is a JSON object, with the rows by key."""

    async def replace(self, log_id: str, entries: Mapping[int, Entry]) -> None:
        """Overwrite entries, by number, all or none. This is only for erasing a name."""

    async def delete(self, log_id: str) -> None:
        """Delete a log, if there is one, with its receipts and its rows."""


class Cancellable(Protocol):
    """A call that has been scheduled."""

    def cancel(self) -> None: ...


class Clock(Protocol):
    """The service's only source of time, in seconds. A job may be given it, so it must pickle."""

    def now(self) -> float:
        """Return a time that never goes back, for measuring waits."""

    def unix_time(self) -> float:
        """Return the time of day, for showing to clients."""

    def cpu_time(self) -> float:
        """Return the processor time that the calling process has used."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Cancellable:
        """Call back on the event loop once that long has passed."""


async def wait_for(clock: Clock, event: asyncio.Event, seconds: float) -> None:
    """Wait until the event is set, and set it after `seconds`, which may be infinite."""
    timer = None if seconds == math.inf else clock.call_later(seconds, event.set)
    try:
        await event.wait()
    finally:
        if timer:
            timer.cancel()


async def sleep(clock: Clock, seconds: float) -> None:
    await wait_for(clock, asyncio.Event(), seconds)


class ListCopy(Protocol):
    """A list in memory, which is told of each change once that has been stored."""

    def apply(self, changes: Sequence[RowChange]) -> None: ...


class Context(NamedTuple):
    """The service's ways to store, to tell the time and to run slow work."""

    store: LogStore
    clock: Clock
    jobs: Jobs
    kernels: Kernels
    lists: WeakValueDictionary[str, ListCopy]
    """The lists that are in memory, by id."""


class Client(NamedTuple):
    """Who sent a request, for the limits on one address. The default has no limits."""

    address: str | None = None
    count_new_log: Callable[[], None] = lambda: None
    """Counts one more table, sheet, tournament or room, and raises a `Refusal` past the cap."""
    idempotency_key: str | None = None
    """A request to open a log that is sent again with the same key opens only one."""
