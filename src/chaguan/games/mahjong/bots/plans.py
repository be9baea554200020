"""A plan is a kind of hand to aim for. This measures how far, and how long, a hand is from one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import compress
from operator import mul
from typing import Literal, NamedTuple

from chaguan.games.mahjong.hands.shanten import kinds_wanted, tiles_kept
from chaguan.games.mahjong.hands.tiles import HONOURS, INDEX, KINDS, NUMBERED_SUITS, ORPHANS, Group

Build = Literal["any", "all-chows", "all-pungs", "thirteen-orphans"]

UNSEEN_TILES = 100
"""About how many there are, for turning a number of useful tiles into a number of turns."""
EASE_OF_A_WIN = 4.0
"""How many times more often the last tile comes when it may also be claimed."""

# The useful tiles that a hand of each build tends to have, for each tile that it is missing.
_USUAL_OUTS = {"any": 7.0, "all-chows": 6.0, "all-pungs": 3.0, "thirteen-orphans": 2.2}
_SHARE_OF_OUTS_BY_SUITS = {1: 0.5, 2: 0.8}  # a full flush, and a half flush
_PER_HONOUR = 0.7
# How many times more often its tiles come, for being claimed as well as drawn.
_USUAL_CLAIM = {"any": 1.8, "all-chows": 1.6, "all-pungs": 2.8}
_ORPHAN_PLACES = sorted(INDEX[tile] for tile in ORPHANS)


class Manner(NamedTuple):
    """How a hand must win, for its faan: without a claim, or by drawing the last tile."""

    concealed: bool = False
    self_drawn: bool = False


@dataclass(frozen=True)
class Plan:
    """A kind of hand: which suits it uses, what its groups are, and how it wins."""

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
    """Its faan, without any for a self-drawn win."""

    def has_a_use_for(self, tile: str) -> bool:
        return tile in ORPHANS if self.build == "thirteen-orphans" else tile[1] in self.suits

    def missing(self, counts: Sequence[int], unseen: Counter[str]) -> int:
        """Return how many more tiles the concealed hand needs."""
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
        """List the kinds that would bring the hand nearer and join a tile that it holds."""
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
        """Return the counts of the plan's suits, less the tiles of its scoring pungs."""
        usable = list(map(mul, counts, _kinds_in(self.suits)))
        for tile in self.honours:
            usable[INDEX[tile]] = 0
        return usable


@cache
def _kinds_in(suits: str) -> list[bool]:
    return [tile[1] in suits for tile in KINDS]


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
    """Return the most tiles that so many pungs and a pair can use, given what is still unseen."""
    held = list(compress(zip(counts, KINDS, strict=True), counts))
    alive = sorted((count for count, tile in held if count + unseen[tile] >= 3), reverse=True)
    only_pairs = [count for count, tile in held if count + unseen[tile] == 2]
    pair = max([*alive[groups:], *only_pairs], default=0)
    return sum(min(count, 3) for count in alive[:groups]) + min(pair, 2)


def plain_plan(exposed: Sequence[Group]) -> Plan:
    """Return the plan of any four groups and a pair, whatever they pay."""
    return Plan(NUMBERED_SUITS + HONOURS, "any", (), 4 - len(exposed), Manner(), prize=0, faan=0)


def usual_draws(plan: Plan, missing: int) -> float:
    """Return the turns that the last so many tiles of such a hand tend to take."""
    return _usual_draws_of(plan.build, len(plan.honours), len(plan.suits), plan.manner, missing)


@cache
def _usual_draws_of(build: Build, honours: int, suits: int, manner: Manner, missing: int) -> float:
    outs = _USUAL_OUTS[build] * _PER_HONOUR**honours * _SHARE_OF_OUTS_BY_SUITS.get(suits, 1.0)
    claim = 1.0 if manner.concealed else _USUAL_CLAIM[build]
    last = 1.0 if manner.self_drawn else EASE_OF_A_WIN
    return sum(
        UNSEEN_TILES / (outs * left * (last if left == 1 else claim))
        for left in range(1, missing + 1)
    )
