"""The options, and how house rules change a variant."""

from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any

from chaguan.core.deal import BY_LOT
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.options import STAKE, Option, switch
from chaguan.games.shuanglu.rules.variants import VARIANTS, Variant

SIDES = ("white", "black")
BLACK = 1
_MOST_FOR_A_WIN = 20

_LUCK_ALONE = {name: "luck-alone" for name, row in VARIANTS.items() if row.from_hand}
_FIXED_START = {name: "fixed-start" for name, row in VARIANTS.items() if row.fixed_start}
_HOUSE_RULE: dict[str, Any] = {"section": "house-rules", "refused_under": _LUCK_ALONE}
_MOVES_A_HORSE: dict[str, Any] = {"section": "handicaps", "refused_under": _FIXED_START}
_NO_HITS = tuple(name for name, row in VARIANTS.items() if not row.hits)
_OWN_BEARING_OFF = tuple(name for name, row in VARIANTS.items() if row.bear_off != "highest")
_NO_DOUBLE_WIN = tuple(name for name, row in VARIANTS.items() if row.bear_off == "never")


def _in_english(value: str | bool) -> dict[str, dict[Any, str | bool]]:
    return {"reading": {"english": value}}


RULE_OPTIONS = (
    Option(
        "rules",
        "ping",
        choices=tuple(VARIANTS),
        spellings={other: name for name, row in VARIANTS.items() for other in row.other_names},
    ),
    Option("reading", "chinese", choices=("chinese", "english"), **_HOUSE_RULE),
    Option(
        "bear_off",
        "highest",
        choices=("highest", "any-lower"),
        default_under=_in_english("any-lower"),
        idle_under=_OWN_BEARING_OFF,
        **_HOUSE_RULE,
    ),
    Option(
        "entry",
        "open",
        choices=("open", "empty"),
        default_under=_in_english("empty"),
        idle_under=_NO_HITS,
        **_HOUSE_RULE,
    ),
    switch(
        "open_gai",
        default=False,
        default_under=_in_english(True),
        idle_under=_NO_HITS,
        **_HOUSE_RULE,
    ),
    Option(
        "stack_limit",
        6,
        low=5,
        high=100,
        may_be_unlimited=True,
        default_under={
            "rules": {name: None for name, row in VARIANTS.items() if not row.stack_limit}
        },
        **_HOUSE_RULE,
    ),
    Option("win_tokens", 1, low=1, high=_MOST_FOR_A_WIN, **_HOUSE_RULE),
    Option(
        "double_tokens",
        2,
        low=1,
        high=100,
        default_under={"win_tokens": {win: 2 * win for win in range(2, _MOST_FOR_A_WIN + 1)}},
        idle_under=_NO_DOUBLE_WIN,
        **_HOUSE_RULE,
    ),
)

CONDITIONS = (
    switch("third_beam", default=False, other_names=("minggui",), **_MOVES_A_HORSE),
    Option("pips", None, low=1, high=6, **_MOVES_A_HORSE),
    switch("one_horse", default=False, **_MOVES_A_HORSE),
    Option(
        "first",
        BY_LOT,
        choices=(BY_LOT, *SIDES),
        spellings=dict(zip("01", SIDES, strict=True)),
        default_under={"third_beam": {True: "black"}} | _in_english("black"),
    ),
)
MATCH_OPTIONS = (
    Option("tokens", 15, low=1, high=100),
    Option("games", None, choices=(3, 5), instead_of="tokens"),
    Option("head_start", None, choices=(1, 3, 4), needs="tokens", section="handicaps"),
    *CONDITIONS,
    STAKE,
)
QUICK_MATCH = {"games": 3}


def check_options(options: Mapping[str, Any]) -> None:
    if options.get("double_tokens", 0) < options.get("win_tokens", 0):
        raise InvalidInput("shuanglu.double-too-small", win=options["win_tokens"])
    if "head_start" in options and options["head_start"] >= options["tokens"]:
        raise InvalidInput("shuanglu.head-start-wins", head_start=options["head_start"])
    if options.get("third_beam") and options["first"] != SIDES[BLACK]:
        raise InvalidInput("shuanglu.third-beam-first", first=options["first"])


@lru_cache(maxsize=256)
def rule_set(options: FrozenDict) -> Variant:
    """Return the chosen variant, with the house rules applied."""
    row = VARIANTS[options["rules"]]
    changes = {name: value for name, value in options.items() if name not in ("rules", "reading")}
    if options["rules"] in _OWN_BEARING_OFF:
        changes.pop("bear_off", None)
    return replace(row, **changes)
