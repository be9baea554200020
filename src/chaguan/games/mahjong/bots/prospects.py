"""What a seat's hand is worth, by the plans that are open to it and the routes to each."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from chaguan.core.frozen import Tiles
from chaguan.core.kernels import Doubles, SmallInts
from chaguan.games.mahjong.bots import routes
from chaguan.games.mahjong.bots.building import usual_draws
from chaguan.games.mahjong.bots.plans import Plan, plain_plan, plans_for
from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.distance import count_kinds
from chaguan.games.mahjong.rules.fits import fits
from chaguan.games.mahjong.rules.options import SCALES, SEATS, rule_set
from chaguan.games.mahjong.rules.tiles import INDEX, KINDS
from chaguan.games.mahjong.rules.view import MahjongView

# Plans share many of their routes, so the second best and the rest count only in part.
_BY_RANK = np.array([1.0, 0.4, 0.2, 0.1])
_WORTH_A_LOOK = 0.15
_FARTHEST = 16
_NEAR = 2
"""A step back is looked into, if the hand then lacks no more than this."""
_WITHIN_REACH = 0.8
_SELF_DRAWN_SHARE = 0.25
# A chow comes from one seat, and costs the draw that the turn would have had.
_CHOWS_FROM, _PUNGS_FROM = 0.8, 3.0


class Prospects:
    """Worths are in points, above what the seat can expect if it does not win."""

    def __init__(
        self, view: MahjongView, unseen: Counter[str], flow: routes.Flow, draws_ahead: int
    ) -> None:
        self._view, self._unseen, self._draws_ahead = view, unseen, draws_ahead
        self._rules = rule_set(view.options)
        self._farthest_detour = draws_ahead - self._rules.counts_faan
        self._usuals: dict[tuple[object, ...], Doubles] = {}
        self._flow = flow
        counts = count_kinds(view.hand)
        plan = self._likeliest(view.hand, view.exposed[view.seat or 0])[0]
        self.missing = plan.missing(counts, unseen)
        """How many tiles the hand lacks for its likeliest plan."""
        # Every choice is followed to the same point, or the one that is followed further would
        # be judged by another measure.
        self._horizon = self._horizon_for(self.missing)

    def of(self, whole: Tiles, hands: Sequence[Tiles], exposed: Sequence[Group]) -> Doubles:
        """For hands that are each one tile short, and all made from the `whole`."""
        counts = np.array([count_kinds(hand) for hand in hands], np.int8)
        by_plan = [self._by_plan(plan, counts) for plan in self._likeliest(whole, exposed)]
        return self._over_all_plans(np.array(by_plan))

    def _over_all_plans(self, by_plan: Doubles) -> Doubles:
        """Each hand's worth, from its worth under each plan."""
        worths: Doubles = _BY_RANK[: len(by_plan)] @ -np.sort(-by_plan, axis=0)
        return worths

    def _horizon_for(self, missing: int) -> int:
        # A ready hand costs little to look into, and its wait matters most.
        return 0 if missing <= self._draws_ahead + 1 else missing - self._draws_ahead

    def _likeliest(self, hand: Tiles, exposed: Sequence[Group]) -> list[Plan]:
        paying = plans_for(self._view, exposed, self._unseen) if self._rules.counts_faan else ()
        # With no plan that pays, the hand is still kept in order for a lucky faan.
        plans = list(paying) or [plain_plan(exposed)]
        counts = count_kinds(hand)
        rough = {plan: self._usual(plan)[plan.missing(counts, self._unseen)] for plan in plans}
        best_first = sorted(plans, key=rough.__getitem__, reverse=True)[: len(_BY_RANK)]
        return [plan for plan in best_first if rough[plan] >= _WORTH_A_LOOK * rough[best_first[0]]]

    def _prizes(self, plan: Plan) -> tuple[float, float]:
        """For a win that is self-drawn, and for one on a discard."""
        rules = self._rules
        if not rules.counts_faan:
            return float(SEATS), float(SEATS)
        shares = SCALES[rules.scale]
        loss_escaped = 3.0 * shares[min(max(rules.min_faan, 2), rules.limit)]

        def prize(faan: int, count: int) -> float:
            paid = count * shares[min(faan, rules.limit)] + loss_escaped
            return paid if faan >= rules.min_faan else 0.0

        return prize(plan.faan + 1, 6) or 1e-3, prize(plan.faan, 4)

    def _usual(self, plan: Plan) -> Doubles:
        likeness = (plan.build, len(plan.honours), len(plan.suits), plan.manner, plan.faan)
        if likeness not in self._usuals:
            drawn, claimed = self._prizes(plan)
            prize = claimed + _SELF_DRAWN_SHARE * (drawn - claimed) if claimed else drawn
            turns = pairwise(usual_draws(plan, missing) for missing in range(_FARTHEST + 1))
            chances = [1 / (1 + self._flow.hazard * (more - fewer)) for fewer, more in turns]
            self._usuals[likeness] = np.cumprod([prize, *chances], dtype=np.float64)
        return self._usuals[likeness]

    def _by_plan(self, plan: Plan, hands: SmallInts) -> Doubles:
        usual = self._usual(plan)
        if plan.build == "thirteen-orphans":
            return usual[[plan.missing(hand.tolist(), self._unseen) for hand in hands]]
        goal = self._goal(plan)
        is_usable = np.array([tile[1] in plan.suits for tile in KINDS])
        hands = hands * is_usable
        missing = routes.missing_from(goal, hands)
        fewest = int(missing.min())
        horizon = max(min(self._horizon, fewest - 1), self._horizon_for(fewest))
        flow = self._flow._replace(drawn=self._flow.drawn * is_usable)

        looked_into = missing <= max(fewest, _NEAR)
        looked = routes.worth_of(goal, flow, hands[looked_into], 0, horizon)
        worths: Doubles = looked.max() * usual[missing] / usual[fewest]
        worths[looked_into] = looked
        if fewest <= self._farthest_detour and horizon == 0:
            # Detours are many, so only the hands that might be best are given them.
            rivals = (missing == fewest) & (worths >= _WITHIN_REACH * looked.max())
            if rivals.any():
                worths[rivals] = routes.worth_of(goal, flow, hands[rivals], 1, horizon)
        return worths

    def _goal(self, plan: Plan) -> routes.Goal:
        chows, pungs = plan.build != "all-pungs", plan.build != "all-chows"
        drawn_prize, claimed_prize = self._prizes(plan)
        return routes.Goal(
            fits=fits(chows=chows, pungs=pungs),
            groups=plan.groups,
            honours=sum(1 << INDEX[tile] for tile in plan.honours),
            free_groups=plan.groups - len(plan.honours),
            chows_from=_CHOWS_FROM * (chows and not plan.manner.concealed),
            pungs_from=_PUNGS_FROM * (pungs and not plan.manner.concealed),
            drawn_prize=drawn_prize,
            claimed_prize=claimed_prize,
            usual=self._usual(plan),
        )
