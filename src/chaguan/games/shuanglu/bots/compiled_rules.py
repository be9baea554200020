"""Shuanglu's rules, compiled: positions, and the steps of a part-played turn.

A position is two rows of counts, the thrower's first, each a `Side` and then three flags.
A set of places is a number with a bit for each.
"""

from typing import NamedTuple

from chaguan.core.kernels import Ints, SmallInts, inner, lowest_bit, zeros_above

OFF, HEAD, BAR = 0, 6, 25
MADE_PATTERN, LIFTED_HEAD, OFF_BY_HANDICAP = 26, 27, 28
ROW = 32

BEARING_OFF = ("highest", "any-lower", "any", "exact", "never")
_HIGHEST, _ANY_LOWER, _ANY, _EXACT, _NEVER = range(5)
REWARDS = (None, "token", "token-once", "win", "double-win")
NO_PATTERN, TOKEN, TOKEN_ONCE, WIN, DOUBLE_WIN = range(5)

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


class Stage(NamedTuple):
    """A part-played turn. `near` and `far` hold the mover's counts, in four bits for each place."""

    near: int
    far: int
    held: int
    full: int
    hit: int
    dice: int
    """Those still to play, in four bits each."""


class Hindrances(NamedTuple):
    blocked: int
    lone: int
    gate: int


@inner
def has_alike(throw: Ints) -> bool:
    return bool(throw[0] == throw[1] or throw[1] == throw[2])


@inner
def horses_at(stage: Stage, place: int) -> int:
    return (stage.near if place < 16 else stage.far) >> 4 * (place & 15) & 15


@inner
def first_stage(rules: Rules, position: SmallInts, dice: int) -> Stage:
    near = far = held = full = 0
    for place in range(16):
        near |= position[0, place] << 4 * place
    for place in range(16, BAR + 1):
        far |= position[0, place] << 4 * (place - 16)
    for place in range(BAR + 1):
        held |= (position[0, place] > 0) << place
        full |= (position[0, place] == rules.stack_limit) << place
    return Stage(near, far, held, full, 0, dice)


@inner
def hindrances(rules: Rules, position: SmallInts, alike: bool) -> Hindrances:
    beams = lone = 0
    for point in range(1, BAR):
        beams |= (position[1, point] >= 2) << BAR - point
        lone |= (position[1, point] == 1) << BAR - point
    return Hindrances(beams if rules.hits else beams | lone, lone, 0 if alike else rules.gate)


@inner
def may_step(rules: Rules, against: Hindrances, stage: Stage, die: int) -> int:
    """The places from which the die brings a horse to a point."""
    free = POINTS & ~(against.blocked | stage.full)
    waiting = stage.held & 1 << BAR
    if rules.from_hand:
        return waiting if free >> die & 1 else 0
    if waiting and rules.enters_on_empty:
        free &= ~(stage.held | against.lone)
    before_gates = (1 << die) - 1 << against.gate + 1 if against.gate else 0
    return (waiting or stage.held) & free << die & ~before_gates


@inner
def may_bear_off(rules: Rules, stage: Stage, die: int) -> int:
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
def after_step(rules: Rules, lone: int, stage: Stage, start: int, end: int, dice: int) -> Stage:
    leaving, coming = 1 << 4 * (start & 15), 1 << 4 * (end & 15)
    near = stage.near - (leaving if start < 16 else 0) + (coming if end < 16 else 0)
    far = stage.far - (0 if start < 16 else leaving) + (0 if end < 16 else coming)
    emptied = (horses_at(stage, start) == 1) << start
    filled = (horses_at(stage, end) + 1 == rules.stack_limit) << end
    held = stage.held & ~emptied | 1 << end
    full = stage.full & ~(1 << start) | filled
    return Stage(near, far, held, full, stage.hit | lone & 1 << end, dice)


@inner
def shapes_standing(rules: Rules, stage: Stage) -> int:
    """A bit for each shape of the pattern that stands."""
    standing = 0
    for shape in range(len(rules.shapes)):
        points, horses = rules.shapes[shape, 0], rules.shapes[shape, 1]
        if not stage.held & rules.shapes[shape, 2]:
            while points and horses_at(stage, lowest_bit(points)) >= horses:
                points &= points - 1
            standing |= (points == 0) << shape
    return standing


@inner
def wins(rules: Rules, stage: Stage) -> bool:
    by_pattern = rules.reward >= WIN and shapes_standing(rules, stage) != 0
    return by_pattern or horses_at(stage, OFF) == rules.horses
