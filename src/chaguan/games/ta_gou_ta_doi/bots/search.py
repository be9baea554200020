"""Deals played out from guesses at the hidden pieces, with every seat playing as `regular` does.

Pieces and hands are packed as in `wants`. The guesses are a Metropolis walk that swaps two pieces.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Doubles, Ints, inner, kernel, lowest_bit

TAKE, DRAW = -1, -2
"""Any other choice is the piece to discard."""

_ODD_COUNTS = 0x1111111111111
_SWAPS_TO_START, _SWAPS_BETWEEN = 200, 3


class Table(NamedTuple):
    """Seats are counted from the one that is to choose."""

    hands: Ints
    """With the hidden pieces as they are now guessed."""
    hidden: Ints
    owners: Ints
    """The seats of the first of the hidden pieces. The rest are the stock."""
    not_shown: int
    """All the pieces but the discards."""
    offered: int
    every_hand: Ints
    likelihoods: Doubles
    """By hand, for each seat after the first."""


@inner
def _likelihood(table: Table, place: int) -> float:
    """Of the hand that has the hidden piece at this place."""
    if place >= len(table.owners):
        return 1.0
    seat = table.owners[place]
    return float(table.likelihoods[seat - 1, np.searchsorted(table.every_hand, table.hands[seat])])


@inner
def _swap(table: Table, one: int, other: int) -> None:
    change = table.hidden[other] - table.hidden[one]
    table.hidden[one] += change
    table.hidden[other] -= change
    if one < len(table.owners):
        table.hands[table.owners[one]] += change
    if other < len(table.owners):
        table.hands[table.owners[other]] -= change


@inner
def _guess_again(table: Table, luck: np.random.Generator, swaps: int) -> None:
    held, hidden = len(table.owners), len(table.hidden)
    for _ in range(swaps if held else 0):
        one, other = int(luck.random() * held), int(luck.random() * hidden)
        before = _likelihood(table, one) * _likelihood(table, other)
        _swap(table, one, other)
        if luck.random() * before > _likelihood(table, one) * _likelihood(table, other):
            _swap(table, one, other)
    for place in range(held, hidden - 1):
        _swap(table, place, place + int(luck.random() * (hidden - place)))


@inner
def _single_with_fewest_outs(hand: int, not_shown: int, salt: int) -> int:
    singles, least, chosen = hand & _ODD_COUNTS, 1 << 16, 0
    while singles:
        shift = lowest_bit(singles)
        singles &= singles - 1
        outs = max((not_shown >> shift & 15) - (hand >> shift & 15), 0)
        rank = outs << 4 | salt >> shift & 15
        if rank < least:
            least, chosen = rank, 1 << shift
    return chosen


@inner
def _play_out(table: Table, hands: Ints, choice: int, salt: int) -> int:
    """The winner's seat, or the number of seats if there is none."""
    seat, drawn, offered, not_shown = 0, len(table.owners), table.offered, table.not_shown
    while True:
        if choice == TAKE:
            hands[seat] += offered
        elif choice == DRAW:
            hands[seat] += table.hidden[drawn]
            drawn += 1
        if choice < 0:
            if hands[seat] & _ODD_COUNTS == 0:
                return seat
            choice = _single_with_fewest_outs(hands[seat], not_shown, salt >> drawn % 4)
        hands[seat] -= choice
        not_shown -= choice * (not_shown // choice & 15 > 0)
        if drawn == len(table.hidden):
            return len(hands)
        seat, offered = (seat + 1) % len(hands), choice
        choice = TAKE if hands[seat] & offered else DRAW


@kernel
def wins_and_losses(table: Table, choices: Ints, guesses: int, luck: np.random.Generator) -> Ints:
    """Two rows, by choice: in how many of the same guesses the chooser wins, and another seat."""
    counts, hands = np.zeros((2, len(choices)), np.int64), table.hands.copy()
    for guess in range(guesses):
        _guess_again(table, luck, _SWAPS_BETWEEN if guess else _SWAPS_TO_START)
        salt = int(luck.random() * 2**53)
        for number in range(len(choices)):
            for seat in range(len(hands)):
                hands[seat] = table.hands[seat]
            winner = _play_out(table, hands, choices[number], salt)
            if winner < len(hands):
                counts[min(winner, 1), number] += 1
    return counts


def total_scores(table: Table, choices: Ints, guesses: int, luck: np.random.Generator) -> Ints:
    """The chooser's scores after each choice, added up over the same guesses."""
    wins, losses = wins_and_losses(table, choices, guesses, luck)
    totals: Ints = (len(table.hands) - 1) * wins - losses
    return totals
