"""The reason that goes with an action: what a worse one gives up, and what speaks for the best.

The `reasons.py` of the view's game describes an action by itself. Its `explain(view, action)` gives
one to three facts, counted in plain Python, and its `DRAWBACKS` are the keys of those that count
against an action. `comparing.py` has what sets two actions apart.
"""

from collections.abc import Iterable, Sequence
from typing import Self

from chaguan.coach.comparing import Comparison
from chaguan.coach.weighing import Weighing, part_for, weigh
from chaguan.core.action import Action
from chaguan.core.brief import Paragraph, paragraph
from chaguan.core.view import View
from chaguan.locales import say

MOST_POINTS = 3


class Reason(str):
    """The words, and as `points` the catalogue's entries that make them, for other languages."""

    points: tuple[Paragraph, ...]

    def __new__(cls, points: Iterable[Paragraph]) -> Self:
        points = tuple(points)
        reason = super().__new__(cls, _in_words(points, ()))
        reason.points = points
        return reason

    def words(self, names: Sequence[str] = ()) -> str:
        return _in_words(self.points, names)

    def __getnewargs__(self) -> tuple[tuple[Paragraph, ...]]:  # type: ignore[override]
        return (self.points,)


def reason_for(view: View, action: Action, weighing: Weighing | None = None) -> Reason:
    """Given the view's weighing, it makes no search of its own, and so needs no kernel."""
    weighing = weighing or weigh(view)
    choice = view.legal_actions.index(action)
    if not weighing.loss(choice):
        return Reason(_for_the_best(view, weighing, choice)[:MOST_POINTS])
    if weighing.is_worse(choice):
        losses = Comparison(view, weighing, weighing.best_first[0], choice).losses()
        if losses:
            return Reason(losses)
    merits, drawbacks = _described(view, action)
    return Reason([*merits, *drawbacks])


def unweighed_reason(view: View, action: Action) -> Reason:
    """For an action that is recommended without a search."""
    merits, drawbacks = _described(view, action)
    return Reason([*(merits or [paragraph("coach.usual")]), *drawbacks][:MOST_POINTS])


def _described(view: View, action: Action) -> tuple[list[Paragraph], list[Paragraph]]:
    """The action's own facts: those that do not count against it, and those that do."""
    game = part_for(view, "reasons")
    points = game.explain(view, action)
    drawbacks = [point for point in points if point.key in game.DRAWBACKS]
    return [point for point in points if point not in drawbacks], drawbacks


def _for_the_best(view: View, weighing: Weighing, best: int) -> list[Paragraph]:
    """Its merits, then what it gains over a rival, and its drawbacks last."""
    actions = view.legal_actions
    merits, drawbacks = _described(view, actions[best])
    others = [choice for choice in weighing.best_first if choice != best]
    if not others:
        return [*(merits or [paragraph("coach.forced")]), *drawbacks]

    # Only a game that counts a distance to the win has longer and quicker ways.
    quicker_than = getattr(part_for(view, "compare"), "quicker_than", None)
    quicker = quicker_than(view, actions[best]) if quicker_than else ()
    rival = next((choice for choice in others if actions[choice] in quicker), others[0])
    is_ahead = weighing.is_worse(rival)
    reads_the_same = is_ahead and set(merits) <= set(_described(view, actions[rival])[0])
    comparison = Comparison(view, weighing, best, rival)
    if quicker or not merits or reads_the_same:
        gain = comparison.counted_gain() or comparison.estimated_gain()
        gain = gain or paragraph("coach.better.no-worse")
    elif is_ahead and len(merits) + len(drawbacks) < MOST_POINTS:
        gain = comparison.counted_gain()
    else:
        gain = None
    if gain is None or _repeats(gain, merits):
        return [*merits, *drawbacks]
    gain = paragraph(gain.key, **gain.values, rival="quicker" if quicker else "next")
    return [*merits[: MOST_POINTS - 1], gain, *drawbacks]


def _repeats(gain: Paragraph, merits: list[Paragraph]) -> bool:
    """Whether a merit speaks of the very same tiles or figures."""
    return bool(gain.values) and any(merit.values == gain.values for merit in merits)


def _in_words(points: Iterable[Paragraph], names: Sequence[str]) -> str:
    return say("coach.between-points").join(say(key, values, names) for key, values in points)
