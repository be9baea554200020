"""Which level must compile its kernels before it can play, and the call that makes it do so.

`server/warmer.py` makes that call in the background.
"""

from chaguan.bots import LEVELS, bot
from chaguan.core.optional_numba import has_numba
from chaguan.games import load

KERNEL_LEVEL = "master"
FALLBACK_LEVEL = "regular"
"""The level that plays for it meanwhile."""

_FIRST_CHOICES = 4


def playable_levels() -> list[str]:
    """Return the levels that this machine can run."""
    return [level for level in LEVELS if level != KERNEL_LEVEL or has_numba()]


def warm_up(game: str) -> None:
    """Make a few choices, which need every kernel that `master` has for the game."""
    state, master, choices = load(game).deal(seed=1), bot(KERNEL_LEVEL, seed=1), 0
    while choices < _FIRST_CHOICES and not state.is_over:
        view = state.view(state.to_act[0])
        choices += len(view.legal_actions) > 1
        state = state.play(state.to_act[0], master.choose(view))
