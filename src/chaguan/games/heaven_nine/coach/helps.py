"""The help that lists the tiles a seat has not seen."""

from chaguan.core.hidden_tiles import unseen
from chaguan.games.heaven_nine.rules.tiles import COPIES, SCHOLARS
from chaguan.games.heaven_nine.rules.view import HeavenNineView


def unshown(view: HeavenNineView, _so_far: str) -> dict[str, list[tuple[str, int]]]:
    """List each tile, strongest first, with its copies in other hands or put down from them."""
    left = unseen(COPIES, view.tiles_seen())
    return {
        "scholars": [(tile, left[tile]) for tile in SCHOLARS],
        "knights": [(tile, left[tile]) for equals in view.knights for tile in equals],
    }
