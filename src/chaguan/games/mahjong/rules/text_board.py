"""The mahjong table in characters."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from chaguan.core.frozen import Tiles, without
from chaguan.core.text_board import Ink, Line, Span, labelled, seat_heading
from chaguan.core.words import say
from chaguan.games.mahjong.rules.options import SEATS
from chaguan.games.mahjong.rules.wins import Win

if TYPE_CHECKING:
    from chaguan.games.mahjong.rules.view import MahjongView

_SUIT_INKS: dict[str, Ink] = {"m": "red", "p": "blue", "s": "green", "z": "ivory", "f": "ivory"}
_SUIT_ENTRIES = {"z": "sketch.honour", "f": "sketch.flower"}


def text_board(view: "MahjongView", names: Sequence[str]) -> list[Line]:
    notes = [say("mahjong.wall", {"count": view.wall_size})]
    if view.round_wind:
        notes.append(say("mahjong.round", {"wind": view.round_wind}))
    lines = [[Span(say("list-separator").join(notes), "faint")]]
    for seat in range(SEATS):
        wind = say(f"mahjong.wind.{(seat - view.dealer) % SEATS}")
        groups = [_group(group.tiles) for group in view.exposed[seat]]
        lines.append(seat_heading(seat, view.turn, names, wind))
        lines += labelled(say("sketch.hand"), _hand(view, seat))
        lines += labelled(say("sketch.exposed"), groups)
        lines += labelled(say("mahjong.flowers"), map(_tile, view.flowers[seat]))
        lines += labelled(say("sketch.discards"), map(_tile, view.discards[seat]))
    if view.offered:
        lines.append([Span(say("sketch.offered") + " "), _tile(view.offered)])
    if win := view.win or view.win_in_sight:
        lines += _faan(win)
    return lines


def _faan(win: Win) -> list[Line]:
    if win.faan is None:
        return []
    lines = [[Span(say("mahjong.faan", {"faan": win.faan}), "strong")]]
    return lines + [
        [Span(f"  {faan:>2}  ", "strong"), Span(say(f"mahjong.pattern.{name}"))]
        for name, faan in win.patterns
    ]


def _hand(view: "MahjongView", seat: int) -> list[Span]:
    if view.open_hands:
        return _with_one_apart(view.open_hands[seat], _winning_tile(view, seat))
    if seat != view.seat:
        return [Span(say("sketch.hidden", {"count": view.hand_sizes[seat]}), "faint")]
    return _with_one_apart(view.hand, view.drawn)


def _winning_tile(view: "MahjongView", seat: int) -> str | None:
    """The tile that completed this seat's hand, unless it was laid down in a group first."""
    win = view.win
    if win is None or win.seat != seat or win.is_by_flowers:
        return None
    was_claimed = any(event.code == "mahjong.claimed" for event in view.history[-2:])
    is_concealed = any(win.tile in group for group in win.groups)
    return win.tile if is_concealed and not was_claimed else None


def _with_one_apart(hand: Tiles, apart: str | None) -> list[Span]:
    if apart is None:
        return [_tile(tile) for tile in hand]
    return [*map(_tile, without(hand, [apart])), Span("+", "faint"), _tile(apart)]


def _group(tiles: Tiles) -> Span:
    return Span(" ".join(say("sketch.tile.mahjong", {"tile": tile}) for tile in tiles), "ivory")


def _tile(tile: str) -> Span:
    suit = tile[1]
    key = _SUIT_ENTRIES.get(suit, "sketch.tile.mahjong")
    return Span(say(key, {"tile": tile}), _SUIT_INKS[suit])
