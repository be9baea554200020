"""All the tables: opened, joined, loaded when they are asked for, and let go when idle."""

import asyncio
import logging
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from chaguan.core.errors import Refusal
from chaguan.core.match import Match
from chaguan.server.live import LiveTable
from chaguan.server.seat import HUMAN
from chaguan.server.storage import Receipt, Storage
from chaguan.server.table import Table, opening
from chaguan.server.tokens import Keys, hashed, matches, random_id

IDLE_SECONDS = 600.0
_THINKERS = 2

_log = logging.getLogger(__name__)


class Attempt(NamedTuple):
    """A create or join, which may be a repeat of an earlier one."""

    idempotency_key: str | None
    request: str


class Seated(NamedTuple):
    table_id: str
    seat: int
    keys: Keys


class Teahouse:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._thinkers = ThreadPoolExecutor(_THINKERS, thread_name_prefix="bots")
        self._tables: dict[str, LiveTable] = {}
        self._loading = asyncio.Lock()
        self._seating = asyncio.Lock()

    async def open_table(
        self, match: Match, kinds: Sequence[str], pace: str, name: str | None, attempt: Attempt
    ) -> Seated:
        async with self._seating:
            if earlier := await self._earlier(attempt):
                return earlier
            keys = Keys(random_id(), attempt.idempotency_key or random_id())
            seated = Seated(random_id(), kinds.index(HUMAN), keys)
            entries = [opening(match, kinds, pace, keys.invite)]
            entries += Table.from_log(seated.table_id, entries).seating(name, keys.token)
            await self._storage.append(seated.table_id, 0, entries, _receipt(attempt, seated))
        self._admit(Table.from_log(seated.table_id, entries))
        return seated

    async def join(
        self, live: LiveTable, invite: str, name: str | None, attempt: Attempt
    ) -> Seated:
        if not matches(invite, live.table.invite_hash):
            raise Refusal("server.bad-invite")
        async with self._seating, live.lock:
            if earlier := await self._earlier(attempt):
                return earlier
            keys = Keys(random_id(), attempt.idempotency_key or random_id())
            entries = live.table.seating(name, keys.token)
            seated = Seated(live.table.id, entries[0].data["seat"], keys)
            await live.commit(entries, _receipt(attempt, seated))
        live.visit(keys.token)
        return seated

    async def find(self, table_id: str) -> LiveTable:
        if table_id not in self._tables:
            async with self._loading:
                if table_id not in self._tables:
                    self._admit(await self._load(table_id))
        live = self._tables[table_id]
        live.last_used = time.monotonic()
        return live

    async def close(self) -> None:
        for live in list(self._tables.values()):
            await live.close()
        self._thinkers.shutdown(cancel_futures=True)

    async def _load(self, table_id: str) -> Table:
        try:
            entries = await self._storage.entries(table_id)
        except Refusal:
            raise
        except ValueError as error:
            raise _damaged(table_id, error) from None
        if not entries:
            raise Refusal("server.no-table")
        try:
            return await asyncio.to_thread(Table.from_log, table_id, entries)
        except (ValueError, LookupError, TypeError) as error:
            raise _damaged(table_id, error) from None

    def _admit(self, table: Table) -> None:
        """Put a table in memory, and let go of those that nobody has used for a while."""
        idle_since = time.monotonic() - IDLE_SECONDS
        self._tables = {
            table_id: live
            for table_id, live in self._tables.items()
            if live.is_busy or live.last_used > idle_since
        }
        self._tables[table.id] = LiveTable(table, self._storage, self._thinkers)

    async def _earlier(self, attempt: Attempt) -> Seated | None:
        key = attempt.idempotency_key
        receipt = await self._storage.receipt(hashed(key)) if key else None
        if key is None or receipt is None:
            return None
        if receipt.request_hash != hashed(key + attempt.request):
            raise Refusal("server.key-reused")
        return Seated(receipt.table_id, receipt.seat, Keys(receipt.salt, key))


def _receipt(attempt: Attempt, seated: Seated) -> Receipt | None:
    key = attempt.idempotency_key
    if not key:
        return None
    request_hash = hashed(key + attempt.request)
    return Receipt(hashed(key), request_hash, seated.keys.salt, seated.table_id, seated.seat)


def _damaged(table_id: str, error: Exception) -> Refusal:
    # The cause could name a hidden tile, so it goes to the log and not to the caller.
    _log.error("Table %s cannot be read: %s", table_id, error)
    return Refusal("server.table-damaged")
