"""`master` values each play with a net, and the best few again after every possible throw."""

import numpy as np

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.kernels import Floats
from chaguan.games.shuanglu.bots import regular
from chaguan.games.shuanglu.bots.compiled_rules import BAR, Plays, pack_position, pack_throws
from chaguan.games.shuanglu.bots.net import NetEvaluator, trained_for
from chaguan.games.shuanglu.rules.board import Board
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.variants import has_alike
from chaguan.games.shuanglu.rules.view import ShuangluView

EFFORT = 2
"""The default depth in plies: 1 values the plays alone, and each one more looks a throw further."""
_MOST_PLIES = 3

_SHORTLIST = 6
# Looking ahead seldom changes a play's value by more than this share of a win.
_WITHIN_REACH = 0.15


def choose(view: ShuangluView, chance: Chance, effort: int) -> Action:
    variant = rule_set(view.options)
    if variant.from_hand:
        return regular.choose(view, chance)
    evaluator, plays, outlooks = evaluate_plays(view)
    values = evaluator.in_tokens(outlooks)
    for throws_ahead in range(1, min(effort, _MOST_PLIES)):
        best = np.argsort(-values, kind="stable")[: _SHORTLIST // throws_ahead]
        margin = _WITHIN_REACH * variant.win_tokens / throws_ahead
        best = best[values[best] >= values.max() - margin]
        if len(best) == 1:
            break
        plays = plays.select(best)
        values = evaluator.in_tokens(evaluator.of_plays(plays, throws_ahead))

    return actions_for(view, plays.select(np.array([values.argmax()])))[0]


def evaluate_plays(view: ShuangluView) -> tuple[NetEvaluator, Plays, Floats]:
    """Return the variant's evaluator, the turn's plays, and their outlooks with no look ahead."""
    evaluator = NetEvaluator(rule_set(view.options), trained_for(view.options["rules"]))
    plays = evaluator.list_plays(pack_position(view)[None], pack_throws([view.dice])).plays
    return evaluator, plays, evaluator.of_plays(plays)


def actions_for(view: ShuangluView, plays: Plays) -> list[Action]:
    """Return the view's action for each of the kernels' plays."""
    throws_again = rule_set(view.options).alike_throws_again and has_alike(view.dice)
    by_next_board = {
        play.board if throws_again else play.board.turned(): play.action
        for play in view.open_turn().plays.values()
    }
    boards = plays.positions[:, :, : BAR + 1].tolist()
    return [by_next_board[Board(*map(tuple, board))] for board in boards]
