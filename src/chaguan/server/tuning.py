"""Python's and Numba's settings, for a process whose event loop shares it with bots."""

import gc
import os
import sys

# Each hand-over between the loop, the bots and the database can cost this long a wait.
_SWITCH_SECONDS = 0.001
# Moves make many small values and few cycles, so the usual 700 is mostly wasted searching.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def tune_python() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def keep_kernels_with_the_service() -> None:
    """Point Numba's cache, in this process and its children, at a folder that systemd has made.

    A service's user cannot write beside the code and has no home, which are where Numba looks.
    """
    if folders := os.environ.get("CACHE_DIRECTORY") or os.environ.get("STATE_DIRECTORY"):
        first = folders.split(os.pathsep)[0]
        os.environ.setdefault("NUMBA_CACHE_DIR", f"{first}/numba")
