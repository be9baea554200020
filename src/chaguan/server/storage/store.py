"""The `LogStore` that the service calls, and the one thread that does its work on the database.

Appends that wait together are committed together, so many tables share one sync to disk.
"""

import asyncio
import logging
import threading
import time
from collections import defaultdict, deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection

from chaguan.server.storage import statements
from chaguan.server.storage.database import BadRows, Database, DiskFull, StorageError, Unreachable
from chaguan.server.storage.recovery import Recovery
from chaguan.server.storage.statements import Append
from chaguan.service.context import Entry, Receipt, RowChange

# An idle server still checks its database: to have the lock back soon after an outage, and to
# save a deleted file while it can still be read.
PING_SECONDS = 1.0
# Clearing the journal costs a sync, and deleting a room erases thousands of logs one by one.
CLEARING_SECONDS = 1.0
_QUIET_SECONDS = 60.0

T = TypeVar("T")

_log = logging.getLogger(__name__)


class _Write(NamedTuple):
    append: Append
    waiter: asyncio.Future[None]


class _Read(NamedTuple):
    """A query, or a change that does no harm if it is made twice."""

    query: Callable[[Connection], object]
    waiter: asyncio.Future[Any]


class _Withdrawal(NamedTuple):
    """Undoes an append whose caller was cancelled, whether or not it has been stored."""

    append: Append


_Operation = _Write | _Read | _Withdrawal


class SqlLogStore:
    """A `LogStore` on a SQL database. When the database fails, each call raises a Refusal.

    Its calls queue operations. `_run` and the methods after it belong to the storage thread.
    """

    def __init__(self, database: Database) -> None:
        self._database = database
        self._recovery = Recovery(database)
        # Whether the journal may have something that was erased, and when it may next be cleared.
        self._has_erased = False
        self._next_clearing = 0.0
        self._outages = OutageLogger()
        # None asks the thread to end.
        self._queue: SimpleQueue[_Operation | None] = SimpleQueue()
        self._reads: deque[_Read] = deque()
        self._is_closed = False
        self._thread = threading.Thread(target=self._run, name="storage", daemon=True)
        self._thread.start()

    async def append(
        self,
        log_id: str,
        first: int,
        entries: Sequence[Entry],
        receipt: Receipt | None = None,
        rows: Sequence[RowChange] = (),
    ) -> None:
        append = statements.encode_append(log_id, first, entries, receipt, rows)
        waiter = asyncio.get_running_loop().create_future()
        self._submit(_Write(append, waiter))
        try:
            await waiter
        except asyncio.CancelledError:
            self._submit(_Withdrawal(append))
            raise

    async def entries(self, log_id: str) -> list[Entry]:
        entries: list[Entry] = []
        # A page at a time, so that other logs' commits go in between.
        has_more = statements.is_identifier(log_id)
        while has_more:
            text = await self._query(partial(statements.select_page, log_id, len(entries)))
            page = statements.decode_page(text, len(entries))
            entries += page
            has_more = len(page) >= statements.PAGE_ENTRIES
        return entries

    async def readable_entries(self, log_id: str) -> list[Entry]:
        return await self._query(partial(statements.select_readable, log_id))

    async def receipt(self, key_hash: str) -> Receipt | None:
        if not statements.is_identifier(key_hash):
            return None
        return await self._query(partial(statements.select_receipt, key_hash))

    async def rows(self, list_id: str) -> list[str]:
        pages = []
        after: str | None = ""
        while after is not None:
            page, after = await self._query(partial(statements.select_rows, list_id, after))
            pages.append(page)
        return pages

    async def replace(self, log_id: str, entries: Mapping[int, Entry]) -> None:
        await self._erase(partial(statements.replace_entries, log_id, entries))

    async def delete(self, log_id: str) -> None:
        await self._erase(partial(self._recovery.delete_log, log_id))

    def close(self) -> None:
        """Finish the calls that have been made, and refuse any later one."""
        self._is_closed = True
        self._queue.put(None)
        self._thread.join()

    async def _erase(self, change: Callable[[Connection], None]) -> None:
        def erase(connection: Connection) -> None:
            self._has_erased = True
            change(connection)

        await self._query(erase)

    async def _query(self, query: Callable[[Connection], T]) -> T:
        waiter: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._submit(_Read(query, waiter))
        return await waiter

    def _submit(self, operation: _Operation) -> None:
        if not self._is_closed:
            self._queue.put(operation)
        elif not isinstance(operation, _Withdrawal):
            operation.waiter.set_exception(Unreachable().refusal())

    def _run(self) -> None:
        is_open = True
        while is_open or self._reads:
            batch = self._next_batch()
            is_open = is_open and None not in batch
            if writes := self._dispatch(batch):
                self._write(writes)
            # One read to each commit, so that many tables loading do not hold up those in play.
            if self._reads:
                self._read(self._reads.popleft())
            elif not writes and (self._recovery.has_rows_to_undo or not batch):
                self._ping()
            if self._has_erased and time.monotonic() >= self._next_clearing:
                self._clear_journal()
        if self._recovery.has_rows_to_undo:
            self._ping()

    def _next_batch(self) -> list[_Operation | None]:
        """Take all that is queued. With nothing else to do, wait for some until a ping is due."""
        batch = []
        with suppress(Empty):
            if not self._reads:
                batch.append(self._queue.get(timeout=PING_SECONDS))
            while True:
                batch.append(self._queue.get_nowait())
        return batch

    def _dispatch(self, batch: Sequence[_Operation | None]) -> list[_Write]:
        """Queue the reads, apply the withdrawals, and return the writes that are left."""
        writes: dict[int, _Write] = {}
        for operation in batch:
            if isinstance(operation, _Write):
                writes[operation.append.stamp] = operation
            elif isinstance(operation, _Read):
                self._reads.append(operation)
            elif operation is not None and writes.pop(operation.append.stamp, None) is None:
                self._recovery.withdraw(operation.append)
        return list(writes.values())

    def _write(self, writes: Sequence[_Write]) -> None:
        try:
            self._recovery.store([write.append for write in writes])
        except (BadRows, DiskFull) as error:
            if len(writes) == 1:
                self._fail(writes, error)
            else:
                # One append may be to blame. Halving finds it in a few commits.
                middle = len(writes) // 2
                self._write(writes[:middle])
                self._write(writes[middle:])
        except Exception as error:
            self._fail(writes, error)
        else:
            self._outages.wrote()
            _answer(writes, None)

    def _read(self, read: _Read) -> None:
        try:
            _answer([read], self._recovery.run(read.query))
        except Exception as error:
            self._fail([read], error)

    def _ping(self) -> None:
        try:
            self._recovery.run(statements.ping)
        except Exception as error:
            self._fail([], error)

    def _clear_journal(self) -> None:
        self._next_clearing = time.monotonic() + CLEARING_SECONDS
        try:
            self._has_erased = not self._recovery.run(lambda _: self._database.clear_journal())
        except Exception as error:
            self._fail([], error)

    def _fail(self, operations: Sequence[_Write | _Read], error: Exception) -> None:
        """Refuse the operations. Whatever the error, the thread lives on and every waiter wakes."""
        if not isinstance(error, StorageError):
            error = StorageError(type(error).__name__)
        self._outages.failed(error)
        if isinstance(error, Unreachable):
            # Each of these would otherwise wait out a time-out of its own.
            operations = [*operations, *self._reads]
            self._reads.clear()
        _answer(operations, error)


class OutageLogger:
    """Logs when storage starts to fail, at most once a minute for each cause, and when it stops."""

    def __init__(self) -> None:
        self._ongoing: set[str] = set()
        self._quiet_until: dict[str, float] = {}

    def failed(self, error: StorageError) -> None:
        now = time.monotonic()
        if error.cause in self._ongoing or now < self._quiet_until.get(error.cause, now):
            return
        self._ongoing.add(error.cause)
        self._quiet_until[error.cause] = now + _QUIET_SECONDS
        _log.error("The database failed, so moves are being refused: %s", error)

    def wrote(self) -> None:
        if self._ongoing:
            self._ongoing.clear()
            _log.warning("The database is storing moves again")


def _answer(operations: Sequence[_Write | _Read], outcome: object) -> None:
    """Give the outcome to the operations' waiters, waking the event loop only once."""
    by_loop = defaultdict(list)
    for operation in operations:
        by_loop[operation.waiter.get_loop()].append(operation.waiter)
    for loop, waiters in by_loop.items():
        # The loop may have closed meanwhile.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(_resolve, waiters, outcome)


def _resolve(waiters: Sequence[asyncio.Future[Any]], outcome: object) -> None:
    for waiter in waiters:
        if waiter.cancelled():
            continue
        if isinstance(outcome, StorageError):
            waiter.set_exception(outcome.refusal())
        else:
            waiter.set_result(outcome)
