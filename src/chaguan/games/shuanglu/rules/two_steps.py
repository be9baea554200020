"""A quick way to the plays of the usual turn: two steps, under rules with no special cases.

`turns.py` is the reference, and this gives the same plays in the same order. It builds no boards,
and makes an action only of a play that is asked for.
"""

from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter

from chaguan.core.action import PASS, Action, Actions, LazyActions
from chaguan.games.shuanglu.rules.masks import (
    OUTSIDE_THE_PALACE,
    POINTS,
    MaskedStep,
    Places,
    starts_for,
    steps_from,
    survey,
)
from chaguan.games.shuanglu.rules.steps import Movement
from chaguan.games.shuanglu.rules.tiles import OFF, Board
from chaguan.games.shuanglu.rules.variants import Throw, Variant

_RANK = attrgetter("rank")

_Branch = tuple[MaskedStep, int, Places, Places]
"""A first step, the other die, the places to play that from, and the lone enemies by then."""


def is_usual_turn(variant: Variant, board: Board, throw: Throw) -> bool:
    """Whether `usual_plays` knows every rule that bears on this turn."""
    # The last horse can end the game with a die unplayed.
    return board.own[OFF] < variant.horses - 1 and _has_usual_rules(variant, throw)


@lru_cache(maxsize=1024)
def _has_usual_rules(variant: Variant, throw: Throw) -> bool:
    return (
        variant.bear_off in ("highest", "any-lower")
        and variant.entry == "open"
        and not (variant.from_hand or variant.gate or variant.open_gai or variant.pattern)
        and len(variant.steps_for(throw)) == 2
    )


def usual_plays(variant: Variant, board: Board, throw: Throw) -> Actions:
    """One play for each position that can be reached."""
    own, limit = board.own, variant.stack_limit
    any_lower = variant.bear_off == "any-lower"
    held, free, lone = survey(variant, board)
    larger, smaller = throw
    with_larger = starts_for(larger, held, free, any_lower)
    with_smaller = starts_for(smaller, held, free, any_lower) if smaller != larger else 0
    firsts = steps_from(larger, with_larger, lone) + steps_from(smaller, with_smaller, lone)
    firsts.sort(key=_RANK, reverse=True)
    # A horse that takes both dice and hits nothing halfway is listed with the larger die first.
    either_way = with_larger & with_smaller & ~(lone << larger | lone << smaller)
    either_way &= POINTS << (larger + smaller)

    branches: list[_Branch] = []
    tried = {larger: 0, smaller: 0}
    may_repeat = False
    for first in firsts:
        left, landed = first.left, first.landed
        start, end, first_die, _ = first.step
        now_held = (held if own[start] > 1 else held ^ left) | landed
        now_free = free | (left & POINTS)
        if own[end] + 1 == limit:
            now_free &= ~landed
        die = smaller if first_die == larger else larger
        # A second step that was tried as a first has given this play already, in the other order.
        seconds = starts_for(die, now_held, now_free, any_lower) & ~tried[die]
        tried[first_die] |= left
        if die == larger and left & either_way:
            seconds &= ~landed
        # Other repeats come only from bearing off, or from a step onto a point that was full.
        if seconds & (left << die) or not now_held & OUTSIDE_THE_PALACE:
            may_repeat = True
        if seconds:
            branches.append((first, die, seconds, lone & ~landed))

    if not branches:
        return _with_a_die_unplayed(firsts)
    return _Pairs(_without_repeats(branches) if may_repeat else branches)


def _without_repeats(branches: list[_Branch]) -> list[_Branch]:
    kept = []
    reached: set[int] = set()
    for first, die, seconds, lone in branches:
        for second in steps_from(die, seconds, lone):
            position = first.change + second.change
            if position in reached:
                seconds ^= second.left
            reached.add(position)
        kept.append((first, die, seconds, lone))
    return kept


class _Pairs(LazyActions):
    """The plays of two steps, branch by branch."""

    __slots__ = ("_branches",)

    def __init__(self, branches: list[_Branch]) -> None:
        count = 0
        for _, _, seconds, _ in branches:
            count += seconds.bit_count()
        super().__init__(count)
        self._branches = branches

    def _make(self, index: int) -> Action:
        for first, die, seconds, lone in self._branches:
            if index < seconds.bit_count():
                return _pair(first, steps_from(die, seconds, lone)[index])
            index -= seconds.bit_count()
        raise IndexError(index)

    def _make_all(self) -> Iterator[Action]:
        for first, die, seconds, lone in self._branches:
            for second in steps_from(die, seconds, lone):
                yield _pair(first, second)


def _pair(first: MaskedStep, second: MaskedStep) -> Action:
    return Movement(f"{first.text} {second.text}", (first.step, second.step))


def _with_a_die_unplayed(steps: list[MaskedStep]) -> tuple[Action, ...]:
    # Where either die bears a horse off, the two actions are equal.
    plays = dict.fromkeys(Movement(each.text, (each.step,)) for each in steps)
    return tuple(plays) or (PASS,)
