"""How long the table waits before it moves for a bot, so that people can follow."""

import random

from chaguan.core.view import View

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}

_TURN_SECONDS = 0.85
_THROW_SECONDS = 1.5
_FIRST_TURN_SECONDS = 3.4
_ANSWER_SECONDS = (0.15, 0.45)


def pause(pace: str, view: View, *, first_of_deal: bool) -> float:
    """An answer out of turn takes a random moment, whether or not there was a choice to make."""
    if view.turn != view.seat:
        return PACES[pace] * random.uniform(*_ANSWER_SECONDS)
    # Dice take a moment to land and to be read.
    if view.history and "dice" in view.history[-1].values and not first_of_deal:
        return PACES[pace] * _THROW_SECONDS
    return PACES[pace] * (_FIRST_TURN_SECONDS if first_of_deal else _TURN_SECONDS)
