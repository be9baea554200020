"""Every different play of a throw, and its result, compiled. `rules/turns.py` is the plain rule."""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, SmallInts, inner, kernel, lowest_bit
from chaguan.games.shuanglu.bots.compiled_rules import (
    BAR,
    DOUBLE_WIN,
    HEAD,
    LIFTED_HEAD,
    MADE_PATTERN,
    OFF,
    OFF_BY_HANDICAP,
    OUTSIDE,
    ROW,
    TOKEN,
    TOKEN_ONCE,
    WIN,
    Obstacles,
    PackedStage,
    Rules,
    after_step,
    first_stage,
    has_alike,
    horses_at,
    may_bear_off,
    may_step,
    obstacles_in,
    shapes_standing,
    wins,
)

MOST_PLAYS = 8192
"""Three dice and fifteen lone horses have under 6,000 plays and part-played turns."""

_HASH_MIX = 0x2545F4914F6CDD1D

TURN_PASSES, THROWS_AGAIN, WON, WON_DOUBLE, DEADLOCKED = range(5)
"""The outcomes of a play."""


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
