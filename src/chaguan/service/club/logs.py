"""Logs of one sort, such as sheets: opened, loaded when they are asked for, and let go when idle.

As with a table, what a log stands for is a pure function of its entries, and a change is checked,
committed, and only then shown.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic, Protocol, Self, TypeVar

from chaguan.core.errors import Refusal
from chaguan.server.side_thread import SideThread
from chaguan.server.storage import Entry, SqlLogStore
from chaguan.service.idempotency import Grant, IdempotentRequest
from chaguan.service.live_log import InMemory, damage_refused
from chaguan.service.tokens import random_id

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

    def __init__(self, storage: SqlLogStore, log_id: str, value: L, length: int) -> None:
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
    def __init__(self, storage: SqlLogStore, name: str, sort: type[L], missing: str) -> None:
        """`name` begins its logs' ids, and `missing` is the refusal for an unknown one."""
        self._storage, self._name, self._sort, self._missing = storage, name, sort, missing
        self._folders = InMemory(self._load)
        self._opening = asyncio.Lock()

    async def open(
        self, attempt: IdempotentRequest, first_entry: Callable[[str], Awaitable[Entry]]
    ) -> dict[str, str]:
        """The `id` and `token` of a new log, whose first entry is made for that token."""
        opened = await attempt.earlier(self._storage)
        if opened is None:
            new = Grant(self._log_id(random_id()), 0, attempt.fresh_keys())
            entry = await first_entry(new.keys.token)
            async with self._opening:
                opened = await attempt.earlier(self._storage) or new
                if opened is new:
                    await self._storage.append(new.table_id, 0, [entry], attempt.receipt(new))
        return {"id": opened.table_id.removeprefix(self._log_id("")), "token": opened.keys.token}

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
