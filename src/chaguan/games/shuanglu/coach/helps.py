"""The help that counts shots: the enemy's throws that could legally hit each lone horse."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.games.shuanglu.rules import board as boards
from chaguan.games.shuanglu.rules.board import BAR, PALACE, Board, rearmost, write_place
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.turns import Step, after_steps, steps_with, turn_for, wins_at_once
from chaguan.games.shuanglu.rules.variants import Throw, Variant
from chaguan.games.shuanglu.rules.view import ShuangluView


class Shots(NamedTuple):
    throws: int
    """How many equally likely throws there are."""
    at: tuple[tuple[int, int], ...]
    """Each lone horse's point, with the number of throws that can hit it, if any can."""


def shots(view: ShuangluView, so_far: str) -> Shots:
    """Count the shots after `so_far`, the first steps of the seat's turn, as in `24/18 bar/22`."""
    seat, variant = view.seat or 0, rule_set(view.options)
    began = Board(view.horses[seat], view.horses[1 - seat])
    board = _board_after(view, so_far) if so_far else began
    return Shots(len(variant.throws), tuple(shots_at(variant, board).items()))


def _board_after(view: ShuangluView, so_far: str) -> Board:
    if not view.legal_actions:
        raise InvalidInput("not-your-turn")
    turn = view.open_turn()
    # Two dice may bear off the same horse, and so lead to two stages with one board.
    stages = {turn.first}
    for written in so_far.split(" "):
        stages = {
            following
            for stage in stages
            for step, following in turn.onward[stage].items()
            if written == f"{write_place(step.start)}/{write_place(step.end)}"
        }
    if not stages:
        raise InvalidInput("no-such-steps", steps=quote(so_far))
    return stages.pop().board


def shots_at(variant: Variant, board: Board) -> dict[int, int]:
    """Count, for each lone horse that can be hit, how many of `variant.throws` can hit it."""
    return {point: len(throws) for point, throws in hitting_throws(variant, board).items()}


@lru_cache(maxsize=256)
def hitting_throws(variant: Variant, board: Board) -> dict[int, frozenset[Throw]]:
    """Map the point of each lone horse that can be hit to the throws that can hit it."""
    if not variant.hits:
        return {}
    attacker, found = board.turned(), {}
    alike = {throw: tuple(sorted(throw, reverse=True)) for throw in variant.throws}
    for point in range(1, BAR):
        target = boards.from_the_other_end(point)
        if board.own[point] == 1 and rearmost(attacker.own) > target:
            hitting = {each for each in {*alike.values()} if _hits(variant, attacker, each, target)}
            found[point] = frozenset(throw for throw in alike if alike[throw] in hitting)
    return {point: throws for point, throws in found.items() if throws}


def _hits(variant: Variant, attacker: Board, throw: Throw, target: int) -> bool:
    """Tell whether the throw can hit. Listing all plays is slow, so it is the last resort."""
    during = variant.during(throw)
    dice = during.steps_for(throw)
    if not any(attacker.own[start] for start in _within_reach(target, dice)):
        return False
    hit = _after_a_hit(during, attacker, dice, target)
    if hit is None:
        return False
    board, left = hit
    beams = sum(attacker.own[point] >= 2 for point in PALACE)
    might_close_palace = variant.open_gai and beams + len(dice) >= len(PALACE)
    if _can_play_all(during, board, left) and not might_close_palace:
        return True
    plays = turn_for(variant, attacker, throw).plays.values()
    return any(not play.board.enemies_on(target) for play in plays)


def _after_a_hit(
    variant: Variant, board: Board, dice: Throw, target: int
) -> tuple[Board, Throw] | None:
    """Find steps that end with a hit, and return the board and the dice left after them."""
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
    """Return the places from which some of the dice add up to the target."""
    some = (chosen for size in range(len(dice)) for chosen in combinations(dice, size + 1))
    return frozenset(target + sum(chosen) for chosen in some if target + sum(chosen) <= BAR)


def _without(dice: Throw, step: Step) -> Throw:
    return tuple((Counter(dice) - Counter([step.die])).elements())
