"""Random deals of Ta Gou Ta Doi, compiled. Actions are numbered as the plain rules list them."""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, count_bits, inner, kernel, lowest_bit

_NOBODY = -1


class Rules(NamedTuple):
    values: Ints
    """By piece."""
    kin: Ints
    """By piece, a bit that it shares with those that it makes a set with."""
    takers: Ints
    """Who is dealt each piece, counting from the starter."""
    most_takes: int


@inner
def _held_and_singles(rules: Rules, hand: Ints) -> tuple[int, int]:
    """A bit for each piece that is held, and one for each kin that has a piece left over."""
    held = singles = 0
    for piece in range(len(hand)):
        held |= (hand[piece] > 0) << piece
        singles ^= rules.kin[piece] * (hand[piece] & 1)
    return held, singles


@inner
def _play_deal(rules: Rules, ring: Ints, hands: Ints, luck: np.random.Generator) -> tuple[int, int]:
    """The winner, and how many actions were played."""
    seat = (rules.values[ring[0]] + rules.values[ring[1]]) % len(hands)
    for place in range(len(rules.takers)):
        hands[(seat + rules.takers[place]) % len(hands), ring[place]] += 1
    drawn, takes_in_a_row, length = len(rules.takers), 0, 0
    while True:
        held, singles = _held_and_singles(rules, hands[seat])
        choices, length = held << 1 | (singles == 0), length + 1
        for _ in range(int(luck.random() * count_bits(choices))):
            choices &= choices - 1
        if choices & 1:
            return seat, length
        piece = lowest_bit(choices) - 1
        hands[seat, piece] -= 1
        if drawn == len(ring) or takes_in_a_row >= rules.most_takes:
            return _NOBODY, length

        seat, length = (seat + 1) % len(hands), length + 1
        if luck.random() < 0.5:
            takes_in_a_row += 1
        else:
            piece, drawn, takes_in_a_row = ring[drawn], drawn + 1, 0
        hands[seat, piece] += 1


@kernel
def play_at_random(
    rules: Rules, rings: Ints, luck: np.random.Generator, scores: Ints, lengths: Ints
) -> None:
    """A deal from each ring, with seat 0 turning. Every action is chosen evenly."""
    seats = scores.shape[1]
    hands = np.zeros((seats, len(rules.kin)), np.int64)
    for deal in range(len(rings)):
        hands[:] = 0
        winner, lengths[deal] = _play_deal(rules, rings[deal], hands, luck)
        for seat in range(0 if winner == _NOBODY else seats):
            scores[deal, seat] = seats - 1 if seat == winner else -1
