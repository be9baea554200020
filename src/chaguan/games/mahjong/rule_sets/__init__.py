"""The rule sets, and the options that follow from them. See docs/adding-a-rule-set.md."""

from dataclasses import fields, replace
from functools import lru_cache

from chaguan.core.frozen import FrozenDict
from chaguan.core.options import Option, Value, deals_option, seat_option, switch
from chaguan.games.mahjong.hands.tiles import SEATS, wind_option
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rule_sets.hong_kong import HongKong
from chaguan.games.mahjong.rule_sets.majiang import Majiang
from chaguan.games.mahjong.rule_sets.simple import Simple

RULE_SETS: dict[str, type[RuleSet]] = {kind.name: kind for kind in (Simple, Majiang, HongKong)}


@lru_cache(maxsize=256)
def rule_set(options: FrozenDict) -> RuleSet:
    """Return the rule set that the options name, with the house rules that they give."""
    kind = RULE_SETS[options["rules"]]
    return kind(**{each.name: options[each.name] for each in fields(kind)})


def _house_rule_options() -> list[Option]:
    """Return an option for each house rule. The rule sets that do not declare it refuse it."""
    options: dict[str, Option] = {}
    for kind in RULE_SETS.values():
        for option, why_not in kind.house_rules():
            refused = options[option.name].refused_under if option.name in options else RULE_SETS
            refused_under = {name: why_not for name in refused if name != kind.name}
            options[option.name] = replace(option, refused_under=refused_under)
    return list(options.values())


def _own_lengths(unit: str) -> dict[str, dict[str, Value]]:
    """Return the defaults for `deals` or `rounds` of the rule sets with their own match length."""
    own = (kind for kind in RULE_SETS.values() if kind.match_length != RuleSet.match_length)
    return {"rules": {kind.name: kind.match_length.get(unit) for kind in own}}


RULE_OPTIONS = (
    Option("rules", "simple", choices=tuple(RULE_SETS), spellings={"普通": "majiang"}),
    *_house_rule_options(),
)
MATCH_OPTIONS = (
    deals_option(RuleSet.match_length["deals"], default_under=_own_lengths("deals")),
    Option(
        "rounds", None, low=1, high=16, instead_of="deals", default_under=_own_lengths("rounds")
    ),
    switch("draw_passes_deal", default=False),
)
_WITHOUT_WINDS = [name for name, kind in RULE_SETS.items() if "round_wind" not in kind.conditions]
ROUND_WIND = replace(
    wind_option("round_wind"), refused_under=dict.fromkeys(_WITHOUT_WINDS, "no-faan")
)
CONDITIONS = (seat_option("dealer", SEATS), ROUND_WIND)
