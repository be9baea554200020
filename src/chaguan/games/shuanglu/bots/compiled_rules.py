"""Shuanglu's steps as Numba functions, and the functions that pack their arguments.

A position is two rows of counts, the thrower's first, each a `Side` and then three flags. A set of
places is a number with a bit for each.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, SmallInts, inner, lowest_bit, zeros_above
from chaguan.games.shuanglu.rules import scoring
from chaguan.games.shuanglu.rules.options import BLACK
from chaguan.games.shuanglu.rules.variants import Throw, Variant
from chaguan.games.shuanglu.rules.view import ShuangluView

# Repeated from the plain rules, since a kernel may not use their constants (see core/kernels.py).
OFF, HEAD, BAR = 0, 6, 25
MADE_PATTERN, LIFTED_HEAD, OFF_BY_HANDICAP = 26, 27, 28
ROW = 32

BEARING_OFF = ("highest", "any-lower", "any", "exact", "never")
_HIGHEST, _ANY_LOWER, _ANY, _EXACT, _NEVER = range(5)
REWARDS = (None, "token", "token-once", "win", "double-win")
NO_PATTERN, TOKEN, TOKEN_ONCE, WIN, DOUBLE_WIN = range(5)
_NO_LIMIT = 99

POINTS = (1 << BAR) - 2
PALACE = (2 << HEAD) - 2
OUTSIDE = (2 << BAR) - (2 << HEAD)


class Rules(NamedTuple):
    """A `Variant` in numbers."""

    horses: int
    from_hand: bool
    steps_for_a_double: int
    alike_throws_again: bool
    triple_tokens: int
    gate: int
    hits: bool
    stack_limit: int
    enters_on_empty: bool
    open_gai: bool
    bear_off: int
    reward: int
    double_without_pattern: bool
    lifting_tokens: int
    win_tokens: int
    double_tokens: int
    shapes: Ints
    """Rows of points, horses on each, and clear places."""
    throws: Ints
    """Rows of three dice, larger first, with 0 for no die. Each row is as likely as any other."""


class PackedStage(NamedTuple):
    """A part-played turn. `near` and `far` hold the mover's counts, in four bits for each place."""

    near: int
    far: int
    held: int
    full: int
    hit: int
    dice: int
    """The dice still to play, in four bits each."""


class Obstacles(NamedTuple):
    """The points that the enemy blocks, those of its lone horses, and the gate if it is shut."""

    blocked: int
    lone: int
    gate: int


@inner
def has_alike(throw: Ints) -> bool:
    return bool(throw[0] == throw[1] or throw[1] == throw[2])


@inner
def horses_at(stage: PackedStage, place: int) -> int:
    return (stage.near if place < 16 else stage.far) >> 4 * (place & 15) & 15


@inner
def first_stage(rules: Rules, position: SmallInts, dice: int) -> PackedStage:
    near = far = held = full = 0
    for place in range(16):
        near |= position[0, place] << 4 * place
    for place in range(16, BAR + 1):
        far |= position[0, place] << 4 * (place - 16)
    for place in range(BAR + 1):
        held |= (position[0, place] > 0) << place
        full |= (position[0, place] == rules.stack_limit) << place
    return PackedStage(near, far, held, full, 0, dice)


@inner
def obstacles_in(rules: Rules, position: SmallInts, alike: bool) -> Obstacles:
    beams = lone = 0
    for point in range(1, BAR):
        beams |= (position[1, point] >= 2) << BAR - point
        lone |= (position[1, point] == 1) << BAR - point
    return Obstacles(beams if rules.hits else beams | lone, lone, 0 if alike else rules.gate)


@inner
def may_step(rules: Rules, obstacles: Obstacles, stage: PackedStage, die: int) -> int:
    """Return the places from which the die brings a horse to a point."""
    free = POINTS & ~(obstacles.blocked | stage.full)
    waiting = stage.held & 1 << BAR
    if rules.from_hand:
        return waiting if free >> die & 1 else 0
    if waiting and rules.enters_on_empty:
        free &= ~(stage.held | obstacles.lone)
    before_gates = (1 << die) - 1 << obstacles.gate + 1 if obstacles.gate else 0
    return (waiting or stage.held) & free << die & ~before_gates


@inner
def may_bear_off(rules: Rules, stage: PackedStage, die: int) -> int:
    if stage.held & OUTSIDE or rules.bear_off == _NEVER:
        return 0
    home = stage.held & PALACE
    if rules.bear_off == _ANY:
        return home
    if rules.bear_off == _ANY_LOWER:
        return home & (2 << die) - 1
    if rules.bear_off == _HIGHEST and 0 < home < 1 << die:
        return 1 << 63 - zeros_above(home)
    return home & 1 << die


@inner
def after_step(
    rules: Rules, lone: int, stage: PackedStage, start: int, end: int, dice: int
) -> PackedStage:
    leaving, coming = 1 << 4 * (start & 15), 1 << 4 * (end & 15)
    near = stage.near - (leaving if start < 16 else 0) + (coming if end < 16 else 0)
    far = stage.far - (0 if start < 16 else leaving) + (0 if end < 16 else coming)
    emptied = (horses_at(stage, start) == 1) << start
    filled = (horses_at(stage, end) + 1 == rules.stack_limit) << end
    held = stage.held & ~emptied | 1 << end
    full = stage.full & ~(1 << start) | filled
    return PackedStage(near, far, held, full, stage.hit | lone & 1 << end, dice)


@inner
def shapes_standing(rules: Rules, stage: PackedStage) -> int:
    """Return a bit for each shape of the pattern that stands."""
    standing = 0
    for shape in range(len(rules.shapes)):
        points, horses = rules.shapes[shape, 0], rules.shapes[shape, 1]
        if not stage.held & rules.shapes[shape, 2]:
            while points and horses_at(stage, lowest_bit(points)) >= horses:
                points &= points - 1
            standing |= (points == 0) << shape
    return standing


@inner
def wins(rules: Rules, stage: PackedStage) -> bool:
    by_pattern = rules.reward >= WIN and shapes_standing(rules, stage) != 0
    return by_pattern or horses_at(stage, OFF) == rules.horses


# The rest is plain Python, which packs variants and views for the kernels.


@lru_cache(maxsize=64)
def pack_rules(variant: Variant) -> Rules:
    pattern = variant.pattern
    shapes = [
        (_as_bits(shape.points), shape.horses, _as_bits(shape.clear))
        for shape in (pattern.shapes if pattern else ())
    ]
    return Rules(
        horses=variant.horses,
        from_hand=variant.from_hand,
        steps_for_a_double=variant.steps_for_a_double,
        alike_throws_again=variant.alike_throws_again,
        triple_tokens=variant.triple_tokens,
        gate=variant.gate or 0,
        hits=variant.hits,
        stack_limit=variant.stack_limit or _NO_LIMIT,
        enters_on_empty=variant.entry == "empty",
        open_gai=variant.open_gai,
        bear_off=BEARING_OFF.index(variant.bear_off),
        reward=REWARDS.index(pattern.reward if pattern else None),
        double_without_pattern=variant.double_without_pattern,
        lifting_tokens=variant.lifting_tokens,
        win_tokens=variant.win_tokens,
        double_tokens=variant.double_tokens,
        shapes=np.array(shapes, np.int64).reshape(-1, 3),
        throws=pack_throws(variant.throws),
    )


def pack_throws(throws: Iterable[Throw]) -> Ints:
    return np.array([(*sorted(throw, reverse=True), 0)[:3] for throw in throws], np.int64)


def starting_position(variant: Variant) -> SmallInts:
    position = np.zeros((2, ROW), np.int8)
    position[:, : BAR + 1] = variant.starting_side
    return position


def pack_position(view: ShuangluView) -> SmallInts:
    position = np.zeros((2, ROW), np.int8)
    for row, seat in zip(position, (view.leading_seat, 1 - view.leading_seat), strict=True):
        row[: BAR + 1] = view.horses[seat]
        row[MADE_PATTERN] = view.made[seat]
        row[LIFTED_HEAD] = scoring.Gain(1 - seat, scoring.LIFTED_HEAD) in view.gained
        row[OFF_BY_HANDICAP] = view.one_horse and seat == BLACK
    return position


def _as_bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)
