"""How long a table pauses so that people can follow, and how long it waits for their answers."""

import random
from typing import NamedTuple

from chaguan.core.events import Event
from chaguan.core.match import Match, deal_on_the_table

PACES = {"slow": 1.8, "normal": 1.0, "fast": 0.4, "instant": 0.0}
"""For each pace, the factor by which the pauses below are multiplied."""

_TURN_SECONDS = 0.85
_THROW_SECONDS = 1.5
_REASON_SECONDS = 2.2
_DEALING_SECONDS = 3.4
_CLAIM_SECONDS = (0.15, 0.45)


class Timing(NamedTuple):
    """A table's pace, and its limits on the time for a turn and for a claim."""

    pace: str = "normal"
    turn_seconds: int | None = None
    claim_seconds: int | None = None


def pause(pace: str, match: Match) -> float:
    """Return how long what has just happened stays on show before the table moves for anybody."""
    state = match.state
    if state.is_asking_for_claims:
        # A random moment, whether or not anybody has a claim to think about.
        return PACES[pace] * random.uniform(*_CLAIM_SECONDS)
    if not deal_on_the_table(match).moves:
        return PACES[pace] * _DEALING_SECONDS
    latest = state.history[-1].public if state.history else None
    return PACES[pace] * _seconds_to_read(latest)


def time_limit(timing: Timing, match: Match) -> float | None:
    """Return how long people have to answer, if there is a limit."""
    if match.state.is_asking_for_claims and timing.claim_seconds is not None:
        return timing.claim_seconds
    if timing.turn_seconds is None or deal_on_the_table(match).moves:
        return timing.turn_seconds
    return timing.turn_seconds + PACES[timing.pace] * _DEALING_SECONDS


def _seconds_to_read(event: Event | None) -> float:
    """Allow a moment for dice to land, and longer for a reason, such as why a trick was won."""
    values = event.values if event else {}
    if "why" in values:
        return _REASON_SECONDS
    return _THROW_SECONDS if "dice" in values else _TURN_SECONDS
