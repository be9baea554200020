"""Random deals, compiled. Actions are numbered in the order in which the plain rules list them."""

from typing import NamedTuple

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints, count_bits, inner, kernel, lowest_bit
from chaguan.games.ta_gou_ta_doi.rules.dealing import takers
from chaguan.games.ta_gou_ta_doi.rules.options import MAX_TAKES_IN_A_ROW, rule_set
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, value

_NOBODY = -1
_PIECES = np.repeat(np.arange(len(COPIES)), list(COPIES.values()))


class Rules(NamedTuple):
    """A rule set as arrays, for the kernel."""

    values: Ints
    kin: Ints
    """For each piece, a bit that it shares with the pieces that it makes a set with."""
    takers: Ints
    """The seat that is dealt each piece, counting from the starter."""
    most_takes: int


@inner
def _held_and_singles(rules: Rules, hand: Ints) -> tuple[int, int]:
    """Return two bit sets: the pieces held, and the kins that have a piece left over."""
    held = singles = 0
    for piece in range(len(hand)):
        held |= (hand[piece] > 0) << piece
        singles ^= rules.kin[piece] * (hand[piece] & 1)
    return held, singles


@inner
def _play_deal(rules: Rules, ring: Ints, hands: Ints, rng: np.random.Generator) -> tuple[int, int]:
    """Play one deal at random. Return the winner, and the number of actions."""
    seat = (rules.values[ring[0]] + rules.values[ring[1]]) % len(hands)
    for place in range(len(rules.takers)):
        hands[(seat + rules.takers[place]) % len(hands), ring[place]] += 1
    drawn, takes_in_a_row, length = len(rules.takers), 0, 0
    while True:
        held, singles = _held_and_singles(rules, hands[seat])
        choices, length = held << 1 | (singles == 0), length + 1
        for _ in range(int(rng.random() * count_bits(choices))):
            choices &= choices - 1
        if choices & 1:
            return seat, length
        piece = lowest_bit(choices) - 1
        hands[seat, piece] -= 1
        if drawn == len(ring) or takes_in_a_row >= rules.most_takes:
            return _NOBODY, length

        seat, length = (seat + 1) % len(hands), length + 1
        if rng.random() < 0.5:
            takes_in_a_row += 1
        else:
            piece, drawn, takes_in_a_row = ring[drawn], drawn + 1, 0
        hands[seat, piece] += 1


@kernel
def play_at_random(
    rules: Rules, rings: Ints, rng: np.random.Generator, scores: Ints, lengths: Ints
) -> None:
    """Play a deal from each ring, with seat 0 turning, choosing evenly among the actions."""
    seats = scores.shape[1]
    hands = np.zeros((seats, len(rules.kin)), np.int64)
    for deal in range(len(rings)):
        hands[:] = 0
        winner, lengths[deal] = _play_deal(rules, rings[deal], hands, rng)
        for seat in range(0 if winner == _NOBODY else seats):
            scores[deal, seat] = seats - 1 if seat == winner else -1


def play(game: Game, rng: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    rings = rng.permuted(np.tile(_PIECES, (len(lengths), 1)), axis=1)
    play_at_random(pack_rules(game), rings, rng, scores, lengths)


def pack_rules(game: Game) -> Rules:
    kin = [rule_set(game.options).kin[piece] for piece in COPIES]
    return Rules(
        values=np.array([value(piece) for piece in COPIES], np.int64),
        kin=np.array([1 << kin.index(each) for each in kin], np.int64),
        takers=np.array(takers(game.num_seats), np.int64),
        most_takes=MAX_TAKES_IN_A_ROW,
    )
