"""The chance that a lone horse is hit."""

from itertools import product

from chaguan.games.shuanglu.options import Variant
from chaguan.games.shuanglu.tiles import BAR, Board


def chance_of_hit(variant: Variant, board: Board, point: int) -> float:
    """The share of the enemy's throws that could hit the lone horse on `point`."""
    hunter = board.turned()
    target = 25 - point
    starts = [place for place in range(target + 1, BAR + 1) if hunter.own[place]]
    throws = list(product(variant.faces, repeat=variant.dice))
    hitting = {
        tuple(sorted(throw))
        for throw in throws
        if any(_hits(hunter, s, target, throw) for s in starts)
    }
    return sum(tuple(sorted(throw)) in hitting for throw in throws) / len(throws)


def _hits(hunter: Board, start: int, target: int, dice: tuple[int, ...]) -> bool:
    """Whether the dice, in this order, bring the horse on `start` to the target."""
    must_enter = hunter.own[BAR] - (start == BAR)
    if start == BAR and start - dice[0] == target:
        return True
    if any(hunter.enemies_on(BAR - die) >= 2 for die in dice[:must_enter]):
        return False
    for die in dice[must_enter:]:
        start -= die
        if start <= target or hunter.enemies_on(start) >= 2:
            break
    return start == target
