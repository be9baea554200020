"""Python's own settings, for a process whose event loop shares it with bots."""

import gc
import sys

# Each hand-over between the loop, the bots and the database can cost this long a wait.
_SWITCH_SECONDS = 0.001
# Moves make many small values and few cycles, so the usual 700 is mostly wasted searching.
_OBJECTS_BETWEEN_COLLECTIONS = 20_000


def tune_python() -> None:
    sys.setswitchinterval(_SWITCH_SECONDS)
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
