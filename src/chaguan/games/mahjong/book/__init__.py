"""`123m 555z 77p` is three groups of tiles, and `wall` is the wall before it is broken."""

from typing import Any

from chaguan.core.text import check_copies
from chaguan.games.mahjong.rules.options import SEATS
from chaguan.games.mahjong.rules.tiles import COPIES, FLOWERS, read_tiles


def read_picture(notation: str) -> dict[str, Any]:
    if notation == "wall":
        return {"stacks": sum(COPIES.values()) // SEATS // 2}
    groups = [read_tiles(group, flowers=True) for group in notation.split()]
    check_copies(sum(groups, ()), COPIES | dict.fromkeys(FLOWERS, 1))
    return {"groups": groups}
