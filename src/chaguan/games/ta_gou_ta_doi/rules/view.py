"""What one seat knows of a Ta Gou Ta Doi table."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles
from chaguan.core.hidden_tiles import SECRET_DRAW, Change, known_tiles
from chaguan.core.text_board import Line
from chaguan.core.view import View
from chaguan.games.ta_gou_ta_doi.rules.parsing import read_action
from chaguan.games.ta_gou_ta_doi.rules.text_board import text_board

Phase = Literal["picking", "holding", "over"]
"""The player on turn is to take or draw; or holds six, to win or discard; or the deal is over."""


@dataclass(frozen=True, kw_only=True, repr=False)
class TaGouTaDoiView(View):
    phase: Phase
    hand: Tiles
    drawn: str | None
    """The piece of `hand` that this seat has just taken or drawn."""
    hand_sizes: tuple[int, ...]
    open_hands: tuple[Tiles, ...] | None
    discards: Tiles
    offered: str | None
    stock_size: int
    takes_in_a_row: int
    winning_sets: tuple[Tiles, ...]

    def changes(self, seat: int) -> list[Change]:
        """How the table saw another seat's hand change."""
        changes = []
        for event in self.history:
            if event.values.get("seat") != seat:
                continue
            match event.code:
                case "ta-gou-ta-doi.started":
                    changes.append(Change(gained=event.values["pieces"]))
                case "ta-gou-ta-doi.took":
                    changes.append(Change(gained=(event.values["piece"],)))
                case "ta-gou-ta-doi.discarded":
                    changes.append(Change(lost=(event.values["piece"],)))
                case "ta-gou-ta-doi.drew":
                    changes.append(SECRET_DRAW)
        return changes

    def known_hand(self, seat: int) -> Tiles:
        """The pieces that this view's seat can be sure `seat` holds."""
        if self.open_hands:
            return self.open_hands[seat]
        return self.hand if seat == self.seat else known_tiles(self.changes(seat))

    def pieces_seen(self) -> Tiles:
        """Every piece whose place this seat knows."""
        hands = map(self.known_hand, range(len(self.hand_sizes)))
        return sum(hands, self.discards)

    def text_board(self, names: Sequence[str] = ()) -> list[Line]:
        return text_board(self, names)

    def _read_action(self, text: str) -> Action:
        return read_action(self, text)
