"""How a sound player is apt to play: a liking for each legal play, from the seat's own knowledge.

It follows `regular`'s reasoning. `master` uses it to read the others' plays, and to play deals out.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Doubles, Ints, count_bits, inner, kernel, lowest_bit, zeros_above
from chaguan.games.heaven_nine.bots.engine import (
    FACE_DOWN,
    MOST_PLAYS,
    SCHOLAR_BITS,
    SEATS,
    Rules,
    Turn,
    first_tile,
    list_plays,
    sets_in,
    size_of,
)

_LIKELY = 0.6
_FACE_DOWN_WEIGHT = 0.4
_OUTWEIGHS_ALL = 10.0


class Desk(NamedTuple):
    plays: Ints
    likings: Doubles
    stands: Doubles
    """For each set in the hand, its chance against three others."""
    alone: Doubles
    """What each single tile is worth."""


@kernel
def new_desk() -> Desk:
    return Desk(np.zeros(MOST_PLAYS, np.int64), np.zeros(MOST_PLAYS), np.zeros(64), np.zeros(64))


@inner
def _stands(rules: Rules, turn: Turn, number: int, rivals: int) -> float:
    """The rough chance that none of so many others holds a set that beats this one."""
    in_hands = (SEATS - 1) * size_of(turn.hand) - turn.place * size_of(rules.tiles[turn.lead])
    face_down = size_of(turn.unseen) - in_hands
    in_one_hand = in_hands / (in_hands + _FACE_DOWN_WEIGHT * face_down + 1e-9) / (SEATS - 1)
    better = rules.beaters[0, number, number]
    ways = count_bits(better & sets_in(rules.held, turn.unseen))
    ways += count_bits(better & sets_in(rules.held_twice, turn.unseen))
    return float((1 - rivals * in_one_hand ** size_of(rules.tiles[number])) ** ways)


@inner
def _count(rules: Rules, turn: Turn, desk: Desk) -> None:
    sets = sets_in(rules.held, turn.hand)
    while sets:
        number = lowest_bit(sets)
        sets &= sets - 1
        desk.stands[number] = _stands(rules, turn, number, SEATS - 1)
        if size_of(rules.tiles[number]) == 1:
            rank = count_bits(rules.beaters[0, number, number])
            desk.alone[number] = _stands(rules, turn, number, 1) + 0.02 * (10 - rank)


@inner
def _first_family(rules: Rules, hand: int) -> int:
    """The number of the set that is all that the hand has of its first family."""
    lowest = lowest_bit(hand)
    family = 15 << (lowest & ~3) if lowest < 16 else 3 << (lowest & ~1)
    return 63 - zeros_above(sets_in(rules.held, hand & family))


@inner
def _keeper(rules: Rules, desk: Desk, hand: int) -> float:
    """The chance that the hand's best single tile stands."""
    best = 0.0
    while hand:
        tile = first_tile(hand)
        hand -= tile
        best = max(best, desk.stands[lowest_bit(sets_in(rules.held, tile))])
    return best


@inner
def _worth(rules: Rules, desk: Desk, hand: int) -> float:
    """What a hand is good for: single tricks, sets to lead, and the last trick."""
    worth = _keeper(rules, desk, hand & SCHOLAR_BITS)
    worth += 0.7 * _keeper(rules, desk, hand & ~SCHOLAR_BITS)
    left = hand
    while left:
        tile = first_tile(left)
        left -= tile
        worth += desk.alone[lowest_bit(sets_in(rules.held, tile))]
    while hand:
        family = _first_family(rules, hand)
        hand -= rules.tiles[family]
        worth += 0.6 * desk.stands[family] * (size_of(rules.tiles[family]) - 1)
    return worth


@inner
def _rate_leads(rules: Rules, turn: Turn, desk: Desk, count: int) -> None:
    losers, families, left = 0, 0, turn.hand
    while left:
        family = _first_family(rules, left)
        left -= rules.tiles[family]
        losers += desk.stands[family] < _LIKELY
        families |= 1 << family
    to_keep = min(_keeper(rules, desk, turn.hand), _LIKELY)

    for choice in range(count):
        tiles, number = desk.plays[choice] >> 8, desk.plays[choice] & 255
        stands, size = desk.stands[number], size_of(tiles)
        rest, kept = _worth(rules, desk, turn.hand - tiles), _keeper(rules, desk, turn.hand - tiles)
        if losers == 0:
            urgency, liking = families >> number & 1, 3 * stands - 0.001 * size
        elif stands >= _LIKELY and size > 1 and kept >= to_keep:
            urgency, liking = 3, 3 * stands + 0.001 * size
        elif stands >= _LIKELY and not turn.won:
            urgency, liking = 2, stands + 0.3 * rest
        elif stands >= _LIKELY and kept >= _LIKELY and losers > 1:
            urgency, liking = 1, rest
        else:
            urgency, liking = 0, rest + 0.3 * stands
        desk.likings[choice] = _OUTWEIGHS_ALL * urgency + liking


@inner
def _rate_answers(rules: Rules, turn: Turn, desk: Desk, count: int) -> None:
    size, still_to_play = size_of(rules.tiles[turn.lead]), SEATS - 1 - turn.place
    must_win = not turn.won or size_of(turn.hand) <= 2 * size
    for choice in range(count):
        tiles, number = desk.plays[choice] >> 8, desk.plays[choice] & 255
        liking = _worth(rules, desk, turn.hand - tiles)
        if number != FACE_DOWN:
            stands = _stands(rules, turn, number, still_to_play)
            if tiles == turn.hand:
                liking += _OUTWEIGHS_ALL
            elif not rules.must_beat:
                liking += stands * (0.7 * size + (not turn.won))
            elif must_win and stands >= _LIKELY:
                liking += _OUTWEIGHS_ALL
        desk.likings[choice] = liking


@inner
def rate_plays(rules: Rules, turn: Turn, desk: Desk) -> int:
    """Write the legal plays and their likings on the desk. The result is how many there are."""
    count = list_plays(rules, turn, desk.plays)
    desk.likings[0] = 0.0
    if count > 1:
        _count(rules, turn, desk)
        if turn.place == 0:
            _rate_leads(rules, turn, desk, count)
        else:
            _rate_answers(rules, turn, desk, count)
    return count


@inner
def favourite(desk: Desk, count: int) -> int:
    """The place on the desk of the play that is liked most."""
    best = 0
    for choice in range(1, count):
        best = choice if desk.likings[choice] > desk.likings[best] else best
    return best
