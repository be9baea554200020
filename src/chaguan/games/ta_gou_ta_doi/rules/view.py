"""What one seat knows of a Ta Gou Ta Doi table, and the text board that is drawn from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles
from chaguan.core.hidden_tiles import SECRET_DRAW, Change, known_tiles
from chaguan.core.text_board import Line, Span, labelled, seat_heading
from chaguan.core.view import View
from chaguan.core.words import say
from chaguan.games.ta_gou_ta_doi.rules.options import rule_set
from chaguan.games.ta_gou_ta_doi.rules.parsing import parse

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
        """List the changes to another seat's hand that everybody saw."""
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
        """Return the pieces that this view's seat can be sure `seat` holds."""
        if self.open_hands:
            return self.open_hands[seat]
        return self.hand if seat == self.seat else known_tiles(self.changes(seat))

    def pieces_seen(self) -> Tiles:
        """Return every piece whose place this seat knows."""
        hands = map(self.known_hand, range(len(self.hand_sizes)))
        return sum(hands, self.discards)

    def text_board(self, names: Sequence[str] = ()) -> list[Line]:
        lines = [[Span(say("ta-gou-ta-doi.stock", {"count": self.stock_size}), "faint")]]
        lines += labelled(say("sketch.discards"), map(_piece_span, self.discards))
        for seat, size in enumerate(self.hand_sizes):
            hand = [_piece_span(piece) for piece in self.known_hand(seat)]
            if len(hand) < size:
                hand.append(Span(say("sketch.hidden", {"count": size - len(hand)}), "faint"))
            lines.append(seat_heading(seat, self.turn, names))
            lines += labelled(say("sketch.hand"), hand)
        if self.offered:
            lines.append([Span(say("sketch.offered") + " "), _piece_span(self.offered)])
        return lines

    def _read_action(self, text: str) -> Action:
        return parse(text, rule_set(self.options), self.legal_actions, self.hand, self.offered)


def _piece_span(piece: str) -> Span:
    return Span(say("sketch.piece", {"piece": piece}), "red" if piece.startswith("r") else "ivory")
