"""A mahjong table as the compiled rules keep it. Kinds are numbered from 0, and flowers from 34."""

from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Ints, Record, Records, inner
from chaguan.games.mahjong.rules.fits import HONOURS_START, Fits

SEATS, KINDS, HONOURS = 4, 34, 27
NOBODY = -1
WINDS, DRAGONS = 0b1111 << HONOURS, 0b111 << HONOURS + 4
TERMINALS = 0b100000001_100000001_100000001
ORPHANS = TERMINALS | WINDS | DRAGONS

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

TABLE = np.dtype(
    [
        *((name, np.int64) for name in ("dealer", "turn", "front", "back", "discards")),
        *((name, np.int64) for name in ("kongs_this_turn", "is_replacement", "length")),
    ]
)
"""The wall's tiles from `front` up to `back` are still to be drawn."""


class Rules(NamedTuple):
    """A `RuleSet` in numbers."""

    kongs: bool
    orphans: bool
    robbing: bool
    win_after_claim: bool
    passing_bars_win: bool
    counts_faan: bool
    min_faan: int
    is_shared: bool
    liability: bool
    takers: Ints
    """Who is dealt each tile, counting from the dealer."""
    shares: Ints
    """By faan, within the limit."""
    faan: Records
    """One record, with a field for each pattern."""
    flower_faan: Ints
    """By seat wind and flowers."""
    flower_wins: Ints
    """The faan for winning by so many flowers, or 0."""
    fits: Fits
    chow_fits: Fits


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
    """As groups and a pair, with one more of the kind `extra` if that is not `NOBODY`."""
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
