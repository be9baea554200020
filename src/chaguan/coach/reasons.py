"""Wording the reason for an action: what a worse one gives up, and what speaks for the best.

The facts come from the game's `Coach`, and the estimates from its `Evaluator`. What is said of a
worse action never names the better one, nor its tiles or points, so it gives no puzzle away.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Self

from chaguan.coach.evaluation import decimals_for, evaluate
from chaguan.core.action import Action
from chaguan.core.coach import MOST_POINTS, Difference, Estimate, Evaluation, difference
from chaguan.core.view import View
from chaguan.core.words import Paragraph, paragraph, say
from chaguan.games import spec_of


class Reason(str):
    """A reason in words. `points` has the paragraphs that make it up, for other languages."""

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


def reason_for(view: View, action: Action, evaluation: Evaluation | None = None) -> Reason:
    """Return the reason for or against an action. Given the evaluation, it needs no kernel."""
    evaluation = evaluation or evaluate(view)
    choice = view.legal_actions.index(action)
    if not evaluation.loss(choice):
        return Reason(_for_the_best(view, evaluation, choice)[:MOST_POINTS])
    if evaluation.is_worse(choice):
        losses = Comparison(view, evaluation, evaluation.best_first[0], choice).losses()
        if losses:
            return Reason(losses)
    merits, drawbacks = _described(view, action)
    return Reason([*merits, *drawbacks])


def reason_without_search(view: View, action: Action) -> Reason:
    """Return the reason for an action that is recommended without a search."""
    merits, drawbacks = _described(view, action)
    return Reason([*(merits or [paragraph("coach.usual")]), *drawbacks][:MOST_POINTS])


def _described(view: View, action: Action) -> tuple[list[Paragraph], list[Paragraph]]:
    """Return the facts about an action, as its merits and its drawbacks."""
    coach = spec_of(view.game).coach()
    points = coach.explain(view, action)
    drawbacks = [point for point in points if point.key in coach.drawbacks]
    return [point for point in points if point not in drawbacks], drawbacks


def _for_the_best(view: View, evaluation: Evaluation, best: int) -> list[Paragraph]:
    """Return the best action's merits, then what it gains over a rival, then its drawbacks."""
    actions = view.legal_actions
    merits, drawbacks = _described(view, actions[best])
    others = [choice for choice in evaluation.best_first if choice != best]
    if not others:
        return [*(merits or [paragraph("coach.forced")]), *drawbacks]

    quicker = spec_of(view.game).coach().quicker_than(view, actions[best])
    rival = next((choice for choice in others if actions[choice] in quicker), others[0])
    is_ahead = evaluation.is_worse(rival)
    reads_the_same = is_ahead and set(merits) <= set(_described(view, actions[rival])[0])
    comparison = Comparison(view, evaluation, best, rival)
    if quicker or not merits or reads_the_same:
        gain = comparison.counted_gain() or comparison.estimated_gain()
        gain = gain or paragraph("coach.better.no-worse")
    elif is_ahead and len(merits) + len(drawbacks) < MOST_POINTS:
        gain = comparison.counted_gain()
    else:
        gain = None
    # A merit may already speak of the very same tiles or figures.
    if gain is None or (gain.values and any(merit.values == gain.values for merit in merits)):
        return [*merits, *drawbacks]
    gain = paragraph(gain.key, **gain.values, rival="quicker" if quicker else "next")
    return [*merits[: MOST_POINTS - 1], gain, *drawbacks]


def _in_words(points: Iterable[Paragraph], names: Sequence[str]) -> str:
    return say("coach.between-points").join(say(key, values, names) for key, values in points)


_MOST_LOSSES = 2
_SHARE_OF_THE_GAP = 0.25
"""An estimate is quoted only if it accounts for so much of the gap between two values."""


class Comparison:
    """Compares two legal actions, each given by its place in the view's list."""

    def __init__(self, view: View, evaluation: Evaluation, better: int, worse: int) -> None:
        self._view, self._evaluation = view, evaluation
        self._better, self._worse = better, worse
        self._gap = evaluation.values[better] - evaluation.values[worse]

    def losses(self) -> list[Paragraph]:
        """Return what the worse action gives up. It is empty only for a gap too small to show."""
        counted = list(islice(self._counted(), _MOST_LOSSES))
        differences = [*counted, *self._estimated()] or self._in_returns()
        return [each.loss for each in differences[:_MOST_LOSSES]]

    def counted_gain(self) -> Paragraph | None:
        return next((each.gain for each in self._counted() if each.gain), None)

    def estimated_gain(self) -> Paragraph | None:
        return next((each.gain for each in self._estimated() or self._in_returns()), None)

    def _counted(self) -> Iterator[Difference]:
        actions = self._view.legal_actions
        differences = spec_of(self._view.game).coach().differences
        yield from differences(self._view, actions[self._better], actions[self._worse])

    def _estimated(self) -> list[Difference]:
        """Return the estimates that explain the gap, the one that explains most of it first."""
        differences = []
        for estimate in sorted(self._evaluation.estimates, key=self._cost, reverse=True):
            if self._cost(estimate) >= _SHARE_OF_THE_GAP * self._gap:
                differences += self._quoted(estimate)
        return differences

    def _cost(self, estimate: Estimate) -> float:
        return estimate.weight * (estimate.figures[self._better] - estimate.figures[self._worse])

    def _quoted(self, estimate: Estimate) -> list[Difference]:
        """Word an estimate with just enough decimals to tell its two figures apart, if any do."""
        name, figures = estimate.name, estimate.figures
        for decimals in (estimate.decimals, estimate.decimals + 1):
            better, worse = (round(figures[each], decimals) for each in (self._better, self._worse))
            if better != worse:
                shown = {"better": better, "worse": worse, "gap": abs(better - worse)}
                values = {key: f"{figure:z.{decimals}f}" for key, figure in shown.items()}
                return [difference(f"coach.worse.{name}", f"coach.better.{name}", **values)]
        return []

    def _in_returns(self) -> list[Difference]:
        """Word the bare gap in returns. This is the last resort, since it gives no cause."""
        gap = f"{self._gap:.{decimals_for(self._view)}f}"
        if not float(gap):
            return []
        values = {"gap": gap, "game": self._view.game}
        return [difference("coach.worse.returns", "coach.better.returns", **values)]
