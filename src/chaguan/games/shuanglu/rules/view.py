"""What one seat knows of a Shuanglu board: everything but the coming throws."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from chaguan.core.action import Action
from chaguan.core.events import Event
from chaguan.core.text_board import Line
from chaguan.core.view import View
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.parsing import read_play
from chaguan.games.shuanglu.rules.stages import stages_for_page, warning
from chaguan.games.shuanglu.rules.text_board import text_board
from chaguan.games.shuanglu.rules.tiles import Board, Side
from chaguan.games.shuanglu.rules.tokens import Gain, Stakes
from chaguan.games.shuanglu.rules.turns import Turn, turn_for
from chaguan.games.shuanglu.rules.variants import Variant


@dataclass(frozen=True, slots=True)
class Layout:
    """What a variant needs drawn."""

    start: Side
    """Each side's horses before any handicap."""
    dice: str
    """`cubes`, `long` or `called`."""
    gate: int | None
    from_hand: bool
    bears_off: bool
    pattern: str | None


def layout_of(variant: Variant) -> Layout:
    return Layout(
        start=variant.starting_side,
        dice="called" if variant.calls else "long" if len(variant.faces) == 4 else "cubes",
        gate=variant.gate,
        from_hand=variant.from_hand,
        bears_off=variant.bear_off != "never",
        pattern=variant.pattern.name if variant.pattern else None,
    )


@dataclass(frozen=True, kw_only=True, repr=False)
class ShuangluView(View):
    horses: tuple[Side, ...]
    """By seat, in its own numbering: how many are borne off, on points 1 to 24, and on the bar."""
    pips: tuple[int, ...]
    dice: tuple[int, ...]
    layout: Layout
    gates_open: bool
    shapes: tuple[tuple[tuple[int, ...], ...], ...]
    """By seat, the points of each shape of the variant's pattern that stands."""
    made: tuple[bool, ...]
    gained: tuple[Gain, ...]
    one_horse: bool

    def open_turn(self) -> Turn:
        """The ways in which the side on turn can play its throw."""
        seat = self.leading_seat
        board = Board(self.horses[seat], self.horses[1 - seat])
        return turn_for(rule_set(self.options), board, self.dice)

    def stakes(self) -> Stakes:
        seat = self.leading_seat
        return Stakes(self.open_turn(), seat, self.made[seat], self.gained)

    def guide(self) -> dict[str, Any]:
        return {"stages": stages_for_page(self.stakes())}

    def warning(self, action: Action) -> Event | None:
        stakes = self.stakes()
        return warning(stakes, stakes.turn.plays[action.text].board.own)

    def text_board(self, names: Sequence[str] = ()) -> list[Line]:
        return text_board(self, names)

    def _read_action(self, text: str) -> Action:
        return read_play(self.open_turn(), text)
