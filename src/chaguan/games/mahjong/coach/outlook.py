"""Where a hand stands after each action: what it heads for, how far it is, and what would help."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import pairwise
from math import prod

from chaguan.core.action import PASS, Action
from chaguan.core.frozen import Tiles, without
from chaguan.games.mahjong.bots.efficiency import after_laying_down
from chaguan.games.mahjong.bots.plans import Plan, plain_plan, usual_draws
from chaguan.games.mahjong.bots.strategies import strategy_for
from chaguan.games.mahjong.hands.shanten import kinds_wanted, shanten_of
from chaguan.games.mahjong.hands.shapes import is_thirteen_orphans
from chaguan.games.mahjong.hands.tiles import INDEX, KINDS, SEATS, Group, count_kinds, in_order
from chaguan.games.mahjong.hands.wins import WinningHand
from chaguan.games.mahjong.rules.view import MahjongView

# Plans are ranked much as `master` ranks them: by the prize and the loss that a win escapes, times
# the chance that neither another seat nor the wall ends the deal first.
_LOSS_ESCAPED = {0: 2.7, 1: 1.3, 2: 0.65}
"""The loss that a win escapes, in smallest wins, by the minimum faan up to 2."""
_OTHERS_WIN = {0: 0.2, 1: 0.08, 2: 0.08}
_WALL_ENDS = 1.5
_FOR_EACH_TILE = 0.93
"""A player is better served by the nearer of two plans that promise about the same."""
_RIVAL_PLANS = 4
_WORTH_KEEPING = 0.4
"""Another plan is kept open if it has this share of the likeliest one's promise."""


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
        """Whether one more tile would win in any way, whatever the plan."""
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
        """How many unseen tiles are useful."""
        return self.count(self.useful)

    @cached_property
    def promise(self) -> float:
        """A rough worth, from the plan and the distance alone."""
        is_dead = self._missing == 1 and not self.outs
        return promise_of(self.view, self.plan, self._missing + is_dead)

    @cached_property
    def waits(self) -> Tiles:
        """The kinds that it could win with, at least by drawing one, whether seen or not."""
        least = self.view.rules.min_faan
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
        """A ready hand's faan on the best discard that could still come, up to the limit."""
        most = max((self.faan(tile, self_drawn=False) for tile in self.useful), default=0)
        return min(most, self.view.rules.limit)

    @cached_property
    def mean_wait(self) -> float:
        """The widest wait of a hand one tile from ready, averaged over all its outs."""
        total = 0
        for useful in self.useful:
            whole, widest = (*self.hand, useful), 0
            for tile in set(whole):
                counts = count_kinds(without(whole, [tile]))
                if not shanten_of(counts):
                    waits = [KINDS[kind] for kind in kinds_wanted(counts, len(whole) // 3)]
                    widest = max(widest, self.count(waits) - (useful in waits))
            total += self.unseen[useful] * widest
        return total / (self.outs or 1)

    def count(self, kinds: Iterable[str]) -> int:
        return sum(self.unseen[tile] for tile in kinds)

    def faan(self, wait: str, *, self_drawn: bool) -> int:
        """Return the faan of an ordinary win on this tile, with the flowers that the seat has."""
        view, seat = self.view, self.view.seat or 0
        seat_wind, round_wind = view.winds_of(seat)
        hand = WinningHand(
            concealed=in_order((*self.hand, wait)),
            tile=wait,
            exposed=tuple(group.tiles for group in self.exposed if group.fed_by is not None),
            concealed_kongs=tuple(group.tiles for group in self.exposed if group.fed_by is None),
            seat_wind=seat_wind,
            round_wind=round_wind,
            flowers=view.flowers[seat] if view.rules.flowers else None,
            self_drawn=self_drawn,
        )
        score = view.rules.score(hand)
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


def best_outlook(outlooks: Iterable[Outlook]) -> Outlook:
    """Return the one with the most promise, and of several, the one with the most outs."""
    outlooks = list(outlooks)
    most = max(each.promise for each in outlooks)
    return max((each for each in outlooks if each.promise == most), key=lambda each: each.outs)


def promise_of(view: MahjongView, plan: Plan, missing: int) -> float:
    """Estimate a plan's worth: what its win gains, times the chance of finishing in time."""
    least = min(view.rules.min_faan, 2)
    hazard = _OTHERS_WIN[least] + _WALL_ENDS / (view.wall_size // SEATS + 1)
    return (plan.prize + _LOSS_ESCAPED[least]) * _chance_in_time(plan, missing, hazard)


@lru_cache(maxsize=1 << 12)
def _chance_in_time(plan: Plan, missing: int, hazard: float) -> float:
    turns = pairwise(usual_draws(plan, fewer) for fewer in range(missing + 1))
    return prod(_FOR_EACH_TILE / (1 + hazard * (more - fewer)) for fewer, more in turns)


class Choices:
    """The outlook that each of a seat's actions would leave, towards that hand's likeliest plan."""

    def __init__(self, view: MahjongView) -> None:
        self.view, self.unseen, self._exposed = view, view.unseen(), view.own_groups
        self.strategy = strategy_for(view.rules)
        self._laid_down: dict[Action, Outlook] = {}

    @cached_property
    def passing(self) -> Outlook:
        return self._outlook(self.view.hand, self._exposed, self._plans)

    @cached_property
    def discards(self) -> dict[str, Outlook]:
        return self._discards(self.view.hand, self._exposed, self._plans)

    def after(self, action: Action) -> Outlook:
        """Return the outlook after any action but a win. A chow or a pung has its best discard."""
        if action == PASS:
            return self.passing
        if action.verb == "discard":
            return self.discards[action.tiles[0]]
        if action not in self._laid_down:
            hand, exposed = after_laying_down(self.view, action)
            plans = self._likeliest(hand, exposed)
            if action.verb == "kong":
                outlook = self._outlook(hand, exposed, plans)
            else:
                outlook = best_outlook(self._discards(hand, exposed, plans).values())
            self._laid_down[action] = outlook
        return self._laid_down[action]

    def open_to(self, outlook: Outlook) -> list[Outlook]:
        """Return a hand that has laid down nothing new, towards each plan worth keeping open."""
        plans = (plan for plan in self._plans if self.is_alive(plan, outlook.hand))
        others = (replace(outlook, plan=plan) for plan in plans if plan != outlook.plan)
        least = _WORTH_KEEPING * outlook.promise
        return [outlook, *(other for other in others if other.promise >= least)]

    @cached_property
    def _plans(self) -> list[Plan]:
        return self._likeliest(self.view.hand, self._exposed)

    def _discards(
        self, whole: Tiles, exposed: tuple[Group, ...], plans: Sequence[Plan]
    ) -> dict[str, Outlook]:
        kinds = dict.fromkeys(whole)
        return {tile: self._outlook(without(whole, [tile]), exposed, plans) for tile in kinds}

    def _outlook(self, hand: Tiles, exposed: tuple[Group, ...], plans: Sequence[Plan]) -> Outlook:
        alive = [plan for plan in plans if self.is_alive(plan, hand)]
        plans = alive or self._likeliest(hand, exposed)
        outlooks = (Outlook(self.view, self.unseen, hand, exposed, plan) for plan in plans)
        return max(outlooks, key=lambda outlook: outlook.promise)

    def _likeliest(self, hand: Tiles, exposed: tuple[Group, ...]) -> list[Plan]:
        plans = self.strategy.plans(self.view, exposed, self.unseen)
        counts = count_kinds(hand)
        promises = {
            plan: promise_of(self.view, plan, plan.missing(counts, self.unseen))
            for plan in plans
            if self.is_alive(plan, hand)
        }
        best_first = sorted(promises, key=promises.__getitem__, reverse=True)
        return best_first[:_RIVAL_PLANS] or [plain_plan(exposed)]

    def is_alive(self, plan: Plan, hand: Tiles) -> bool:
        """Return whether enough tiles are left for each of the plan's scoring pungs."""
        return all(hand.count(tile) + self.unseen[tile] >= 3 for tile in plan.honours)


@lru_cache(maxsize=8)
def choices_in(view: MahjongView) -> Choices:
    """Return the view's choices from a cache, since each reason looks at several of them."""
    return Choices(view)
