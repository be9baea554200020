"""The tiles that have not been shown."""

from chaguan.core.hidden_tiles import unseen
from chaguan.games.heaven_nine.rules.tiles import COPIES, SCHOLARS
from chaguan.games.heaven_nine.rules.view import HeavenNineView


def unshown(view: HeavenNineView, _so_far: str) -> dict[str, list[tuple[str, int]]]:
    """Each tile, strongest first, with how many are in other hands or went face down from them."""
    left = unseen(COPIES, view.tiles_seen())
    return {
        "scholars": [(tile, left[tile]) for tile in SCHOLARS],
        "knights": [(tile, left[tile]) for equals in view.knights for tile in equals],
    }


HELPS = {"unshown": unshown}
