"""Random deals of mahjong, compiled. Actions are numbered as the plain rules list them.

It repeats `rules/state.py` in numbers, and `tests/kernels` compares the two in every rule set.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import (
    Ints,
    Record,
    Records,
    SmallInts,
    count_bits,
    inner,
    kernel,
    lowest_bit,
)
from chaguan.core.payments import scores_from
from chaguan.games.mahjong.bots.compiled_hands import (
    DRAGONS,
    HAND,
    HONOURS,
    KINDS,
    NOBODY,
    ORPHANS,
    SEATS,
    WINDS,
    Rules,
    WayOfWinning,
    change,
    faan_of,
    is_complete,
    liable_for,
)
from chaguan.games.mahjong.hands import tiles
from chaguan.games.mahjong.hands.fits import fits
from chaguan.games.mahjong.hands.shapes import THIRTEEN_ORPHANS
from chaguan.games.mahjong.hands.wins import Win
from chaguan.games.mahjong.rule_sets import rule_set
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rule_sets.hong_kong_faan import FAAN, flower_patterns

NUMBERS = {tile: number for number, tile in enumerate(tiles.KINDS + tiles.FLOWERS)}

_NO_WIN = -1
# Answers to a discard, in the order listed. A chow is known by how far below the tile it starts.
_WIN, _KONG, _PUNG, _CHOW_FROM_TWO_BELOW, _CHOW_FROM_ONE_BELOW, _CHOW_FROM_IT, _PASS = range(7)
_RANKS = np.array([1, 2, 2, 3, 3, 3, 4])
_DRAWN, _CLAIMED, _OVER = range(3)

_TABLE = np.dtype(
    [
        *((name, np.int64) for name in ("dealer", "turn", "front", "back", "discards")),
        *((name, np.int64) for name in ("kongs_this_turn", "is_replacement", "length")),
    ]
)
"""The wall's tiles from `front` up to `back` are still to be drawn."""


def play(game: Game, rng: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    """Play a random deal for each row of `scores` and `lengths`, and fill them in."""
    rules = rule_set(game.options)
    whole_set = [NUMBERS[tile] for tile in Counter(rules.copies).elements()]
    walls = rng.permuted(np.tile(whole_set, (len(lengths), 1)), axis=1).astype(np.int8)
    dealers = rng.integers(SEATS, size=len(lengths))
    play_at_random(pack_rules(rules), walls, dealers, rng, scores, lengths)


@lru_cache(maxsize=16)
def pack_rules(rules: RuleSet) -> Rules:
    """Turn a rule set into numbers. Its tables are worked out by asking the plain rules."""
    fields = [(name.replace("-", "_"), np.int64) for name in FAAN]
    flower_wins = np.zeros(len(tiles.FLOWERS) + 1, np.int64)
    for count, pattern in rules.flower_wins.items():
        flower_wins[count] = pattern.faan
    return Rules(
        kongs=rules.kongs,
        orphans=THIRTEEN_ORPHANS in rules.shapes,
        robbing=rules.robbing,
        win_after_claim=rules.win_after_claim,
        passing_bars_win=rules.passing_bars_win,
        flowers=rules.flowers,
        min_faan=rules.min_faan,
        liability=rules.liability,
        deal_order=np.array(rules.deal_order, np.int64),
        owed=np.array([_owed(rules, faan) for faan in range(rules.limit + 1)], np.int64),
        faan=np.array([tuple(rules.patterns.get(name, 0) for name in FAAN)], fields),
        flower_faan=_flower_faan(rules),
        flower_wins=flower_wins,
        fits=fits(),
        # A second set of tables takes a moment to build, and only this pattern needs it.
        chow_fits=fits(pungs=False) if "all-chows" in rules.patterns else fits(),
    )


def _owed(rules: RuleSet, faan: int) -> tuple[int, int, int]:
    """Return what a loser pays for a self-drawn win, as the discarder, and as an onlooker."""
    wins = (Win(0, None, fed_by, (), faan) for fed_by in (None, 1))
    drawn, fed = (scores_from(rules.payments(win), SEATS) for win in wins)
    return -drawn[1], -fed[1], -fed[2]


def _flower_faan(rules: RuleSet) -> Ints:
    faan = np.zeros((SEATS, 1 << len(tiles.FLOWERS)), np.int64)
    for wind, shown in np.ndindex(faan.shape) if rules.flowers else ():
        flowers = tuple(tile for place, tile in enumerate(tiles.FLOWERS) if shown >> place & 1)
        faan[wind, shown] = sum(pattern.faan for pattern in flower_patterns(flowers, wind))
    return faan


class _Deal(NamedTuple):
    table: Record
    hands: Records
    wall: SmallInts
    scores: Ints


@inner
def _pick(deal: _Deal, rng: np.random.Generator, choices: int) -> int:
    """Choose one action at random, from a number with a bit for each."""
    deal.table.length += 1
    if choices & choices - 1:
        for _ in range(int(rng.random() * count_bits(choices))):
            choices &= choices - 1
    return lowest_bit(choices)


@inner
def _show_flower(rules: Rules, hand: Record, flower: int) -> None:
    hand.flowers |= 1 << flower - KINDS
    hand.flower_win = rules.flower_wins[count_bits(hand.flowers)]


@inner
def _draw(rules: Rules, deal: _Deal, seat: int, from_far_end: bool) -> int:
    """Draw a tile, and return the phase that follows: the deal is over if only flowers are left."""
    table = deal.table
    table.turn, table.is_replacement = seat, from_far_end
    while table.front < table.back:
        tile = deal.wall[table.back - 1 if from_far_end else table.front]
        table.front += not from_far_end
        table.back -= from_far_end
        if tile < KINDS:
            change(rules, deal.hands[seat], tile, 1)
            return _DRAWN
        _show_flower(rules, deal.hands[seat], tile)
        from_far_end, table.is_replacement = True, False
    return _OVER


@inner
def _deal_out(rules: Rules, deal: _Deal) -> None:
    table = deal.table
    table.front, table.back = len(rules.deal_order), len(deal.wall)
    for hand in deal.hands:
        for suit in range(4):
            change(rules, hand, 9 * suit, 0)
    for place in range(table.front):
        if deal.wall[place] < KINDS:
            hand = deal.hands[(table.dealer + rules.deal_order[place]) % SEATS]
            change(rules, hand, deal.wall[place], 1)
    for taker in range(SEATS if rules.flowers else 0):
        seat = (table.dealer + taker) % SEATS
        for place in range(table.front):
            if deal.wall[place] >= KINDS and rules.deal_order[place] == taker:
                _show_flower(rules, deal.hands[seat], deal.wall[place])
                _draw(rules, deal, seat, True)
    table.turn, table.is_replacement = table.dealer, False


@inner
def _is_orphans(rules: Rules, hand: Record, tile: int) -> bool:
    held = hand.held if tile == NOBODY else hand.held | 1 << tile
    return bool(rules.orphans and held == ORPHANS)


@inner
def _faan_in_hand(rules: Rules, deal: _Deal, seat: int, tile: int, robbed: bool) -> int:
    """Return the faan with the tile on offer, or `NOBODY` on the seat's turn. It may be too few."""
    table, hand, self_drawn = deal.table, deal.hands[seat], tile == NOBODY
    if _is_orphans(rules, hand, tile):
        return int(rules.faan[0].thirteen_orphans)
    if not is_complete(rules, hand, tile):
        return _NO_WIN
    way = WayOfWinning(
        tile=max(tile, 0),
        seat_wind=(seat - table.dealer) % SEATS,
        self_drawn=self_drawn,
        replacement=table.kongs_this_turn * table.is_replacement * self_drawn,
        robbed=robbed,
        last_tile=table.front == table.back,
        is_first_turn=table.discards == 0 and hand.groups == 0 and not robbed,
    )
    change(rules, hand, way.tile, 1 - self_drawn)
    faan = faan_of(rules, hand, way)
    change(rules, hand, way.tile, self_drawn - 1)
    return faan


@inner
def _pay(rules: Rules, deal: _Deal, winner: int, faan: int, fed_by: int, liable: int) -> int:
    by_role = rules.owed[min(faan, len(rules.owed) - 1)]
    for seat in range(SEATS):
        owed = by_role[0 if fed_by == NOBODY else 1 if seat == fed_by else 2]
        if seat != winner:
            deal.scores[seat if liable == NOBODY else liable] -= owed
            deal.scores[winner] += owed
    return _OVER


@inner
def _lay_down(rules: Rules, hand: Record, kind: int, from_hand: int, fed_by: int) -> None:
    """Lay down a new pung or kong."""
    change(rules, hand, kind, -from_hand)
    hand.pungs |= 1 << kind
    hand.kongs |= (from_hand > 2) << kind
    hand.dragon_feeder = fed_by if DRAGONS >> kind & 1 else hand.dragon_feeder
    hand.wind_feeder = fed_by if WINDS >> kind & 1 else hand.wind_feeder
    _note_group(hand, 1 << kind, fed_by)


@inner
def _note_group(hand: Record, kinds: int, fed_by: int) -> None:
    hand.laid |= kinds
    hand.groups += 1
    hand.claimed += fed_by != NOBODY
    hand.feeder = fed_by


@inner
def _claims(rules: Rules, hand: Record, tile: int, is_next: bool) -> int:
    """Return a bit for each claim, but a win, that the hand could make on the tile."""
    claims = (rules.kongs and hand.counts[tile] == 3) << _KONG | (hand.counts[tile] >= 2) << _PUNG
    if is_next and tile < HONOURS:
        # The suit's tiles from two below to two above.
        near = (hand.held >> tile // 9 * 9 & 0b111111111) << 2 >> tile % 9
        claims |= (near & 0b00011 == 0b00011) << _CHOW_FROM_TWO_BELOW
        claims |= (near & 0b01010 == 0b01010) << _CHOW_FROM_ONE_BELOW
        claims |= (near & 0b11000 == 0b11000) << _CHOW_FROM_IT
    return int(claims)


@inner
def _ask_about_discard(rules: Rules, deal: _Deal, rng: np.random.Generator, tile: int) -> int:
    """Have the other seats answer, carry out the best claim, and return the next phase."""
    table, discarder = deal.table, deal.table.turn
    best, claimant, winning_faan = _PASS, NOBODY, 0
    for step in range(1, SEATS):
        seat = (discarder + step) % SEATS
        hand, faan = deal.hands[seat], _faan_in_hand(rules, deal, seat, tile, False)
        may_win = faan >= rules.min_faan and not hand.passed_wins >> tile & 1
        claims = _claims(rules, hand, tile, step == 1) if table.front < table.back else 0
        answer = _pick(deal, rng, may_win << _WIN | claims | 1 << _PASS)
        hand.passed_wins |= (rules.passing_bars_win and may_win) << tile
        if _RANKS[answer] < _RANKS[best]:
            best, claimant, winning_faan = answer, seat, faan
    table.discards += 1
    if best == _PASS:
        return _draw(rules, deal, (discarder + 1) % SEATS, False)
    if best == _WIN:
        return _pay(rules, deal, claimant, winning_faan, discarder, NOBODY)

    hand, table.turn = deal.hands[claimant], claimant
    if best <= _PUNG:
        _lay_down(rules, hand, tile, 2 + (best == _KONG), discarder)
    else:
        lowest = tile - (_CHOW_FROM_IT - best)
        for kind in range(lowest, lowest + 3):
            change(rules, hand, kind, (kind == tile) - 1)
        _note_group(hand, 0b111 << lowest, discarder)
    table.kongs_this_turn = best == _KONG
    return _draw(rules, deal, claimant, True) if best == _KONG else _CLAIMED


@inner
def _declare_kong(rules: Rules, deal: _Deal, rng: np.random.Generator, kind: int) -> int:
    owner = deal.table.turn
    hand = deal.hands[owner]
    is_concealed = hand.counts[kind] == 4
    if is_concealed:
        _lay_down(rules, hand, kind, 4, NOBODY)
    else:
        change(rules, hand, kind, -1)
        hand.kongs |= 1 << kind
    deal.table.kongs_this_turn += 1

    robber, winning_faan = NOBODY, 0
    for step in range(1, SEATS if rules.robbing else 0):
        seat = (owner + step) % SEATS
        faan = _faan_in_hand(rules, deal, seat, kind, True)
        may_rob = not is_concealed or _is_orphans(rules, deal.hands[seat], kind)
        answer = _pick(deal, rng, (may_rob and faan >= rules.min_faan) << _WIN | 1 << _PASS)
        if answer == _WIN and robber == NOBODY:
            robber, winning_faan = seat, faan
    if robber != NOBODY:
        return _pay(rules, deal, robber, winning_faan, owner, NOBODY)
    return _draw(rules, deal, owner, True)


@inner
def _kongs_in(hand: Record) -> int:
    kongs = hand.held & hand.pungs
    for kind in range(KINDS):
        kongs |= (hand.counts[kind] == 4) << kind
    return int(kongs)


@inner
def _take_turn(rules: Rules, deal: _Deal, rng: np.random.Generator, phase: int) -> int:
    table, seat = deal.table, deal.table.turn
    hand, has_drawn = deal.hands[seat], phase == _DRAWN
    may_end = has_drawn or rules.win_after_claim
    faan = _faan_in_hand(rules, deal, seat, NOBODY, False) if may_end else _NO_WIN
    by_flowers = hand.flower_win * has_drawn
    may_win = faan >= rules.min_faan or by_flowers > 0
    kongs = _kongs_in(hand) if rules.kongs and has_drawn and table.front < table.back else 0

    # The bits are the win, then one for each kong, then one for each kind.
    first_discard = 1 + count_bits(kongs)
    action = _pick(deal, rng, may_win | (1 << first_discard) - 2 | hand.held << first_discard)
    if action == _WIN:
        liable = liable_for(hand) if rules.liability and faan > by_flowers else NOBODY
        return _pay(rules, deal, seat, max(faan, by_flowers), NOBODY, liable)
    if action < first_discard:
        for _ in range(1, action):
            kongs &= kongs - 1
        return _declare_kong(rules, deal, rng, lowest_bit(kongs))
    change(rules, hand, action - first_discard, -1)
    hand.flower_win *= not has_drawn
    hand.passed_wins = table.kongs_this_turn = 0
    return _ask_about_discard(rules, deal, rng, action - first_discard)


@kernel
def play_at_random(
    rules: Rules,
    walls: SmallInts,
    dealers: Ints,
    rng: np.random.Generator,
    scores: Ints,
    lengths: Ints,
) -> None:
    """Play a deal from each wall, which is drawn from its start. Every action is chosen evenly."""
    for number in range(len(walls)):
        tables, hands = np.zeros(1, _TABLE), np.zeros(SEATS, HAND)
        deal = _Deal(tables[0], hands, walls[number], scores[number])
        deal.table.dealer = dealers[number]
        _deal_out(rules, deal)
        phase = _DRAWN
        while phase != _OVER:
            phase = _take_turn(rules, deal, rng, phase)
        lengths[number] = tables[0].length
