"""What one seat knows of a Shuanglu board: everything but the coming throws."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from chaguan.core.action import Action
from chaguan.core.sketch import Line
from chaguan.core.view import View
from chaguan.games.shuanglu.drawing import sketch
from chaguan.games.shuanglu.options import rule_set
from chaguan.games.shuanglu.reading import read_play
from chaguan.games.shuanglu.tiles import Board, Side
from chaguan.games.shuanglu.turns import Turn, stages_for_page, turn_for


@dataclass(frozen=True, kw_only=True, repr=False)
class ShuangluView(View):
    horses: tuple[Side, ...]
    """By seat, in its own numbering: how many are borne off, on points 1 to 24, and on the bar."""
    pips: tuple[int, ...]
    dice: tuple[int, ...]

    def open_turn(self) -> Turn:
        """The ways in which the side on turn can play its throw."""
        seat = self.leading_seat
        board = Board(self.horses[seat], self.horses[1 - seat])
        return turn_for(rule_set(self.options), board, self.dice)

    def guide(self) -> dict[str, Any]:
        return {"stages": stages_for_page(self.open_turn())}

    def sketch(self, names: Sequence[str] = ()) -> list[Line]:
        return sketch(self, names)

    def _read_action(self, text: str) -> Action:
        return read_play(rule_set(self.options), self.open_turn(), text)
