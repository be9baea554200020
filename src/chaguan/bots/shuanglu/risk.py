"""The chance that a lone horse is hit."""

from functools import cache
from itertools import permutations, product

from chaguan.games.shuanglu.options import Variant
from chaguan.games.shuanglu.tiles import BAR, Board

Throw = tuple[int, ...]


def chance_of_hit(variant: Variant, board: Board, point: int) -> float:
    """The share of the enemy's throws that could hit the lone horse on `point`."""
    hunter = board.turned()
    target = 25 - point
    reaching = _throws_by_distance(variant)
    hitting = {
        throw
        for start in range(target + 1, BAR + 1)
        if hunter.own[start]
        for throw, order in reaching.get(start - target, ())
        if _hits(hunter, start, target, order)
    }
    return len(hitting) / int(len(variant.faces) ** variant.dice)


@cache
def _throws_by_distance(variant: Variant) -> dict[int, set[tuple[Throw, Throw]]]:
    """Each throw, with each order of its dice in which some in a row cover the distance."""
    reaching: dict[int, set[tuple[Throw, Throw]]] = {}
    for throw in product(variant.faces, repeat=variant.dice):
        for order in permutations(throw):
            for first, last in product(range(variant.dice), repeat=2):
                reaching.setdefault(sum(order[first : last + 1]), set()).add((throw, order))
    return reaching


def _hits(hunter: Board, start: int, target: int, dice: Throw) -> bool:
    """Whether the dice, in this order, bring the horse on `start` to the target."""
    must_enter = hunter.own[BAR] - (start == BAR)
    if start == BAR and start - dice[0] == target:
        return True
    for die in dice[:must_enter]:
        if hunter.enemies_on(BAR - die) >= 2:
            return False
    for die in dice[must_enter:]:
        start -= die
        if start <= target or hunter.enemies_on(start) >= 2:
            break
    return start == target
