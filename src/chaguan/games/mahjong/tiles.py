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
_IDLE_WORDS = ("風", "风", "板", "財", "财", "紅", "红", "wind", "dragon", "of")
# Unicode lists the winds, the dragons from Red to White, then characters, bamboo and dots.
_GLYPH_ORDER = ("1z", "2z", "3z", "4z", "7z", "6z", "5z", *KINDS[:9], *KINDS[18:27], *KINDS[9:18])

_SPELLINGS = {
    **{word: tile for tile, words in _HONOUR_WORDS.items() for word in words},
    **{word: suit for suit, words in _SUIT_WORDS.items() for word in words},
    **{numeral: str(number) for number, numeral in enumerate("一二三四五六七八九", 1)},
    "伍": "5",
    **{chr(0x1F000 + place): tile for place, tile in enumerate(_GLYPH_ORDER)},
    **dict.fromkeys((*_IDLE_WORDS, " ", "-"), ""),
}
_SPELLING = re.compile("|".join(_SPELLINGS))
_GROUP = re.compile(r"([0-9]+)([a-z]?)|(.)")


def read_tiles(text: object) -> Tiles:
    """Tiles in the order written, in notation, words, Chinese characters or Unicode glyphs."""
    notation = _SPELLING.sub(lambda word: _SPELLINGS[word[0]], fold_tiles(text))
    tiles = []
    for group in _GROUP.finditer(notation):
        numbers, suit, stray = group.groups()
        if stray or not suit:
            raise InvalidInput("mahjong.bad-tile", text=quote(notation[group.start() :]))
        tiles += [number + suit for number in numbers]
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
