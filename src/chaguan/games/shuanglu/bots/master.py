"""Weighs each play with a net, and the best few again after every throw that could follow."""

import numpy as np

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.kernels import Floats
from chaguan.games.shuanglu.bots import regular
from chaguan.games.shuanglu.bots.engine import Plays
from chaguan.games.shuanglu.bots.judge import Judge, some_of
from chaguan.games.shuanglu.bots.net import trained_for
from chaguan.games.shuanglu.bots.packing import pack_position, pack_throws
from chaguan.games.shuanglu.bots.stages import BAR
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.tiles import Board
from chaguan.games.shuanglu.rules.variants import has_alike
from chaguan.games.shuanglu.rules.view import ShuangluView

EFFORT = 2
"""Plies: 1 weighs the plays alone, and each one more looks a throw further."""
_MOST_PLIES = 3

_SHORTLIST = 6
# Looking ahead seldom changes a play's worth by more than this share of a win.
_WITHIN_REACH = 0.15


def choose(view: ShuangluView, chance: Chance, effort: int) -> Action:
    variant = rule_set(view.options)
    if variant.from_hand:
        return regular.choose(view, chance)
    judge, plays, outlooks = at_a_glance(view)
    worth = judge.worth(outlooks)
    for throws_ahead in range(1, min(effort, _MOST_PLIES)):
        best = np.argsort(-worth, kind="stable")[: _SHORTLIST // throws_ahead]
        best = best[worth[best] >= worth.max() - _WITHIN_REACH * variant.win_tokens / throws_ahead]
        if len(best) == 1:
            break
        plays = some_of(plays, best)
        worth = judge.worth(judge.of_plays(plays, throws_ahead))

    return actions_for(view, some_of(plays, np.array([worth.argmax()])))[0]


def at_a_glance(view: ShuangluView) -> tuple[Judge, Plays, Floats]:
    """The variant's judge, the turn's plays, and the outlook of each with no look ahead."""
    judge = Judge(rule_set(view.options), trained_for(view.options["rules"]))
    plays = judge.list_plays(pack_position(view)[None], pack_throws([view.dice])).plays
    return judge, plays, judge.of_plays(plays)


def actions_for(view: ShuangluView, plays: Plays) -> list[Action]:
    """The view's action for each of the engine's plays."""
    throws_again = rule_set(view.options).alike_throws_again and has_alike(view.dice)
    by_next_board = {
        play.board if throws_again else play.board.turned(): play.action
        for play in view.open_turn().plays.values()
    }
    boards = plays.positions[:, :, : BAR + 1].tolist()
    return [by_next_board[Board(*map(tuple, board))] for board in boards]
