"""Where a hand that is one tile short stands: what it heads for, how far it is, and what helps."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from math import prod

from chaguan.core.frozen import Tiles
from chaguan.games.mahjong.bots.building import usual_draws
from chaguan.games.mahjong.bots.plans import Plan, plain_plan
from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.distance import count_kinds
from chaguan.games.mahjong.rules.faan import WinningHand, best_score
from chaguan.games.mahjong.rules.hands import is_thirteen_orphans
from chaguan.games.mahjong.rules.options import SEATS, rule_set
from chaguan.games.mahjong.rules.tiles import INDEX, KINDS, in_order
from chaguan.games.mahjong.rules.view import MahjongView

THIN_WAIT = 3
"""Unseen tiles, at most."""

# Plans are ranked much as `master` ranks them: by the prize and the loss that a win escapes, times
# the chance that neither another seat nor the wall ends the deal first.
_LOSS_ESCAPED = {0: 2.7, 1: 1.3, 2: 0.65}
"""In smallest wins, by the minimum faan up to 2."""
_OTHERS_WIN = {0: 0.2, 1: 0.08, 2: 0.08}
_WALL_ENDS = 1.5
_FOR_EACH_TILE = 0.93
"""A player is better served by the nearer of two plans that promise about the same."""


@dataclass(frozen=True)
class Outlook:
    """A hand that is one tile short, as it stands towards one plan."""

    view: MahjongView
    unseen: Counter[str]
    hand: Tiles
    exposed: tuple[Group, ...]
    plan: Plan

    @property
    def is_ready(self) -> bool:
        """In any way that would win, whatever the plan."""
        return bool(self.waits)

    @property
    def from_ready(self) -> int:
        return 0 if self.is_ready else self._missing - 1

    @cached_property
    def useful(self) -> Tiles:
        """The unseen kinds that would win, or else bring the hand nearer to its plan."""
        if self.is_ready:
            return tuple(tile for tile in self.waits if self.unseen[tile])
        return tuple(filter(self._is_useful, self.unseen))

    @cached_property
    def outs(self) -> int:
        return self.count(self.useful)

    @cached_property
    def promise(self) -> float:
        """A rough worth, from the plan and the distance alone."""
        is_dead = self._missing == 1 and not self.outs
        return promise_of(self.view, self.plan, self._missing + is_dead)

    @cached_property
    def waits(self) -> Tiles:
        """The kinds that it could win with, at least by drawing one, whether seen or not."""
        least = rule_set(self.view.options).min_faan
        if not least:
            return self.completing
        return tuple(tile for tile in self.completing if self.faan(tile, self_drawn=True) >= least)

    @cached_property
    def completing(self) -> Tiles:
        """The kinds that would complete it, even if too small to win."""
        any_way = plain_plan(self.exposed)
        if self.plan.build == "thirteen-orphans" and self._missing == 1:
            return tuple(tile for tile in KINDS if is_thirteen_orphans((*self.hand, tile)))
        if any_way.missing(count_kinds(self.hand), self.unseen) > 1:
            return ()
        grown = {tile: count_kinds((*self.hand, tile)) for tile in KINDS}
        return tuple(tile for tile in KINDS if not any_way.missing(grown[tile], self.unseen))

    @property
    def most_faan(self) -> int:
        """For a ready hand, on the best discard that could still come. It stops at the limit."""
        rules = rule_set(self.view.options)
        if not rules.counts_faan:
            return 0
        most = max((self.faan(tile, self_drawn=False) for tile in self.useful), default=0)
        return min(most, rules.limit)

    def count(self, kinds: Iterable[str]) -> int:
        return sum(self.unseen[tile] for tile in kinds)

    def faan(self, wait: str, *, self_drawn: bool) -> int:
        """For an ordinary win, with the flowers that the seat has now."""
        view, seat = self.view, self.view.seat or 0
        seat_wind, round_wind = view.winds_of(seat)
        hand = WinningHand(
            concealed=in_order((*self.hand, wait)),
            tile=wait,
            exposed=tuple(group.tiles for group in self.exposed if group.fed_by is not None),
            concealed_kongs=tuple(group.tiles for group in self.exposed if group.fed_by is None),
            seat_wind=seat_wind,
            round_wind=round_wind,
            flowers=view.flowers[seat] if rule_set(view.options).flowers else None,
            self_drawn=self_drawn,
        )
        score = best_score(hand)
        return score.faan if score else 0

    @cached_property
    def _missing(self) -> int:
        return self.plan.missing(count_kinds(self.hand), self.unseen)

    def _is_useful(self, tile: str) -> bool:
        if not self.plan.has_a_use_for(tile):
            return False
        counts, left = count_kinds(self.hand), self.unseen
        counts[INDEX[tile]] += 1
        if self.plan.build == "all-pungs":
            # This plan alone asks how many more of a kind could still be found.
            left = left.copy()
            left[tile] -= 1
        return self.plan.missing(counts, left) < self._missing


def the_best(outlooks: Iterable[Outlook]) -> Outlook:
    """Of those with the most promise, the one with the most outs."""
    outlooks = list(outlooks)
    most = max(each.promise for each in outlooks)
    return max((each for each in outlooks if each.promise == most), key=lambda each: each.outs)


def promise_of(view: MahjongView, plan: Plan, missing: int) -> float:
    least = min(rule_set(view.options).min_faan, 2)
    hazard = _OTHERS_WIN[least] + _WALL_ENDS / (view.wall_size // SEATS + 1)
    return (plan.prize + _LOSS_ESCAPED[least]) * _chance_in_time(plan, missing, hazard)


@lru_cache(maxsize=1 << 12)
def _chance_in_time(plan: Plan, missing: int, hazard: float) -> float:
    turns = pairwise(usual_draws(plan, fewer) for fewer in range(missing + 1))
    return prod(_FOR_EACH_TILE / (1 + hazard * (more - fewer)) for fewer, more in turns)
