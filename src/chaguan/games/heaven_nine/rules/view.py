"""What one seat knows of a Heaven-Nine table, and the text board that is drawn from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles
from chaguan.core.text_board import Line, Span, labelled, seat_heading
from chaguan.core.view import View
from chaguan.core.words import say
from chaguan.games.heaven_nine.rules.options import SEATS, rule_set
from chaguan.games.heaven_nine.rules.parsing import ActionParser
from chaguan.games.heaven_nine.rules.tiles import SCHOLARS
from chaguan.games.heaven_nine.rules.tricks import Trick


@dataclass(frozen=True, kw_only=True, repr=False)
class HeavenNineView(View):
    dealer: int
    streak: int
    multiplier: int
    knights: tuple[Tiles, ...]
    """The Knights' ranks under these rules: strongest first, with equals together."""
    hand: Tiles
    families: tuple[Tiles, ...]
    """The tiles of `hand`, grouped by family."""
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
        """Return every tile whose place this seat knows."""
        hands = self.open_hands or (self.hand,)
        on_the_table = (play.tiles for play in self.trick)
        return sum((*hands, *self.stacks, *self.beaten, *self.face_down, *on_the_table), ())

    def text_board(self, names: Sequence[str] = ()) -> list[Line]:
        return [line for seat in range(SEATS) for line in _seat_lines(self, seat, names)]

    def parser(self) -> ActionParser:
        rules = rule_set(self.options)
        return ActionParser(rules, self.legal_actions, self.hand, self.trick, self.shut_out)

    def _read_action(self, text: str) -> Action:
        return self.parser().parse(text)


def _seat_lines(view: HeavenNineView, seat: int, names: Sequence[str]) -> list[Line]:
    note = say("heaven-nine.tiles-won", {"count": view.won[seat]})
    if seat == view.dealer:
        note += say("list-separator") + say("heaven-nine.dealer", {"times": view.multiplier})
    lines = [seat_heading(seat, view.turn, names, note)]
    lines += labelled(say("sketch.hand"), _hand_spans(view, seat))
    lines += labelled(say("sketch.shown"), map(_tile_span, view.stacks[seat] + view.beaten[seat]))
    lines += labelled(say("sketch.face-down"), map(_tile_span, view.face_down[seat]))
    for play in view.trick:
        if play.seat == seat:
            spans = [_tile_span(tile) for tile in play.tiles]
            if not play.face_up:
                spans.append(Span(say("sketch.put-down", {"count": play.size}), "faint"))
            lines += labelled(say("sketch.trick"), spans)
    return lines


def _hand_spans(view: HeavenNineView, seat: int) -> list[Span]:
    if view.open_hands:
        return [_tile_span(tile) for tile in view.open_hands[seat]]
    if seat == view.seat:
        return [_tile_span(tile) for tile in view.hand]
    size = view.hand_sizes[seat]
    return [Span(say("sketch.hidden", {"count": size}), "faint")] if size else []


def _tile_span(tile: str) -> Span:
    return Span(say("sketch.domino", {"tile": tile}), "red" if tile in SCHOLARS else "blue")
