"""A table in play: one change at a time, checked, then committed, then pushed."""

import asyncio
import logging
import math
import time
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, contextmanager, suppress
from functools import partial

from chaguan.bots.warming import SLOW_TO_START
from chaguan.core.errors import Refusal
from chaguan.server.storage import Receipt, SqlLogStore
from chaguan.service.tables import auto_play, entries, take_back
from chaguan.service.tables.entries import Draft
from chaguan.service.tables.hints import Thought
from chaguan.service.tables.phrases import TableTalk
from chaguan.service.tables.presence import Presence
from chaguan.service.tables.serializers import Master, Room, shown_to
from chaguan.service.tables.state import Table
from chaguan.service.tables.thinkers import Thinkers
from chaguan.service.tables.timer import Clock

_RETRY_SECONDS = 2.0
_WARMING_CHECK_SECONDS = 0.5
_SETTLING_SECONDS = 10.0
"""A player who stays for so long may want a hint. Warming at once would slow the page's load."""

_log = logging.getLogger(__name__)


class LiveTable:
    def __init__(
        self, table: Table, storage: SqlLogStore, thinkers: Thinkers, presence: Presence
    ) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.last_used = time.monotonic()
        self.thoughts: dict[int, Thought] = {}
        self._storage = storage
        self._thinkers = thinkers
        self._presence = presence
        self._absences = presence.absences(table.people)
        self._master = self._ask_after_master()
        # It counts the changes after which the table's own next move must be thought out again.
        self._version = 0
        self._clock = Clock(table)
        self._talk = TableTalk()
        self._shown: dict[int | None, bytes] = {}
        self._watchers: set[asyncio.Event] = set()
        self._stirred = asyncio.Event()
        self._running = asyncio.create_task(self._keep_moving())

    @property
    def is_in_use(self) -> bool:
        return bool(self._watchers) or self.lock.locked()

    @property
    def is_paused(self) -> bool:
        """Whether the table makes no move of its own, and its clocks stand still."""
        return self.table.status == "playing" and bool(self._absences.awaited)

    def shown_to(self, seat: int | None) -> bytes:
        if seat not in self._shown:
            is_empty = self.is_paused and len(self._absences.away) == len(self.table.people)
            due = None if self.is_paused else self._clock.due
            room = Room(self._absences, is_empty, self._talk.latest, due, self._master)
            self._shown[seat] = shown_to(self.table, seat, room)
        return self._shown[seat]

    def visit(self, token: str | None, *, waits: bool = False) -> int | None:
        """The caller's seat, which now counts as present.

        With `waits`, a caller who finds the table empty chooses when to `go_on` without the others.
        """
        seat = self.table.seat_of(token)
        if seat is not None:
            self._refresh()
            if waits:
                self._presence.leave_the_choice_to(seat, self.table.people)
            self._presence.see(seat)
            self._refresh()
        return seat

    def go_on(self) -> None:
        """Stop waiting for those who are away, and let bots sit in for them."""
        if self.is_paused:
            self._presence.go_on(self.table.people)
            self._refresh()

    @contextmanager
    def watching(self, seat: int | None) -> Iterator[asyncio.Event]:
        """An event that is set whenever the table changes. A slow reader only misses steps."""
        changed = asyncio.Event()
        self._watchers.add(changed)
        try:
            with ExitStack() as staying:
                if seat is not None:
                    staying.enter_context(self._presence.socket(seat))
                if seat is not None and self.table.allows_hints:
                    soon = asyncio.get_running_loop().call_later(_SETTLING_SECONDS, self._warm)
                    staying.callback(soon.cancel)
                yield changed
        finally:
            self._watchers.remove(changed)
            self.last_used = time.monotonic()
            self._stirred.set()

    def say(self, seat: int, phrase: str) -> None:
        self._talk.hear(seat, phrase)
        self._push()

    async def answer(self, seat: int, prompt_id: int, text: str) -> None:
        async with self._locked_for(seat):
            draft = Draft(self.table).then(entries.answering(self.table, seat, prompt_id, text))
            if auto_play.can_deal(draft.table, self._absences.stood_in):
                draft = draft.then(entries.dealing_next(draft.table))
            await self.commit(draft)

    async def take_back(self, seat: int, prompt_id: int) -> None:
        async with self._locked_for(seat):
            table = self.table
            undoing = take_back.entries_for(table.seats, table.match, seat, prompt_id)
            # The deal is played again from its start, which other tables should not wait for.
            await self.commit(await asyncio.to_thread(Draft(table).then, undoing))

    async def seat_a_bot(self, caller: int, seat: int, level: str) -> None:
        async with self._locked_for(caller):
            if caller != self.table.host and self.table.host not in self._absences.away:
                raise Refusal("server.not-host")
            seating = entries.seating_a_bot(self.table, seat, level)
            await self.commit(Draft(self.table).then(seating))

    async def vacate(self, caller: int, seat: int) -> None:
        async with self._locked_for(caller):
            await self.commit(Draft(self.table).then(entries.vacating(self.table, caller, seat)))

    async def set_pace(self, caller: int, pace: str) -> None:
        async with self._locked_for(caller):
            await self.commit(Draft(self.table).then(entries.pacing(self.table, pace)))

    async def commit(self, draft: Draft, receipt: Receipt | None = None) -> None:
        """Call with the lock held. Nobody sees a change before it is safely stored."""
        if not draft.entries:
            return
        await self._storage.append(self.table.id, self.table.length, draft.entries, receipt)
        for newcomer in set(draft.table.people) - set(self.table.people):
            self._presence.see(newcomer)
        self.table = draft.table
        self._clock.follow(self.table)
        self._refresh()
        self._note_change()

    def close(self) -> asyncio.Task[None]:
        """Stop moving. The result can be awaited."""
        self._running.cancel()
        return self._running

    @asynccontextmanager
    async def _locked_for(self, seat: int) -> AsyncIterator[None]:
        """While its player waits for the lock, a seat may pass to somebody else."""
        holder = self.table.seats[seat].token_hash
        async with self.lock:
            if self.table.seats[seat].token_hash != holder:
                raise Refusal("server.bad-token")
            yield

    def _warm(self) -> None:
        self._thinkers.warmer.start(self.table.match.game.name)

    def _push(self) -> None:
        self._shown.clear()
        for changed in self._watchers:
            changed.set()

    def _note_change(self) -> None:
        self._version += 1
        self._stirred.set()
        self._push()

    def _refresh(self) -> None:
        """Look again at who is away, and at whether `master` is ready."""
        absences, master = self._presence.absences(self.table.people), self._ask_after_master()
        if (absences, master) == (self._absences, self._master):
            return
        if self.is_paused:
            self._clock.restart(self.table)
        self._absences, self._master = absences, master
        self._note_change()

    def _ask_after_master(self) -> Master:
        """At a table that seats it, this also starts to get it ready."""
        if all(seat.kind != SLOW_TO_START for seat in self.table.seats):
            return Master.READY
        self._warm()
        warmer, game = self._thinkers.warmer, self.table.match.game.name
        if warmer.is_warming(game):
            return Master.WARMING
        return Master.READY if warmer.is_ready(game) else Master.UNAVAILABLE

    async def _keep_moving(self) -> None:
        try:
            # A cancelled task would keep its traceback, and so keep this table in memory.
            with suppress(asyncio.CancelledError):
                while True:
                    await self._move_when_due(self._version)
        except Exception:
            _log.exception("Table %s is stuck", self.table.id)

    async def _move_when_due(self, version: int) -> None:
        """Make the table's next moves, unless it changes, or anybody comes or goes, first."""
        table = self.table
        if noting := entries.noting_absences(table, self._absences):
            await self._commit_unless_changed(Draft(table).then(noting), version)
            return
        alarm = None if self.is_paused else self._clock.next_alarm(table, self._absences.stood_in)
        if alarm is None:
            await self._stands_until(math.inf, version)
            return
        # Bots think during a pause, which hides how long they take. A timer seldom runs out.
        thinks_ahead = not alarm.is_late or table.has_claim_window_open
        if not thinks_ahead and not await self._stands_until(alarm.at, version):
            return
        draft = await self._think(is_late=alarm.is_late)
        if await self._stands_until(alarm.at, version):
            await self._commit_unless_changed(draft, version)

    async def _commit_unless_changed(self, draft: Draft, version: int) -> None:
        try:
            async with self.lock:
                if self._version == version:
                    await self.commit(draft)
        except Refusal:
            await asyncio.sleep(_RETRY_SECONDS)

    async def _think(self, *, is_late: bool) -> Draft:
        table, away = self.table, self._absences.stood_in
        is_warm = self._master is Master.READY
        move_on = partial(auto_play.moved_on, table, away, is_late=is_late, is_warm=is_warm)
        if not auto_play.needs_a_bot(table, away, is_late=is_late):
            return move_on()
        return await self._thinkers.think(move_on)

    async def _stands_until(self, moment: float, version: int) -> bool:
        """Wait for the moment. False as soon as the table, or who plays at it, has changed."""
        while True:
            self._refresh()
            if self._version != version:
                return False
            now = time.monotonic()
            if now >= moment:
                return True
            seconds = min(moment, self._presence.next_change(self.table.people)) - now
            if self._master is Master.WARMING:
                seconds = min(seconds, _WARMING_CHECK_SECONDS)
            self._stirred.clear()
            with suppress(TimeoutError):
                async with asyncio.timeout(None if seconds == math.inf else seconds):
                    await self._stirred.wait()
