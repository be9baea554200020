"""The logs as the event loop sees them. When the database fails, each call raises a Refusal."""

import asyncio
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from sqlalchemy import Connection

from chaguan.server.storage import statements
from chaguan.server.storage.database import Database
from chaguan.server.storage.recovery import Recovery
from chaguan.server.storage.rows import Entry, Receipt, as_rows, is_word, read_page
from chaguan.server.storage.worker import Read, Withdrawal, Worker, Write

T = TypeVar("T")


class SqlLogStore:
    def __init__(self, database: Database) -> None:
        self._worker = Worker(Recovery(database))

    async def append(
        self, table_id: str, first: int, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> None:
        """Commit entries numbered from `first`: all of them, or none. Entry 0 opens the table.

        If this is refused or cancelled, later calls find none of them.
        """
        append = as_rows(table_id, first, entries, receipt)
        waiter = asyncio.get_running_loop().create_future()
        self._worker.submit(Write(append, waiter))
        try:
            await waiter
        except asyncio.CancelledError:
            self._worker.submit(Withdrawal(append))
            raise

    async def entries(self, table_id: str) -> list[Entry]:
        """A table's log, empty for an unknown table. A damaged one raises ValueError."""
        entries: list[Entry] = []
        # A page at a time, so that other tables' commits go in between.
        has_more = is_word(table_id)
        while has_more:
            text = await self._read(partial(statements.page, table_id, len(entries)))
            page = read_page(text, len(entries))
            entries += page
            has_more = len(page) >= statements.PAGE_ENTRIES
        return entries

    async def receipt(self, key_hash: str) -> Receipt | None:
        if not is_word(key_hash):
            return None
        return await self._read(partial(statements.receipt, key_hash))

    def close(self) -> None:
        self._worker.close()

    async def _read(self, query: Callable[[Connection], T]) -> T:
        waiter: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._worker.submit(Read(query, waiter))
        return await waiter
