"""What hands are worth in a race: every route by which draws and claims could complete them.

Useful tiles come at given rates, and at the rate `hazard` the deal ends some other way. So a hand
is worth the mean of what each useful tile makes of it, with that ending as one more outcome worth
nothing. Hands are listed outwards from the roots, then valued back from the nearest to complete.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import (
    Doubles,
    Ints,
    Record,
    Records,
    SmallInts,
    inner,
    kernel,
    lowest_bit,
)
from chaguan.games.mahjong.rules.fits import HONOURS_START, Fits

_KINDS, _HONOURS = 34, 27
_MOST_HANDS, _MOST_STEPS = 1 << 16, 1 << 19
_UNLISTED, _NO_ROOM = -1, -2
_PLACE_VALUES = np.array([5 ** (kind % 9) for kind in range(_KINDS)])
_MARKS = np.random.default_rng(0).integers(2**62, size=_KINDS + 1)

_HAND = np.dtype(
    [
        ("counts", np.int8, _KINDS),
        *((name, np.int8) for name in ("missing", "detours")),
        *((name, np.int64) for name in ("mark", "first_step", "last_step")),
        ("worth", np.float64),
    ]
)
_STEP = np.dtype([("kind", np.int32), ("to", np.int32), ("rate", np.float64)])


class Goal(NamedTuple):
    fits: Fits
    groups: int
    """Those still to make, besides the pair."""
    honours: int
    """A bit for each kind that must be one of them, as a pung."""
    free_groups: int
    chows_from: float
    pungs_from: float
    """How many seats' discards count towards such a claim. With 0, none may be made."""
    drawn_prize: float
    claimed_prize: float
    usual: Doubles
    """The worth of a hand that is not looked into, by how many tiles it lacks."""


class Flow(NamedTuple):
    """Rates, for each turn round the table."""

    drawn: Doubles
    discarded: Doubles
    """By each other seat."""
    hazard: float
    unseen: Ints
    held: Ints
    """By kind, as the seat's hand is now."""


class _Map(NamedTuple):
    hands: Records
    steps: Records
    slots: Ints
    """A hash table of the hands' numbers, plus one."""
    sizes: Ints
    """How many hands there are, and how many steps."""
    keys: Ints
    """The suits of the hand in work, as `Fits.of_suit` takes them, then the honours it owes."""


@inner
def _change(goal: Goal, keys: Ints, counts: SmallInts, kind: int, by: int) -> None:
    if goal.honours >> kind & 1:
        keys[4] += min(counts[kind], 3) - min(counts[kind] + by, 3)
    else:
        keys[kind // 9] += by * _PLACE_VALUES[kind]
    counts[kind] += by


@inner
def _take_up(goal: Goal, keys: Ints, counts: SmallInts) -> int:
    """Set the keys for these counts. The result is how many tiles they are."""
    keys[0], keys[1], keys[2], keys[3], keys[4], size = 0, 0, 0, HONOURS_START, 0, 0
    for kind in range(_KINDS):
        size += counts[kind]
        if goal.honours >> kind & 1:
            keys[4] += 3 - min(counts[kind], 3)
        else:
            keys[kind // 9] += counts[kind] * _PLACE_VALUES[kind]
    return size


@inner
def _missing(goal: Goal, keys: Ints, laid_down: int) -> int:
    of_suit, joined = goal.fits.of_suit, goal.fits.joined
    left = joined[of_suit[keys[0]], of_suit[keys[1]]]
    right = joined[of_suit[keys[2]], of_suit[keys[3]]]
    return int(goal.fits.missing[joined[left, right], goal.free_groups - laid_down] + keys[4])


@inner
def _company(counts: SmallInts, kind: int) -> int:
    """How many held tiles could share a group with this kind, its own among them."""
    if kind >= _HONOURS:
        return int(counts[kind])
    company = 0
    for other in range(kind - min(kind % 9, 2), kind + min(8 - kind % 9, 2) + 1):
        company += counts[other]
    return company


@inner
def _missing_after_claim(goal: Goal, keys: Ints, counts: SmallInts, one: int, other: int) -> int:
    """With a claimed tile and these two laid down."""
    if counts[one] < 1 + (one == other) or counts[other] < 1 or goal.free_groups == 0:
        return _KINDS
    _change(goal, keys, counts, one, -1)
    _change(goal, keys, counts, other, -1)
    missing = _missing(goal, keys, 1)
    _change(goal, keys, counts, one, 1)
    _change(goal, keys, counts, other, 1)
    return missing


@inner
def _claimed_from(goal: Goal, keys: Ints, counts: SmallInts, kind: int, missing: int) -> float:
    """From how many seats a discard of this kind could be claimed for a step forward."""
    if goal.honours >> kind & 1:
        return goal.pungs_from if counts[kind] == 2 else 0.0
    if goal.pungs_from and _missing_after_claim(goal, keys, counts, kind, kind) < missing:
        return goal.pungs_from
    if goal.chows_from and kind < _HONOURS:
        for low in range(kind - min(kind % 9, 2), kind - max(kind % 9 - 6, 0) + 1):
            one, other = low + (low == kind), low + 2 - (low + 2 == kind)
            if _missing_after_claim(goal, keys, counts, one, other) < missing:
                return goal.chows_from
    return 0.0


@inner
def _find(known: _Map, counts: SmallInts, mark: int, missing: int, detours: int) -> int:
    """The hand's number. It is listed now if it is new, and there is room."""
    marked = mark + detours * _MARKS[_KINDS]
    slot = marked >> 20 & len(known.slots) - 1
    while known.slots[slot]:
        if known.hands[known.slots[slot] - 1].mark == marked:
            return int(known.slots[slot] - 1)
        slot = slot + 1 & len(known.slots) - 1
    number = int(known.sizes[0])
    if number == len(known.hands):
        return _NO_ROOM
    known.sizes[0] += 1
    known.slots[slot] = number + 1
    hand = known.hands[number]
    for kind in range(_KINDS):
        hand.counts[kind] = counts[kind]
    hand.mark, hand.missing, hand.detours = marked, missing, detours
    return number


@inner
def _add_step(known: _Map, kind: int, to: int, rate: float) -> None:
    if to != _NO_ROOM and known.sizes[1] < len(known.steps):
        step = known.steps[known.sizes[1]]
        step.kind, step.to, step.rate = kind, to, rate
        known.sizes[1] += 1


@inner
def _discards(goal: Goal, keys: Ints, counts: SmallInts, missing: int) -> int:
    """A bit for each kind that can go at no cost. If lone tiles can, only the least of them."""
    spare, least, least_reach = 0, 0, _KINDS
    for kind in range(_KINDS):
        if counts[kind]:
            _change(goal, keys, counts, kind, -1)
            if _missing(goal, keys, 0) == missing:
                spare |= 1 << kind
                reach = min(kind % 9, 8 - kind % 9) if kind < _HONOURS else -1
                if reach < least_reach and missing > 1 and _company(counts, kind) == 0:
                    least, least_reach = 1 << kind, reach
            _change(goal, keys, counts, kind, 1)
    return least or spare


@inner
def _share_left(flow: Flow, counts: SmallInts, kind: int) -> float:
    """Of the unseen copies, after those that the route to this hand has taken."""
    left = min(flow.unseen[kind] - max(counts[kind] - flow.held[kind], 0), 4 - counts[kind])
    return float(left / flow.unseen[kind]) if left > 0 else 0.0


@inner
def _list_steps(goal: Goal, flow: Flow, known: _Map, hand: Record, horizon: int) -> None:
    counts, keys = hand.counts, known.keys
    must_discard = _take_up(goal, keys, counts) > 3 * goal.groups
    mark = hand.mark - hand.detours * _MARKS[_KINDS]
    for kind in range(_KINDS):
        left = _share_left(flow, counts, kind)
        if left * flow.drawn[kind] == 0:
            continue
        _change(goal, keys, counts, kind, 1)
        missing = _missing(goal, keys, 0)
        _change(goal, keys, counts, kind, -1)
        rate, detours = flow.drawn[kind], hand.detours
        if missing == hand.missing:
            detours -= 1
            if detours < 0 or _company(counts, kind) == 0:
                continue
        elif missing:
            rate += flow.discarded[kind] * _claimed_from(goal, keys, counts, kind, hand.missing)
        rate *= left
        if missing <= horizon:
            _add_step(known, kind, _UNLISTED, rate)
            continue

        _change(goal, keys, counts, kind, 1)
        grown = mark + _MARKS[kind]
        spare = _discards(goal, keys, counts, missing) & ~(1 << kind) if must_discard else 0
        if not must_discard:
            _add_step(known, kind, _find(known, counts, grown, missing, detours), rate)
        while spare:
            gone = lowest_bit(spare)
            spare &= spare - 1
            counts[gone] -= 1
            _add_step(
                known, kind, _find(known, counts, grown - _MARKS[gone], missing, detours), rate
            )
            counts[gone] += 1
        _change(goal, keys, counts, kind, -1)


@inner
def _worth(goal: Goal, flow: Flow, known: _Map, hand: Record) -> float:
    # A hand with no useful tile left can still change its shape.
    worth = float(goal.usual[hand.missing + 1])
    # Only a tile that makes the hand worth more is kept, and each pass knows better which do.
    for _ in range(1 + 2 * hand.detours):
        gained, rates, best = 0.0, flow.hazard, 0.0
        for number in range(hand.first_step, hand.last_step):
            step = known.steps[number]
            if step.to == _UNLISTED and hand.missing == 1:
                thrown = flow.discarded[step.kind] * _share_left(flow, hand.counts, step.kind)
                claimed = 3 * thrown * (goal.claimed_prize > 0)
                gained += step.rate * goal.drawn_prize + claimed * goal.claimed_prize
                rates += step.rate + claimed
                continue
            is_listed = step.to != _UNLISTED
            best = max(
                best, known.hands[step.to].worth if is_listed else goal.usual[hand.missing - 1]
            )
            if number + 1 == hand.last_step or known.steps[number + 1].kind != step.kind:
                if best > worth:
                    gained, rates = gained + step.rate * best, rates + step.rate
                best = 0.0
        worth = max(worth, gained / rates)
    return worth


@kernel
def missing_from(goal: Goal, hands: SmallInts) -> Ints:
    """How many tiles each hand lacks."""
    keys, missing = np.zeros(5, np.int64), np.zeros(len(hands), np.int64)
    for number in range(len(hands)):
        _take_up(goal, keys, hands[number])
        missing[number] = _missing(goal, keys, 0)
    return missing


@kernel
def worth_of(goal: Goal, flow: Flow, roots: SmallInts, detours: int, horizon: int) -> Doubles:
    """Hands are looked into until they lack only `horizon` tiles.

    With `detours` at 1, a route may take one tile that improves a hand without bringing it nearer.
    """
    hands, steps = np.empty(_MOST_HANDS, _HAND), np.empty(_MOST_STEPS, _STEP)
    slots = np.zeros(2 * _MOST_HANDS, np.int64)
    known = _Map(hands, steps, slots, np.zeros(2, np.int64), np.zeros(5, np.int64))
    numbers, farthest = np.zeros(len(roots), np.int64), 0
    for root in range(len(roots)):
        _take_up(goal, known.keys, roots[root])
        missing, mark = _missing(goal, known.keys, 0), 0
        for kind in range(_KINDS):
            mark += roots[root, kind] * _MARKS[kind]
        numbers[root] = _find(known, roots[root], mark, missing, detours)
        farthest = max(farthest, missing)
    _value_all(goal, flow, known, farthest, horizon)

    worths = np.zeros(len(roots))
    for root in range(len(roots)):
        worths[root] = hands[numbers[root]].worth
    return worths


@inner
def _value_all(goal: Goal, flow: Flow, known: _Map, farthest: int, horizon: int) -> None:
    number = 0
    while number < known.sizes[0]:
        hand = known.hands[number]
        hand.first_step = known.sizes[1]
        _list_steps(goal, flow, known, hand, horizon)
        hand.last_step = known.sizes[1]
        number += 1
    for missing in range(farthest + 1):
        for detours in range(2):
            for hand in known.hands[: known.sizes[0]]:
                if hand.missing == missing and hand.detours == detours:
                    hand.worth = _worth(goal, flow, known, hand)
