"""The pictures in Heaven-Nine's book and lessons."""

from typing import Any

from chaguan.core.text import check_copies
from chaguan.games.heaven_nine.rules.tiles import COPIES, read_tiles

FACE_DOWN = "??"


def read_picture(notation: str) -> dict[str, Any]:
    """Parse `44 44 52, ?? ?? ??` as two groups of tiles, the second face down."""
    groups = [[_tile(word) for word in group.split()] for group in notation.split(",")]
    check_copies((tile for group in groups for tile in group if tile), COPIES)
    return {"groups": groups}


def _tile(word: str) -> str | None:
    if word == FACE_DOWN:
        return None
    (tile,) = read_tiles(word)
    return tile
