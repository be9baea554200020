"""Shanten: how far a hand is from ready, and which tiles would bring it nearer.

The public `shanten` and `shanten_many` look it up in the tables of `fits.py`, and load NumPy and
Numba when first called. The rest is plain Python, for the rules and the bots that need neither.
"""

import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from itertools import product
from typing import TYPE_CHECKING

from chaguan.games.mahjong.hands.tiles import HAND_SIZES, in_order, read_hand, write_tiles

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_IN_ORDER = re.compile(r"([1-9]{1,14}m)?([1-9]{1,14}p)?([1-9]{1,14}s)?([1-7]{1,14}z)?")
_PLACE_VALUES = {str(number + 1): 5**number for number in range(9)}
_IMPOSSIBLE = (0, 100)
"""For a suit with five of a tile: a size that no hand has."""

# Shanten is measured against the nearest complete hand that the set could make, so it never
# counts on a fifth copy. For each suit, a "fit" gives the most held tiles that a target of so
# many groups, with or without the pair, can keep: fit[2 * groups + pairs].
_Fit = tuple[int, ...]
_SHAPES = 10

# While a suit is scanned, the targets that can be reached are the bits of one int, numbered
# 16 * (2 * groups + pairs) + tiles kept. Adding a group, the pair or a kept tile is a shift.
# From bit 0, a pung that keeps two held tiles leads to bit 16 * 2 + 2, and the pair with one more
# kept tile then to bit 16 * 3 + 3.
_SHAPE_BITS = 16
_ONE_SHAPE = (1 << _SHAPE_BITS) - 1
_ANY_SHAPE = (1 << _SHAPE_BITS * _SHAPES) - 1
_WITHOUT_PAIR = sum(_ONE_SHAPE << _SHAPE_BITS * shape for shape in range(0, _SHAPES, 2))


def shanten(hand: str | Sequence[str]) -> int:
    """Return how many tiles the concealed hand is from ready: 0 is ready, and -1 complete.

    >>> shanten("123m456p789s1122z")
    0
    """
    if isinstance(hand, str) and (written := _IN_ORDER.fullmatch(hand)):
        (first, a), (second, b), (third, c), (honours, d) = map(_fit_and_size, written.groups())
        size = a + b + c + d
        if size in HAND_SIZES:
            joined, missing = _tables_as_lists()
            whole = joined[joined[first][second]][joined[third][honours]]
            return missing[whole][size // 3] - 1
    # Any other way of writing a hand goes through the full parser, and is refused or put in order.
    return shanten(write_tiles(in_order(read_hand(hand, HAND_SIZES))))


def shanten_many(counts: "ArrayLike") -> "NDArray[np.int8]":
    """Return the `shanten` of each row of an n by 34 array, which counts tiles from 1m to 7z.

    >>> shanten_many([[2] + [0] * 33, [1] + [0] * 33]).tolist()
    [-1, 0]
    """
    from chaguan.games.mahjong.hands.batch import shanten_of_rows

    return shanten_of_rows(counts)


@lru_cache(maxsize=1 << 16)
def _fit_and_size(suit: str | None) -> tuple[int, int]:
    """Look up one written suit, such as `1234m`: the number of its fit, and how many tiles."""
    numbers = suit[:-1] if suit else ""
    if len(numbers) > 4 and max(map(numbers.count, numbers)) > 4:
        return _IMPOSSIBLE
    of_suit = _suit_table(is_honours=suit is not None and suit[-1] == "z")
    return of_suit[sum(map(_PLACE_VALUES.__getitem__, numbers))], len(numbers)


@cache
def _suit_table(*, is_honours: bool) -> memoryview:
    from chaguan.games.mahjong.hands.fits import HONOURS_START, fits

    return fits().of_suit.data[HONOURS_START if is_honours else 0 :]


@cache
def _tables_as_lists() -> tuple[list[list[int]], list[list[int]]]:
    """Return the two small tables as lists, whose single items are quicker to get."""
    from chaguan.games.mahjong.hands.fits import fits

    return fits().joined.tolist(), fits().missing.tolist()


def shanten_of(counts: Sequence[int]) -> int:
    """Return the shanten of a hand from its `count_kinds`, which is not checked."""
    groups = sum(counts) // 3
    return 3 * groups + 2 - tiles_kept(counts, groups) - 1


def tiles_kept(counts: Sequence[int], groups: int, pungs_allowed: bool = True) -> int:
    """Return the most of these tiles that a hand of so many groups and a pair can use."""
    held = tuple(counts)
    left = _joined(_suit_fit(held[0:9], pungs_allowed), _suit_fit(held[9:18], pungs_allowed))
    right = _joined(_suit_fit(held[18:27], pungs_allowed), _suit_fit(held[27:], pungs_allowed))
    return _joined(left, right)[2 * groups + 1]


def kinds_wanted(counts: Sequence[int], groups: int, pungs_allowed: bool = True) -> list[int]:
    """List the kinds of which one more would join a held tile and raise `tiles_kept`."""
    held = tuple(counts)
    suits = held[0:9], held[9:18], held[18:27], held[27:]
    first, second, third, honours = fits = [_suit_fit(suit, pungs_allowed) for suit in suits]
    left, right = _joined(first, second), _joined(third, honours)
    others = (second, right), (first, right), (honours, left), (third, left)
    wanted: list[int] = []
    for place, suit in enumerate(suits):
        shapes = _best_shapes(fits[place], _joined(*others[place]), groups)
        wanted += _numbers_wanted(suit, shapes, pungs_allowed, 9 * place)
    return wanted


@lru_cache(maxsize=1 << 15)
def _best_shapes(fit: _Fit, rest: _Fit, groups: int) -> tuple[int, ...]:
    """Return the shapes that one suit takes in the targets that keep most of the whole hand."""
    whole = 2 * groups + 1
    kept = [fit[shape] + rest[whole - shape] for shape in range(whole + 1)]
    return tuple(shape for shape, count in enumerate(kept) if count == max(kept))


@lru_cache(maxsize=1 << 15)
def _numbers_wanted(
    suit: tuple[int, ...], shapes: tuple[int, ...], pungs_allowed: bool, first_kind: int
) -> tuple[int, ...]:
    fit, reach = _suit_fit(suit, pungs_allowed), 2 if len(suit) == 9 else 0
    return tuple(
        first_kind + number
        for number, grown in enumerate(_with_one_more(suit, pungs_allowed))
        if any(suit[max(number - reach, 0) : number + reach + 1])
        and any(grown[shape] > fit[shape] for shape in shapes)
    )


@lru_cache(maxsize=1 << 15)
def _with_one_more(suit: tuple[int, ...], pungs_allowed: bool) -> tuple[_Fit, ...]:
    grown = ((*suit[:number], held + 1, *suit[number + 1 :]) for number, held in enumerate(suit))
    return tuple(_suit_fit(each, pungs_allowed) for each in grown)


@lru_cache(maxsize=1 << 16)
def _suit_fit(suit: tuple[int, ...], pungs_allowed: bool) -> _Fit:
    has_runs = len(suit) == 9
    # A suit fits as its mirror image does, and honours as they do in any order.
    alike = min(suit, suit[::-1]) if has_runs else tuple(sorted(suit))
    if alike != suit:
        return _suit_fit(alike, pungs_allowed)
    return _fit_of(_scanned(suit, 7 if has_runs else 0, pungs_allowed)[0, 0])


@lru_cache(maxsize=1 << 12)
def _scanned(
    start: tuple[int, ...], run_starts: int, pungs_allowed: bool
) -> Mapping[tuple[int, int], int]:
    """Return the targets that the start of a suit can reach.

    They are listed by how many unfinished runs need the next number, and how many the one after.
    """
    if not start:
        return {(0, 0): 1}
    held, runs_allowed = start[-1], len(start) <= run_starts
    reached: dict[tuple[int, int], int] = {}
    for (owed, owed_next), targets in _scanned(start[:-1], run_starts, pungs_allowed).items():
        for runs, groups, pairs, used in _uses(owed, runs_allowed, pungs_allowed):
            extended = targets & _WITHOUT_PAIR if pairs else targets
            shift = _SHAPE_BITS * (2 * groups + pairs) + min(used, held)
            key = (owed_next + runs, runs)
            reached[key] = reached.get(key, 0) | (extended << shift) & _ANY_SHAPE
    return reached


@lru_cache(maxsize=1 << 12)
def _fit_of(targets: int) -> _Fit:
    return tuple(
        (targets >> _SHAPE_BITS * shape & _ONE_SHAPE).bit_length() - 1 for shape in range(_SHAPES)
    )


@cache
def _uses(
    owed: int, runs_allowed: bool, pungs_allowed: bool
) -> tuple[tuple[int, int, int, int], ...]:
    """List what can start at one number within four copies: runs, groups, pairs, copies used."""
    uses = []
    # Three runs alike are also three pungs, so two are enough.
    run_counts, pung_counts = range(1 + 2 * runs_allowed), range(1 + pungs_allowed)
    for runs, pungs, pairs in product(run_counts, pung_counts, range(2)):
        used = owed + runs + 3 * pungs + 2 * pairs
        if used <= 4:
            uses.append((runs, runs + pungs, pairs, used))
    return tuple(uses)


@lru_cache(maxsize=1 << 15)
def _joined(first: _Fit, second: _Fit) -> _Fit:
    """Return the fit of two suits taken together."""
    best = [0] * _SHAPES
    for one in range(_SHAPES):
        for other in range(_SHAPES - one):
            if not (one % 2 and other % 2):
                best[one + other] = max(best[one + other], first[one] + second[other])
    return tuple(best)
