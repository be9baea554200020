"""What one seat knows of a Heaven-Nine table."""

from collections.abc import Sequence
from dataclasses import dataclass

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles
from chaguan.core.text_board import Line
from chaguan.core.view import View
from chaguan.games.heaven_nine.rules.parsing import read_action
from chaguan.games.heaven_nine.rules.text_board import text_board
from chaguan.games.heaven_nine.rules.tricks import Trick


@dataclass(frozen=True, kw_only=True, repr=False)
class HeavenNineView(View):
    dealer: int
    streak: int
    multiplier: int
    knights: tuple[Tiles, ...]
    """Their ranks under these rules: strongest first, with equals together."""
    hand: Tiles
    families: tuple[Tiles, ...]
    """The hand again, family by family."""
    shut_out: bool
    """This seat has won no tile, and the trick being played is a last trick of one."""
    hand_sizes: tuple[int, ...]
    open_hands: tuple[Tiles, ...] | None
    trick: Trick
    last_trick: Trick
    """A finished trick, which stays on the table until the next lead."""
    won: tuple[int, ...]
    stacks: tuple[Tiles, ...]
    """By seat, the tiles that took tricks."""
    beaten: tuple[Tiles, ...]
    """By seat, the tiles played face up to finished tricks that did not take them."""
    face_down: tuple[Tiles, ...]
    """By seat, the tiles put down in finished tricks: only one's own, until the deal is over."""
    endings: tuple[str, ...]

    def tiles_seen(self) -> Tiles:
        """Every tile whose place this seat knows."""
        hands = self.open_hands or (self.hand,)
        on_the_table = (play.tiles for play in self.trick)
        return sum((*hands, *self.stacks, *self.beaten, *self.face_down, *on_the_table), ())

    def text_board(self, names: Sequence[str] = ()) -> list[Line]:
        return text_board(self, names)

    def _read_action(self, text: str) -> Action:
        return read_action(self, text)
