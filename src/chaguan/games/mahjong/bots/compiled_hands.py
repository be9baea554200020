"""Hong Kong's faan, compiled: the total of a complete hand's best reading."""

from typing import NamedTuple

from chaguan.core.kernels import Record, count_bits, inner, lowest_bit
from chaguan.games.mahjong.bots.table import (
    DRAGONS,
    HONOURS,
    KINDS,
    NOBODY,
    TERMINALS,
    WINDS,
    Rules,
    is_all_chows,
)

_ONE_SUIT = 0b111111111


class Occasion(NamedTuple):
    """How a hand was won. The round's wind is East."""

    tile: int
    seat_wind: int
    self_drawn: bool
    replacement: int
    robbed: bool
    last_tile: bool
    is_blessed: bool
    """A heavenly or an earthly hand."""


@inner
def _held_so_often(hand: Record, times: int) -> int:
    kinds = 0
    for kind in range(KINDS):
        kinds |= (hand.counts[kind] == times) << kind
    return kinds


@inner
def _one_suit(hand: Record) -> int:
    """The first kind of the hand's numbered suit, if it has just one."""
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
def _for_honours(worth: Record, pungs: int, pairs: int, seat_wind: int) -> int:
    faan = count_bits(pungs & DRAGONS) * worth.red_dragon
    if (pungs | pairs) & DRAGONS == DRAGONS:
        faan = worth.small_dragons if pairs & DRAGONS else worth.big_dragons
    if (pungs | pairs) & WINDS == WINDS:
        return int(faan + worth.small_winds)
    faan += (pungs >> HONOURS + seat_wind & 1) * worth.seat_wind
    return int(faan + (pungs >> HONOURS & 1) * worth.round_wind)


@inner
def _for_tiles(rules: Rules, hand: Record, occasion: Occasion) -> int:
    worth, kinds = rules.faan[0], hand.held | hand.laid
    pungs, pairs = hand.pungs | _held_so_often(hand, 3), _held_so_often(hand, 2)
    has_honours = kinds >> HONOURS != 0
    if kinds & ~(WINDS | DRAGONS) == 0:
        return int(worth.all_honours)
    if kinds & ~TERMINALS == 0:
        return int(worth.all_terminals)
    if _is_nine_gates(hand):
        return int(worth.nine_gates)

    faan = _for_honours(worth, pungs, pairs, occasion.seat_wind)
    if _one_suit(hand) != NOBODY:
        faan += worth.half_flush if has_honours else worth.full_flush
    has_only_ends = kinds & ~(TERMINALS | WINDS | DRAGONS) == 0
    faan += has_only_ends * worth.terminals_and_honours
    if count_bits(pungs) == 4 and hand.laid == hand.pungs and pairs:
        if not hand.claimed and (occasion.self_drawn or pairs >> occasion.tile & 1):
            return int(faan + worth.four_concealed_pungs)
        faan += 0 if has_only_ends else worth.all_pungs
    elif is_all_chows(rules, hand):
        faan += worth.all_chows
    return int(faan + (hand.groups == 0) * worth.concealed)


@inner
def faan_of(rules: Rules, hand: Record, occasion: Occasion) -> int:
    """For four groups and a pair, with the winning tile among the concealed ones."""
    worth = rules.faan[0]
    has_big_winds = (hand.pungs | _held_so_often(hand, 3)) & WINDS == WINDS
    if occasion.is_blessed or has_big_winds or count_bits(hand.kongs) == 4:
        return int(worth.big_winds)
    faan = _for_tiles(rules, hand, occasion) + rules.flower_faan[occasion.seat_wind, hand.flowers]
    faan += occasion.self_drawn * worth.self_drawn + occasion.robbed * worth.robbing
    if occasion.replacement:
        faan += worth.replacement if occasion.replacement == 1 else worth.second_kong
    return int(faan + occasion.last_tile * worth.last_tile)


@inner
def liable_for(hand: Record) -> int:
    """Who fed the group that put big dragons, big winds or a full flush in plain sight."""
    if hand.pungs & DRAGONS == DRAGONS:
        return int(hand.dragon_feeder)
    if hand.pungs & WINDS == WINDS:
        return int(hand.wind_feeder)
    is_flush = _one_suit(hand) != NOBODY and (hand.held | hand.laid) >> HONOURS == 0
    return int(hand.feeder) if is_flush and hand.groups == 4 else NOBODY
