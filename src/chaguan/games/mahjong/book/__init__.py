"""The mahjong book, in three languages, and the notation of its pictures."""

from typing import Any

from chaguan.core.text import check_copies
from chaguan.games.mahjong.hands.tiles import COPIES, FLOWERS, SEATS, read_tiles


def read_picture(notation: str) -> dict[str, Any]:
    """Parse groups of tiles, as in `123m 555z 77p`, or `wall` for the wall before it is broken."""
    if notation == "wall":
        return {"stacks": sum(COPIES.values()) // SEATS // 2}
    groups = [read_tiles(group, flowers=True) for group in notation.split()]
    check_copies(sum(groups, ()), COPIES | dict.fromkeys(FLOWERS, 1))
    return {"groups": groups}
