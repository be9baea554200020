"""How a hand splits into groups, and how far it is from doing so."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import product

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles, without
from chaguan.core.text import check_copies
from chaguan.games.mahjong.tiles import COPIES, INDEX, KINDS, ORPHANS, RUNS, in_order, read_tiles

_RUN_FROM = {run[0]: run for run in RUNS}
_WAITING_SIZES = (1, 4, 7, 10, 13)
_ALL_SIZES = (1, 2, 4, 5, 7, 8, 10, 11, 13, 14)


def shanten(hand: str | Sequence[str]) -> int:
    """How many tiles the concealed hand is from ready: 0 is ready, and -1 complete."""
    return shanten_of(count_kinds(_read_hand(hand, _ALL_SIZES)))


def waits(hand: str | Sequence[str]) -> Tiles:
    """The tiles that would complete a hand that is one short. A fifth copy is never one."""
    tiles = _read_hand(hand, _WAITING_SIZES)
    return tuple(kind for kind in KINDS if tiles.count(kind) < 4 and is_complete((*tiles, kind)))


def _read_hand(hand: object, sizes: tuple[int, ...]) -> Tiles:
    tiles = read_tiles(hand)
    check_copies(tiles, COPIES)
    if len(tiles) not in sizes:
        raise InvalidInput("mahjong.bad-hand-size", found=len(tiles), choices=sizes)
    return tiles


def is_complete(concealed: Iterable[str]) -> bool:
    return next(readings(concealed), None) is not None


def is_thirteen_orphans(concealed: Tiles) -> bool:
    return len(concealed) == 14 and set(concealed) == ORPHANS


def readings(concealed: Iterable[str]) -> Iterator[tuple[Tiles, ...]]:
    """Every way to split the tiles into chows, pungs and one pair."""
    tiles = in_order(concealed)
    if len(tiles) % 3 == 2:
        yield from _splits(tiles)


def _splits(tiles: Tiles) -> Iterator[tuple[Tiles, ...]]:
    if not tiles:
        yield ()
        return
    lowest = tiles[0]
    groups: list[Tiles] = []
    if tiles.count(lowest) >= 3:
        groups.append((lowest,) * 3)
    if tiles.count(lowest) >= 2 and len(tiles) % 3 == 2:
        groups.append((lowest,) * 2)
    run = _RUN_FROM.get(lowest)
    if run and run[1] in tiles and run[2] in tiles:
        groups.append(run)
    for group in groups:
        for rest in _splits(without(tiles, group)):
            yield (group, *rest)


def count_kinds(tiles: Iterable[str]) -> list[int]:
    """How many there are of each of the 34 kinds."""
    counts = [0] * len(KINDS)
    for tile in tiles:
        counts[INDEX[tile]] += 1
    return counts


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


def shanten_of(counts: Sequence[int]) -> int:
    """`shanten` for `count_kinds` of a hand that is known to be sound."""
    groups = sum(counts) // 3
    return 3 * groups + 2 - tiles_kept(counts, groups) - 1


def tiles_kept(counts: Sequence[int], groups: int, pungs_allowed: bool = True) -> int:
    """The most of these tiles that a hand of so many groups and a pair can use."""
    held = tuple(counts)
    left = _joined(_suit_fit(held[0:9], pungs_allowed), _suit_fit(held[9:18], pungs_allowed))
    right = _joined(_suit_fit(held[18:27], pungs_allowed), _suit_fit(held[27:], pungs_allowed))
    return _joined(left, right)[2 * groups + 1]


@lru_cache(maxsize=1 << 15)
def _suit_fit(counts: tuple[int, ...], pungs_allowed: bool) -> _Fit:
    last_run_start = 6 if len(counts) == 9 else -1
    # By how many unfinished runs need this number, and how many of those also need the next.
    reached = {(0, 0): 1}
    for number, held in enumerate(counts):
        following: dict[tuple[int, int], int] = {}
        for (owed, owed_next), targets in reached.items():
            for runs, groups, pairs, used in _uses(owed, number <= last_run_start, pungs_allowed):
                extended = targets & _WITHOUT_PAIR if pairs else targets
                shift = _SHAPE_BITS * (2 * groups + pairs) + min(used, held)
                key = (owed_next + runs, runs)
                following[key] = following.get(key, 0) | (extended << shift) & _ANY_SHAPE
        reached = following
    targets = reached[0, 0]
    return tuple(
        (targets >> _SHAPE_BITS * shape & _ONE_SHAPE).bit_length() - 1 for shape in range(_SHAPES)
    )


@cache
def _uses(
    owed: int, runs_allowed: bool, pungs_allowed: bool
) -> tuple[tuple[int, int, int, int], ...]:
    """What can start at one number within its four copies: runs, groups, pairs, copies used."""
    uses = []
    # Three runs alike are also three pungs, so two are enough.
    for runs, pungs, pairs in product(
        range(1 + 2 * runs_allowed), range(1 + pungs_allowed), range(2)
    ):
        used = owed + runs + 3 * pungs + 2 * pairs
        if used <= 4:
            uses.append((runs, runs + pungs, pairs, used))
    return tuple(uses)


@lru_cache(maxsize=1 << 15)
def _joined(first: _Fit, second: _Fit) -> _Fit:
    best = [0] * _SHAPES
    for one in range(_SHAPES):
        for other in range(_SHAPES - one):
            if not (one % 2 and other % 2):
                best[one + other] = max(best[one + other], first[one] + second[other])
    return tuple(best)
