"""A child process that runs jobs one at a time: first the parent's side, and then the child's.

A thread would share the GIL with the tables, and could not be stopped. `ProcessPoolExecutor` will
not do either: it cannot kill a worker or say why one ended, its workers outlive a killed parent,
and they import modules from the current folder.
"""

import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import BinaryIO, TypeVar, cast

from chaguan.core.errors import Refusal
from chaguan.server.process import STOP_SIGNALS

IDLE_SECONDS = 120.0
# Where the processor is short, the server gets three turns to a worker's one.
_NICENESS = 5
_OUT_OF_TIME_STATUS = 75
_CPU_CHECK_SECONDS = 0.05

T = TypeVar("T")
# A job, its seconds of processor time, and its megabytes.
_Request = tuple[Callable[[], object], float, int | None]


class OutOfTime(Exception):
    """The job used up its processor time."""


class WorkerFailed(Exception):
    """The job raised something other than a Refusal, or its process ended or could not start."""


class WorkerProcess:
    """A process that starts when a job needs it, and ends after `IDLE_SECONDS` without one."""

    def __init__(self, *, is_low_priority: bool = True) -> None:
        self.is_closed = False
        self._is_low_priority = is_low_priority
        self._process: subprocess.Popen[bytes] | None = None
        self._idle_timer: threading.Timer | None = None
        self._starting = threading.Lock()
        self._running = threading.Lock()

    def run(
        self, job: Callable[[], T], cpu_seconds: float = math.inf, memory_mb: int | None = None
    ) -> T:
        """Wait for the job's result, or raise its Refusal. The job and the result must pickle."""
        with self._running:
            if self._idle_timer:
                self._idle_timer.cancel()
            try:
                outcome = self._exchange((job, cpu_seconds, memory_mb))
            except (OSError, EOFError, pickle.UnpicklingError) as error:
                status = self._end_process()
                if status == _OUT_OF_TIME_STATUS:
                    raise OutOfTime from None
                raise WorkerFailed(f"{error!r}, with the exit status {status}") from None
            self._idle_timer = threading.Timer(IDLE_SECONDS, self.stop)
            self._idle_timer.daemon = True
            self._idle_timer.start()
        if isinstance(outcome, Refusal | WorkerFailed):
            raise outcome
        return cast(T, outcome)

    def stop(self) -> None:
        """End the process once it has no job. The next job starts another."""
        with self._running:
            self._end_process()

    def close(self) -> None:
        """Kill the process for good. A job that is running fails."""
        with self._starting:
            self.is_closed = True
            if process := self._process:
                process.kill()
        self.stop()

    def _exchange(self, request: _Request) -> object:
        if self._process and self._process.poll() is not None:
            self._end_process()
        with self._starting:
            if self.is_closed:
                raise EOFError
            process = self._process = self._process or self._start_process()
        assert process.stdin is not None
        assert process.stdout is not None
        process.stdin.write(pickle.dumps(request))
        process.stdin.flush()
        return pickle.load(process.stdout)

    def _start_process(self) -> subprocess.Popen[bytes]:
        niceness, flags = _NICENESS if self._is_low_priority else 0, 0
        if sys.platform == "win32" and self._is_low_priority:
            flags = subprocess.BELOW_NORMAL_PRIORITY_CLASS
        # -P keeps a module in the current folder from being taken for one of ours.
        return subprocess.Popen(
            [sys.executable, "-P", "-c", f"import {__name__} as me; me.serve_jobs({niceness})"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            creationflags=flags,
            # Outside the terminal's group, Ctrl+C cannot end it while Python starts.
            process_group=0,
        )

    def _end_process(self) -> int | None:
        """Kill the process, if there is one, and return its exit status."""
        if self._idle_timer:
            self._idle_timer.cancel()
        process, self._process = self._process, None
        if process is None:
            return None
        # Leaving the block closes the pipes, and one may be broken.
        with suppress(OSError), process:
            process.kill()
        return process.returncode


def serve_jobs(niceness: int) -> None:
    """Be the child: read jobs from standard input, and write their outcomes to standard output."""
    # A service manager's signals reach this process too. It ends with its parent.
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(niceness)
    pipe, outcomes = os.fdopen(os.dup(0), "rb"), sys.stdout.buffer
    sys.stdout = sys.stderr
    # On Windows, a library that looked at standard input as it loaded would wait for our read.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    requests: SimpleQueue[_Request] = SimpleQueue()
    threading.Thread(target=_read_requests, args=[pipe, requests], daemon=True).start()
    while True:
        pickle.dump(_outcome_of(*requests.get()), outcomes)
        outcomes.flush()


def _read_requests(pipe: BinaryIO, requests: SimpleQueue[_Request]) -> None:
    """Queue the parent's requests, and exit at once, even in mid-job, when the pipe closes.

    The system closes it when the parent ends, even by `kill -9`.
    """
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(1)


def _outcome_of(job: Callable[[], object], cpu_seconds: float, memory_mb: int | None) -> object:
    """Return the job's result or error. Exit the process if it uses too much processor time."""
    limit, done = time.process_time() + cpu_seconds, threading.Event()

    def watch() -> None:
        while not done.wait(_CPU_CHECK_SECONDS):
            if time.process_time() > limit:
                os._exit(_OUT_OF_TIME_STATUS)

    threading.Thread(target=watch, daemon=True).start()
    try:
        _limit_memory(memory_mb)
        return job()
    except Refusal as refusal:
        return refusal
    except Exception:
        return WorkerFailed(traceback.format_exc())
    finally:
        done.set()


def _limit_memory(megabytes: int | None) -> None:
    """Limit this process's memory, on Linux, unless whoever runs it has set a limit."""
    if sys.platform == "linux" and megabytes is not None:
        import resource

        _, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if hard == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (megabytes * 2**20, hard))
