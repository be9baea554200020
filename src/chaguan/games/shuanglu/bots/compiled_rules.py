"""Shuanglu's rules as Numba kernels, and the functions that pack their arguments.

They list every different play of a throw, as `rules/turns.py` does. A position is two rows of
counts, the thrower's first, each a `Side` and then three flags. A set of places has a bit for each.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, SmallInts, inner, kernel, lowest_bit, zeros_above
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

MOST_PLAYS = 8192
"""Three dice and fifteen lone horses have under 6,000 plays and part-played turns."""
_HASH_MIX = 0x2545F4914F6CDD1D
TURN_PASSES, THROWS_AGAIN, WON, WON_DOUBLE, DEADLOCKED = range(5)
"""The outcomes of a play."""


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


class StageTable(NamedTuple):
    """The stages of one turn, with a hash table that finds duplicates."""

    stages: Ints
    slots: Ints
    serial: Ints
    """An offset for the slots' numbers. It grows each turn, so old slots need no clearing."""


@kernel
def new_stage_table(rules: Rules) -> StageTable:
    # Two steps have few stages, and a small table stays in the processor's nearest cache.
    has_two_steps = rules.throws[0, 2] == 0 and rules.steps_for_a_double == 2
    slots = np.zeros(2048 if has_two_steps else 4 * MOST_PLAYS, np.int64)
    return StageTable(np.empty((2 * MOST_PLAYS, 6), np.int64), slots, np.zeros(1, np.int64))


@inner
def stage_at(table: StageTable, number: int) -> PackedStage:
    row = table.stages[number]
    return PackedStage(row[0], row[1], row[2], row[3], row[4], row[5])


@inner
def _put(table: StageTable, number: int, stage: PackedStage) -> None:
    row = table.stages[number]
    row[0], row[1], row[2], row[3], row[4], row[5] = stage


@inner
def _add(table: StageTable, count: int, stage: PackedStage) -> int:
    """Add the stage unless it is a duplicate, and return the new number of stages."""
    serial, last_slot = table.serial[0], len(table.slots) - 1
    mixed = (stage.near + (stage.far + (stage.hit << 39) + stage.dice) * _HASH_MIX) * _HASH_MIX
    slot = mixed >> 48 & last_slot
    while table.slots[slot] >= serial:
        other = stage_at(table, table.slots[slot] - serial)
        is_same_board = (other.near, other.far, other.hit) == (stage.near, stage.far, stage.hit)
        if is_same_board and other.dice == stage.dice:
            return count
        slot = slot + 1 & last_slot
    table.slots[slot] = serial + count
    _put(table, count, stage)
    return count + 1


@inner
def _add_steps(
    rules: Rules, obstacles: Obstacles, table: StageTable, count: int, stage: PackedStage
) -> int:
    """Add every stage that is one step on from this one, and return the new number of stages."""
    tried, untried, shift = 0, stage.dice, 0
    while untried:
        die, untried = untried & 15, untried >> 4
        left = stage.dice & (1 << shift) - 1 | untried << shift
        shift += 4
        if die == tried:
            continue
        tried = die
        starts = may_step(rules, obstacles, stage, die)
        while starts:
            start = lowest_bit(starts)
            starts &= starts - 1
            end = die if rules.from_hand else start - die
            count = _add(table, count, after_step(rules, obstacles.lone, stage, start, end, left))
        starts = may_bear_off(rules, stage, die)
        while starts:
            start = lowest_bit(starts)
            starts &= starts - 1
            count = _add(table, count, after_step(rules, 0, stage, start, OFF, left))
    return count


@inner
def find_plays(
    rules: Rules, position: SmallInts, throw: Ints, table: StageTable
) -> tuple[int, int]:
    """Return the range of the table's stages that are the throw's plays. Stage 0 is the start."""
    dice = throw[0] | throw[1] << 4 | throw[2] << 8
    if throw[0] == throw[1] and rules.steps_for_a_double == 4:
        dice |= dice << 8
    obstacles = obstacles_in(rules, position, has_alike(throw))
    table.serial[0] += MOST_PLAYS
    _put(table, 0, first_stage(rules, position, dice))

    first, last, may_stop_early = 0, 1, False
    while table.stages[first, 5]:
        count = last
        for number in range(first, last):
            stage = stage_at(table, number)
            if wins(rules, stage):
                may_stop_early = True
                if rules.reward == WIN or horses_at(stage, OFF) == rules.horses:
                    continue
            count = _add_steps(rules, obstacles, table, count, stage)
        if count == last:
            may_stop_early = True
            break
        first, last = last, count

    if may_stop_early:
        first, last = _gather_stops(rules, table, first, last)
    if rules.open_gai:
        last = _apply_open_gai(rules, position, table, first, last)
    return first, last


@inner
def _gather_stops(rules: Rules, table: StageTable, first: int, last: int) -> tuple[int, int]:
    """Collect the deepest stages and any that win, once for each board, whatever dice are left."""
    count = last
    for number in range(last):
        stage = stage_at(table, number)
        if number >= first or (number > 0 and wins(rules, stage)):
            stop = PackedStage(stage.near, stage.far, stage.held, stage.full, stage.hit, -1)
            count = _add(table, count, stop)
    return last, count


@inner
def _has_beams(stage: PackedStage, lowest: int) -> bool:
    """Tell whether there is a beam on every point from this one up to the head."""
    while lowest <= HEAD and horses_at(stage, lowest) >= 2:
        lowest += 1
    return lowest > HEAD


@inner
def _apply_open_gai(
    rules: Rules, position: SmallInts, table: StageTable, first: int, last: int
) -> int:
    """Drop the plays that `open_gai` bars. Each demand holds only if some play can meet it."""
    for lowest in (HEAD, 1):
        if lowest == HEAD and not _has_beams(stage_at(table, 0), 1):
            continue
        can_be_met = False
        for number in range(first, last):
            can_be_met |= not _shuts_out(position, stage_at(table, number), lowest)
        kept = first
        for number in range(first, last):
            stage = stage_at(table, number)
            if not (can_be_met and _shuts_out(position, stage, lowest)) or wins(rules, stage):
                _put(table, kept, stage)
                kept += 1
        last = kept
    return last


@inner
def _shuts_out(position: SmallInts, stage: PackedStage, lowest: int) -> bool:
    return bool(stage.hit or position[1, BAR]) and _has_beams(stage, lowest)


class Plays(NamedTuple):
    """Several plays, as parallel arrays."""

    positions: SmallInts
    """The position after each play, with the next thrower's row first."""
    outcomes: SmallInts
    tokens: SmallInts
    """The tokens that the mover gains by the play, less those that the other side gains."""

    def select(self, numbers: Ints) -> "Plays":
        return Plays(*(column[numbers] for column in self))


@inner
def head_is_at_stake(
    rules: Rules, position: SmallInts, throw: Ints, table: StageTable, first: int, last: int
) -> bool:
    if not rules.lifting_tokens or position[0, MADE_PATTERN] or position[0, LIFTED_HEAD]:
        return False
    can_be_kept = False
    for number in range(first, last):
        can_be_kept |= horses_at(stage_at(table, number), HEAD) >= position[0, HEAD]
    return can_be_kept and bool(throw[0] >= 5 and stage_at(table, 0).held & OUTSIDE)


@inner
def _is_deadlocked(rules: Rules, position: SmallInts) -> bool:
    for side in range(2):
        seen = position[:: 1 - 2 * side]
        stage = first_stage(rules, seen, 0)
        blocked, lone, _ = obstacles_in(rules, seen, True)
        for throw in rules.throws:
            obstacles = Obstacles(blocked, lone, 0 if has_alike(throw) else rules.gate)
            for die in throw:
                steps = may_step(rules, obstacles, stage, die)
                if die and (steps or may_bear_off(rules, stage, die)):
                    return False
    return True


@inner
def make_play(
    rules: Rules,
    position: SmallInts,
    throw: Ints,
    stages: tuple[PackedStage, PackedStage],
    head_at_stake: bool,
    after: SmallInts,
) -> tuple[int, int]:
    """Write the position after a turn, from its first and last stage. Return outcome and tokens."""
    began, stage = stages
    again = rules.alike_throws_again and has_alike(throw)
    mover, other = (0, 1) if again else (1, 0)
    for place in range(ROW):
        after[mover, place] = position[0, place]
        after[other, place] = position[1, place]
    if (stage.near, stage.far) == (began.near, began.far) and _is_deadlocked(rules, position):
        return DEADLOCKED, 0
    for place in range(BAR + 1):
        after[mover, place] = horses_at(stage, place)
    hit = stage.hit
    while hit:
        after[other, BAR - lowest_bit(hit)] = 0
        after[other, BAR] += 1
        hit &= hit - 1

    tokens = rules.triple_tokens if throw[0] == throw[2] else 0
    standing = shapes_standing(rules, stage)
    if standing:
        tokens += _pattern_tokens(rules, position, standing & ~shapes_standing(rules, began))
        after[mover, MADE_PATTERN] = 1
    elif head_at_stake and horses_at(stage, HEAD) < position[0, HEAD]:
        tokens -= rules.lifting_tokens
        after[mover, LIFTED_HEAD] = 1
    if wins(rules, stage):
        return WON_DOUBLE if _is_double(rules, position, stage) else WON, tokens
    return THROWS_AGAIN if again else TURN_PASSES, tokens


@inner
def _pattern_tokens(rules: Rules, position: SmallInts, new_shapes: int) -> int:
    if rules.reward == TOKEN_ONCE:
        return 0 if position[0, MADE_PATTERN] else 1
    tokens = 0
    while new_shapes and rules.reward == TOKEN:
        new_shapes &= new_shapes - 1
        tokens += 1
    return tokens


@inner
def _is_double(rules: Rules, position: SmallInts, stage: PackedStage) -> bool:
    if horses_at(stage, OFF) < rules.horses:
        return rules.reward == DOUBLE_WIN
    lacks_pattern = rules.double_without_pattern and not position[1, MADE_PATTERN]
    return bool(lacks_pattern or position[1, OFF] <= position[1, OFF_BY_HANDICAP])


@kernel
def list_plays(rules: Rules, positions: SmallInts, throws: Ints) -> tuple[Plays, Ints]:
    """Return the plays of each position with its throw, and the bounds of each one's share."""
    table = new_stage_table(rules)
    bounds = np.zeros(len(positions) + 1, np.int64)
    afters = np.empty((32 * len(positions), 2, ROW), np.int8)
    results = np.empty((len(afters), 2), np.int8)
    for turn in range(len(positions)):
        position, throw, written = positions[turn], throws[turn], bounds[turn]
        first, last = find_plays(rules, position, throw, table)
        while written + last - first > len(afters):
            afters, results = np.concatenate((afters, afters)), np.concatenate((results, results))
        at_stake = head_is_at_stake(rules, position, throw, table, first, last)
        for number in range(first, last):
            stages = stage_at(table, 0), stage_at(table, number)
            outcome, tokens = make_play(rules, position, throw, stages, at_stake, afters[written])
            results[written, 0], results[written, 1] = outcome, tokens
            written += 1
        bounds[turn + 1] = written
    count = bounds[-1]
    return Plays(afters[:count], results[:count, 0], results[:count, 1]), bounds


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
