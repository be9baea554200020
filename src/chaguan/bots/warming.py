"""Getting `master` ready in the background. `python -m chaguan.bots.warming GAME` compiles it.

Compiling is slow, holds the GIL and cannot be interrupted, so a child process does it. This one
then has only to load the kernels from Numba's cache.
"""

import gc
import logging
import subprocess
import sys
import threading
from contextlib import suppress

from chaguan.bots import LEVELS, bot
from chaguan.core.child_process import follow_parent
from chaguan.core.optional_numba import has_numba
from chaguan.games import load

SLOW_TO_START = "master"
SITS_IN = "regular"
"""The level that plays for it meanwhile."""

_FIRST_CHOICES = 4
_AS_A_CHILD = "--end-with-parent"

_log = logging.getLogger(__name__)


def playable_levels() -> list[str]:
    """The levels that this machine can run."""
    return [level for level in LEVELS if level != SLOW_TO_START or has_numba()]


def warm_up(game: str) -> None:
    """Make a few choices, which need every kernel that `master` has for the game."""
    state, master, choices = load(game).deal(seed=1), bot(SLOW_TO_START, seed=1), 0
    while choices < _FIRST_CHOICES and not state.is_over:
        view = state.view(state.to_act[0])
        choices += len(view.legal_actions) > 1
        state = state.play(state.to_act[0], master.choose(view))


class Warmer:
    """Warms each game that it is asked for, one at a time. Without Numba, none is ever ready."""

    def __init__(self) -> None:
        self._threads: dict[str, threading.Thread] = {}
        self._ready: set[str] = set()
        self._turn = threading.Lock()
        self._starting = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None
        self._is_closed = False

    def start(self, game: str) -> None:
        if has_numba() and game not in self._threads:
            self._threads[game] = threading.Thread(target=self._warm, args=[game], name="warming")
            self._threads[game].start()

    def is_ready(self, game: str) -> bool:
        return game in self._ready

    def is_warming(self, game: str) -> bool:
        """Whether `master` is still getting ready. False once it is ready, or cannot be."""
        return game in self._threads and self._threads[game].is_alive()

    def close(self) -> None:
        with self._starting:
            self._is_closed = True
            if self._child:
                self._child.kill()
        for thread in self._threads.values():
            thread.join()

    def _warm(self, game: str) -> None:
        with self._turn:
            # If no child can run, or it can write no cache, this process compiles after all.
            with suppress(OSError):
                self._compile_in_a_child(game)
            if self._is_closed:
                return
            try:
                warm_up(game)
            except Exception:
                _log.exception("%s cannot play %s, so %s sits in", SLOW_TO_START, game, SITS_IN)
            else:
                self._ready.add(game)

    def _compile_in_a_child(self, game: str) -> None:
        with self._starting:
            if self._is_closed:
                return
            # -P keeps a module in the current folder from being taken for one of ours.
            command = [sys.executable, "-P", "-m", __name__, game, _AS_A_CHILD]
            pipe, nowhere = subprocess.PIPE, subprocess.DEVNULL
            self._child = subprocess.Popen(
                command, stdin=pipe, stdout=nowhere, stderr=nowhere, start_new_session=True
            )
        # Waiting comes first, since leaving the block closes the pipe, and so ends the child.
        with self._child:
            self._child.wait()


if __name__ == "__main__":
    if _AS_A_CHILD in sys.argv:
        follow_parent()
    # Searching Numba's many objects for cycles would add a tenth to the wait.
    gc.disable()
    warm_up(sys.argv[1])
