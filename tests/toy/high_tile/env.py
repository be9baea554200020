"""The environment's action numbers and observations."""

from chaguan.core.action import make_action
from chaguan.core.encoding import Layout, NamedArrays, OneStepEncoding, Part, add_tiles

from .rules import COPIES, HighTileView

_PLACES = {tile: place for place, tile in enumerate(COPIES)}


class HighTileEncoding(OneStepEncoding[HighTileView]):
    layout = Layout(*(Part(name, (len(COPIES),)) for name in ("hand", "played", "to_beat")))

    def fill(self, parts: NamedArrays, view: HighTileView, progress: None) -> None:
        add_tiles(parts["hand"], _PLACES, view.hand)
        add_tiles(parts["played"], _PLACES, view.played)
        add_tiles(parts["to_beat"], _PLACES, [view.to_beat])


ENCODING = HighTileEncoding(*(make_action("play", tile) for tile in COPIES))
