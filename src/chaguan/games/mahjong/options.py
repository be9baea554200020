"""The rule sets, as rows, and the options."""

from dataclasses import dataclass

from chaguan.core.frozen import FrozenDict
from chaguan.core.options import Option, deals_option, seat_option, switch

SEATS = 4


@dataclass(frozen=True)
class RuleSet:
    dice: int
    kongs: bool
    last_tiles: tuple[int, ...]
    """After three rounds of four, who takes each single tile, counting from the dealer as 0."""


RULE_SETS = {
    "simple": RuleSet(dice=3, kongs=False, last_tiles=(0, 1, 2, 3, 0)),
    "majiang": RuleSet(dice=2, kongs=True, last_tiles=(0, 0, 1, 2, 3)),
}

RULE_OPTIONS = (Option("rules", "simple", choices=tuple(RULE_SETS)),)
MATCH_OPTIONS = (
    deals_option(4),
    Option("rounds", None, low=1, high=16, instead_of="deals"),
    switch("draw_passes_deal", default=False),
)
CONDITIONS = (seat_option("dealer", SEATS),)


def rule_set(options: FrozenDict) -> RuleSet:
    return RULE_SETS[options["rules"]]
