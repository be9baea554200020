"""What each play brings, and whole random games of Shuanglu, compiled."""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, SmallInts, inner, kernel, lowest_bit
from chaguan.games.shuanglu.bots.listing import Desk, find_plays, new_desk, stage_at
from chaguan.games.shuanglu.bots.stages import (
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
    Hindrances,
    Rules,
    Stage,
    first_stage,
    has_alike,
    hindrances,
    horses_at,
    may_bear_off,
    may_step,
    shapes_standing,
    wins,
)

TURN_PASSES, THROWS_AGAIN, WON, WON_DOUBLE, DEADLOCKED = range(5)
"""What can follow a play."""


class Plays(NamedTuple):
    """Plays, and what each brings."""

    positions: SmallInts
    """After each play, with the next thrower's row first."""
    sequels: SmallInts
    tokens: SmallInts
    """What the mover gains on the way, less what the other side does."""


@inner
def _head_is_at_stake(
    rules: Rules, position: SmallInts, throw: Ints, desk: Desk, first: int, last: int
) -> bool:
    if not rules.lifting_tokens or position[0, MADE_PATTERN] or position[0, LIFTED_HEAD]:
        return False
    can_be_kept = False
    for number in range(first, last):
        can_be_kept |= horses_at(stage_at(desk, number), HEAD) >= position[0, HEAD]
    return can_be_kept and bool(throw[0] >= 5 and stage_at(desk, 0).held & OUTSIDE)


@inner
def _is_deadlocked(rules: Rules, position: SmallInts) -> bool:
    for side in range(2):
        seen = position[:: 1 - 2 * side]
        stage = first_stage(rules, seen, 0)
        blocked, lone, _ = hindrances(rules, seen, True)
        for throw in rules.throws:
            against = Hindrances(blocked, lone, 0 if has_alike(throw) else rules.gate)
            for die in throw:
                steps = may_step(rules, against, stage, die)
                if die and (steps or may_bear_off(rules, stage, die)):
                    return False
    return True


@inner
def _make_play(
    rules: Rules,
    position: SmallInts,
    throw: Ints,
    stages: tuple[Stage, Stage],
    head_at_stake: bool,
    after: SmallInts,
) -> tuple[int, int]:
    """Write the position after a turn's first and last stage. The result is sequel and tokens."""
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
def _is_double(rules: Rules, position: SmallInts, stage: Stage) -> bool:
    if horses_at(stage, OFF) < rules.horses:
        return rules.reward == DOUBLE_WIN
    lacks_pattern = rules.double_without_pattern and not position[1, MADE_PATTERN]
    return bool(lacks_pattern or position[1, OFF] <= position[1, OFF_BY_HANDICAP])


@kernel
def list_plays(rules: Rules, positions: SmallInts, throws: Ints) -> tuple[Plays, Ints]:
    """The plays of each position with its throw, and the bounds between one's and the next's."""
    desk = new_desk(rules)
    bounds = np.zeros(len(positions) + 1, np.int64)
    afters = np.empty((32 * len(positions), 2, ROW), np.int8)
    brought = np.empty((len(afters), 2), np.int8)
    for turn in range(len(positions)):
        position, throw, written = positions[turn], throws[turn], bounds[turn]
        first, last = find_plays(rules, position, throw, desk)
        while written + last - first > len(afters):
            afters, brought = np.concatenate((afters, afters)), np.concatenate((brought, brought))
        at_stake = _head_is_at_stake(rules, position, throw, desk, first, last)
        for number in range(first, last):
            stages = stage_at(desk, 0), stage_at(desk, number)
            sequel, tokens = _make_play(rules, position, throw, stages, at_stake, afters[written])
            brought[written, 0], brought[written, 1] = sequel, tokens
            written += 1
        bounds[turn + 1] = written
    count = bounds[-1]
    return Plays(afters[:count], brought[:count, 0], brought[:count, 1]), bounds


@kernel
def play_at_random(
    rules: Rules, start: SmallInts, luck: np.random.Generator, scores: Ints, lengths: Ints
) -> None:
    """Whole games, each play chosen evenly. A lifted head counts against its side's score."""
    desk = new_desk(rules)
    positions = np.empty((2, 2, ROW), np.int8)
    for deal in range(len(lengths)):
        positions[0] = start
        seat, turns, sequel = int(luck.random() * 2), 0, TURN_PASSES
        while sequel <= THROWS_AGAIN:
            position, after = positions[turns & 1], positions[~turns & 1]
            throw = rules.throws[int(luck.random() * len(rules.throws))]
            first, last = find_plays(rules, position, throw, desk)
            chosen = first + int(luck.random() * (last - first))
            at_stake = _head_is_at_stake(rules, position, throw, desk, first, last)
            stages = stage_at(desk, 0), stage_at(desk, chosen)
            sequel, tokens = _make_play(rules, position, throw, stages, at_stake, after)
            scores[deal, seat] += tokens
            turns += sequel != DEADLOCKED
            seat ^= sequel == TURN_PASSES
        if sequel != DEADLOCKED:
            scores[deal, seat] += rules.win_tokens if sequel == WON else rules.double_tokens
        lengths[deal] = turns
