"""The kinds of hand that would reach the minimum faan, and how far a hand is from each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, compress, product
from operator import mul
from typing import Literal, NamedTuple

from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.distance import kinds_wanted, tiles_kept
from chaguan.games.mahjong.rules.faan import FAAN, flower_patterns
from chaguan.games.mahjong.rules.options import SCALES, rule_set
from chaguan.games.mahjong.rules.tiles import (
    DRAGONS,
    HONOURS,
    INDEX,
    KINDS,
    NUMBERED_SUITS,
    ORPHANS,
    WIND_TILES,
)
from chaguan.games.mahjong.rules.view import MahjongView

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
_ORPHAN_PLACES = sorted(INDEX[tile] for tile in ORPHANS)
_IS_IN = {suits: [tile[1] in suits for tile in KINDS] for suits in _SUITS}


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
    faan: int
    """Without the one for a self-drawn win."""

    def has_a_use_for(self, tile: str) -> bool:
        return tile in ORPHANS if self.build == "thirteen-orphans" else tile[1] in self.suits

    def missing(self, counts: Sequence[int], unseen: Counter[str]) -> int:
        """How many more tiles the concealed hand needs."""
        if self.build == "thirteen-orphans":
            held = [counts[place] for place in _ORPHAN_PLACES]
            return 14 - sum(map(bool, held)) - (max(held) > 1)
        usable = self._usable(counts)
        kept = sum(min(counts[INDEX[tile]], 3) for tile in self.honours)
        others = self.groups - len(self.honours)
        if self.build == "all-pungs":
            kept += _kept_for_pungs(usable, others, unseen)
        else:
            kept += tiles_kept(usable, others, self.build == "any")
        return 3 * self.groups + 2 - kept

    def wanted(self, counts: Sequence[int], unseen: Counter[str]) -> list[int]:
        """The kinds, in order, that would bring the hand nearer and join a tile that it holds."""
        if self.build == "thirteen-orphans":
            most = 0 if any(counts[place] > 1 for place in _ORPHAN_PLACES) else 1
            return [place for place in _ORPHAN_PLACES if counts[place] <= most]
        usable = self._usable(counts)
        others = self.groups - len(self.honours)
        if self.build == "all-pungs":
            kinds = _wanted_for_pungs(usable, others, unseen)
        else:
            kinds = kinds_wanted(usable, others, self.build == "any")
        honours = [INDEX[tile] for tile in self.honours if 0 < counts[INDEX[tile]] < 3]
        return sorted(kinds + honours)

    def _usable(self, counts: Sequence[int]) -> list[int]:
        """The tiles of the plan's suits, less those of its scoring pungs."""
        usable = list(map(mul, counts, _IS_IN[self.suits]))
        for tile in self.honours:
            usable[INDEX[tile]] = 0
        return usable


def _wanted_for_pungs(counts: Sequence[int], groups: int, unseen: Counter[str]) -> list[int]:
    kept = _kept_for_pungs(counts, groups, unseen)
    # Tiles that are held as often, and can still be found as often, help alike.
    helps: dict[tuple[int, int], bool] = {}
    wanted = []
    for kind in compress(range(len(KINDS)), counts):
        likeness = (counts[kind], min(counts[kind] + unseen[KINDS[kind]], 3))
        if likeness not in helps:
            grown = [*counts[:kind], counts[kind] + 1, *counts[kind + 1 :]]
            helps[likeness] = _kept_for_pungs(grown, groups, unseen) > kept
        if helps[likeness]:
            wanted.append(kind)
    return wanted


def _kept_for_pungs(counts: Sequence[int], groups: int, unseen: Counter[str]) -> int:
    held = list(compress(zip(counts, KINDS, strict=True), counts))
    alive = sorted((count for count, tile in held if count + unseen[tile] >= 3), reverse=True)
    only_pairs = [count for count, tile in held if count + unseen[tile] == 2]
    pair = max([*alive[groups:], *only_pairs], default=0)
    return sum(min(count, 3) for count in alive[:groups]) + min(pair, 2)


def plain_plan(exposed: Sequence[Group]) -> Plan:
    """Any four groups and a pair, whatever they pay."""
    return Plan(NUMBERED_SUITS + HONOURS, "any", (), 4 - len(exposed), Manner(), prize=0, faan=0)


def plans_for(view: MahjongView, exposed: Sequence[Group], unseen: Counter[str]) -> Iterator[Plan]:
    """Every plan that these exposed groups leave open."""
    rules, seat = rule_set(view.options), view.seat or 0
    wind, round_wind = view.winds_of(seat)
    scoring = Counter((*DRAGONS, WIND_TILES[wind], WIND_TILES[round_wind]))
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
        faan = FAAN[orphans]
        yield Plan("", orphans, (), groups, Manner(concealed=True), prize(faan), faan)
    for suits, build in product(_SUITS, _BUILDS):
        if not all(_fits(group, suits, build) for group in exposed):
            continue
        most = min(groups, 2) if HONOURS in suits and build != "all-chows" else 0
        for size in range(most + 1):
            for honours in combinations(within_reach, size):
                faan = sure + _SUITS[suits] + _BUILDS[build]
                faan += sum(scoring[tile] for tile in honours)
                for manner in _manners(rules.min_faan - faan, is_concealed=not exposed):
                    pays = prize(faan + sum(manner))
                    yield Plan(suits, build, honours, groups, manner, pays, faan + manner.concealed)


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
