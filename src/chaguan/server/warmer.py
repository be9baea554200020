"""Gets `master` ready in the background, for the server and for play in the terminal.

Compiling its kernels is slow, holds the GIL and cannot be interrupted, so a worker process does it.
This process then has only to load them from Numba's cache.
"""

import gc
import logging
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial

from chaguan.bots.warming import FALLBACK_LEVEL, KERNEL_LEVEL, warm_up
from chaguan.core.optional_numba import has_numba
from chaguan.server.worker_process import WorkerFailed, WorkerProcess

_log = logging.getLogger(__name__)


class BackgroundWarmer:
    """Warms each game that it is asked for, one at a time. Without Numba, none is ever ready."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="warmer")
        self._started: dict[str, Future[None]] = {}
        self._ready: set[str] = set()
        self._compiler = WorkerProcess(is_low_priority=False)

    def start(self, game: str) -> None:
        """Begin, unless the game has been asked for already."""
        if has_numba() and game not in self._started and not self._compiler.is_closed:
            self._started[game] = self._thread.submit(self._warm, game)

    def is_ready(self, game: str) -> bool:
        return game in self._ready

    def is_warming(self, game: str) -> bool:
        """Return whether `master` is still getting ready: False once it is, or cannot be."""
        return game in self._started and not self._started[game].done()

    def close(self) -> None:
        """Stop, without waiting for a worker process to finish compiling."""
        self._compiler.close()
        self._thread.shutdown()

    def _warm(self, game: str) -> None:
        try:
            # If no worker can run, or it can write no cache, this process compiles after all.
            with suppress(WorkerFailed):
                self._compiler.run(partial(_compile, game))
            self._compiler.stop()
            if not self._compiler.is_closed:
                warm_up(game)
                self._ready.add(game)
        except Exception:
            _log.exception("%s cannot play %s, so %s sits in", KERNEL_LEVEL, game, FALLBACK_LEVEL)


def _compile(game: str) -> None:
    # Searching Numba's many objects for cycles would add a tenth to the wait.
    gc.disable()
    warm_up(game)
