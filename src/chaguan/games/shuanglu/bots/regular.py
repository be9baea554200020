"""Weighs each play by the race, its beams, the risk to its lone horses, and a variant's tokens."""

from heapq import nlargest
from math import inf, sqrt

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.games.shuanglu.bots.prospects import promise
from chaguan.games.shuanglu.bots.risk import chance_of_hit
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.tiles import BAR, HEAD, OFF, PALACE, Board, Side, pips, rearmost
from chaguan.games.shuanglu.rules.tokens import Stakes
from chaguan.games.shuanglu.rules.turns import Play, wins
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.rules.view import ShuangluView

# Every weight is in pips. They are rounded from the results of games against itself.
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
_TOKEN = 60.0
_USUAL_RISK = 6.0
_BLOCKER = 1.0
_TO_BRING_HOME = 2.0

# Counting the throws that hit is slow, so with three dice only the likeliest plays get it.
_SHORTLIST = 80


def choose(view: ShuangluView, chance: Chance) -> Action:
    variant, stakes = rule_set(view.options), view.stakes()
    # By the rule's own terms, a play that does not lift the head is always at hand.
    plays = [play for play in stakes.turn.plays.values() if not stakes.lifts_head(play.board.own)]
    worth = {
        play.action: _worth(variant, play.board) + _tokens(stakes, play.board.own) for play in plays
    }

    def at_a_glance(play: Play) -> float:
        return worth[play.action] - _USUAL_RISK * len(_lone_horses(variant, play.board))

    if len(plays) > _SHORTLIST:
        plays = nlargest(_SHORTLIST, plays, key=at_a_glance)
    return max(plays, key=lambda play: worth[play.action] - _risk(variant, play.board)).action


def _tokens(stakes: Stakes, own: Side) -> float:
    """The pattern's tokens that the play gains, and those that it brings nearer."""
    pattern = stakes.turn.variant.pattern
    if pattern is None or pattern.reward == "win":
        return 0.0
    if pattern.reward == "token-once" and stakes.has_made_pattern:
        return 0.0
    tokens = len(stakes.shapes_paid(own)) + promise(pattern, own)
    return _TOKEN * tokens * (2 if pattern.wins else 1)


def _worth(variant: Variant, board: Board) -> float:
    """How good the board is for the side that has just played, if it is not hit."""
    own, enemy = board
    if wins(variant, own):
        return inf
    own_race, enemy_race = _race(variant, own), _race(variant, enemy)
    lead = enemy_race - own_race - _TURN
    if rearmost(own) + rearmost(enemy) < 25:
        # The sides have passed each other, and the shorter the race, the surer a lead.
        readiness = _readiness_to_bear_off(own) if _dice_must_fit(variant) else 0.0
        return _CLEAR_LEAD * lead / sqrt(own_race + enemy_race) + readiness
    if not variant.hits:
        return lead + _blockade(board) - _blockade(board.turned()) + _BORNE_OFF * own[OFF]
    return lead + _position(board) - _position(board.turned())


def _dice_must_fit(variant: Variant) -> bool:
    """Whether it matters where in the palace a horse stands."""
    return variant.bear_off not in ("any", "never")


def _race(variant: Variant, side: Side) -> float:
    """The pips that a side must still throw."""
    if _dice_must_fit(variant):
        return pips(side)
    outside = sum((place - HEAD + _TO_BRING_HOME) * side[place] for place in range(7, BAR + 1))
    return outside + (_TURN * (sum(side) - side[OFF]) if variant.bear_off == "any" else 0.0)


def _blockade(board: Board) -> float:
    """Where nobody hits, every point that is held ahead of an enemy horse is in its way."""
    ahead = range(26 - rearmost(board.enemy), BAR)
    held = sum(board.own[point] > 0 for point in ahead)
    return _BLOCKER * held + _readiness_to_bear_off(board.own) / 4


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
    shutting_out = (_CLOSED_PALACE + _SHUT_OUT * min(enemy[BAR], 2)) * closed
    blocking = shutting_out + _TRAP * _trap(board) ** 2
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


def _lone_horses(variant: Variant, board: Board) -> list[int]:
    """The points of those that have an enemy behind them."""
    ahead = range(26 - rearmost(board.enemy), BAR) if variant.hits else ()
    return [point for point in ahead if board.own[point] == 1]


def _risk(variant: Variant, board: Board) -> float:
    """A hit costs the way that the horse had come, and more if the enemy's palace is closing."""
    entering = _CLOSED_PALACE * _beams_on(board.enemy, PALACE) ** 2 - _RISK_OFFSET
    return sum(
        chance_of_hit(variant, board, point) * (_RISK_PER_PIP * (25 - point) + entering)
        for point in _lone_horses(variant, board)
    )
