"""The tags in an exported sheet, such as `#winner`. They are the same in every language.

A sheet is read by its tags and never by its words, which a later release may change.
"""

from collections.abc import Iterable

from chaguan.club.files.grid import Grid, Row
from chaguan.club.sheet import Sheet
from chaguan.core.score_sheet import Field
from chaguan.core.words import LANGUAGES, catalogue

FORMAT = 3
"""Raise it when an older release would misread a new file. Every older file must still open."""
FORMAT_WITHOUT_SEATS = 2
"""A sheet that needs no columns for its seats is written as this, which older releases read."""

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
SEAT = "#in-seat"
WAITING = "#waiting"
ROTATION = "#rotation"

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


def numbered(tag: str, count: int) -> list[str]:
    return [f"{tag}.{number}" for number in range(1, count + 1)]


def tags_of(field: Field, players: int) -> list[str]:
    """Return a field's tags. Scores and counts have a column for each player, seated or not."""
    if field.type == "scores":
        return numbered(SCORE, players)
    return numbered(f"#{field.name}", players) if field.type == "counts" else [f"#{field.name}"]


def own_columns(sheet: Sheet) -> Iterable[Field]:
    """Return the fields that need columns of their own: all but the scores."""
    fields = {field.name: field for kind in sheet.kinds for field in kind.fields}
    return [field for field in fields.values() if field.type != "scores"]
