"""The tiles and their notation: `5m`, `123p`, `77z`."""

import re
from collections.abc import Iterable
from itertools import groupby

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles
from chaguan.core.text import fold_tiles, quote

NUMBERED_SUITS = "mps"
HONOURS = "z"
KINDS: Tiles = (
    *(f"{number}{suit}" for suit in NUMBERED_SUITS for number in range(1, 10)),
    *(f"{number}{HONOURS}" for number in range(1, 8)),
)
INDEX = {tile: index for index, tile in enumerate(KINDS)}
COPIES = dict.fromkeys(KINDS, 4)
WIND_TILES: Tiles = ("1z", "2z", "3z", "4z")
DRAGONS: Tiles = ("5z", "6z", "7z")
TERMINALS = frozenset(f"{number}{suit}" for suit in NUMBERED_SUITS for number in (1, 9))
ORPHANS = TERMINALS.union(WIND_TILES, DRAGONS)
FLOWERS: Tiles = tuple(f"{number}f" for number in range(1, 9))
"""Four flowers and then four seasons, each four in the order of the winds."""
_ORDER = {tile: place for place, tile in enumerate(KINDS + FLOWERS)}

RUNS: tuple[Tiles, ...] = tuple(
    tuple(f"{first + step}{suit}" for step in range(3))
    for suit in NUMBERED_SUITS
    for first in range(1, 8)
)
RUNS_WITH = {tile: tuple(run for run in RUNS if tile in run) for tile in KINDS}

_TILE_WORDS = {
    "1z": ("東", "东", "east"),
    "2z": ("南", "south"),
    "3z": ("西", "west"),
    "4z": ("北", "north"),
    "5z": ("白", "white"),
    "6z": ("發", "发", "発", "green"),
    "7z": ("中", "red"),
    "1f": ("梅", "plum"),
    "2f": ("蘭", "兰", "orchid"),
    "3f": ("菊", "chrysanthemum"),
    "4f": ("竹",),
    "5f": ("春", "spring"),
    "6f": ("夏", "summer"),
    "7f": ("秋", "autumn"),
    "8f": ("冬", "winter"),
}
_SUIT_WORDS = {
    "m": ("萬", "万", "characters", "character", "craks", "crak"),
    "p": ("筒", "餅", "饼", "dots", "dot"),
    "s": ("索", "條", "条", "bamboos", "bamboo"),
    "z": (),
    "f": (),
}
_IDLE_WORDS = ("風", "风", "板", "財", "财", "紅", "红", "wind", "dragon", "of", "the", "-")
# Unicode has the dragons from Red to White, bamboo before dots, and bamboo as the third flower.
_GLYPH_ORDER = (
    *(*WIND_TILES, *reversed(DRAGONS)),
    *(*KINDS[:9], *KINDS[18:27], *KINDS[9:18]),
    *("1f", "2f", "4f", "3f", *FLOWERS[4:]),
)

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

_WHOLE_TILES = {
    **{word: tile for tile, words in _TILE_WORDS.items() for word in words},
    **{chr(0x1F000 + place): tile for place, tile in enumerate(_GLYPH_ORDER)},
}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in (*words, suit)}
_NUMBERS = {
    word: str(number)
    for words in ("123456789", "一二三四五六七八九", _NUMBER_WORDS)
    for number, word in enumerate(words, 1)
} | {"伍": "5"}
_WORD = re.compile(r"[a-z]+|\S")
_DASH_BETWEEN_NUMBERS = re.compile(r"([0-9]) ?- ?(?=([0-9]))")


def read_tiles(text: object, *, flowers: bool = False) -> Tiles:
    """Tiles in the order written, in notation, words, Chinese characters or Unicode glyphs."""
    typed = fold_tiles(text)
    unreadable = InvalidInput("mahjong.bad-tile", text=quote(typed))
    # "3-4-5m" can mean only one thing, but "1-9s" might be two tiles or nine.
    if any(abs(int(one) - int(other)) > 1 for one, other in _DASH_BETWEEN_NUMBERS.findall(typed)):
        raise unreadable

    tiles: list[str] = []
    numbers: list[str] = []
    for word in _WORD.findall(typed):
        if word in _NUMBERS:
            numbers.append(_NUMBERS[word])
        elif word in _SUITS and numbers:
            tiles += [number + _SUITS[word] for number in numbers]
            numbers = []
        elif word in _WHOLE_TILES and not numbers:
            tiles.append(_WHOLE_TILES[word])
        elif word not in _IDLE_WORDS:
            raise unreadable
    if numbers:
        raise unreadable
    for tile in tiles:
        _check(tile, flowers=flowers)
    return tuple(tiles)


def _check(tile: str, *, flowers: bool) -> None:
    if tile not in _ORDER:
        raise InvalidInput("mahjong.bad-tile", text=tile)
    if tile in FLOWERS and not flowers:
        raise InvalidInput("mahjong.flower-misplaced", tile=tile)


def write_tiles(tiles: Iterable[str]) -> str:
    """Tiles in the short notation, in the order given."""
    return "".join(
        "".join(tile[0] for tile in group) + suit
        for suit, group in groupby(tiles, key=lambda tile: tile[1])
    )


def in_order(tiles: Iterable[str]) -> Tiles:
    return tuple(sorted(tiles, key=_ORDER.__getitem__))
