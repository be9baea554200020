"""A process that does slow jobs for the server, one at a time, and the short queue before it.

A thread would share the GIL with the tables, and could not be stopped. The process starts when it
is first needed, runs at a low priority, and ends when it has had nothing to do for a while.
"""

import asyncio
import logging
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar, cast

from chaguan.core.errors import Refusal
from chaguan.server import worker_process
from chaguan.server.http.limits import OpenCounter

MAX_IN_LINE = 16
MAX_IN_LINE_FROM_AN_ADDRESS = 4
IDLE_SECONDS = 120.0

T = TypeVar("T")

_log = logging.getLogger(__name__)


class BackRoom:
    def __init__(self) -> None:
        self._in_line = 0
        self._by_address = OpenCounter("review.busy", MAX_IN_LINE_FROM_AN_ADDRESS)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="back-room")
        self._worker: subprocess.Popen[bytes] | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._starting = threading.Lock()
        self._is_closed = False

    @contextmanager
    def place_in_line(self, address: str | None) -> Iterator[None]:
        """To be held while a job is made ready, waits and runs."""
        if self._in_line >= MAX_IN_LINE:
            raise Refusal("review.busy", limit=MAX_IN_LINE)
        self._by_address.add(address)
        self._in_line += 1
        try:
            yield
        finally:
            self._in_line -= 1
            self._by_address.remove(address)

    async def run(self, job: Callable[[], T], seconds: int) -> T:
        """The job must pickle. It is refused once it has had that much processor time."""
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._thread, self._run, job, seconds)
        finally:
            if self._idle:
                self._idle.cancel()
            if not self._is_closed:
                self._idle = loop.call_later(IDLE_SECONDS, self._thread.submit, self._dismiss)

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        with self._starting:
            self._is_closed = True
            if self._worker:
                self._worker.kill()
        self._thread.shutdown(cancel_futures=True)
        self._dismiss()

    def _run(self, job: Callable[[], T], seconds: int) -> T:
        try:
            outcome = self._ask(job, seconds)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            status = self._dismiss()
            if status == worker_process.OVERWORKED:
                raise Refusal("review.too-much-work", seconds=seconds) from None
            outcome = RuntimeError(f"{error!r}, with the exit status {status}")
        if isinstance(outcome, Refusal):
            raise outcome
        if isinstance(outcome, RuntimeError):
            if not self._is_closed:
                _log.error("A job in a back room failed: %s", outcome)
            raise Refusal("review.failed")
        return cast(T, outcome)

    def _ask(self, job: Callable[[], T], seconds: int) -> object:
        if self._worker and self._worker.poll() is not None:
            self._dismiss()
        with self._starting:
            if self._is_closed:
                raise EOFError
            process = self._worker = self._worker or _start_a_worker()
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(pickle.dumps((job, seconds)))
        process.stdin.flush()
        return pickle.load(process.stdout)

    def _dismiss(self) -> int | None:
        """End the worker, and give its exit status."""
        with self._starting:
            process, self._worker = self._worker, None
        if process is None:
            return None
        # Leaving the block closes the pipes, and one may be broken.
        with suppress(OSError), process:
            process.kill()
        return process.returncode


def _start_a_worker() -> subprocess.Popen[bytes]:
    priority = 0
    if sys.platform == "win32":
        priority = subprocess.BELOW_NORMAL_PRIORITY_CLASS
    # -P keeps a module in the current folder from being taken for one of ours.
    return subprocess.Popen(
        [sys.executable, "-P", "-m", worker_process.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        creationflags=priority,
    )
