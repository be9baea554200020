"""A win, what it pays, and how a match goes on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from chaguan.core.deal import Deal
from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.game import Game
from chaguan.core.payments import Payment, one_from_each
from chaguan.core.standing import Progress, progress_by_deals
from chaguan.games.mahjong.options import SEATS


@dataclass(frozen=True, slots=True)
class Win:
    seat: int
    tile: str | None
    """The tile that completed the hand. None if the dealer was dealt it complete."""
    fed_by: int | None
    groups: tuple[Tiles, ...]
    """The concealed tiles, split into their groups and pair."""


def payments_for(win: Win | None) -> tuple[Payment, ...]:
    return one_from_each(None if win is None else win.seat, SEATS)


def next_conditions(game: Game, options: FrozenDict, deals: Sequence[Deal]) -> dict[str, Any]:
    if not deals:
        return {}
    last = deals[-1]
    return {"dealer": (last.conditions["dealer"] + _passes_on(options, last)) % SEATS}


def progress(options: FrozenDict, deals: Sequence[Deal], totals: tuple[int, ...]) -> Progress:
    if "rounds" not in options:
        return progress_by_deals(options, deals, totals)
    dealers_done = sum(_passes_on(options, deal) for deal in deals)
    return Progress(SEATS * options["rounds"] - dealers_done, "dealers", totals)


def _passes_on(options: FrozenDict, deal: Deal) -> bool:
    """Whether the next seat deals after this deal."""
    if deal.winner is None:
        return bool(options["draw_passes_deal"])
    return bool(deal.winner != deal.conditions["dealer"])
