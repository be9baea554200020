"""The Shuanglu board in characters, numbered for the seat that looks at it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from chaguan.core.text_board import Ink, Line, Span, centred, seat_heading
from chaguan.core.words import say
from chaguan.games.shuanglu.rules.options import SIDES
from chaguan.games.shuanglu.rules.tiles import BAR, OFF, PALACE

if TYPE_CHECKING:
    from chaguan.games.shuanglu.rules.view import ShuangluView

_INKS: tuple[Ink, ...] = ("ivory", "red")
_FAR_ROW = (range(13, 19), range(19, 25))
_NEAR_ROW = (range(12, 6, -1), range(6, 0, -1))


def text_board(view: "ShuangluView", names: Sequence[str]) -> list[Line]:
    near = 1 if view.seat == 1 else 0
    return [
        _heading(view, 1 - near, names),
        _row([_number(view, point) for point in half] for half in _FAR_ROW),
        _row([_point(view, near, point) for point in half] for half in _FAR_ROW),
        [Span(centred(_throw(view), 54), "strong")],
        _row([_point(view, near, point) for point in half] for half in _NEAR_ROW),
        _row([_number(view, point) for point in half] for half in _NEAR_ROW),
        _heading(view, near, names),
    ]


def _heading(view: "ShuangluView", seat: int, names: Sequence[str]) -> Line:
    side = view.horses[seat]
    values = {"side": SIDES[seat], "pips": view.pips[seat], "bar": side[BAR], "off": side[OFF]}
    key = "shuanglu.hand-summary" if view.layout.from_hand else "shuanglu.side-summary"
    notes = [say(key, values)]
    if view.scores[seat]:
        notes.append(say("shuanglu.table.tokens", {"count": view.scores[seat]}))
    if view.made[seat]:
        notes.append(say("shuanglu.made", {"kind": view.layout.pattern}))
    return seat_heading(seat, view.turn, names, say("list-separator").join(notes))


def _throw(view: "ShuangluView") -> str:
    if not view.dice:
        return ""
    throw = say(
        "shuanglu.call" if view.layout.dice == "called" else "shuanglu.throw", {"dice": view.dice}
    )
    if view.layout.gate is None:
        return throw
    return f"{throw} · {say('shuanglu.gates.open' if view.gates_open else 'shuanglu.gates.shut')}"


def _row(halves: Iterable[Line]) -> Line:
    left, right = halves
    return [Span("  "), *left, Span(" | ", "faint"), *right]


def _number(view: "ShuangluView", point: int) -> Span:
    if not view.layout.from_hand:
        return Span(f"{point:^4}", "faint")
    # Where the sides never meet, each counts only its own six points.
    own = min(point, 25 - point)
    return Span(f"{own if own in PALACE else '':^4}", "faint")


def _point(view: "ShuangluView", near: int, point: int) -> Span:
    for seat, own_point in ((near, point), (1 - near, 25 - point)):
        if count := view.horses[seat][own_point]:
            letter = say(f"shuanglu.letter.{SIDES[seat]}")
            return Span(centred(f"{letter}{count}", 4), _INKS[seat])
    return Span(" .  ", "faint")
