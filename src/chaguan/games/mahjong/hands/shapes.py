"""How a hand splits into groups, and what it waits for."""

from collections.abc import Iterable, Iterator, Sequence

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles, without
from chaguan.core.text import check_copies
from chaguan.games.mahjong.rules.tiles import COPIES, KINDS, ORPHANS, RUNS, in_order, read_tiles

_RUN_FROM = {run[0]: run for run in RUNS}
_WAITING_SIZES = (1, 4, 7, 10, 13)
ALL_SIZES = (1, 2, 4, 5, 7, 8, 10, 11, 13, 14)


def waits(hand: str | Sequence[str]) -> Tiles:
    """The tiles that would complete a hand that is one short. A fifth copy is never one."""
    tiles = read_hand(hand, _WAITING_SIZES)
    return tuple(kind for kind in KINDS if tiles.count(kind) < 4 and is_complete((*tiles, kind)))


def read_hand(hand: object, sizes: tuple[int, ...]) -> Tiles:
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
