"""A compiled model of a sound player, which rates each legal play from the seat's own knowledge.

It follows `regular`'s reasoning. `master` uses it to interpret the others' plays, and to play deals
out.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Doubles, Ints, count_bits, inner, kernel, lowest_bit, zeros_above
from chaguan.games.heaven_nine.bots.compiled_rules import (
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
_PRIORITY = 10.0


class Ratings(NamedTuple):
    """The arrays that `rate_plays` fills in. They are reused, as it may not allocate."""

    plays: Ints
    values: Doubles
    stands: Doubles
    """For each set in the hand, the chance that none of three others beats it."""
    alone: Doubles
    """The value of each single tile."""


@kernel
def new_ratings() -> Ratings:
    return Ratings(np.zeros(MOST_PLAYS, np.int64), np.zeros(MOST_PLAYS), np.zeros(64), np.zeros(64))


@inner
def _stands(rules: Rules, turn: Turn, number: int, rivals: int) -> float:
    """Estimate the chance that none of so many other players can beat this set."""
    in_hands = (SEATS - 1) * size_of(turn.hand) - turn.place * size_of(rules.tiles[turn.lead])
    face_down = size_of(turn.unseen) - in_hands
    in_one_hand = in_hands / (in_hands + _FACE_DOWN_WEIGHT * face_down + 1e-9) / (SEATS - 1)
    better = rules.beaters[0, number, number]
    ways = count_bits(better & sets_in(rules.held, turn.unseen))
    ways += count_bits(better & sets_in(rules.held_twice, turn.unseen))
    return float((1 - rivals * in_one_hand ** size_of(rules.tiles[number])) ** ways)


@inner
def _rate_hand(rules: Rules, turn: Turn, ratings: Ratings) -> None:
    """Fill in `stands` and `alone` for the sets in the hand."""
    sets = sets_in(rules.held, turn.hand)
    while sets:
        number = lowest_bit(sets)
        sets &= sets - 1
        ratings.stands[number] = _stands(rules, turn, number, SEATS - 1)
        if size_of(rules.tiles[number]) == 1:
            rank = count_bits(rules.beaters[0, number, number])
            ratings.alone[number] = _stands(rules, turn, number, 1) + 0.02 * (10 - rank)


@inner
def _first_family(rules: Rules, hand: int) -> int:
    """Return the number of the set made of all the hand's tiles of its first family."""
    lowest = lowest_bit(hand)
    family = 15 << (lowest & ~3) if lowest < 16 else 3 << (lowest & ~1)
    return 63 - zeros_above(sets_in(rules.held, hand & family))


@inner
def _best_single(rules: Rules, ratings: Ratings, hand: int) -> float:
    """Return the chance that the hand's best single tile is not beaten."""
    best = 0.0
    while hand:
        tile = first_tile(hand)
        hand -= tile
        best = max(best, ratings.stands[lowest_bit(sets_in(rules.held, tile))])
    return best


@inner
def _hand_value(rules: Rules, ratings: Ratings, hand: int) -> float:
    """Value a hand: for single tricks, sets to lead, and the last trick."""
    value = _best_single(rules, ratings, hand & SCHOLAR_BITS)
    value += 0.7 * _best_single(rules, ratings, hand & ~SCHOLAR_BITS)
    left = hand
    while left:
        tile = first_tile(left)
        left -= tile
        value += ratings.alone[lowest_bit(sets_in(rules.held, tile))]
    while hand:
        family = _first_family(rules, hand)
        hand -= rules.tiles[family]
        value += 0.6 * ratings.stands[family] * (size_of(rules.tiles[family]) - 1)
    return value


@inner
def _rate_leads(rules: Rules, turn: Turn, ratings: Ratings, count: int) -> None:
    """Rate each lead by the cases of `regular._lead`. An earlier case has the higher urgency."""
    losers, families, left = 0, 0, turn.hand
    while left:
        family = _first_family(rules, left)
        left -= rules.tiles[family]
        losers += ratings.stands[family] < _LIKELY
        families |= 1 << family
    to_keep = min(_best_single(rules, ratings, turn.hand), _LIKELY)

    for choice in range(count):
        tiles, number = ratings.plays[choice] >> 8, ratings.plays[choice] & 255
        stands, size = ratings.stands[number], size_of(tiles)
        rest = _hand_value(rules, ratings, turn.hand - tiles)
        kept = _best_single(rules, ratings, turn.hand - tiles)
        if losers == 0:
            urgency, value = families >> number & 1, 3 * stands - 0.001 * size
        elif stands >= _LIKELY and size > 1 and kept >= to_keep:
            urgency, value = 3, 3 * stands + 0.001 * size
        elif stands >= _LIKELY and not turn.won:
            urgency, value = 2, stands + 0.3 * rest
        elif stands >= _LIKELY and kept >= _LIKELY and losers > 1:
            urgency, value = 1, rest
        else:
            urgency, value = 0, rest + 0.3 * stands
        ratings.values[choice] = _PRIORITY * urgency + value


@inner
def _rate_answers(rules: Rules, turn: Turn, ratings: Ratings, count: int) -> None:
    """Rate each answer by the hand that it leaves, and by its chance to take the trick."""
    size, still_to_play = size_of(rules.tiles[turn.lead]), SEATS - 1 - turn.place
    must_win = not turn.won or size_of(turn.hand) <= 2 * size
    for choice in range(count):
        tiles, number = ratings.plays[choice] >> 8, ratings.plays[choice] & 255
        value = _hand_value(rules, ratings, turn.hand - tiles)
        if number != FACE_DOWN:
            stands = _stands(rules, turn, number, still_to_play)
            if tiles == turn.hand:
                value += _PRIORITY
            elif not rules.must_beat:
                value += stands * (0.7 * size + (not turn.won))
            elif must_win and stands >= _LIKELY:
                value += _PRIORITY
        ratings.values[choice] = value


@inner
def rate_plays(rules: Rules, turn: Turn, ratings: Ratings) -> int:
    """Write the legal plays and their values into `ratings`, and return their number."""
    count = list_plays(rules, turn, ratings.plays)
    ratings.values[0] = 0.0
    if count > 1:
        _rate_hand(rules, turn, ratings)
        if turn.place == 0:
            _rate_leads(rules, turn, ratings, count)
        else:
            _rate_answers(rules, turn, ratings, count)
    return count


@inner
def best_rated(ratings: Ratings, count: int) -> int:
    """Return the index of the play with the highest value."""
    best = 0
    for choice in range(1, count):
        best = choice if ratings.values[choice] > ratings.values[best] else best
    return best
