"""The two rule sets, the options, and how a hand splits into sets."""

from collections.abc import Mapping
from dataclasses import dataclass

from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.options import STAKE, Option, deals_option
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, value

HAND_SIZE = 5
MAX_TAKES_IN_A_ROW = 40


@dataclass(frozen=True)
class RuleSet:
    """Which pieces make a set. That is all that the rule sets differ in."""

    kin: Mapping[str, object]
    """Each piece's kin. Any two pieces of the same kin make a set."""

    def count_partners(self, piece: str, among: Mapping[str, int]) -> int:
        """Count the pieces that would make a set with this one."""
        return sum(count for other, count in among.items() if self.kin[other] == self.kin[piece])


RULE_SETS = {
    # Equal values, or values that total nine.
    "easy": RuleSet(kin={piece: min(value(piece), 9 - value(piece)) for piece in COPIES}),
    # Identical pieces, or the marshal with the general.
    "hard": RuleSet(kin={piece: piece for piece in COPIES} | {"b2": "r2"}),
}

RULE_OPTIONS = (
    Option("rules", "easy", choices=tuple(RULE_SETS)),
    Option("players", 3, choices=(2, 3, 4)),
)
MATCH_OPTIONS = (deals_option(8), STAKE)


def rule_set(options: FrozenDict) -> RuleSet:
    return RULE_SETS[options["rules"]]


def split(rules: RuleSet, hand: Tiles) -> tuple[tuple[Tiles, ...], Tiles]:
    """Return as many sets as the hand makes, and the single pieces that are left over."""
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
