"""Sets, and how a match goes on."""

from collections.abc import Sequence
from typing import Any

from chaguan.core.deal import Deal
from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.game import Game
from chaguan.games.ta_gou_ta_doi.options import RuleSet


def split(rules: RuleSet, hand: Tiles) -> tuple[tuple[Tiles, ...], Tiles]:
    """As many sets as the hand makes, and the pieces that are left over."""
    sets: list[Tiles] = []
    single: dict[object, str] = {}
    for piece in hand:
        kin = rules.kin[piece]
        if kin in single:
            sets.append((single.pop(kin), piece))
        else:
            single[kin] = piece
    return tuple(sets), tuple(single.values())


def is_complete(rules: RuleSet, hand: Tiles) -> bool:
    sets, _ = split(rules, hand)
    return len(sets) == 3


def next_conditions(game: Game, options: FrozenDict, deals: Sequence[Deal]) -> dict[str, Any]:
    if not deals:
        return {"turner": 0}
    last = deals[-1]
    return {"turner": last.conditions["turner"] if last.winner is None else last.winner}
