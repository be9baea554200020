"""Tables that give any hand's distance from complete in a few lookups. They are built on first use.

A suit's fit is how many tiles it lacks for each shape: so many groups, with or without the pair.
Two million ways to hold a suit have only a few hundred fits, so each fit is known by a number.
`shanten.py` works out the same in plain Python, one hand at a time.
"""

from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

HONOURS_START = 5**9
_SHAPES = 10
_MOST_TILES = 14
_OUT_OF_REACH = 15
_DIGITS = 1 << 4 * np.arange(_SHAPES, dtype=np.int64)

Lacking = NDArray[np.int8]
"""A row for each fit, and a column for each shape: 2 * groups + pairs."""


class Fits(NamedTuple):
    """The tables: look up each suit's fit, join the four, and read off what is missing."""

    of_suit: NDArray[np.int16]
    """By a suit's counts as a number in base 5, lowest tile last. Honours follow the others."""
    joined: NDArray[np.int16]
    """By two fits, that of both suits together."""
    missing: Lacking
    """By fit and groups, the tiles lacking for those groups and the pair."""


@cache
def fits(*, chows: bool = True, pungs: bool = True) -> Fits:
    """Build the tables, for hands whose groups may be chows, pungs or both."""
    suits = [_fits_of_suit(9, chows, pungs), _fits_of_suit(7, False, pungs)]
    known = np.union1d(*(codes for codes, _ in suits))
    while not np.isin(pairs := _join_all(known), known).all():
        known = np.union1d(known, pairs)
    return Fits(
        of_suit=np.concatenate([known.searchsorted(codes)[at] for codes, at in suits], dtype="i2"),
        joined=known.searchsorted(pairs).astype(np.int16),
        missing=np.ascontiguousarray(_decoded(known)[:, 1::2]),
    )


def _fits_of_suit(
    numbers: int, chows: bool, pungs: bool
) -> tuple[NDArray[np.int64], NDArray[np.int16]]:
    """Return the suit's different fits, each as a code, and which of them each holding has."""
    lacking = np.full((5**numbers, _SHAPES), _OUT_OF_REACH, np.int8)
    places = 5 ** np.arange(numbers)
    for shape, targets in enumerate(_targets(numbers, chows, pungs)):
        lacking[targets @ places, shape] = 0

    sizes = np.zeros(1, np.int8)
    for place in places:
        # A tile too many costs nothing, and a tile too few costs one.
        by_count = lacking.reshape(-1, 5, place * _SHAPES).swapaxes(0, 1)
        for count in range(1, 5):
            np.minimum(by_count[count], by_count[count - 1], out=by_count[count])
        for count in reversed(range(4)):
            np.minimum(by_count[count], by_count[count + 1] + 1, out=by_count[count])
        sizes = np.add.outer(np.arange(5, dtype=np.int8), sizes).ravel()

    can_be_held = sizes <= _MOST_TILES
    held = lacking[can_be_held] @ _DIGITS
    codes, which = np.unique(held), np.zeros(len(sizes), np.int16)
    which[can_be_held] = codes.searchsorted(held)
    return codes, which


def _targets(numbers: int, chows: bool, pungs: bool) -> list[NDArray[np.int64]]:
    """Return, by shape, the counts of every way to make it within four copies."""
    alone = np.eye(numbers, dtype=np.int64)
    runs = alone[:-2] + alone[1:-1] + alone[2:]
    groups = np.concatenate([runs[: numbers * chows], 3 * alone[: numbers * pungs]])
    by_shape = []
    for size in range(_SHAPES // 2):
        choices = list(combinations_with_replacement(range(len(groups)), size))
        bare = groups[np.array(choices, np.int64).reshape(len(choices), size)].sum(axis=1)
        by_shape += [bare, (bare[:, None] + 2 * alone).reshape(-1, numbers)]
    return [targets[(targets <= 4).all(axis=1)] for targets in by_shape]


def _decoded(codes: NDArray[np.int64]) -> Lacking:
    return (codes[:, None] // _DIGITS & 15).astype(np.int8)


def _join_all(codes: NDArray[np.int64]) -> NDArray[np.int64]:
    lacking = _decoded(codes).T
    best = np.full((_SHAPES, len(codes), len(codes)), _OUT_OF_REACH, np.int8)
    for one in range(_SHAPES):
        for other in range(_SHAPES - one):
            if not (one % 2 and other % 2):
                both = np.add.outer(lacking[one], lacking[other])
                np.minimum(best[one + other], both, out=best[one + other])
    joined: NDArray[np.int64] = np.moveaxis(best, 0, -1) @ _DIGITS
    return joined
