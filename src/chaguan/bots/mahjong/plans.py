"""The kinds of hand that would reach the minimum faan, and how far a hand is from each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from typing import Literal, NamedTuple

from chaguan.games.mahjong.actions import Group
from chaguan.games.mahjong.faan import FAAN, flower_patterns
from chaguan.games.mahjong.hands import tiles_kept
from chaguan.games.mahjong.options import SCALES, SEATS, WINDS, rule_set
from chaguan.games.mahjong.tiles import (
    DRAGONS,
    HONOURS,
    INDEX,
    KINDS,
    NUMBERED_SUITS,
    ORPHANS,
    WIND_TILES,
)
from chaguan.games.mahjong.view import MahjongView

Build = Literal["any", "all-chows", "all-pungs", "thirteen-orphans"]

_SUITS = {
    NUMBERED_SUITS + HONOURS: 0,
    **{suit + HONOURS: FAAN["half-flush"] for suit in NUMBERED_SUITS},
    **dict.fromkeys(NUMBERED_SUITS, FAAN["full-flush"]),
}
_BUILDS: dict[Build, int] = {
    "any": 0,
    "all-chows": FAAN["all-chows"],
    "all-pungs": FAAN["all-pungs"],
}
_ORPHAN_PLACES = [INDEX[tile] for tile in ORPHANS]


class Manner(NamedTuple):
    """What a hand gives up, for a faan each."""

    concealed: bool = False
    self_drawn: bool = False


@dataclass(frozen=True)
class Plan:
    suits: str
    build: Build
    honours: tuple[str, ...]
    """The scoring pungs that it has still to make."""
    groups: int
    """How many it has still to lay down."""
    manner: Manner
    prize: float
    """What it pays, as a multiple of the smallest win."""

    def missing(self, counts: Sequence[int], unseen: Counter[str]) -> int:
        """How many more tiles the concealed hand needs."""
        if self.build == "thirteen-orphans":
            held = [counts[place] for place in _ORPHAN_PLACES]
            return 14 - sum(map(bool, held)) - (max(held) > 1)
        usable = [
            count if tile[1] in self.suits else 0 for tile, count in zip(KINDS, counts, strict=True)
        ]
        kept = 0
        for tile in self.honours:
            kept += min(usable[INDEX[tile]], 3)
            usable[INDEX[tile]] = 0
        others = self.groups - len(self.honours)
        if self.build == "all-pungs":
            kept += _kept_for_pungs(usable, others, unseen)
        else:
            kept += tiles_kept(usable, others, self.build == "any")
        return 3 * self.groups + 2 - kept


def _kept_for_pungs(counts: Sequence[int], groups: int, unseen: Counter[str]) -> int:
    held = [(count, KINDS[place]) for place, count in enumerate(counts) if count]
    alive = sorted((count for count, tile in held if count + unseen[tile] >= 3), reverse=True)
    only_pairs = [count for count, tile in held if count + unseen[tile] == 2]
    pair = max([*alive[groups:], *only_pairs], default=0)
    return sum(min(count, 3) for count in alive[:groups]) + min(pair, 2)


def plans_for(view: MahjongView, exposed: Sequence[Group], unseen: Counter[str]) -> Iterator[Plan]:
    """Every plan that these exposed groups leave open."""
    rules, seat = rule_set(view.options), view.seat or 0
    wind = (seat - view.dealer) % SEATS
    scoring = Counter((*DRAGONS, WIND_TILES[wind], WIND_TILES[WINDS.index(view.round_wind or "E")]))
    flowers = flower_patterns(view.flowers[seat] if rules.flowers else None, wind)
    sure = sum(faan for _, faan in flowers) + sum(scoring[group.tiles[0]] for group in exposed)
    within_reach = [
        tile
        for tile in scoring
        if tile in view.hand and view.hand.count(tile) + unseen[tile] >= 3
        if not any(tile in group.tiles for group in exposed)
    ]
    groups = 4 - len(exposed)

    def prize(faan: int) -> float:
        shares = SCALES[rules.scale]
        return shares[min(faan, rules.limit)] / shares[rules.min_faan]

    if not exposed:
        orphans: Build = "thirteen-orphans"
        yield Plan("", orphans, (), groups, Manner(concealed=True), prize(FAAN[orphans]))
    for suits, build in product(_SUITS, _BUILDS):
        if not all(_fits(group, suits, build) for group in exposed):
            continue
        most = min(groups, 2) if HONOURS in suits and build != "all-chows" else 0
        for size in range(most + 1):
            for honours in combinations(within_reach, size):
                faan = sure + _SUITS[suits] + _BUILDS[build]
                faan += sum(scoring[tile] for tile in honours)
                for manner in _manners(rules.min_faan - faan, is_concealed=not exposed):
                    yield Plan(suits, build, honours, groups, manner, prize(faan + sum(manner)))


def _fits(group: Group, suits: str, build: Build) -> bool:
    is_chow = group.kind == "chow"
    return group.tiles[0][1] in suits and build != ("all-pungs" if is_chow else "all-chows")


def _manners(short: int, *, is_concealed: bool) -> list[Manner]:
    """The ways to make up so many faan."""
    if short <= 0:
        return [Manner()]
    ways = [Manner(self_drawn=True)]
    if is_concealed:
        ways += [Manner(concealed=True), Manner(concealed=True, self_drawn=True)]
    return [manner for manner in ways if sum(manner) == short]
