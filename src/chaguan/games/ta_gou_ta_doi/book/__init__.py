"""`r1 b8, r3 b3` is two groups of pieces, and `ring b6 r4` the ring with that stack turned up."""

from typing import Any

from chaguan.core.text import check_copies
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, read_pieces


def read_picture(notation: str) -> dict[str, Any]:
    groups = [read_pieces(group) for group in notation.removeprefix("ring ").split(",")]
    check_copies(sum(groups, ()), COPIES)
    if notation.startswith("ring "):
        return {"groups": groups, "stacks": sum(COPIES.values()) // 2 - 1}
    return {"groups": groups}
