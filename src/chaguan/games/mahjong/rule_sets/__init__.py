"""The rule sets, as rows, and the options."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.options import Option, deals_option, seat_option, switch
from chaguan.games.mahjong.rules.tiles import COPIES, FLOWERS

SEATS = 4
WINDS = ("E", "S", "W", "N")
MOST_FAAN = 13

SCALES: dict[str, tuple[int, ...]] = {
    "half-spicy": (1, 2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384),
    "full-spicy": tuple(2**faan for faan in range(MOST_FAAN + 1)),
}
"""One share, by faan."""


@dataclass(frozen=True)
class RuleSet:
    dice: int
    kongs: bool
    last_tiles: tuple[int, ...]
    """After three rounds of four, who takes each single tile, counting from the dealer as 0."""
    dice_choose_wall: bool = False
    orphans: bool = False
    robbing: bool = False
    win_after_claim: bool = True
    """A chow or a pung that completed the hand may be followed by a win."""
    passing_bars_win: bool = False
    counts_faan: bool = False

    # These are options, where faan are counted.
    flowers: bool = False
    min_faan: int = 0
    limit: int = 0
    scale: str = ""
    payer: str = ""
    liability: bool = False

    @property
    def copies(self) -> dict[str, int]:
        return COPIES | dict.fromkeys(FLOWERS, 1) if self.flowers else COPIES

    @property
    def takers(self) -> tuple[int, ...]:
        """Who is dealt each tile, counting from the dealer as 0."""
        by_fours = (place for _ in range(3) for place in range(SEATS) for _ in range(4))
        return (*by_fours, *self.last_tiles)

    @property
    def full_wall(self) -> int:
        return 4 * len(COPIES) + self.flowers * len(FLOWERS)


RULE_SETS = {
    "simple": RuleSet(dice=3, kongs=False, last_tiles=(0, 1, 2, 3, 0)),
    "majiang": RuleSet(dice=2, kongs=True, last_tiles=(0, 0, 1, 2, 3)),
    "hong-kong": RuleSet(
        dice=3,
        kongs=True,
        last_tiles=(0, 0, 1, 2, 3),
        dice_choose_wall=True,
        orphans=True,
        robbing=True,
        win_after_claim=False,
        passing_bars_win=True,
        counts_faan=True,
    ),
}

_WITH_FAAN = [name for name, row in RULE_SETS.items() if row.counts_faan]
_NO_FAAN = {name: "no-faan" for name in RULE_SETS if name not in _WITH_FAAN}
_HOUSE_RULE: dict[str, Any] = {"section": "house-rules", "refused_under": _NO_FAAN}
_WIND_WORDS = ("east 東 东 1z", "south 南 2z", "west 西 3z", "north 北 4z")


def wind_option(name: str, **more: Any) -> Option:
    spellings = {
        word: wind for wind, words in zip(WINDS, _WIND_WORDS, strict=True) for word in words.split()
    }
    return Option(name, WINDS[0], choices=WINDS, spellings=spellings, **more)


RULE_OPTIONS = (
    Option("rules", "simple", choices=tuple(RULE_SETS), spellings={"普通": "majiang"}),
    Option("min_faan", 3, low=0, high=MOST_FAAN, **_HOUSE_RULE),
    Option("limit", 10, low=1, high=MOST_FAAN, **_HOUSE_RULE),
    Option("scale", "half-spicy", choices=tuple(SCALES), **_HOUSE_RULE),
    Option("payer", "discarder", choices=("discarder", "shared"), **_HOUSE_RULE),
    switch("liability", default=True, **_HOUSE_RULE),
    switch("flowers", default=True, **_HOUSE_RULE),
)
MATCH_OPTIONS = (
    deals_option(4, default_under={"rules": dict.fromkeys(_WITH_FAAN)}),
    Option(
        "rounds",
        None,
        low=1,
        high=16,
        instead_of="deals",
        default_under={"rules": dict.fromkeys(_WITH_FAAN, 1)},
    ),
    switch("draw_passes_deal", default=False),
)
ROUND_WIND = wind_option("round_wind", refused_under=_NO_FAAN)
CONDITIONS = (seat_option("dealer", SEATS), ROUND_WIND)


def check_options(options: Mapping[str, Any]) -> None:
    if options.get("min_faan", 0) > options.get("limit", 0):
        raise InvalidInput(
            "mahjong.minimum-over-limit", min_faan=options["min_faan"], limit=options["limit"]
        )


@lru_cache(maxsize=256)
def rule_set(options: FrozenDict) -> RuleSet:
    house_rules = {name: value for name, value in options.items() if name != "rules"}
    return replace(RULE_SETS[options["rules"]], **house_rules)
