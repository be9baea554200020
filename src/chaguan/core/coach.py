"""What each legal action is worth, by the `weigh.py` of the view's game.

That module has `weigh(view, chance, deep)` and `smallest_mistake(view)`, the least loss that is
worth a player's notice.
"""

from collections.abc import Iterable, Sequence
from importlib import import_module
from math import floor, log10, sqrt
from statistics import fmean, stdev
from types import ModuleType
from typing import NamedTuple

from chaguan.bots import luck_for
from chaguan.core.view import View
from chaguan.games import PACKAGES

BEYOND_NOISE = 3
"""A gap counts only when it is more than so many times its noise."""


class Estimate(NamedTuple):
    """Something that the search saw besides an action's value, such as its chance to win."""

    name: str
    """It names an entry of the catalogue under `coach.worse`, and one under `coach.better`."""
    figures: tuple[float, ...]
    """In the order of the view's legal actions."""
    weight: float
    """About what one more is worth in returns. For a risk it is negative."""
    decimals: int = 0


def percentages(name: str, chances: Iterable[float], worth: float) -> Estimate:
    """The estimate of an event's chance. `worth` is about what the event does to the returns."""
    figures = tuple(100 * min(max(float(chance), 0.0), 1.0) for chance in chances)
    return Estimate(name, figures, worth / 100)


class Weighing(NamedTuple):
    """Values and noises are in the order of the view's legal actions."""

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
        """Whether it loses more than its noise could explain."""
        return self.loss(choice) > BEYOND_NOISE * self.noises[choice]

    def is_clearly_worse(self, choice: int, by_at_least: float) -> bool:
        return self.is_worse(choice) and self.loss(choice) >= by_at_least


def weigh(view: View, *, deep: bool = False) -> Weighing:
    """Always the same for one view. `deep` searches further, and with other luck."""
    weighing: Weighing = part_for(view, "weigh").weigh(view, luck_for(int(deep), view), deep)
    return weighing


def smallest_mistake(view: View) -> float:
    return float(part_for(view, "weigh").smallest_mistake(view))


def decimals_for(view: View) -> int:
    """Enough to show the smallest mistake to two figures."""
    return max(1 - floor(log10(smallest_mistake(view))), 1)


def part_for(view: View, name: str) -> ModuleType:
    return import_module(f"{__package__}.{PACKAGES[view.game]}.{name}")


def from_batches(batches: Sequence[Sequence[float]], *estimates: Estimate) -> Weighing:
    """From independent batches of guesses, each with the mean returns of every action.

    All actions meet the same guesses, so a gap is far surer than either of its values.
    """
    columns = list(zip(*batches, strict=True))
    values = [fmean(column) for column in columns]
    best = columns[values.index(max(values))]
    gaps = ([one - other for one, other in zip(best, column, strict=True)] for column in columns)
    return Weighing(tuple(values), tuple(stdev(gap) / sqrt(len(gap)) for gap in gaps), estimates)
