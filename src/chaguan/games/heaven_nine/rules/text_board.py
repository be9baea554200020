"""The Heaven-Nine table in characters."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from chaguan.core.frozen import Tiles
from chaguan.core.text_board import Line, Span, labelled, seat_heading
from chaguan.core.words import say
from chaguan.games.heaven_nine.rules.tiles import SCHOLARS
from chaguan.games.heaven_nine.rules.tricks import Play

if TYPE_CHECKING:
    from chaguan.games.heaven_nine.rules.view import HeavenNineView


def text_board(view: "HeavenNineView", names: Sequence[str]) -> list[Line]:
    plays = {play.seat: play for play in view.trick}
    lines = []
    for seat, size in enumerate(view.hand_sizes):
        note = say("heaven-nine.tiles-won", {"count": view.won[seat]})
        if seat == view.dealer:
            note += say("list-separator") + say("heaven-nine.dealer", {"times": view.multiplier})
        hand = _known_hand(view, seat)
        spans = [_tile(tile) for tile in hand]
        if len(hand) < size:
            spans = [Span(say("sketch.hidden", {"count": size}), "faint")]
        lines.append(seat_heading(seat, view.turn, names, note))
        lines += labelled(say("sketch.hand"), spans)
        lines += labelled(say("sketch.shown"), map(_tile, view.stacks[seat] + view.beaten[seat]))
        lines += labelled(say("sketch.face-down"), map(_tile, view.face_down[seat]))
        if seat in plays:
            lines += labelled(say("sketch.trick"), _play(plays[seat]))
    return lines


def _known_hand(view: "HeavenNineView", seat: int) -> Tiles:
    if view.open_hands:
        return view.open_hands[seat]
    return view.hand if seat == view.seat else ()


def _play(play: Play) -> list[Span]:
    spans = [_tile(tile) for tile in play.tiles]
    if not play.face_up:
        spans.append(Span(say("sketch.put-down", {"count": play.size}), "faint"))
    return spans


def _tile(tile: str) -> Span:
    return Span(say("sketch.domino", {"tile": tile}), "red" if tile in SCHOLARS else "blue")
