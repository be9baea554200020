"""The rule sets, as rows, and the options."""

from collections.abc import Mapping
from dataclasses import dataclass

from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.options import Option, deals_option, seat_option
from chaguan.games.heaven_nine.tiles import SCHOLARS

SEATS = 4
HAND_SIZE = 8
MAX_STREAK = 10_000


@dataclass(frozen=True)
class RuleSet:
    strength: Mapping[str, int]
    whole_set_lead: bool
    must_beat: bool
    fat_chicken_beats_all: bool
    """Against a Thin-Chicken led to the last trick, the Fat-Chicken is the highest Knight."""
    endings: Mapping[str, int]
    """What each ending multiplies the debts by."""
    first_streak: int


def _strengths(*knight_ranks: Tiles) -> dict[str, int]:
    """Ranks are given strongest first. Scholars and Knights are never compared with each other."""
    knights = {tile: -rank for rank, tiles in enumerate(knight_ranks) for tile in tiles}
    return knights | {tile: -rank for rank, tile in enumerate(SCHOLARS)}


RULE_SETS = {
    "wong": RuleSet(
        strength=_strengths(
            ("63", "54"), ("62", "53"), ("52", "43"), ("32", "41"), ("42",), ("21",)
        ),
        whole_set_lead=True,
        must_beat=True,
        fat_chicken_beats_all=True,
        endings={
            "supreme": 2,
            "full-set": 4,
            "thin-chicken": 3,
            "caught": 3,
            "seven-straight": 3,
            "eight-straight": 4,
        },
        first_streak=0,
    ),
}

RULES = Option("rules", "wong", choices=tuple(RULE_SETS))
RULE_OPTIONS = (RULES,)
MATCH_OPTIONS = (deals_option(8), Option("bank", 200, low=0, high=1_000_000_000))
CONDITIONS = (seat_option("dealer", SEATS), Option("streak", None, low=0, high=MAX_STREAK))


def rule_set(options: FrozenDict) -> RuleSet:
    return RULE_SETS[options["rules"]]
