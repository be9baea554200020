"""One deal as a match remembers it: its luck, its moves and its result."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.payments import minus_mean

BY_LOT = "lot"
"""A condition that each deal draws from its seed."""


class Luck(NamedTuple):
    """The shuffled tiles and the throws. Throws beyond those listed come from the seed."""

    seed: int
    tiles: Tiles = ()
    throws: tuple[str, ...] = ()


class Move(NamedTuple):
    seat: int
    action: str


class TakeBack(NamedTuple):
    seat: int
    after: int
    """How many of the moves made by then still stood."""
    undone: tuple[Move, ...]
    """The seat's own move, and all that had followed it."""


@dataclass(frozen=True)
class Deal:
    revision: int
    """The revision of the game's rules under which it was played."""
    luck: Luck
    conditions: FrozenDict
    moves: tuple[Move, ...] = ()
    take_backs: tuple[TakeBack, ...] = ()
    winner: int | None = None
    scores: tuple[int, ...] = ()
    outdated: bool = False
    """Played under rules that have since been corrected, and no longer checks."""

    @property
    def returns(self) -> tuple[float, ...]:
        return minus_mean(self.scores)


# How far a match has come.


class Progress(NamedTuple):
    """A game's answer to "how much is left, and who leads?". With none left the match is over."""

    left: int
    unit: str
    ranking: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Standing:
    """What a match adds to a view."""

    options: FrozenDict
    deal: int
    """The number of the deal on the table, from 1."""
    left: int
    unit: str
    wins: tuple[int, ...]
    past_scores: tuple[tuple[int, ...], ...]
    is_over: bool
    winners: tuple[int, ...]


def deals_won(deals: Sequence[Deal], num_seats: int) -> tuple[int, ...]:
    winners = [deal.winner for deal in deals]
    return tuple(winners.count(seat) for seat in range(num_seats))


def progress_by_deals(
    options: FrozenDict, deals: Sequence[Deal], totals: tuple[int, ...]
) -> Progress:
    """A match of an agreed number of deals."""
    return Progress(options["deals"] - len(deals), "deals", totals)
