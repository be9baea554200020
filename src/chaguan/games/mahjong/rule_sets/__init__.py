"""The rule sets, and the options that follow from them. See docs/adding-a-rule-set.md."""

from collections.abc import Callable, Iterator
from dataclasses import fields, replace
from functools import lru_cache

from chaguan.core.frozen import FrozenDict
from chaguan.core.options import STAKE, Option, Value, deals_option, seat_option, switch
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


def _house_rule_options() -> Iterator[Option]:
    """Yield an option for each `house_rule`. The rule sets that do not declare it refuse it."""
    declared = {kind: {rule.name: rule for rule in fields(kind)} for kind in RULE_SETS.values()}
    by_name = {name: rule for own in declared.values() for name, rule in own.items()}
    for name, rule in by_name.items():
        lacking = [kind.name for kind, own in declared.items() if name not in own]
        declare: Callable[..., Option] = switch if isinstance(rule.default, bool) else Option
        yield declare(
            name,
            default=rule.default,
            section="house-rules",
            refused_under=dict.fromkeys(lacking, rule.metadata["refusal_key"]),
            **rule.metadata["allowed"],
        )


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
    STAKE,
)
_NO_WINDS = {
    name: "no-faan" for name, kind in RULE_SETS.items() if "round_wind" not in kind.conditions
}
ROUND_WIND = replace(wind_option("round_wind"), refused_under=_NO_WINDS)
CONDITIONS = (seat_option("dealer", SEATS), ROUND_WIND)
