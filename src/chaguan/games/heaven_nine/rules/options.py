"""The two rule sets, as rows of data, and the options."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.options import STAKE, Option, deals_option, seat_option, switch
from chaguan.games.heaven_nine.rules.tiles import SCHOLARS

SEATS = 4
HAND_SIZE = 8
MAX_STREAK = 10_000


@dataclass(frozen=True)
class RuleSet:
    """Everything in which the rule sets differ. The rules read its fields, and never its name."""

    knights: tuple[Tiles, ...]
    """The Knights, strongest first, with equals together."""
    whole_set_lead: bool
    must_beat: bool
    scholar_supreme: bool
    fat_chicken_beats_all: bool
    """Against a Thin-Chicken led to the last trick, the Fat-Chicken is the highest Knight."""
    thin_chicken_needs_risk: bool
    """The Thin-Chicken ending counts only if the Fat-Chicken has not been played face up."""
    full_set_goes_to_trick: bool
    """A full set during the deal is paid to the trick's winner, and not to each who plays one."""
    multiplies_dealers_credit: bool
    """Whether a losing dealer's negative debt has the dealer's multiplier."""
    sure_eighth_counts: bool
    """Seven straight is eight straight if the tile left is the smallest, or cannot be beaten."""
    endings: Mapping[str, int]
    """What each ending multiplies the debts by."""
    first_streak: int

    @cached_property
    def strength(self) -> dict[str, int]:
        """Each tile's rank, higher for stronger. A Scholar's cannot be compared with a Knight's."""
        knights = {tile: -rank for rank, tiles in enumerate(self.knights) for tile in tiles}
        return knights | {tile: -rank for rank, tile in enumerate(SCHOLARS)}


RULE_SETS = {
    "wong": RuleSet(
        knights=(("63", "54"), ("62", "53"), ("52", "43"), ("32", "41"), ("42",), ("21",)),
        whole_set_lead=True,
        must_beat=True,
        scholar_supreme=False,
        fat_chicken_beats_all=True,
        thin_chicken_needs_risk=True,
        full_set_goes_to_trick=False,
        multiplies_dealers_credit=True,
        sure_eighth_counts=False,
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
    "hong-kong": RuleSet(
        knights=(("63", "54"), ("62", "53"), ("52", "43"), ("42",), ("32", "41"), ("21",)),
        whole_set_lead=False,
        must_beat=False,
        scholar_supreme=True,
        fat_chicken_beats_all=False,
        thin_chicken_needs_risk=False,
        full_set_goes_to_trick=True,
        multiplies_dealers_credit=False,
        sure_eighth_counts=True,
        endings={
            "supreme": 2,
            "full-set": 4,
            "thin-chicken": 2,
            "caught": 4,
            "seven-straight": 2,
            "eight-straight": 4,
        },
        first_streak=1,
    ),
}

RULES = Option("rules", "wong", choices=tuple(RULE_SETS))


def _house_rule(name: str) -> Option:
    """Make an option of a `RuleSet` field, with each rule set's own value as its default."""
    defaults = {rules: getattr(row, name) for rules, row in RULE_SETS.items()}
    usual = defaults.pop(str(RULES.default))
    return switch(name, default=usual, default_under={"rules": defaults}, section="house-rules")


RULE_OPTIONS = (RULES, *map(_house_rule, ("whole_set_lead", "must_beat", "scholar_supreme")))
MATCH_OPTIONS = (deals_option(8), Option("bank", 200, low=0, high=1_000_000_000), STAKE)
CONDITIONS = (seat_option("dealer", SEATS), Option("streak", None, low=0, high=MAX_STREAK))


@lru_cache(maxsize=64)
def rule_set(options: FrozenDict) -> RuleSet:
    """Return the chosen rule set, with the house rules applied."""
    house_rules = {name: value for name, value in options.items() if name != RULES.name}
    return replace(RULE_SETS[options[RULES.name]], **house_rules)
