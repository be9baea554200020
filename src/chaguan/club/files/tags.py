"""The tags in an exported sheet, such as `#winner`. They are the same in every language.

A sheet is read by its tags and never by its words, which a later release may change.
"""

from collections.abc import Iterable

from chaguan.club.files.grid import Grid, Row
from chaguan.club.sheet import Sheet
from chaguan.core.score_sheet import Field
from chaguan.core.words import LANGUAGES, catalogue

FORMAT = 2
"""Raise it when an older release would misread a new file. Every older file must still open."""

MARK = "#chaguan-sheet"
TITLE = "#title"
GAME = "#game"
ORIGIN = "#origin"
FINISHED = "#finished"
PLAYS_ON = "#plays-on"
OPTION = "#option."
FIRST = "#first."
DEAL = "#deal"
STORY = "#story"
NOTE = "#note"
KIND = "#kind"
SCORE = "#score"
TOTAL = "#total"

OPENING_ROW = "opening"
TOTAL_ROW = "total"
"""These two go in the `#kind` column of the rows that are not entries."""


def is_export(rows: Grid) -> bool:
    return any(f"{MARK}=" in "".join(row.cells).lower() or holds_the_tags(row) for row in rows)


def holds_the_tags(row: Row) -> bool:
    """Return whether this is the table's row of tags. It takes two, as a title may be one."""
    return {KIND, f"{SCORE}.1"} <= set(map(str.lower, row.cells))


def are_standings(rows: Grid) -> bool:
    """Return whether the rows are a tournament's export, which is known by one heading."""
    headings = {catalogue(each)["tournament.column.points-a-round"] for each in LANGUAGES}
    return any(headings.intersection(row.cells) for row in rows)


def by_seat(tag: str, seats: int) -> list[str]:
    return [f"{tag}.{seat}" for seat in range(1, seats + 1)]


def tags_of(field: Field, seats: int) -> list[str]:
    if field.type == "scores":
        return by_seat(SCORE, seats)
    return by_seat(f"#{field.name}", seats) if field.type == "counts" else [f"#{field.name}"]


def own_columns(sheet: Sheet) -> Iterable[Field]:
    """Return the fields that need columns of their own: all but the scores."""
    fields = {field.name: field for kind in sheet.kinds for field in kind.fields}
    return [field for field in fields.values() if field.type != "scores"]


def leading_seat(sheet: Sheet) -> str | None:
    """Return the name of the condition that holds the dealer's seat, or its equivalent."""
    return next((field.name for field in sheet.rules.first_fields if field.type == "seat"), None)
