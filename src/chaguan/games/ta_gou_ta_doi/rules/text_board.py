"""The Ta Gou Ta Doi table in characters."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from chaguan.core.text_board import Line, Span, labelled, seat_heading
from chaguan.core.words import say

if TYPE_CHECKING:
    from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView


def text_board(view: "TaGouTaDoiView", names: Sequence[str]) -> list[Line]:
    lines = [[Span(say("ta-gou-ta-doi.stock", {"count": view.stock_size}), "faint")]]
    lines += labelled(say("sketch.discards"), map(_piece, view.discards))
    for seat, size in enumerate(view.hand_sizes):
        hand = [_piece(piece) for piece in view.known_hand(seat)]
        if len(hand) < size:
            hand.append(Span(say("sketch.hidden", {"count": size - len(hand)}), "faint"))
        lines.append(seat_heading(seat, view.turn, names))
        lines += labelled(say("sketch.hand"), hand)
    if view.offered:
        lines.append([Span(say("sketch.offered") + " "), _piece(view.offered)])
    return lines


def _piece(piece: str) -> Span:
    return Span(say("sketch.piece", {"piece": piece}), "red" if piece.startswith("r") else "ivory")
