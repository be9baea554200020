"""Drawing a table in characters: as plain text, in a terminal's colours, or in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import Literal, NamedTuple
from unicodedata import east_asian_width

from chaguan.core.words import say, seat_name

Ink = Literal["plain", "faint", "strong", "red", "green", "blue", "ivory"]

_CSS: dict[Ink, str] = {
    "plain": "",
    "faint": "opacity:.65",
    "strong": "font-weight:bold",
    "red": "background:#f8f1de;color:#b5281c;border-radius:3px",
    "green": "background:#f8f1de;color:#17663c;border-radius:3px",
    "blue": "background:#f8f1de;color:#1c4587;border-radius:3px",
    "ivory": "background:#f8f1de;color:#1d1a16;border-radius:3px",
}
_BOARD_CSS = "background:#17493a;color:#f8f1de;padding:1em;border-radius:8px;line-height:1.6"
_LABEL_COLUMNS = 10


class Span(NamedTuple):
    text: str
    ink: Ink = "plain"


Line = list[Span]


def seat_heading(seat: int, turn: int | None, names: Sequence[str], note: str = "") -> Line:
    """Return a line with a player's name, marked when it is their turn."""
    marker = "> " if seat == turn else "  "
    return [
        Span(marker + seat_name(seat, names), "strong"),
        Span(say("sketch.note", {"note": note}) if note else "", "faint"),
    ]


def labelled(label: str, spans: Iterable[Span]) -> list[Line]:
    """Return an indented row of pieces after a label, or no row if there are no pieces."""
    row = [part for span in spans for part in (Span(" "), span)]
    padded = label.ljust(_LABEL_COLUMNS - _wide_characters(label))
    return [[Span(f"    {padded}", "faint"), *row]] if row else []


def centred(text: str, columns: int) -> str:
    return text.center(columns - _wide_characters(text))


def _wide_characters(text: str) -> int:
    """Count the characters that take two columns, as Chinese ones do."""
    return sum(east_asian_width(character) in ("W", "F") for character in text)


def as_text(lines: Iterable[Line]) -> str:
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def as_html(lines: Iterable[Line]) -> str:
    rows = (
        "".join(f'<span style="{_CSS[ink]}">{escape(text)}</span>' for text, ink in line)
        for line in lines
    )
    return f'<pre style="{_BOARD_CSS}">' + "\n".join(rows) + "</pre>"
