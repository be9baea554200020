"""The server's `JobRunner`: one pool of threads, and one of worker processes."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any, TypeVar

from chaguan.core.errors import Refusal
from chaguan.server.warmer import BackgroundWarmer
from chaguan.server.worker_process import OutOfTime, WorkerFailed, WorkerProcess
from chaguan.service.jobs import JobKind, ProcessLimits

IDLE_SECONDS = 120.0
"""A worker process ends when it has had no job for this long."""
# More than all the kinds of job may run at once, so that none waits here for another. The pool
# starts only the threads that it needs.
_MAX_THREADS = 32

T = TypeVar("T")

_log = logging.getLogger(__name__)


class Executors:
    """Starts each job at once. The queues and their limits are in `service.jobs`.

    Each kind of job has worker processes of its own, which keep what they have loaded for it.
    """

    def __init__(self) -> None:
        self.warmer = BackgroundWarmer()
        self._threads = ThreadPoolExecutor(_MAX_THREADS, thread_name_prefix="jobs")
        self._running: set[asyncio.Future[Any]] = set()
        self._busy: set[WorkerProcess] = set()
        # By the kind's name, each with the timer that will end it.
        self._idle: dict[str, dict[WorkerProcess, asyncio.TimerHandle]] = defaultdict(dict)

    def start(self, kind: JobKind, job: Callable[[], T]) -> asyncio.Future[T]:
        """Start the job in a thread, or in a worker process for which a thread waits."""
        if kind.process is None:
            return self._start_in_thread(job)
        worker = self._take_worker(kind.name)
        running = self._start_in_thread(partial(_run_in_worker, worker, job, kind.process))
        running.add_done_callback(lambda _: self._release_worker(kind.name, worker))
        return running

    def close(self) -> None:
        """Kill the worker processes, and drop the results of the jobs that are still running."""
        for running in self._running:
            running.cancel()
        for name in self._idle:
            while self._idle[name]:
                self._take_worker(name)
        while self._busy:
            self._busy.pop().close()
        self._threads.shutdown(wait=False, cancel_futures=True)
        self.warmer.close()

    def _start_in_thread(self, job: Callable[[], T]) -> asyncio.Future[T]:
        running = asyncio.get_running_loop().run_in_executor(self._threads, job)
        self._running.add(running)
        running.add_done_callback(self._running.discard)
        return running

    def _take_worker(self, name: str) -> WorkerProcess:
        if self._idle[name]:
            worker, timer = self._idle[name].popitem()
            timer.cancel()
        else:
            worker = WorkerProcess(is_low_priority=True)
        self._busy.add(worker)
        return worker

    def _release_worker(self, name: str, worker: WorkerProcess) -> None:
        if worker in self._busy:
            self._busy.remove(worker)
            loop = asyncio.get_running_loop()
            self._idle[name][worker] = loop.call_later(IDLE_SECONDS, self._end_worker, name, worker)

    def _end_worker(self, name: str, worker: WorkerProcess) -> None:
        del self._idle[name][worker]
        self._threads.submit(worker.close)


def _run_in_worker(worker: WorkerProcess, job: Callable[[], T], limits: ProcessLimits) -> T:
    """Run the job, and turn a failure into the refusal that its kind names."""
    try:
        return worker.run(job, limits.cpu_seconds, limits.memory_mb)
    except OutOfTime:
        raise Refusal(limits.too_slow_code, seconds=limits.cpu_seconds) from None
    except WorkerFailed as failure:
        if not worker.is_closed:
            _log.error("A job in a worker process failed: %s", failure)
        raise Refusal(limits.failed_code) from None
