"""A seat's best few hints, as the API gives them."""

import asyncio
from typing import Any, NamedTuple

from pydantic import BaseModel, Field

from chaguan.coach.hints import hint, quick_hint
from chaguan.coach.reasons import Reason
from chaguan.core.action import Action
from chaguan.core.coach import BEYOND_NOISE
from chaguan.core.frozen import to_plain
from chaguan.core.optional_numba import has_numba
from chaguan.core.view import View

MOST_HINTS = 3


class ReasonPoint(BaseModel):
    key: str
    values: dict[str, Any]


class Advised(BaseModel):
    action: str
    value: float | None = Field(description="The seat's expected returns for the deal.")
    is_as_good: bool = Field(description="Whether its gap to the best is within the noise.")
    reason: str
    points: list[ReasonPoint] = Field(description="The reason, as entries of the catalogue.")


class Advice(BaseModel):
    prompt: int | None = Field(description="Null, with no hints, if there is nothing to decide.")
    is_first_thought: bool = Field(
        description="The coach is still getting ready, and gives one sound action with no value."
    )
    can_rank: bool = Field(
        default_factory=has_numba,
        description="False on a server without Numba, where a first thought is all that comes.",
    )
    hints: list[Advised]


class Thought(NamedTuple):
    """The advice for a seat's latest prompt, which may still be on its way."""

    prompt_id: int
    is_warm: bool
    advice: asyncio.Task[Advice]


NO_ADVICE = Advice(prompt=None, is_first_thought=False, hints=[])


def advise(view: View, prompt_id: int, *, is_warm: bool) -> Advice:
    if not is_warm:
        only = _advised(*quick_hint(view), None, is_as_good=True)
        return Advice(prompt=prompt_id, is_first_thought=True, hints=[only])
    best_few = hint(view)[:MOST_HINTS]
    best = best_few[0].value
    hints = [
        _advised(
            each.action,
            each.reason,
            each.value,
            is_as_good=best - each.value <= BEYOND_NOISE * each.noise,
        )
        for each in best_few
    ]
    return Advice(prompt=prompt_id, is_first_thought=False, hints=hints)


def _advised(action: Action, reason: Reason, value: float | None, *, is_as_good: bool) -> Advised:
    return Advised(
        action=action.text,
        value=value,
        is_as_good=is_as_good,
        reason=str(reason),
        points=to_plain(reason.points),
    )
