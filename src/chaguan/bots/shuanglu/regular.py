"""Weighs each play by the race, the beams that it holds, and the risk to its lone horses."""

from math import inf, sqrt

from chaguan.bots.shuanglu.risk import chance_of_hit
from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.games.shuanglu.options import Variant, rule_set
from chaguan.games.shuanglu.scoring import has_won
from chaguan.games.shuanglu.tiles import BAR, OFF, PALACE, Board, Side, pips, rearmost
from chaguan.games.shuanglu.view import ShuangluView

# Every weight is in pips. They are rounded from a fit to the results of games against itself.
_TURN = 4.0
_BORNE_OFF = 7.5
_BEAMS = {1: -1, 3: -1, 4: 1, 5: 2.5, 6: 2, 7: 2, 8: 2, 13: 2.5, 20: 2.5, 21: 2, 23: -1.5, 24: -2}
_CLOSED_PALACE = 0.4
_TRAP = 0.4
_SHUT_OUT = 0.6
_BURIED = 1.5
_HEAPED = 1.0
_SPARE_IN_REACH = 0.6
_LAST_HORSE = 0.9
_RISK_PER_PIP = 2.0
_RISK_OFFSET = 5.0
_CLEAR_LEAD = 75.0


def choose(view: ShuangluView, chance: Chance) -> Action:
    variant = rule_set(view.options)
    plays = view.open_turn().plays.values()
    return max(plays, key=lambda play: _worth(variant, play.board)).action


def _worth(variant: Variant, board: Board) -> float:
    """How good the board is for the side that has just played."""
    own, enemy = board
    if has_won(own):
        return inf
    lead = pips(enemy) - pips(own) - _TURN
    if rearmost(own) + rearmost(enemy) < 25:
        # The sides have passed each other, and the shorter the race, the surer a lead.
        return _CLEAR_LEAD * lead / sqrt(pips(own) + pips(enemy)) + _readiness_to_bear_off(own)
    return lead + _position(board) - _position(board.turned()) - _risk(variant, board)


def _readiness_to_bear_off(own: Side) -> float:
    """Horses off or home count, and pips spent inside the palace while others are out do not."""
    outside = sum((point - 4) * own[point] for point in range(7, BAR))
    gaps = sum(not own[point] for point in PALACE)
    return 4 * _BORNE_OFF * own[OFF] - outside - 0.2 * gaps


def _position(board: Board) -> float:
    """What one side's horses are worth beyond their place in the race."""
    own, enemy = board
    beams = sum(worth for point, worth in _BEAMS.items() if own[point] >= 2)
    closed = _beams_on(own, PALACE) ** 2
    blocking = (_CLOSED_PALACE + _SHUT_OUT * min(enemy[BAR], 2)) * closed + _TRAP * _trap(
        board
    ) ** 2

    last_enemy = 25 - rearmost(enemy)
    spares = sum(own[point] not in (0, 2) for point in range(max(4, last_enemy + 1), 12))
    heaped = sum(count - 3 for count in own[1:BAR] if count > 3)
    shape = _SPARE_IN_REACH * spares - _HEAPED * heaped - _BURIED * (own[1] + own[2])
    still_to_escape = _LAST_HORSE * max(rearmost(own) - 12, 0)
    return beams + blocking + shape - still_to_escape + _BORNE_OFF * own[OFF]


def _beams_on(side: Side, points: range) -> int:
    return sum(side[point] >= 2 for point in points)


def _trap(board: Board) -> int:
    """The most beams that stand within one die of any of the enemy's rear horses."""
    rear = (point for point in range(8) if board.enemies_on(point))
    return max((_beams_on(board.own, range(point + 1, point + 7)) for point in rear), default=0)


def _risk(variant: Variant, board: Board) -> float:
    """A hit costs the way that the horse had come, and more if the enemy's palace is closing."""
    entering = _CLOSED_PALACE * _beams_on(board.enemy, PALACE) ** 2 - _RISK_OFFSET
    return sum(
        chance_of_hit(variant, board, point) * (_RISK_PER_PIP * (25 - point) + entering)
        for point in range(1, BAR)
        if board.own[point] == 1
    )
