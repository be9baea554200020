"""The chance that a lone horse is hit: a quick count, which leaves out the rarer rules."""

from collections import Counter
from functools import lru_cache
from itertools import combinations_with_replacement, permutations

from chaguan.games.shuanglu.rules.tiles import BAR, Board
from chaguan.games.shuanglu.rules.variants import Throw, Variant


def chance_of_hit(variant: Variant, board: Board, point: int) -> float:
    """The share of the enemy's throws that could hit the lone horse on `point`."""
    hunter = board.turned()
    target = 25 - point
    reaching, ways = _throws_by_distance(variant)
    hitting = {
        throw
        for start in range(target + 1, BAR + 1)
        if hunter.own[start]
        for throw, order in reaching.get(start - target, ())
        if _hits(hunter, start, target, order)
        and not variant.during(throw).is_shut_between(start, target)
    }
    return sum(ways[throw] for throw in hitting) / len(variant.throws)


@lru_cache(maxsize=32)
def _throws_by_distance(
    variant: Variant,
) -> tuple[dict[int, set[tuple[Throw, Throw]]], Counter[Throw]]:
    """Each throw with each order in which some dice in a row cover a distance, and its ways."""
    ways = Counter(tuple(sorted(throw)) for throw in variant.throws)
    reaching: dict[int, set[tuple[Throw, Throw]]] = {}
    for throw in ways:
        for order in permutations(variant.steps_for(throw)):
            for first, last in combinations_with_replacement(range(len(order)), 2):
                reaching.setdefault(sum(order[first : last + 1]), set()).add((throw, order))
    return reaching, ways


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
