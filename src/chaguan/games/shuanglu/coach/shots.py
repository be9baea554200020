"""The enemy's throws that could hit each lone horse, by a play that the rules allow."""

from collections import Counter
from functools import lru_cache
from itertools import combinations

from chaguan.games.shuanglu.rules.steps import Step, after_steps, steps_with
from chaguan.games.shuanglu.rules.tiles import BAR, PALACE, Board, from_the_other_end, rearmost
from chaguan.games.shuanglu.rules.turns import turn_for, wins_at_once
from chaguan.games.shuanglu.rules.variants import Throw, Variant


def shots_at(variant: Variant, board: Board) -> dict[int, int]:
    """By point, for each lone horse that can be hit, how many of `variant.throws` can hit it."""
    return {point: len(throws) for point, throws in hitting_throws(variant, board).items()}


@lru_cache(maxsize=256)
def hitting_throws(variant: Variant, board: Board) -> dict[int, frozenset[Throw]]:
    if not variant.hits:
        return {}
    hunter, found = board.turned(), {}
    alike = {throw: tuple(sorted(throw, reverse=True)) for throw in variant.throws}
    for point in range(1, BAR):
        target = from_the_other_end(point)
        if board.own[point] == 1 and rearmost(hunter.own) > target:
            hitting = {each for each in {*alike.values()} if _hits(variant, hunter, each, target)}
            found[point] = frozenset(throw for throw in alike if alike[throw] in hitting)
    return {point: throws for point, throws in found.items() if throws}


def _hits(variant: Variant, hunter: Board, throw: Throw, target: int) -> bool:
    """Listing every play is slow with three dice, so it is done only where the rules are subtle."""
    during = variant.during(throw)
    dice = during.steps_for(throw)
    if not any(hunter.own[start] for start in _within_reach(target, dice)):
        return False
    hit = _after_a_hit(during, hunter, dice, target)
    if hit is None:
        return False
    board, left = hit
    beams = sum(hunter.own[point] >= 2 for point in PALACE)
    might_close_palace = variant.open_gai and beams + len(dice) >= len(PALACE)
    if _can_play_all(during, board, left) and not might_close_palace:
        return True
    plays = turn_for(variant, hunter, throw).plays.values()
    return any(not play.board.enemies_on(target) for play in plays)


def _after_a_hit(
    variant: Variant, board: Board, dice: Throw, target: int
) -> tuple[Board, Throw] | None:
    """The board and the dice left after some steps of which the last hits, if there are any."""
    if not board.enemies_on(target):
        return board, dice
    if wins_at_once(variant, board.own):
        return None
    for step in steps_with(variant, board, dice):
        left = _without(dice, step)
        is_closing_in = step.end == target or step.end in _within_reach(target, left)
        makes_way = step.start == BAR or board.own[step.start] == variant.stack_limit
        if not (is_closing_in or makes_way):
            continue
        if hit := _after_a_hit(variant, after_steps(board, (step,)), left, target):
            return hit
    return None


def _can_play_all(variant: Variant, board: Board, dice: Throw) -> bool:
    if not dice or wins_at_once(variant, board.own):
        return True
    return any(
        _can_play_all(variant, after_steps(board, (step,)), _without(dice, step))
        for step in steps_with(variant, board, dice)
    )


@lru_cache(maxsize=4096)
def _within_reach(target: int, dice: Throw) -> frozenset[int]:
    """The places from which some of the dice add up to the target."""
    some = (chosen for size in range(len(dice)) for chosen in combinations(dice, size + 1))
    return frozenset(target + sum(chosen) for chosen in some if target + sum(chosen) <= BAR)


def _without(dice: Throw, step: Step) -> Throw:
    return tuple((Counter(dice) - Counter([step.die])).elements())
