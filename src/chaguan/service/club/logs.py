"""Logs of one sort, such as sheets: opened, loaded when they are asked for, and let go when idle.

As with a table, what a log stands for is a pure function of its entries, and a change is checked,
committed, and only then shown.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, Protocol, Self, TypeVar

from chaguan.core.errors import Refusal
from chaguan.core.text import printable
from chaguan.server.side_thread import SideThread
from chaguan.service.idempotency import Grant, IdempotentRequest
from chaguan.service.store import Entry, LogStore
from chaguan.service.tokens import random_id

_log = logging.getLogger(__name__)


class Live(Protocol):
    last_used: float

    @property
    def is_in_use(self) -> bool: ...


M = TypeVar("M", bound=Live)


class InMemory(Generic[M]):
    """However many ask for one at once, it is loaded once."""

    def __init__(self, load: Callable[[str], Awaitable[M]]) -> None:
        self.held: dict[str, M] = {}
        self._load = load
        self._loading: dict[str, asyncio.Task[M]] = {}

    async def find(self, own_id: str) -> M:
        live = self.held.get(own_id)
        if live is None:
            if own_id not in self._loading:
                self._loading[own_id] = asyncio.create_task(self._admit(own_id))
            live = await asyncio.shield(self._loading[own_id])
        live.last_used = time.monotonic()
        return live

    def let_go(self, idle_seconds: float) -> list[M]:
        since = time.monotonic() - idle_seconds
        idle = [
            own_id
            for own_id, live in self.held.items()
            if live.last_used < since and not live.is_in_use
        ]
        return [self.held.pop(own_id) for own_id in idle]

    async def _admit(self, own_id: str) -> M:
        try:
            self.held[own_id] = await self._load(own_id)
        finally:
            del self._loading[own_id]
        return self.held[own_id]


@contextmanager
def damage_refused(name: str, code: str) -> Iterator[None]:
    """For reading a log, and adding it up."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        # The rules refuse a damaged entry with a subclass. This is the storage's, or the caller's.
        if type(error) is Refusal:
            raise
        # The cause could name a hidden tile, so it goes to the server's log and not to the caller.
        _log.error("%s cannot be read: %s", name, printable(str(error)))
        raise Refusal(code) from None


MAX_ENTRIES = 50_000
IDLE_SECONDS = 300

by_the_clerk = SideThread("club").run
"""For checking and counting."""


class Logged(Protocol):
    """A frozen value that a log adds up to."""

    @classmethod
    def opened(cls, entry: Entry) -> Self: ...

    def after(self, entry: Entry, number: int) -> Self:
        """`number` is the entry's place in the log, and so serves as a version."""


L = TypeVar("L", bound=Logged)


class Folder(Generic[L]):
    """One log in memory."""

    def __init__(self, storage: LogStore, log_id: str, value: L, length: int) -> None:
        self.value = value
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self._storage, self._log_id, self._length = storage, log_id, length
        self._watchers: set[asyncio.Event] = set()

    @property
    def is_in_use(self) -> bool:
        return self.lock.locked() or bool(self._watchers)

    async def commit(self, entry: Entry) -> None:
        """Call with the lock held, from the check on."""
        if self._length >= MAX_ENTRIES:
            raise Refusal("sheet.too-many-changes", limit=MAX_ENTRIES)
        value = await by_the_clerk(lambda: self.value.after(entry, self._length))
        await self._storage.append(self._log_id, self._length, [entry])
        self.value = value
        self._length += 1
        for changed in self._watchers:
            changed.set()

    @contextmanager
    def watching(self) -> Iterator[asyncio.Event]:
        changed = asyncio.Event()
        self._watchers.add(changed)
        try:
            yield changed
        finally:
            self._watchers.remove(changed)
            self.last_used = time.monotonic()


class Cabinet(Generic[L]):
    def __init__(self, storage: LogStore, name: str, sort: type[L], missing: str) -> None:
        """`name` begins its logs' ids, and `missing` is the refusal for an unknown one."""
        self._storage, self._name, self._sort, self._missing = storage, name, sort, missing
        self._folders = InMemory(self._load)
        self._opening = asyncio.Lock()

    async def open(
        self, attempt: IdempotentRequest, first_entry: Callable[[str], Awaitable[Entry]]
    ) -> dict[str, str]:
        """The `id` and `token` of a new log, whose first entry is made for that token."""
        opened = await attempt.earlier_grant(self._storage)
        if opened is None:
            new = Grant(self._log_id(random_id()), 0, attempt.fresh_keys())
            entry = await first_entry(new.keys.token)
            async with self._opening:
                opened = await attempt.earlier_grant(self._storage) or new
                if opened is new:
                    await self._storage.append(new.id, 0, [entry], attempt.receipt(new))
        return {"id": opened.id.removeprefix(self._log_id("")), "token": opened.keys.token}

    async def find(self, own_id: str) -> Folder[L]:
        return await self._folders.find(own_id)

    def _log_id(self, own_id: str) -> str:
        return f"{self._name}-{own_id}"

    async def _load(self, own_id: str) -> Folder[L]:
        self._folders.let_go(IDLE_SECONDS)
        log_id = self._log_id(own_id)
        with damage_refused(log_id, "sheet.damaged"):
            log = await self._storage.entries(log_id)
            if not log:
                raise Refusal(self._missing)
            value = await by_the_clerk(lambda: self._sum_of(log))
        return Folder(self._storage, log_id, value, len(log))

    def _sum_of(self, log: Sequence[Entry]) -> L:
        value = self._sort.opened(log[0])
        for number, entry in enumerate(log[1:], 1):
            value = value.after(entry, number)
        return value
