"""GNU Backgammon's net as a yardstick: `chaguan arena shuanglu master benchmarks.gnubg:at_0_ply`.

It would play a double as four steps, so it is asked only to evaluate our legal plays.
"""

from functools import cache

import gnubg_nn

from chaguan import Action
from chaguan.games.shuanglu.rules.board import OFF, Board
from chaguan.games.shuanglu.rules.view import ShuangluView

_HORSES = 15
# At 1 ply it looks into the plays that 0-ply likes best, as its own move filter does.
_SHORTLIST = 8


def at_0_ply(view: ShuangluView) -> Action:
    return _best_first(view)[0]


def at_1_ply(view: ShuangluView) -> Action:
    plays = view.open_turn().plays
    shortlist = _best_first(view)[:_SHORTLIST]
    if len(shortlist) == 1:
        return shortlist[0]
    return max(shortlist, key=lambda action: _tokens_after(plays[action.text].board, 1))


def _best_first(view: ShuangluView) -> list[Action]:
    _check_who_is_on_roll()
    plays = sorted(view.open_turn().plays.values(), key=lambda play: -_tokens_after(play.board, 0))
    return [play.action for play in plays]


def _tokens_after(board: Board, plies: int) -> float:
    """Return the expected tokens of the side that has played. Any gammon is our double win."""
    if board.own[OFF] == _HORSES:
        return 2.0 + (board.enemy[OFF] == 0)
    sides = [list(board.own[1:]), list(board.enemy[1:])]
    loses, loses_double, _, wins_double, _ = gnubg_nn.probabilities(sides, plies)
    return float(1 - 2 * loses + wins_double - loses_double)


@cache
def _check_who_is_on_roll() -> None:
    """Check which side the peer takes to be on roll. Swapped, it would be easy to beat."""
    about_to_finish, none_off = (14, 1, *[0] * 24), (*[0] * 6, 15, *[0] * 19)
    assert _tokens_after(Board(none_off, about_to_finish), 0) == -2
