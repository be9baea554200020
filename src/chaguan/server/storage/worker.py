"""The one thread that talks to the database. Appends that wait together are committed together."""

import asyncio
import threading
from collections import defaultdict, deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import Any, NamedTuple

from sqlalchemy import Connection

from chaguan.server.storage import statements
from chaguan.server.storage.failures import BadRows, DiskFull, Failure, FailureLog, Unreachable
from chaguan.server.storage.recovery import Recovery
from chaguan.server.storage.rows import Append

# An idle server still checks its database: to have the lock back soon after an outage, and to
# save a deleted file while it can still be read.
PING_SECONDS = 1.0


class Write(NamedTuple):
    append: Append
    waiter: asyncio.Future[Any]


class Read(NamedTuple):
    query: Callable[[Connection], object]
    waiter: asyncio.Future[Any]


class Withdrawal(NamedTuple):
    """For an append whose waiter was cancelled, whether or not it has been stored."""

    append: Append


Job = Write | Read | Withdrawal


class Worker:
    def __init__(self, ledger: Recovery) -> None:
        self._ledger = ledger
        self._failures = FailureLog()
        self._jobs: SimpleQueue[Job | None] = SimpleQueue()
        self._reads: deque[Read] = deque()
        self._is_closed = False
        self._thread = threading.Thread(target=self._work, name="storage", daemon=True)
        self._thread.start()

    def submit(self, job: Job) -> None:
        if not self._is_closed:
            self._jobs.put(job)
        elif not isinstance(job, Withdrawal):
            job.waiter.set_exception(Unreachable().refusal())

    def close(self) -> None:
        """Finish the jobs that were submitted."""
        self._is_closed = True
        self._jobs.put(None)
        self._thread.join()

    def _work(self) -> None:
        is_open = True
        while is_open or self._reads:
            jobs = self._next_jobs()
            is_open = is_open and None not in jobs
            if writes := self._sort(jobs):
                self._write(writes)
            # One read to each commit, so that many tables loading do not hold up those in play.
            if self._reads:
                self._read(self._reads.popleft())
            elif not writes and (self._ledger.is_in_doubt or not jobs):
                self._ping()
        if self._ledger.is_in_doubt:
            self._ping()

    def _next_jobs(self) -> list[Job | None]:
        jobs = []
        with suppress(Empty):
            if not self._reads:
                jobs.append(self._jobs.get(timeout=PING_SECONDS))
            while True:
                jobs.append(self._jobs.get_nowait())
        return jobs

    def _sort(self, jobs: Sequence[Job | None]) -> list[Write]:
        """Put the reads in line, note the withdrawals, and return the writes that stand."""
        writes: dict[int, Write] = {}
        for job in jobs:
            if isinstance(job, Write):
                writes[job.append.stamp] = job
            elif isinstance(job, Read):
                self._reads.append(job)
            elif job is not None and writes.pop(job.append.stamp, None) is None:
                self._ledger.withdraw(job.append)
        return list(writes.values())

    def _write(self, writes: Sequence[Write]) -> None:
        try:
            self._ledger.store([write.append for write in writes])
        except (BadRows, DiskFull) as failure:
            if len(writes) == 1:
                self._fail(writes, failure)
            else:
                # One append may be to blame. Halving finds it in a few commits.
                middle = len(writes) // 2
                self._write(writes[:middle])
                self._write(writes[middle:])
        except Exception as error:
            self._fail(writes, error)
        else:
            self._failures.wrote()
            _answer(writes, None)

    def _read(self, read: Read) -> None:
        try:
            _answer([read], self._ledger.run(read.query))
        except Exception as error:
            self._fail([read], error)

    def _ping(self) -> None:
        try:
            self._ledger.run(statements.ping)
        except Exception as error:
            self._fail([], error)

    def _fail(self, jobs: Sequence[Write | Read], error: Exception) -> None:
        # Whatever went wrong, this thread must live on, and every waiter be answered.
        failure = error if isinstance(error, Failure) else Failure(type(error).__name__)
        self._failures.failed(failure)
        if isinstance(failure, Unreachable):
            # Each of these would otherwise wait out a timeout of its own.
            jobs = [*jobs, *self._reads]
            self._reads.clear()
        _answer(jobs, failure)


def _answer(jobs: Sequence[Write | Read], outcome: object) -> None:
    """Wake the event loop once for all of them."""
    by_loop = defaultdict(list)
    for job in jobs:
        by_loop[job.waiter.get_loop()].append(job.waiter)
    for loop, waiters in by_loop.items():
        # The loop may have closed meanwhile.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(_settle, waiters, outcome)


def _settle(waiters: Sequence[asyncio.Future[Any]], outcome: object) -> None:
    for waiter in waiters:
        if waiter.cancelled():
            continue
        if isinstance(outcome, Failure):
            waiter.set_exception(outcome.refusal())
        else:
            waiter.set_result(outcome)
