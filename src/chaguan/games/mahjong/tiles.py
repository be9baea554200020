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
FULL_WALL = sum(COPIES.values())

RUNS: tuple[Tiles, ...] = tuple(
    tuple(f"{first + step}{suit}" for step in range(3))
    for suit in NUMBERED_SUITS
    for first in range(1, 8)
)
RUNS_WITH = {tile: tuple(run for run in RUNS if tile in run) for tile in KINDS}

_HONOUR_WORDS = {
    "1z": ("東", "东", "east"),
    "2z": ("南", "south"),
    "3z": ("西", "west"),
    "4z": ("北", "north"),
    "5z": ("白", "white"),
    "6z": ("發", "发", "発", "green"),
    "7z": ("中", "red"),
}
_SUIT_WORDS = {
    "m": ("萬", "万", "characters", "character", "craks", "crak"),
    "p": ("筒", "餅", "饼", "dots", "dot"),
    "s": ("索", "條", "条", "bamboos", "bamboo"),
}
_IDLE_WORDS = ("風", "风", "板", "財", "财", "紅", "红", "wind", "dragon", "of", "the", "-")
# Unicode lists the winds, the dragons from Red to White, then characters, bamboo and dots.
_GLYPH_ORDER = ("1z", "2z", "3z", "4z", "7z", "6z", "5z", *KINDS[:9], *KINDS[18:27], *KINDS[9:18])

_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine")

_WHOLE_TILES = {
    **{word: tile for tile, words in _HONOUR_WORDS.items() for word in words},
    **{chr(0x1F000 + place): tile for place, tile in enumerate(_GLYPH_ORDER)},
}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in (*words, suit)} | {"z": "z"}
_NUMBERS = {
    word: str(number)
    for words in ("123456789", "一二三四五六七八九", _NUMBER_WORDS)
    for number, word in enumerate(words, 1)
} | {"伍": "5"}
_WORD = re.compile(r"[a-z]+|\S")
_DASH_BETWEEN_NUMBERS = re.compile(r"([0-9]) ?- ?(?=([0-9]))")


def read_tiles(text: object) -> Tiles:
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
        if tile not in INDEX:
            raise InvalidInput("mahjong.bad-tile", text=tile)
    return tuple(tiles)


def write_tiles(tiles: Iterable[str]) -> str:
    """Tiles in the short notation, in the order given."""
    return "".join(
        "".join(tile[0] for tile in group) + suit
        for suit, group in groupby(tiles, key=lambda tile: tile[1])
    )


def in_order(tiles: Iterable[str]) -> Tiles:
    return tuple(sorted(tiles, key=INDEX.__getitem__))
