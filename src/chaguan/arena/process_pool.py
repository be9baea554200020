"""Worker processes on this machine, which never outlive the one that started them."""

import faulthandler
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import Any

# Windows cannot wait on more than 61 worker processes.
MAX_PROCESSES = 61 if sys.platform == "win32" else 1024
# Dask gives its workers this seed, so a bot that loops over a set plays the same there as here.
_HASH_SEED = "6640"


def core_count() -> int:
    if sys.platform == "linux":
        return min(len(os.sched_getaffinity(0)), MAX_PROCESSES)
    return min(os.cpu_count() or 1, MAX_PROCESSES)


class _Worker(SpawnProcess):
    """A worker. It is always spawned, since a fork would copy other threads' locks, as Numba's."""

    def start(self) -> None:
        with _fixed_hash_seed(), _interrupts_blocked():
            super().start()

    def run(self) -> None:
        # Ctrl+C reaches every process of the terminal, and only the parent should act on it.
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        threading.Thread(target=_end_with_parent, daemon=True).start()
        # What a bot prints must not get into the results.
        with suppress(OSError):
            os.dup2(2, 1)
            sys.stdout = sys.stderr
        # If a bot's compiled code crashes the process, this shows whose it was.
        faulthandler.enable(2, all_threads=False)
        super().run()


class _TrackingContext(SpawnContext):
    """Keeps the workers that it makes, as a pool has no public way to stop one in mid-task."""

    def __init__(self) -> None:
        self.made: list[_Worker] = []

    def Process(self, *args: Any, **kwargs: Any) -> Any:  # type: ignore[override]  # noqa: N802
        self.made.append(_Worker(*args, **kwargs))
        return self.made[-1]


@contextmanager
def process_pool(size: int) -> Iterator[Executor]:
    """Open a pool whose workers are killed at once if the block raises."""
    context = _TrackingContext()
    with ProcessPoolExecutor(size, mp_context=context) as pool:
        try:
            yield pool
        except BaseException:
            for worker in context.made:
                if worker.pid is not None:
                    worker.kill()
            raise


@contextmanager
def _fixed_hash_seed() -> Iterator[None]:
    if "PYTHONHASHSEED" in os.environ:
        yield
        return
    os.environ["PYTHONHASHSEED"] = _HASH_SEED
    try:
        yield
    finally:
        os.environ.pop("PYTHONHASHSEED", None)


@contextmanager
def _interrupts_blocked() -> Iterator[None]:
    """Block SIGINT. A child inherits the mask, and so ignores Ctrl+C even while Python starts."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
