"""Weighs each play by the race, the beams that it holds, and the risk to its lone horses."""

from itertools import pairwise

from chaguan.bots.shuanglu.risk import chance_of_hit
from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.games.shuanglu.options import Variant, rule_set
from chaguan.games.shuanglu.scoring import has_won
from chaguan.games.shuanglu.tiles import BAR, OFF, PALACE, Board, Side, pips, rearmost
from chaguan.games.shuanglu.view import ShuangluView

# Every figure is in pips.
_BEAM_WORTH = {1: 1, 2: 2, 3: 4, 4: 6, 5: 8, 6: 8, 7: 6, 8: 4, 9: 3, 10: 2, 11: 2, 20: 4, 21: 3}
_OTHER_BEAM = 1.0
_NEIGHBOURING_BEAMS = 1.5
_LOST_TIME = 5.0
_LOST_TIME_PER_BEAM = 0.7
_SPARE_TOO_DEEP = 1.5
_STRAGGLER = 0.15


def choose(view: ShuangluView, chance: Chance) -> Action:
    variant = rule_set(view.options)
    plays = view.open_turn().plays.values()
    return max(plays, key=lambda play: worth(variant, play.board)).action


def worth(variant: Variant, board: Board) -> float:
    """How good the board is for the side that has just played."""
    own, enemy = board
    if has_won(own):
        return float("inf")
    if rearmost(own) + rearmost(enemy) < 25:
        # The sides have passed each other. No play that keeps them in touch is compared fairly
        # with this one unless the lead counts, so being clear is worth more the further ahead.
        lead = pips(enemy) - pips(own)
        return _race(own) + lead + _clear_bonus(lead)
    race = pips(enemy) - pips(own) + enemy[BAR] * _time_lost_entering(own)
    return race + _beams(board) - _risk(variant, board) - _awkwardness(own) + 2 * own[OFF]


def _clear_bonus(lead: int) -> float:
    return 60.0 if lead > 0 else -20.0


def _race(own: Side) -> float:
    """With no more hitting: bear off, bring all home without waste, and spread over the points."""
    outside = sum((point - 6) * own[point] + 2 * own[point] for point in range(7, BAR))
    gaps = sum(not own[point] for point in PALACE)
    return 4 * own[OFF] - 0.5 * outside - 0.2 * gaps


def _beams(board: Board) -> float:
    """Only a beam that enemy horses have still to pass is in anybody's way."""
    last_enemy = 25 - rearmost(board.enemy)
    beams = [point for point in range(1, BAR) if board.own[point] >= 2]
    held = sum(_BEAM_WORTH.get(point, _OTHER_BEAM) for point in beams)
    in_the_way = [point for point in beams if last_enemy < point < 13]
    neighbours = sum(after == point + 1 for point, after in pairwise(in_the_way))
    return held + _NEIGHBOURING_BEAMS * neighbours


def _risk(variant: Variant, board: Board) -> float:
    lost_entering = _time_lost_entering(board.enemy)
    lone = [point for point in range(1, BAR) if board.own[point] == 1]
    return sum(
        chance_of_hit(variant, board, point) * (25 - point + lost_entering) for point in lone
    )


def _time_lost_entering(against: Side) -> float:
    beams = sum(against[point] >= 2 for point in PALACE)
    return _LOST_TIME + _LOST_TIME_PER_BEAM * beams * beams


def _awkwardness(own: Side) -> float:
    """Horses buried where they can do no more, and horses left far behind."""
    buried = own[1] + own[2] + max(own[3] - 2, 0)
    behind = sum((point - 12) * own[point] for point in range(13, BAR + 1))
    return _SPARE_TOO_DEEP * buried + _STRAGGLER * behind
