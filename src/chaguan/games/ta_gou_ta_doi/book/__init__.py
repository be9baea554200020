"""The pictures in Ta Gou Ta Doi's book and lessons."""

from typing import Any

from chaguan.core.text import check_copies
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, read_pieces


def read_picture(notation: str) -> dict[str, Any]:
    """Parse `r1 b8, r3 b3` as two groups, or `ring b6 r4` as the ring with that stack turned up."""
    groups = [read_pieces(group) for group in notation.removeprefix("ring ").split(",")]
    check_copies(sum(groups, ()), COPIES)
    if notation.startswith("ring "):
        return {"groups": groups, "stacks": sum(COPIES.values()) // 2 - 1}
    return {"groups": groups}
