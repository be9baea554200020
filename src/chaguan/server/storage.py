"""Each table's append-only log. All of it goes through one connection on one thread."""

import asyncio
import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine, insert, select
from sqlalchemy.exc import DBAPIError

from chaguan.core.errors import Refusal
from chaguan.server.database import database_path, open_database
from chaguan.server.schema import ENTRIES, RECEIPTS, TABLES

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Entry(NamedTuple):
    kind: str
    data: dict[str, Any]


class Receipt(NamedTuple):
    """What a create or join with an Idempotency-Key was given."""

    key_hash: str
    request_hash: str
    salt: str
    table_id: str
    seat: int


class Storage:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._thread = ThreadPoolExecutor(max_workers=1, thread_name_prefix="storage")

    async def append(
        self, table_id: str, first: int, entries: Sequence[Entry], receipt: Receipt | None = None
    ) -> None:
        """Commit entries numbered from `first`: all of them, or none. Entry 0 opens the table."""
        rows = [
            {"table_id": table_id, "number": number, "kind": entry.kind, "data": entry.data}
            for number, entry in enumerate(entries, first)
        ]

        def write(connection: Connection) -> None:
            if first == 0:
                connection.execute(insert(TABLES), {"id": table_id})
            connection.execute(insert(ENTRIES), rows)
            if receipt:
                connection.execute(insert(RECEIPTS), receipt._asdict())

        await self._in_transaction(write)

    async def entries(self, table_id: str) -> list[Entry]:
        query = (
            select(ENTRIES.c.kind, ENTRIES.c.data)
            .where(ENTRIES.c.table_id == table_id)
            .order_by(ENTRIES.c.number)
        )
        rows = await self._in_transaction(lambda connection: connection.execute(query).all())
        return [Entry(*row) for row in rows]

    async def receipt(self, key_hash: str) -> Receipt | None:
        query = select(RECEIPTS).where(RECEIPTS.c.key_hash == key_hash)
        row = await self._in_transaction(lambda connection: connection.execute(query).first())
        return None if row is None else Receipt(*row)

    def close(self) -> None:
        self._thread.shutdown()

    async def _in_transaction(self, work: Callable[[Connection], T]) -> T:
        def run() -> T:
            with self._engine.begin() as connection:
                return work(connection)

        try:
            return await asyncio.get_running_loop().run_in_executor(self._thread, run)
        except DBAPIError as error:
            _log.error("The database failed: %s", error.orig)
            raise Refusal("server.storage-failed", cause=str(error.orig)) from None


@contextmanager
def open_storage(path_or_url: str) -> Iterator[Storage]:
    with open_database(database_path(path_or_url)) as engine, closing(Storage(engine)) as storage:
        yield storage
