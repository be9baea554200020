"""The figures that a game's players care for, such as wins, and how the game counts them.

A game declares these as `FigureRules`. A room adds them up for each of its members.
"""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.score_sheet import SheetEntry

DEALS = "deals"
"""Stands for the number of deals played, as what a figure is out of."""


@dataclass(frozen=True)
class Figure:
    """One thing that is counted for each player. Its label is `GAME.figure.NAME`."""

    name: str
    """Rooms store it, so it must never change."""
    shown_as: Literal["count", "share", "average", "best"] = "count"
    """A `best` is the largest amount so far, and the others are sums."""
    out_of: str | None = None
    """What a `share` or an `average` is divided by: `DEALS`, or the name of another figure."""
    is_credit: bool = True
    """Whether more is better. If not, it counts against the player."""

    def add(self, first: int, second: int) -> int:
        return max(first, second) if self.shown_as == "best" else first + second


WINS = Figure("wins", "share", DEALS)
"""Every game has this. A deal may have several winners."""


class Count(NamedTuple):
    """An amount that one seat adds to one figure. It is never negative."""

    seat: int
    figure: Figure
    amount: int = 1


@dataclass(frozen=True, kw_only=True)
class FigureRules:
    """A game's figures. A deal must count the same at a table as it does on a sheet."""

    figures: tuple[Figure, ...]
    """In the order in which they are shown."""
    in_deal: Callable[[Any], Iterable[Count]]
    """Counts a deal that was played here, from its last state."""
    in_entry: Callable[[Game, SheetEntry, FrozenDict], Iterable[Count]]
    """Counts one of the game's own entries on a sheet, given the conditions that its line shows."""
    unknown: Callable[[Game, bool], Collection[Figure]] = lambda game, is_sheet: ()
    """Gives the figures that these rules lack, or that a sheet or a table cannot tell.

    Such a match is left out of those figures, so that it does not lower a share or an average.
    """


def label_key(game: str, figure: str) -> str:
    """Return the catalogue's key for a figure's label."""
    return f"{game}.figure.{figure}"
