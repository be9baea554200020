"""How far a match has come."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from chaguan.core.deal import Deal
from chaguan.core.frozen import FrozenDict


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
