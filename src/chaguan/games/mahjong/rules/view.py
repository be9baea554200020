"""What one seat knows of a mahjong table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles
from chaguan.core.text_board import Line
from chaguan.core.view import View
from chaguan.games.mahjong.rules.actions import Group
from chaguan.games.mahjong.rules.options import SEATS, WINDS
from chaguan.games.mahjong.rules.parsing import read_action
from chaguan.games.mahjong.rules.text_board import text_board
from chaguan.games.mahjong.rules.wins import Win

Phase = Literal["drawn", "claimed", "asking", "robbing", "over"]
"""A turn that began with a draw or with a claim; a discard or a kong on offer; or the end."""


@dataclass(frozen=True, kw_only=True, repr=False)
class MahjongView(View):
    dealer: int
    round_wind: str | None
    phase: Phase
    hand: Tiles
    drawn: str | None
    """The tile of `hand` that this seat has just drawn."""
    answer: str | None
    """What this seat has said about the tile on offer."""
    hand_sizes: tuple[int, ...]
    open_hands: tuple[Tiles, ...] | None
    exposed: tuple[tuple[Group, ...], ...]
    flowers: tuple[Tiles, ...]
    discards: tuple[Tiles, ...]
    offered: str | None
    kongs_this_turn: int
    is_replacement: bool
    flower_wins: tuple[bool, ...]
    passed_wins: Tiles
    """The discards that this seat cannot win on, having passed them since its own last one."""
    win_in_sight: Win | None
    """What this seat's hand makes now, or with the tile on offer, even if it may not win."""
    dice: tuple[int, ...]
    wall_start: int
    """Where the next tile lies, counting tiles clockwise from the right end of seat 0's wall."""
    wall_size: int
    full_wall: int
    win: Win | None

    def tiles_seen(self) -> Tiles:
        """Every tile whose place this seat knows."""
        hands = self.open_hands or (self.hand,)
        groups = (group.tiles for groups in self.exposed for group in groups)
        places = (*hands, *groups, *self.flowers, *self.discards)
        return tuple(tile for tiles in places for tile in tiles)

    @property
    def is_kong_concealed(self) -> bool:
        """Whether the tile on offer is of a kong of four from the hand."""
        return self.phase == "robbing" and any(
            group.tiles[0] == self.offered and group.fed_by is None
            for group in self.exposed[self.leading_seat]
        )

    def winds_of(self, seat: int) -> tuple[int, int]:
        """The seat's own wind and the round's, from 0 for East. With no round wind, it is East."""
        return (seat - self.dealer) % SEATS, WINDS.index(self.round_wind or WINDS[0])

    def text_board(self, names: Sequence[str] = ()) -> list[Line]:
        return text_board(self, names)

    def _read_action(self, text: str) -> Action:
        return read_action(self, text)
