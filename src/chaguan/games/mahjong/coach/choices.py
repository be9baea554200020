"""The hand that each of a seat's actions would leave it, and the plans that it could follow."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

from chaguan.core.action import PASS, Action
from chaguan.core.frozen import Tiles, without
from chaguan.core.hidden_tiles import unseen
from chaguan.core.payments import scores_from
from chaguan.games.mahjong.bots.plans import Plan, plain_plan, plans_for
from chaguan.games.mahjong.bots.shapes import after_laying_down
from chaguan.games.mahjong.coach.outlook import Outlook, promise_of, the_best
from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.distance import count_kinds
from chaguan.games.mahjong.rules.hands import is_complete
from chaguan.games.mahjong.rules.options import SEATS, rule_set
from chaguan.games.mahjong.rules.scoring import payments_for
from chaguan.games.mahjong.rules.tiles import COPIES
from chaguan.games.mahjong.rules.view import MahjongView

_RIVAL_PLANS = 4
_WORTH_KEEPING = 0.4
"""Of the promise of a hand's likeliest plan."""


class Choices:
    """Each outlook is towards the likeliest plan of its own hand."""

    def __init__(self, view: MahjongView) -> None:
        self.view, self.rules = view, rule_set(view.options)
        self.unseen = unseen(COPIES, view.tiles_seen())
        self._exposed = view.exposed[view.seat or 0]
        self._laid_down: dict[Action, Outlook] = {}

    @cached_property
    def passing(self) -> Outlook:
        return self._outlook(self.view.hand, self._exposed, self._plans)

    @cached_property
    def discards(self) -> dict[str, Outlook]:
        return self._discards(self.view.hand, self._exposed, self._plans)

    def after(self, action: Action) -> Outlook:
        """Any action but a win. A chow or a pung is followed by the most promising discard."""
        if action == PASS:
            return self.passing
        if action.verb == "discard":
            return self.discards[action.tiles[0]]
        if action not in self._laid_down:
            self._laid_down[action] = self._laying_down(action)
        return self._laid_down[action]

    def _laying_down(self, action: Action) -> Outlook:
        hand, exposed = after_laying_down(self.view, action)
        plans = self._likeliest(hand, exposed)
        if action.verb == "kong":
            return self._outlook(hand, exposed, plans)
        return the_best(self._discards(hand, exposed, plans).values())

    def open_to(self, outlook: Outlook) -> list[Outlook]:
        """A hand that has laid down nothing new, towards each plan that is worth keeping open."""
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
        plans = plans_for(self.view, exposed, self.unseen) if self.rules.counts_faan else ()
        counts = count_kinds(hand)
        promises = {
            plan: promise_of(self.view, plan, plan.missing(counts, self.unseen))
            for plan in plans
            if self.is_alive(plan, hand)
        }
        best_first = sorted(promises, key=promises.__getitem__, reverse=True)
        return best_first[:_RIVAL_PLANS] or [plain_plan(exposed)]

    def is_alive(self, plan: Plan, hand: Tiles) -> bool:
        return all(hand.count(tile) + self.unseen[tile] >= 3 for tile in plan.honours)


@lru_cache(maxsize=8)
def choices_in(view: MahjongView) -> Choices:
    """Kept for a while, since each reason of a view looks at several of its choices."""
    return Choices(view)


def wins_after_claim(view: MahjongView, action: Action) -> bool:
    """Whether it is a chow or a pung that completes the hand, which may then still win."""
    if action.verb not in ("chow", "pung") or not rule_set(view.options).win_after_claim:
        return False
    hand, _ = after_laying_down(view, action)
    return is_complete(hand)


def winnings(view: MahjongView) -> int:
    """What the win in sight pays."""
    payments = payments_for(rule_set(view.options), view.win_in_sight)
    return scores_from(payments, SEATS)[view.seat or 0]
