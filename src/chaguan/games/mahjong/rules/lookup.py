"""`shanten` and `shanten_many`, from the tables of fits. NumPy and Numba load when first needed."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING

from chaguan.games.mahjong.rules.hands import ALL_SIZES, read_hand
from chaguan.games.mahjong.rules.tiles import in_order, write_tiles

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

_IN_ORDER = re.compile(r"([1-9]{1,14}m)?([1-9]{1,14}p)?([1-9]{1,14}s)?([1-7]{1,14}z)?")
_PLACE_VALUES = {str(number + 1): 5**number for number in range(9)}
_UNSOUND = (0, 100)
"""For a suit with five of a tile: a size that no hand has."""


def shanten(hand: str | Sequence[str]) -> int:
    """How many tiles the concealed hand is from ready: 0 is ready, and -1 complete."""
    if isinstance(hand, str) and (written := _IN_ORDER.fullmatch(hand)):
        (first, a), (second, b), (third, c), (honours, d) = map(_fit_and_size, written.groups())
        size = a + b + c + d
        if size in ALL_SIZES:
            joined, missing = _as_lists()
            whole = joined[joined[first][second]][joined[third][honours]]
            return missing[whole][size // 3] - 1
    # Any other way of writing a hand is read with care, and refused or put in order.
    return shanten(write_tiles(in_order(read_hand(hand, ALL_SIZES))))


def shanten_many(counts: "ArrayLike") -> "NDArray[np.int8]":
    """`shanten` for each row of an n by 34 array, which counts a hand's tiles from 1m to 7z."""
    from chaguan.games.mahjong.rules.many import shanten_of_rows

    return shanten_of_rows(counts)


@lru_cache(maxsize=1 << 16)
def _fit_and_size(suit: str | None) -> tuple[int, int]:
    numbers = suit[:-1] if suit else ""
    if len(numbers) > 4 and max(map(numbers.count, numbers)) > 4:
        return _UNSOUND
    of_suit = _of_honours() if suit and suit[-1] == "z" else _of_numbers()
    return of_suit[sum(map(_PLACE_VALUES.__getitem__, numbers))], len(numbers)


@cache
def _of_numbers() -> memoryview:
    from chaguan.games.mahjong.rules.fits import fits

    return fits().of_suit.data


@cache
def _of_honours() -> memoryview:
    from chaguan.games.mahjong.rules.fits import HONOURS_START

    return _of_numbers()[HONOURS_START:]


@cache
def _as_lists() -> tuple[list[list[int]], list[list[int]]]:
    """One at a time, a list's items are quicker to get than an array's."""
    from chaguan.games.mahjong.rules.fits import fits

    return fits().joined.tolist(), fits().missing.tolist()
