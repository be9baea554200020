"""Why one action is better than another: by counted facts, and by what the search saw.

The `compare.py` of the view's game has `differences(view, better, worse)`, which gives the counted
facts in which the better action is ahead, the weightiest first. What is said of the worse action
never names the better one, nor its tiles or points, so that it does not give a puzzle away.
"""

from collections.abc import Iterator
from itertools import islice
from typing import Any, NamedTuple

from chaguan.coach.weighing import Estimate, Weighing, decimals_for, part_for
from chaguan.core.brief import Paragraph, paragraph
from chaguan.core.view import View

_MOST_LOSSES = 2
_SHARE_OF_THE_GAP = 0.25
"""An estimate is quoted only if it accounts for so much of the gap between two values."""


class Difference(NamedTuple):
    loss: Paragraph
    """What is said of the worse action."""
    gain: Paragraph | None = None
    """What is said of the better one, unless its own description says it already."""


def difference(loss: str, gain: str, /, **values: Any) -> Difference:
    """One that has an entry of the catalogue for each side, both with the same values."""
    return Difference(paragraph(loss, **values), paragraph(gain, **values))


class Comparison:
    """Of two legal actions, each given by its place among the view's."""

    def __init__(self, view: View, weighing: Weighing, better: int, worse: int) -> None:
        self._view, self._weighing = view, weighing
        self._better, self._worse = better, worse
        self._gap = weighing.values[better] - weighing.values[worse]

    def losses(self) -> list[Paragraph]:
        """What the worse action gives up. It is empty only if the gap is too small to show."""
        counted = list(islice(self._counted(), _MOST_LOSSES))
        differences = [*counted, *self._estimated()] or self._in_returns()
        return [each.loss for each in differences[:_MOST_LOSSES]]

    def counted_gain(self) -> Paragraph | None:
        return next((each.gain for each in self._counted() if each.gain), None)

    def estimated_gain(self) -> Paragraph | None:
        return next((each.gain for each in self._estimated() or self._in_returns()), None)

    def _counted(self) -> Iterator[Difference]:
        actions = self._view.legal_actions
        differences = part_for(self._view, "compare").differences
        yield from differences(self._view, actions[self._better], actions[self._worse])

    def _estimated(self) -> list[Difference]:
        """The estimates that explain the gap, the one that explains most of it first."""
        differences = []
        for estimate in sorted(self._weighing.estimates, key=self._cost, reverse=True):
            if self._cost(estimate) >= _SHARE_OF_THE_GAP * self._gap:
                differences += self._quoted(estimate)
        return differences

    def _cost(self, estimate: Estimate) -> float:
        return estimate.weight * (estimate.figures[self._better] - estimate.figures[self._worse])

    def _quoted(self, estimate: Estimate) -> list[Difference]:
        """With no more decimals than tell the two figures apart, or not at all."""
        name, figures = estimate.name, estimate.figures
        for decimals in (estimate.decimals, estimate.decimals + 1):
            better, worse = (round(figures[each], decimals) for each in (self._better, self._worse))
            if better != worse:
                shown = {"better": better, "worse": worse, "gap": abs(better - worse)}
                values = {key: f"{figure:z.{decimals}f}" for key, figure in shown.items()}
                return [difference(f"coach.worse.{name}", f"coach.better.{name}", **values)]
        return []

    def _in_returns(self) -> list[Difference]:
        """The last resort, since it says how much is lost and not how."""
        gap = f"{self._gap:.{decimals_for(self._view)}f}"
        if not float(gap):
            return []
        values = {"gap": gap, "game": self._view.game}
        return [difference("coach.worse.returns", "coach.better.returns", **values)]
