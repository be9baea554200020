"""Every different play of a throw, compiled. `games.shuanglu.turns` is the plain rule."""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, SmallInts, inner, kernel, lowest_bit
from chaguan.games.shuanglu.bots.stages import (
    BAR,
    HEAD,
    OFF,
    WIN,
    Hindrances,
    Rules,
    Stage,
    after_step,
    first_stage,
    has_alike,
    hindrances,
    horses_at,
    may_bear_off,
    may_step,
    wins,
)

MOST_PLAYS = 8192
"""Three dice and fifteen lone horses have under 6,000 plays and part-played turns."""

_SCATTER = 0x2545F4914F6CDD1D


class Desk(NamedTuple):
    """The stages of one turn, and a hash table that finds one that is there already."""

    stages: Ints
    slots: Ints
    serial: Ints
    """Slots hold ever larger numbers, so that none needs clearing between turns."""


@kernel
def new_desk(rules: Rules) -> Desk:
    # Two steps have few stages, and a small table stays in the processor's nearest cache.
    has_two_steps = rules.throws[0, 2] == 0 and rules.steps_for_a_double == 2
    slots = np.zeros(2048 if has_two_steps else 4 * MOST_PLAYS, np.int64)
    return Desk(np.empty((2 * MOST_PLAYS, 6), np.int64), slots, np.zeros(1, np.int64))


@inner
def stage_at(desk: Desk, number: int) -> Stage:
    row = desk.stages[number]
    return Stage(row[0], row[1], row[2], row[3], row[4], row[5])


@inner
def _put(desk: Desk, number: int, stage: Stage) -> None:
    row = desk.stages[number]
    row[0], row[1], row[2], row[3], row[4], row[5] = stage


@inner
def _add(desk: Desk, count: int, stage: Stage) -> int:
    """Add the stage unless it is there. The result is how many there are now."""
    serial, last_slot = desk.serial[0], len(desk.slots) - 1
    mixed = (stage.near + (stage.far + (stage.hit << 39) + stage.dice) * _SCATTER) * _SCATTER
    slot = mixed >> 48 & last_slot
    while desk.slots[slot] >= serial:
        other = stage_at(desk, desk.slots[slot] - serial)
        is_same_board = (other.near, other.far, other.hit) == (stage.near, stage.far, stage.hit)
        if is_same_board and other.dice == stage.dice:
            return count
        slot = slot + 1 & last_slot
    desk.slots[slot] = serial + count
    _put(desk, count, stage)
    return count + 1


@inner
def _add_steps(rules: Rules, against: Hindrances, desk: Desk, count: int, stage: Stage) -> int:
    tried, untried, shift = 0, stage.dice, 0
    while untried:
        die, untried = untried & 15, untried >> 4
        left = stage.dice & (1 << shift) - 1 | untried << shift
        shift += 4
        if die == tried:
            continue
        tried = die
        starts = may_step(rules, against, stage, die)
        while starts:
            start = lowest_bit(starts)
            starts &= starts - 1
            end = die if rules.from_hand else start - die
            count = _add(desk, count, after_step(rules, against.lone, stage, start, end, left))
        starts = may_bear_off(rules, stage, die)
        while starts:
            start = lowest_bit(starts)
            starts &= starts - 1
            count = _add(desk, count, after_step(rules, 0, stage, start, OFF, left))
    return count


@inner
def find_plays(rules: Rules, position: SmallInts, throw: Ints, desk: Desk) -> tuple[int, int]:
    """The range of the desk's stages that are the throw's plays. Stage 0 is the turn's start."""
    dice = throw[0] | throw[1] << 4 | throw[2] << 8
    if throw[0] == throw[1] and rules.steps_for_a_double == 4:
        dice |= dice << 8
    against = hindrances(rules, position, has_alike(throw))
    desk.serial[0] += MOST_PLAYS
    _put(desk, 0, first_stage(rules, position, dice))

    first, last, may_stop_early = 0, 1, False
    while desk.stages[first, 5]:
        count = last
        for number in range(first, last):
            stage = stage_at(desk, number)
            if wins(rules, stage):
                may_stop_early = True
                if rules.reward == WIN or horses_at(stage, OFF) == rules.horses:
                    continue
            count = _add_steps(rules, against, desk, count, stage)
        if count == last:
            may_stop_early = True
            break
        first, last = last, count

    if may_stop_early:
        first, last = _gather_stops(rules, desk, first, last)
    if rules.open_gai:
        last = _leave_a_way_in(rules, position, desk, first, last)
    return first, last


@inner
def _gather_stops(rules: Rules, desk: Desk, first: int, last: int) -> tuple[int, int]:
    """The deepest stages and any that win, once for each board, whatever dice are left."""
    count = last
    for number in range(last):
        stage = stage_at(desk, number)
        if number >= first or (number > 0 and wins(rules, stage)):
            stop = Stage(stage.near, stage.far, stage.held, stage.full, stage.hit, -1)
            count = _add(desk, count, stop)
    return last, count


@inner
def _has_beams(stage: Stage, lowest: int) -> bool:
    """On every point from this one up to the head."""
    while lowest <= HEAD and horses_at(stage, lowest) >= 2:
        lowest += 1
    return lowest > HEAD


@inner
def _leave_a_way_in(rules: Rules, position: SmallInts, desk: Desk, first: int, last: int) -> int:
    """Drop the plays that `open_gai` bars. Each demand holds only if some play can meet it."""
    for lowest in (HEAD, 1):
        if lowest == HEAD and not _has_beams(stage_at(desk, 0), 1):
            continue
        can_be_met = False
        for number in range(first, last):
            can_be_met |= not _shuts_out(position, stage_at(desk, number), lowest)
        kept = first
        for number in range(first, last):
            stage = stage_at(desk, number)
            if not (can_be_met and _shuts_out(position, stage, lowest)) or wins(rules, stage):
                _put(desk, kept, stage)
                kept += 1
        last = kept
    return last


@inner
def _shuts_out(position: SmallInts, stage: Stage, lowest: int) -> bool:
    return bool(stage.hit or position[1, BAR]) and _has_beams(stage, lowest)
