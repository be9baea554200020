"""What a game gives to the coach: counted reasons (`Coach`), and a search (`Evaluator`)."""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from math import sqrt
from typing import Any, Generic, NamedTuple

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.view import ViewT
from chaguan.core.words import Paragraph, paragraph

MOST_POINTS = 3
"""A reason makes at most this many points."""
BEYOND_NOISE = 3
"""A gap counts only when it is more than so many times its noise."""


class Estimate(NamedTuple):
    """A figure that the search found for each action besides its value, such as a chance to win."""

    name: str
    """Its key in the catalogue, under both `coach.worse` and `coach.better`."""
    figures: tuple[float, ...]
    """In the order of the view's legal actions."""
    weight: float
    """Roughly how much the returns rise when the figure rises by 1. For a risk it is negative."""
    decimals: int = 0


def percentages(name: str, chances: Iterable[float], worth: float) -> Estimate:
    """Make an estimate from an event's chances. `worth` is the event's effect on the returns."""
    figures = tuple(100 * min(max(float(chance), 0.0), 1.0) for chance in chances)
    return Estimate(name, figures, worth / 100)


class Evaluation(NamedTuple):
    """What the search makes of each legal action, in the order of the view's list."""

    values: tuple[float, ...]
    """The seat's expected returns for the deal."""
    noises: tuple[float, ...]
    """The standard error of each value's gap to the highest."""
    estimates: tuple[Estimate, ...] = ()

    @property
    def best_first(self) -> list[int]:
        return sorted(range(len(self.values)), key=lambda choice: -self.values[choice])

    def loss(self, choice: int) -> float:
        return max(self.values) - self.values[choice]

    def is_worse(self, choice: int) -> bool:
        """Tell whether the action loses more than its noise could explain."""
        return self.loss(choice) > BEYOND_NOISE * self.noises[choice]

    def is_clearly_worse(self, choice: int, by_at_least: float) -> bool:
        return self.is_worse(choice) and self.loss(choice) >= by_at_least


def from_batches(batches: Sequence[Sequence[float]], *estimates: Estimate) -> Evaluation:
    """Make an evaluation from independent batches of guesses at the hidden tiles.

    Each batch has the mean returns of every action. All actions meet the same guesses, so the gap
    between two of them is far surer than either value.
    """
    from statistics import fmean, stdev  # Slow to import, and every game imports this file.

    columns = list(zip(*batches, strict=True))
    values = [fmean(column) for column in columns]
    best = columns[values.index(max(values))]
    gaps = ([one - other for one, other in zip(best, column, strict=True)] for column in columns)
    return Evaluation(tuple(values), tuple(stdev(gap) / sqrt(len(gap)) for gap in gaps), estimates)


class Difference(NamedTuple):
    """One way in which a better action is ahead of a worse one, worded for each of them."""

    loss: Paragraph
    """What is said of the worse action."""
    gain: Paragraph | None = None
    """What is said of the better one, unless its own description says it already."""


def difference(loss: str, gain: str, /, **values: Any) -> Difference:
    """Make a difference from two catalogue keys that take the same values."""
    return Difference(paragraph(loss, **values), paragraph(gain, **values))


class Coach(NamedTuple, Generic[ViewT]):
    """What a game can say of its actions by counting, with the plain rules and no search."""

    explain: Callable[[ViewT, Action], list[Paragraph]]
    """Gives one to three facts about an action by itself."""
    drawbacks: Collection[str]
    """The catalogue keys of those facts that count against an action."""
    differences: Callable[[ViewT, Action, Action], Iterable[Difference]]
    """Gives the facts in which a better action is ahead of a worse one, the weightiest first."""
    helps: Mapping[str, Callable[[ViewT, str], object]] = {}
    """By name, what a careful player could count.

    Each also takes the part of a turn that has been chosen and not yet confirmed.
    """
    quicker_than: Callable[[ViewT, Action], Collection[Action]] = lambda *_: ()
    """Gives the actions that come nearer to a win than this one, in a game that counts that."""


class Evaluator(NamedTuple, Generic[ViewT]):
    """A game's search, which values actions with `master`'s kernels."""

    evaluate: Callable[[ViewT, Chance, bool], Evaluation]
    """Values each legal action. It searches further when its last argument is true."""
    smallest_mistake: Callable[[ViewT], float]
    """Gives the least loss that is worth a player's notice."""
