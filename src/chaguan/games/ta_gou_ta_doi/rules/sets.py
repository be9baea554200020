"""How a hand splits into sets."""

from chaguan.core.frozen import Tiles
from chaguan.games.ta_gou_ta_doi.rules.options import RuleSet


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
