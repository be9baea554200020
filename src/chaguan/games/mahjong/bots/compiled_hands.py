"""A hand and its faan in compiled code, for `playouts.py`. Kinds count from 0, and flowers from 34.

It repeats `rule_sets/hong_kong_faan.py`, and `tests/kernels` compares the two.
"""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, Record, Records, count_bits, inner, lowest_bit
from chaguan.games.mahjong.hands.fits import HONOURS_START, Fits

SEATS, KINDS, HONOURS = 4, 34, 27
NOBODY = -1
WINDS, DRAGONS = 0b1111 << HONOURS, 0b111 << HONOURS + 4
TERMINALS = 0b100000001_100000001_100000001
ORPHANS = TERMINALS | WINDS | DRAGONS

_ONE_SUIT = 0b111111111
_PLACE_VALUES = np.array([5 ** (kind % 9) for kind in range(KINDS)])

HAND = np.dtype(
    [
        ("counts", np.int8, KINDS),
        ("keys", np.int64, 4),
        ("fits", np.int64, 4),
        # Each of these has a bit for each kind, or for each flower.
        *((name, np.int64) for name in ("held", "laid", "pungs", "flowers", "passed_wins")),
        *((name, np.int64) for name in ("groups", "claimed", "kongs", "flower_win")),
        # Who fed the latest group, the latest of dragons, and the latest of winds.
        *((name, np.int64) for name in ("feeder", "dragon_feeder", "wind_feeder")),
    ],
    align=True,
)
"""`counts` is the concealed tiles. `pungs` has those laid down, with the kongs."""


class Rules(NamedTuple):
    """A `RuleSet` in numbers."""

    kongs: bool
    orphans: bool
    robbing: bool
    win_after_claim: bool
    passing_bars_win: bool
    flowers: bool
    min_faan: int
    liability: bool
    deal_order: Ints
    """Who is dealt each tile, counting from the dealer."""
    owed: Ints
    """What a loser pays, by faan up to the limit: if self-drawn, as discarder, or as onlooker."""
    faan: Records
    """One record, with a field for each pattern. Those that the rule set lacks are 0."""
    flower_faan: Ints
    """By seat wind and flowers."""
    flower_wins: Ints
    """The faan for winning by so many flowers, or 0."""
    fits: Fits
    chow_fits: Fits


class WayOfWinning(NamedTuple):
    """How a hand was won. The round's wind is East."""

    tile: int
    seat_wind: int
    self_drawn: bool
    replacement: int
    robbed: bool
    last_tile: bool
    is_first_turn: bool
    """A heavenly or an earthly hand."""


@inner
def _fit(fits: Fits, suit: int, key: int) -> int:
    return int(fits.of_suit[key + HONOURS_START * (suit == 3)])


@inner
def change(rules: Rules, hand: Record, kind: int, by: int) -> None:
    """Add so many of a kind to the concealed tiles."""
    suit = kind // 9
    hand.counts[kind] += by
    hand.held = hand.held & ~(1 << kind) | (hand.counts[kind] > 0) << kind
    hand.keys[suit] += by * _PLACE_VALUES[kind]
    hand.fits[suit] = _fit(rules.fits, suit, hand.keys[suit])


@inner
def is_complete(rules: Rules, hand: Record, extra: int) -> bool:
    """Return whether it is groups and a pair, with one more `extra` unless that is `NOBODY`."""
    whole = rules.fits.of_suit[0]
    for suit in range(4):
        fit = hand.fits[suit]
        if extra // 9 == suit:
            fit = _fit(rules.fits, suit, hand.keys[suit] + _PLACE_VALUES[extra])
        whole = rules.fits.joined[whole, fit] if suit else fit
    return bool(rules.fits.missing[whole, 4 - hand.groups] == 0)


@inner
def is_all_chows(rules: Rules, hand: Record) -> bool:
    fits = rules.chow_fits
    whole = _fit(fits, 0, hand.keys[0])
    for suit in range(1, 4):
        whole = fits.joined[whole, _fit(fits, suit, hand.keys[suit])]
    return bool(fits.missing[whole, 4 - hand.groups] == 0 and not hand.pungs)


@inner
def _held_so_often(hand: Record, times: int) -> int:
    """Return a bit for each kind of which exactly so many are concealed."""
    kinds = 0
    for kind in range(KINDS):
        kinds |= (hand.counts[kind] == times) << kind
    return kinds


@inner
def _one_suit(hand: Record) -> int:
    """Return the first kind of the hand's numbered suit, if it has just one."""
    numbered = (hand.held | hand.laid) & (1 << HONOURS) - 1
    first = lowest_bit(numbered) // 9 * 9
    return first if numbered and numbered >> first <= _ONE_SUIT else NOBODY


@inner
def _is_nine_gates(hand: Record) -> bool:
    first = _one_suit(hand)
    if first == NOBODY or hand.held != _ONE_SUIT << first:
        return False
    return bool(hand.counts[first] >= 3 and hand.counts[first + 8] >= 3)


@inner
def _for_honours(values: Record, pungs: int, pairs: int, seat_wind: int) -> int:
    faan = count_bits(pungs & DRAGONS) * values.red_dragon
    if (pungs | pairs) & DRAGONS == DRAGONS:
        faan = values.small_dragons if pairs & DRAGONS else values.big_dragons
    if (pungs | pairs) & WINDS == WINDS:
        return int(faan + values.small_winds)
    faan += (pungs >> HONOURS + seat_wind & 1) * values.seat_wind
    return int(faan + (pungs >> HONOURS & 1) * values.round_wind)


@inner
def _for_tiles(rules: Rules, hand: Record, way: WayOfWinning) -> int:
    values, kinds = rules.faan[0], hand.held | hand.laid
    pungs, pairs = hand.pungs | _held_so_often(hand, 3), _held_so_often(hand, 2)
    has_honours = kinds >> HONOURS != 0
    if kinds & ~(WINDS | DRAGONS) == 0:
        return int(values.all_honours)
    if kinds & ~TERMINALS == 0:
        return int(values.all_terminals)
    if _is_nine_gates(hand):
        return int(values.nine_gates)

    faan = _for_honours(values, pungs, pairs, way.seat_wind)
    if _one_suit(hand) != NOBODY:
        faan += values.half_flush if has_honours else values.full_flush
    has_only_ends = kinds & ~(TERMINALS | WINDS | DRAGONS) == 0
    faan += has_only_ends * values.terminals_and_honours
    if count_bits(pungs) == 4 and hand.laid == hand.pungs and pairs:
        if not hand.claimed and (way.self_drawn or pairs >> way.tile & 1):
            return int(faan + values.four_concealed_pungs)
        faan += 0 if has_only_ends else values.all_pungs
    elif is_all_chows(rules, hand):
        faan += values.all_chows
    return int(faan + (hand.groups == 0) * values.concealed)


@inner
def faan_of(rules: Rules, hand: Record, way: WayOfWinning) -> int:
    """Total the faan of four groups and a pair, with the winning tile among the concealed."""
    values = rules.faan[0]
    has_big_winds = (hand.pungs | _held_so_often(hand, 3)) & WINDS == WINDS
    if way.is_first_turn or has_big_winds or count_bits(hand.kongs) == 4:
        # Each of these hands scores by itself, and as much as the big winds do.
        return int(values.big_winds)
    faan = _for_tiles(rules, hand, way) + rules.flower_faan[way.seat_wind, hand.flowers]
    faan += way.self_drawn * values.self_drawn + way.robbed * values.robbing
    if way.replacement:
        faan += values.replacement if way.replacement == 1 else values.second_kong
    return int(faan + way.last_tile * values.last_tile)


@inner
def liable_for(hand: Record) -> int:
    """Return who fed the group that put big dragons, big winds or a full flush in plain sight."""
    if hand.pungs & DRAGONS == DRAGONS:
        return int(hand.dragon_feeder)
    if hand.pungs & WINDS == WINDS:
        return int(hand.wind_feeder)
    is_flush = _one_suit(hand) != NOBODY and (hand.held | hand.laid) >> HONOURS == 0
    return int(hand.feeder) if is_flush and hand.groups == 4 else NOBODY
