"""An old path, kept until its last importers have moved."""

from chaguan.games.mahjong.hands.tiles import (
    DRAGONS,
    FLOWERS,
    INDEX,
    KINDS,
    NUMBERED_SUITS,
    RUNS,
    WIND_TILES,
    write_tiles,
)

__all__ = [
    "DRAGONS",
    "FLOWERS",
    "INDEX",
    "KINDS",
    "NUMBERED_SUITS",
    "RUNS",
    "WIND_TILES",
    "write_tiles",
]
