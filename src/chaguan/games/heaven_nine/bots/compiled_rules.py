"""Heaven-Nine's rules, compiled.

Any lot of tiles is one number, with two bits for each Scholar's count and one for each Knight.
Sets are numbered as in `ALL_SETS`, and a choice of sets has a bit for each.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, Record, Records, count_bits, inner, kernel, lowest_bit

SEATS, HAND_SIZE = 4, 8
ALL_TILES = 0xEAAAEEEE
SCHOLAR_BITS = 0x3FFF3333
FACE_DOWN = 63
"""A play is its tiles, shifted up by a byte, and then its set's number or this."""
MOST_PLAYS = 80

_TWO_OF_A_SCHOLAR = ALL_TILES & SCHOLAR_BITS
_FAT_CHICKEN = 1 << 30

TABLE = np.dtype(
    [
        *((name, np.int64, SEATS) for name in ("hands", "put_down", "won", "scores")),
        *((name, np.int64) for name in ("dealer", "multiplier", "shown", "seat", "is_over")),
        *((name, np.int64) for name in ("place", "lead", "best", "best_seat")),
    ]
)
"""`seat` is to play, after `place` others in this trick. `shown` has every tile played face up."""


class Rules(NamedTuple):
    """A `RuleSet` in numbers. Most are tables by set."""

    must_beat: bool
    multiplies_dealers_credit: bool
    sure_eighth_counts: bool
    seven_straight: int
    eight_straight: int
    tiles: Ints
    held: Ints
    """For each byte of a hand and its value, the sets in it."""
    held_twice: Ints
    """Those that it holds in two ways."""
    leads: Ints
    beaters: Ints
    """By whether the trick is the last, the set led and the best so far."""
    bonus_at_once: Ints
    bonus_for_trick: Ints
    ending: Ints
    """A last trick's multiplier, by whether the Fat-Chicken is shown, the set led and the best."""
    catchers: Ints


class Turn(NamedTuple):
    """What a seat knows as it plays."""

    hand: int
    unseen: int
    won: int
    place: int
    lead: int
    best: int


@inner
def size_of(tiles: int) -> int:
    return count_bits(tiles) + count_bits(tiles & _TWO_OF_A_SCHOLAR)


@inner
def first_tile(tiles: int) -> int:
    lowest = tiles & -tiles
    return lowest >> 1 if lowest & _TWO_OF_A_SCHOLAR else lowest


@inner
def sets_in(by_byte: Ints, tiles: int) -> int:
    sets = 0
    for byte in range(4):
        sets |= by_byte[byte, tiles >> 8 * byte & 255]
    return sets


@inner
def turn_at(table: Record) -> Turn:
    hand = table.hands[table.seat]
    unseen = ALL_TILES - table.shown - hand - table.put_down[table.seat]
    return Turn(hand, unseen, table.won[table.seat], table.place, table.lead, table.best)


@inner
def list_plays(rules: Rules, turn: Turn, plays: Ints) -> int:
    """Write the legal plays, those face up first. The result is how many there are."""
    size = size_of(rules.tiles[turn.lead])
    is_last = size_of(turn.hand) == size
    if turn.place == 0:
        face_up = sets_in(rules.leads, turn.hand)
    elif is_last and size == 1 and not turn.won:
        face_up = 0
    else:
        face_up = sets_in(rules.held, turn.hand) & rules.beaters[int(is_last), turn.lead, turn.best]

    count = 0
    while face_up:
        plays[count] = rules.tiles[lowest_bit(face_up)] << 8 | lowest_bit(face_up)
        face_up &= face_up - 1
        count += 1
    if turn.place == 0 or (count and rules.must_beat):
        return count
    return _add_discards(turn.hand, size, plays, count)


@inner
def _add_discards(hand: int, size: int, plays: Ints, count: int) -> int:
    """Each different choice of so many tiles. A choice has a bit for each place in the hand."""
    held = size_of(hand)
    choice = (1 << size) - 1
    while choice < 1 << held:
        left, tiles, passed_over = hand, 0, 0
        for place in range(held):
            tile = first_tile(left)
            left -= tile
            if not choice >> place & 1:
                passed_over = tile
            elif tile != passed_over:
                tiles += tile
        if size_of(tiles) == size:
            plays[count] = tiles << 8 | FACE_DOWN
            count += 1
        # The next number with as many bits.
        carried = choice + (choice & -choice)
        choice = carried | (choice ^ carried) >> lowest_bit(choice) + 2
    return count


@inner
def make_play(rules: Rules, table: Record, play: int) -> None:
    seat, tiles, number = table.seat, play >> 8, play & 255
    table.hands[seat] -= tiles
    is_last = table.hands[seat] == 0
    if number == FACE_DOWN:
        table.put_down[seat] += tiles
    else:
        table.shown += tiles
        table.best, table.best_seat = number, seat
        table.lead = table.lead if table.place else number
        _collect_bonus(table, 0 if is_last else rules.bonus_at_once[number])
    table.seat, table.place = (seat + 1) % SEATS, (table.place + 1) % SEATS
    if table.place == 0:
        _collect_bonus(table, 0 if is_last else rules.bonus_for_trick[table.lead])
        table.won[table.best_seat] += size_of(tiles)
        _end_if_over(rules, table, is_last)
        table.seat = table.best_seat


@inner
def _pay(table: Record, payer: int, amount: int) -> None:
    table.scores[payer] -= amount
    table.scores[table.best_seat] += amount


@inner
def _dealer_factor(table: Record, payer: int) -> int:
    is_dealers = (table.dealer == payer) | (table.dealer == table.best_seat)
    return int(table.multiplier if is_dealers else 1)


@inner
def _collect_bonus(table: Record, amount: int) -> None:
    for payer in range(SEATS if amount else 0):
        _pay(table, payer, amount * _dealer_factor(table, payer))


@inner
def _end_if_over(rules: Rules, table: Record, is_last: bool) -> None:
    winner = table.best_seat
    if is_last:
        times = rules.ending[int(table.shown & _FAT_CHICKEN != 0), table.lead, table.best]
        if rules.catchers[table.lead] >> table.best & 1:
            _settle(rules, table, times, table.seat)
        else:
            straight = rules.eight_straight if table.won[winner] == HAND_SIZE else 1
            _settle(rules, table, times * straight, -1)
    elif table.won[winner] == HAND_SIZE - 1:
        left = lowest_bit(sets_in(rules.held, table.hands[winner]))
        rivals = sets_in(rules.held, ALL_TILES - table.shown) & rules.beaters[0, left, left]
        is_eight = rules.sure_eighth_counts and (rules.catchers[left] != 0 or rivals == 0)
        _settle(rules, table, rules.eight_straight if is_eight else rules.seven_straight, -1)


@inner
def _settle(rules: Rules, table: Record, times: int, caught_seat: int) -> None:
    table.is_over = 1
    for loser in range(SEATS):
        if loser != table.best_seat:
            debt = 4 - table.won[loser] if table.won[loser] else 5
            is_plain = debt < 0 and loser == table.dealer and not rules.multiplies_dealers_credit
            amount = debt * times * (1 if is_plain else _dealer_factor(table, loser))
            _pay(table, caught_seat if debt > 0 and caught_seat >= 0 else loser, amount)


@kernel
def play_at_random(rules: Rules, tables: Records, luck: np.random.Generator, lengths: Ints) -> None:
    """Play each table to its end, choosing evenly among the legal plays."""
    plays = np.empty(MOST_PLAYS, np.int64)
    for deal in range(len(tables)):
        table = tables[deal]
        while not table.is_over:
            count = list_plays(rules, turn_at(table), plays)
            make_play(rules, table, plays[int(luck.random() * count)])
            lengths[deal] += 1
