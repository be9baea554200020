"""The rule sets, as rows, and the options."""

from collections.abc import Mapping
from dataclasses import dataclass

from chaguan.core.frozen import FrozenDict
from chaguan.core.options import Option, deals_option
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, value

HAND_SIZE = 5
MAX_TAKES_IN_A_ROW = 40


@dataclass(frozen=True)
class RuleSet:
    kin: Mapping[str, object]
    """Any two pieces with the same entry here make a set."""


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
MATCH_OPTIONS = (deals_option(8),)


def rule_set(options: FrozenDict) -> RuleSet:
    return RULE_SETS[options["rules"]]
