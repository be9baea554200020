"""All the tables: opened, joined, loaded when they are asked for, and let go when idle."""

import asyncio
import time
from collections.abc import Awaitable, Callable, Sequence

from chaguan.core.errors import Refusal
from chaguan.server.storage import Entry, Receipt, SqlLogStore
from chaguan.service.idempotency import Grant, IdempotentRequest
from chaguan.service.live_log import InMemory, damage_refused
from chaguan.service.tables import entries
from chaguan.service.tables.entries import Draft, TableSetup
from chaguan.service.tables.live_table import LiveTable
from chaguan.service.tables.presence import Presence
from chaguan.service.tables.seat import HUMAN
from chaguan.service.tables.serializers import Room, shown_to
from chaguan.service.tables.state import Table
from chaguan.service.tables.thinkers import Thinkers
from chaguan.service.tokens import Keys, matches, random_id

# A table leaves memory when nobody has used it for this many times `away_after`.
IDLE_ABSENCES = 5


class TableService:
    def __init__(self, storage: SqlLogStore, away_after: float) -> None:
        self._storage = storage
        self._away_after = away_after
        self._opened_at = time.monotonic()
        self.thinkers = Thinkers()
        self._tables = InMemory(self._load)
        self._seating = asyncio.Lock()
        self._tidying = asyncio.create_task(self._let_idle_tables_go())

    async def open_table(
        self, plan: TableSetup, name: str | None, attempt: IdempotentRequest
    ) -> Grant:
        async with self._seating:
            if earlier := await attempt.earlier(self._storage):
                return earlier
            keys = attempt.fresh_keys()
            seated = Grant(random_id(), plan.kinds.index(HUMAN), keys)
            empty = entries.new_table(seated.table_id, plan, keys.invite)
            draft = empty.then(entries.seating(empty.table, seated.seat, name, keys.token))
            await self._store(draft, seated, attempt.receipt(seated))
        return seated

    async def open_set_out(
        self, set_out: Callable[[Grant], Awaitable[Draft]], seat: int, attempt: IdempotentRequest
    ) -> Grant:
        """Open a table whose log takes a while to make. Nobody else waits for that."""
        if earlier := await attempt.earlier(self._storage):
            return earlier
        keys = attempt.fresh_keys()
        seated = Grant(random_id(), seat, keys)
        draft = await set_out(seated)
        async with self._seating:
            if earlier := await attempt.earlier(self._storage):
                return earlier
            await self._store(draft, seated, attempt.receipt(seated))
        return seated

    async def join(
        self, live: LiveTable, invite: str, name: str | None, attempt: IdempotentRequest
    ) -> Grant:
        if not matches(invite, live.table.invite_hash):
            raise Refusal("server.bad-invite")
        async with self._seating, live.lock:
            if earlier := await attempt.earlier(self._storage):
                return earlier
            keys = attempt.fresh_keys()
            seated = Grant(live.table.id, entries.free_seat(live.table), keys)
            seating = entries.seating(live.table, seated.seat, name, keys.token)
            await live.commit(Draft(live.table).then(seating), attempt.receipt(seated))
        return seated

    async def rematch(
        self, old: LiveTable, seat: int, token: str, name: str | None
    ) -> tuple[Table, Grant]:
        """Seat a player at the table that follows this one, which the first to ask opens.

        The new keys come from the old token, so that asking again gives the same seat.
        """
        if old.table.status != "over":
            raise Refusal("server.match-not-over")
        name = name or old.table.seats[seat].name
        async with old.lock:
            table_id = old.table.rematch or random_id()
            keys = Keys(table_id, token)
            if old.table.rematch is None:
                # Should the second write fail, the first leaves only a table that nobody knows of.
                empty = entries.same_again(old.table, table_id, keys.invite)
                draft = empty.then(entries.seating(empty.table, seat, name, keys.token, seat))
                await self._store(draft, Grant(table_id, seat, keys), None)
                await old.commit(Draft(old.table).then([Entry("rematch", {"table": table_id})]))

        new = await self.find(table_id)
        async with new.lock:
            place = new.table.seat_holding(keys.token)
            if place is None:
                place = entries.free_seat(new.table, wanted=seat)
                seating = entries.seating(new.table, place, name, keys.token, seat)
                await new.commit(Draft(new.table).then(seating))
        return new.table, Grant(table_id, place, keys)

    async def find(self, table_id: str) -> LiveTable:
        return await self._tables.find(table_id)

    async def close(self) -> None:
        self._tidying.cancel()
        stopping = [live.close() for live in self._tables.held.values()]
        await asyncio.gather(self._tidying, *stopping, return_exceptions=True)
        self.thinkers.close()

    async def _store(self, draft: Draft, host: Grant, receipt: Receipt | None) -> None:
        await self._storage.append(host.table_id, 0, draft.entries, receipt)
        self._admit(draft.table, arriving=host.seat)

    async def _load(self, table_id: str) -> LiveTable:
        with damage_refused(f"Table {table_id}", "server.table-damaged"):
            # The logs of sheets and tournaments are stored beside the tables', as NAME-ID.
            log = [] if "-" in table_id else await self._storage.entries(table_id)
            if not log:
                raise Refusal("server.no-table")
            table = await asyncio.to_thread(_sum_of, table_id, log)
        return self._admit(table)

    def _admit(self, table: Table, arriving: int | None = None) -> LiveTable:
        presence = Presence(self._away_after, self._opened_at, table.absences)
        if arriving is not None:
            presence.see(arriving)
        live = LiveTable(table, self._storage, self.thinkers, presence)
        self._tables.held[table.id] = live
        return live

    async def _let_idle_tables_go(self) -> None:
        """By then everybody has long been away, so the table is paused."""
        while True:
            await asyncio.sleep(self._away_after)
            idle = self._tables.let_go(IDLE_ABSENCES * self._away_after)
            # A loop's variable would keep the last of them in memory.
            while idle:
                idle.pop().close()


def _sum_of(table_id: str, log: Sequence[Entry]) -> Table:
    table = Table.from_log(table_id, log)
    # Damage that only shows later would be an error at every request, and not one refusal.
    shown_to(table, None, Room())
    return table
