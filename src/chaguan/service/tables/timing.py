"""How long a table pauses so that people can follow, and how long it waits for them."""

import random
from typing import NamedTuple

from chaguan.core.events import Event
from chaguan.core.match import Match, deal_on_the_table

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}

_TURN_SECONDS = 0.85
_THROW_SECONDS = 1.5
_REASON_SECONDS = 2.2
_DEALING_SECONDS = 3.4
_CLAIM_SECONDS = (0.15, 0.45)


class Timing(NamedTuple):
    pace: str = "normal"
    turn_seconds: int | None = None
    claim_seconds: int | None = None


def pause(pace: str, match: Match) -> float:
    """How long what has just happened is left on show, before the table moves for anybody."""
    state = match.state
    if state.is_asking_for_claims:
        # A random moment, whether or not anybody has a claim to think about.
        return PACES[pace] * random.uniform(*_CLAIM_SECONDS)
    if not deal_on_the_table(match).moves:
        return PACES[pace] * _DEALING_SECONDS
    latest = state.history[-1].public if state.history else None
    return PACES[pace] * _seconds_to_take_in(latest)


def _seconds_to_take_in(event: Event | None) -> float:
    """Dice take a moment to land and to be read, and a reason, such as a won trick's, longer."""
    values = event.values if event else {}
    if "why" in values:
        return _REASON_SECONDS
    return _THROW_SECONDS if "dice" in values else _TURN_SECONDS


def patience(timing: Timing, match: Match) -> float | None:
    """How long people have to answer, where there is a limit."""
    if match.state.is_asking_for_claims and timing.claim_seconds is not None:
        return timing.claim_seconds
    if timing.turn_seconds is None or deal_on_the_table(match).moves:
        return timing.turn_seconds
    return timing.turn_seconds + PACES[timing.pace] * _DEALING_SECONDS
