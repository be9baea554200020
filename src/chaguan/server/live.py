"""A table in play: one change at a time, checked, then committed, then pushed."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine, Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

from chaguan.bots import bot
from chaguan.core.action import PASS
from chaguan.core.errors import Refusal
from chaguan.server.pace import pause
from chaguan.server.seat import HUMAN
from chaguan.server.storage import Entry, Receipt, Storage
from chaguan.server.table import Table

PRESENT_SECONDS = 60.0
_RETRY_SECONDS = 2.0

_log = logging.getLogger(__name__)


class LiveTable:
    def __init__(self, table: Table, storage: Storage, thinkers: Executor) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self._storage = storage
        self._thinkers = thinkers
        # Everybody counts as present for a while after a restart.
        self._last_seen = [self.last_used] * len(table.seats)
        self._watchers: dict[asyncio.Event, int | None] = {}
        self._chores: dict[object, asyncio.Task[None]] = {}
        self._start_chores()

    @property
    def is_busy(self) -> bool:
        return bool(self._watchers or self._chores)

    def visit(self, token: str | None) -> int | None:
        """The caller's seat, which now counts as present."""
        seat = self.table.seat_of(token)
        if seat is not None:
            self._last_seen[seat] = time.monotonic()
        return seat

    @contextmanager
    def watching(self, seat: int | None) -> Iterator[asyncio.Event]:
        """An event that is set whenever the table changes. A slow reader only misses steps."""
        changed = asyncio.Event()
        self._watchers[changed] = seat
        try:
            yield changed
        finally:
            del self._watchers[changed]
            self.last_used = time.monotonic()
            if seat is not None:
                self._last_seen[seat] = self.last_used

    async def answer(self, seat: int, prompt_id: int, text: str) -> None:
        async with self.lock:
            await self.commit(self.table.answering(seat, prompt_id, text))
        await self._deal_if_all_ready()

    async def take_back(self, seat: int, prompt_id: int) -> None:
        async with self.lock:
            await self.commit(self.table.taking_back(seat, prompt_id))

    async def commit(self, entries: Sequence[Entry], receipt: Receipt | None = None) -> None:
        """Call with the lock held. Nobody sees a change before it is safely stored."""
        if not entries:
            return
        table = self.table.after(entries)
        await self._storage.append(table.id, self.table.length, entries, receipt)
        self.table = table
        for changed in self._watchers:
            changed.set()
        self._start_chores()

    async def close(self) -> None:
        chores = list(self._chores.values())
        for chore in chores:
            chore.cancel()
        await asyncio.gather(*chores, return_exceptions=True)

    def _start_chores(self) -> None:
        """Start whatever the table owes: bots' moves, forced passes, and the next deal."""
        table = self.table
        for seat in table.to_act:
            if table.seats[seat].kind != HUMAN or table.must_pass(seat):
                prompt_id = table.seats[seat].prompt_id
                self._start((seat, prompt_id), partial(self._move_for, seat, prompt_id))
        if table.ready:
            self._start(table.deals_played, self._deal_when_the_rest_leave)

    def _start(self, key: object, chore: Callable[[], Coroutine[Any, Any, None]]) -> None:
        def finished(task: asyncio.Task[None]) -> None:
            del self._chores[key]
            if not task.cancelled() and task.exception():
                _log.error("Table %s is stuck", self.table.id, exc_info=task.exception())

        if key not in self._chores:
            self._chores[key] = asyncio.create_task(chore())
            self._chores[key].add_done_callback(finished)

    async def _move_for(self, seat: int, prompt_id: int) -> None:
        table = self.table
        view = table.match.view(seat)
        due = time.monotonic() + pause(table.pace, view, first_of_deal=table.is_just_dealt)
        action = PASS
        if not table.must_pass(seat):
            player = bot(table.seats[seat].kind, table.seats[seat].bot_seed)
            loop = asyncio.get_running_loop()
            action = await loop.run_in_executor(self._thinkers, player.choose, view)
        await asyncio.sleep(due - time.monotonic())

        # An answer that comes after its prompt was spent, or withdrawn by a take-back, is dropped.
        while self.table.seats[seat].prompt_id == prompt_id:
            try:
                await self.answer(seat, prompt_id, action.text)
            except Refusal:
                await asyncio.sleep(_RETRY_SECONDS)

    async def _deal_when_the_rest_leave(self) -> None:
        deals_played = self.table.deals_played
        while self.table.ready and self.table.deals_played == deals_played:
            await asyncio.sleep(_RETRY_SECONDS)
            await self._deal_if_all_ready()

    async def _deal_if_all_ready(self) -> None:
        async with self.lock:
            if self.table.ready and not any(map(self._is_present, self.table.not_ready)):
                # If the database fails, the chore above tries again.
                with suppress(Refusal):
                    await self.commit(self.table.dealing_next())

    def _is_present(self, seat: int) -> bool:
        has_socket = seat in self._watchers.values()
        return has_socket or time.monotonic() - self._last_seen[seat] < PRESENT_SECONDS
