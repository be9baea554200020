"""`regular` values a play by the race, its beams, the risk to its lone horses, and tokens."""

from collections import Counter
from functools import lru_cache
from heapq import nlargest
from itertools import combinations_with_replacement, permutations
from math import inf, sqrt

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.games.shuanglu.rules.board import BAR, HEAD, OFF, PALACE, Board, Side, pips, rearmost
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.scoring import TurnScorer
from chaguan.games.shuanglu.rules.turns import Play, wins
from chaguan.games.shuanglu.rules.variants import Shape, Throw, Variant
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
# Each horse that is out of place leaves this share of the progress towards a shape.
_PER_STRAY = 0.8
_PER_STRAY_BETWEEN_GAPS = 0.35


def choose(view: ShuangluView, chance: Chance) -> Action:
    variant, scorer = rule_set(view.options), view.scorer()
    # Lifting the head costs tokens only if it could be avoided, so some play always remains.
    plays = [play for play in scorer.turn.plays.values() if not scorer.lifts_head(play.board.own)]
    values = {
        play.action: _board_value(variant, play.board) + _token_value(scorer, play.board.own)
        for play in plays
    }

    def rough_value(play: Play) -> float:
        return values[play.action] - _USUAL_RISK * len(_lone_horses(variant, play.board))

    if len(plays) > _SHORTLIST:
        plays = nlargest(_SHORTLIST, plays, key=rough_value)
    return max(plays, key=lambda play: values[play.action] - _risk(variant, play.board)).action


def _token_value(scorer: TurnScorer, own: Side) -> float:
    """Value the pattern's tokens that the play gains, and those that it brings nearer."""
    pattern = scorer.turn.variant.pattern
    if pattern is None or pattern.reward == "win":
        return 0.0
    if pattern.reward == "token-once" and scorer.has_made_pattern:
        return 0.0
    progress = max(_shape_progress(shape, own) for shape in pattern.shapes)
    tokens = len(scorer.shapes_paid(own)) + progress
    return _TOKEN * tokens * (2 if pattern.wins else 1)


def _board_value(variant: Variant, board: Board) -> float:
    """Value the board for the side that has just played, supposing that it is not hit."""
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
    return lead + _position_value(board) - _position_value(board.turned())


def _dice_must_fit(variant: Variant) -> bool:
    """Tell whether it matters where in the palace a horse stands."""
    return variant.bear_off not in ("any", "never")


def _race(variant: Variant, side: Side) -> float:
    """Return the pips that a side must still throw."""
    if _dice_must_fit(variant):
        return pips(side)
    outside = sum((place - HEAD + _TO_BRING_HOME) * side[place] for place in range(7, BAR + 1))
    return outside + (_TURN * (sum(side) - side[OFF]) if variant.bear_off == "any" else 0.0)


def _blockade(board: Board) -> float:
    """Value a board with no hits, where every point held ahead of an enemy horse blocks it."""
    ahead = range(26 - rearmost(board.enemy), BAR)
    held = sum(board.own[point] > 0 for point in ahead)
    return _BLOCKER * held + _readiness_to_bear_off(board.own) / 4


def _readiness_to_bear_off(own: Side) -> float:
    """Reward horses that are off or home, and not pips spent inside the palace before that."""
    outside = sum((point - 4) * own[point] for point in range(7, BAR))
    gaps = sum(not own[point] for point in PALACE)
    return 4 * _BORNE_OFF * own[OFF] - outside - 0.2 * gaps


def _position_value(board: Board) -> float:
    """Value one side's horses, apart from their place in the race."""
    own, enemy = board
    beams = sum(value for point, value in _BEAMS.items() if own[point] >= 2)
    closed = _beams_on(own, PALACE) ** 2
    shutting_out = (_CLOSED_PALACE + _SHUT_OUT * min(enemy[BAR], 2)) * closed
    # A trap is the most beams that stand within one die of any of the enemy's rear horses.
    rear = (point for point in range(8) if board.enemies_on(point))
    trap = max((_beams_on(own, range(point + 1, point + 7)) for point in rear), default=0)
    blocking = shutting_out + _TRAP * trap**2
    last_enemy = 25 - rearmost(enemy)
    spares = sum(own[point] not in (0, 2) for point in range(max(4, last_enemy + 1), 12))
    heaped = sum(count - 3 for count in own[1:BAR] if count > 3)
    shape = _SPARE_IN_REACH * spares - _HEAPED * heaped - _BURIED * (own[1] + own[2])
    still_to_escape = _LAST_HORSE * max(rearmost(own) - 12, 0)
    return beams + blocking + shape - still_to_escape + _BORNE_OFF * own[OFF]


def _beams_on(side: Side, points: range) -> int:
    return sum(side[point] >= 2 for point in points)


def _lone_horses(variant: Variant, board: Board) -> list[int]:
    """List the points of the lone horses that have an enemy behind them."""
    ahead = range(26 - rearmost(board.enemy), BAR) if variant.hits else ()
    return [point for point in ahead if board.own[point] == 1]


def _risk(variant: Variant, board: Board) -> float:
    """Return the expected cost of a hit: the pips lost, and more as the enemy's palace closes."""
    entering = _CLOSED_PALACE * _beams_on(board.enemy, PALACE) ** 2 - _RISK_OFFSET
    return sum(
        chance_of_hit(variant, board, point) * (_RISK_PER_PIP * (25 - point) + entering)
        for point in _lone_horses(variant, board)
    )


def chance_of_hit(variant: Variant, board: Board, point: int) -> float:
    """Estimate the share of throws that hit the lone horse on `point`, ignoring the rarer rules."""
    attacker = board.turned()
    target = 25 - point
    reaching, ways = _throws_by_distance(variant)
    hitting = {
        throw
        for start in range(target + 1, BAR + 1)
        if attacker.own[start]
        for throw, order in reaching.get(start - target, ())
        if _dice_hit(attacker, start, target, order)
        and not variant.during(throw).is_shut_between(start, target)
    }
    return sum(ways[throw] for throw in hitting) / len(variant.throws)


@lru_cache(maxsize=32)
def _throws_by_distance(
    variant: Variant,
) -> tuple[dict[int, set[tuple[Throw, Throw]]], Counter[Throw]]:
    """Map each distance to the throws and orders of dice that cover it. Count each throw's ways."""
    ways = Counter(tuple(sorted(throw)) for throw in variant.throws)
    reaching: dict[int, set[tuple[Throw, Throw]]] = {}
    for throw in ways:
        for order in permutations(variant.steps_for(throw)):
            for first, last in combinations_with_replacement(range(len(order)), 2):
                reaching.setdefault(sum(order[first : last + 1]), set()).add((throw, order))
    return reaching, ways


def _dice_hit(attacker: Board, start: int, target: int, dice: Throw) -> bool:
    """Tell whether the dice, in this order, bring the horse on `start` to the target."""
    must_enter = attacker.own[BAR] - (start == BAR)
    if start == BAR and start - dice[0] == target:
        return True
    for die in dice[:must_enter]:
        if attacker.enemies_on(BAR - die) >= 2:
            return False
    for die in dice[must_enter:]:
        start -= die
        if start <= target or attacker.enemies_on(start) >= 2:
            break
    return start == target


def _shape_progress(shape: Shape, side: Side) -> float:
    """Estimate the share of the shape's reward that the side can count on, from 0 to 1."""
    strays = _strays(shape, side)
    if not strays:
        return 0.0
    # Pairs with gaps need exact throws, and chasing them from afar loses more than it gains.
    has_gaps = shape.horses > 0 and len(shape.clear) > 0
    return (_PER_STRAY_BETWEEN_GAPS if has_gaps else _PER_STRAY) ** strays


def _strays(shape: Shape, side: Side) -> int | None:
    """Count the horses that must still move, or return None if too many have already gone past."""
    lowest = shape.points[0]
    if any(side[place] for place in shape.clear if place < lowest):
        return None
    for needed, point in enumerate(reversed(shape.points), 1):
        if sum(side[point:]) < needed * shape.horses:
            return None
    missing = sum(max(shape.horses - side[point], 0) for point in shape.points)
    return max(missing, sum(side[place] for place in shape.clear))
