"""What `master`'s search sees of each action: the chances to win and to deal in, and the prize."""

import numpy as np

from chaguan.core.action import Action
from chaguan.core.coach import Estimate, percentages
from chaguan.core.kernels import Doubles, SmallInts
from chaguan.games.mahjong.bots.master import OF_THE_COST_ESCAPED, Weigher
from chaguan.games.mahjong.bots.plans import Plan
from chaguan.games.mahjong.bots.prospects import Prospects
from chaguan.games.mahjong.bots.reading import Reading
from chaguan.games.mahjong.coach.opinions import Worths
from chaguan.games.mahjong.coach.returns import chance_to_win, for_discard, stake
from chaguan.games.mahjong.rules.options import SEATS, rule_set
from chaguan.games.mahjong.rules.view import MahjongView

_A_REAL_CHANCE = 0.01
"""With a smaller one, what a win would pay is not worth comparing."""


class _ChancesAlone(Prospects):
    def _by_plan(self, plan: Plan, hands: SmallInts) -> Doubles:
        return super()._by_plan(plan, hands) / float(self._usual(plan)[0])


class _ChanceWeigher(Weigher):
    prospects_by = _ChancesAlone


def raw_chances(view: MahjongView, reading: Reading, plies: int) -> Worths:
    """Each action's worth with the prizes and costs left out. It only ranks the true chances."""
    free = reading._replace(cost=np.zeros_like(reading.cost))
    return _ChanceWeigher(view, free, plies).worths()


def estimates(
    view: MahjongView, reading: Reading, plies: int, worths: Worths, best: Action
) -> tuple[Estimate, ...]:
    """For a position with no win on offer."""
    rules, actions = rule_set(view.options), view.legal_actions
    raw = raw_chances(view, reading, plies)
    wins = {action: chance_to_win(view, raw[action]) for action in actions}
    prizes = {
        action: (worths[action] + OF_THE_COST_ESCAPED * for_discard(action, reading.cost))
        / raw[action]
        for action in actions
        if wins[action] >= _A_REAL_CHANCE
    }
    prize = prizes.get(best, SEATS * stake(rules))
    shares = tuple(100 * prizes.get(action, prize) / prize for action in actions)

    deals_in = [for_discard(action, reading.deals_in) for action in actions]
    # One who deals in loses its own chance, and where faan are counted pays more than the others.
    for_dealing_in = wins[best] * prize + reading.cost.sum() / reading.deals_in.sum()
    return (
        percentages("win", wins.values(), prize),
        percentages("deal-in", deals_in, -float(for_dealing_in)),
        Estimate("prize", shares, weight=wins[best] * prize / 100),
    )
