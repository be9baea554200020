"""Which rows and columns of a list are ticked at first, by its structure."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from statistics import median_high

from chaguan.club.files.grid import Grid, Row, columns_of, has_letters, is_wording
from chaguan.club.files.preview import Choices, Preview, Role
from chaguan.core.text import MAX_NAME_LENGTH, fold, tidied
from chaguan.locales import LANGUAGES, catalogue, say

_MOST_TITLE_LINES = 3
_MARKER = re.compile(
    r"[(（#]?(?P<number>\d{1,4})"
    r"(?:(?P<sign> ?[.．。)）、:：，–-])(?!\d+\b)|\s|(?=[\u3400-\u9fff]))\s*"
    r"|(?:[一二三四五六七八九十]{1,3}[、.．]|(?:\d\ufe0f?\u20e3)+|[①-⑳🔟•·●]|[-*–](?=\s))\s*"
)
_DATE = re.compile(r"^\d+\b|\d\D+\d|\d{4}")
# No structure tells `Name` from a name. These are what Chaguan itself heads such columns with.
_OWN_HEADINGS: dict[str, Role] = {
    "tournament.column.name": "name",
    "entry.field.seat": "name",
    "files.role.name": "name",
    "files.role.surname": "surname",
}

Numbers = dict[Row, int | None]
"""The rows that are items of a list, each with its number, or None for a bullet."""


def lay_out(preview: Preview, choices: Choices) -> Grid:
    """Give the columns their roles, and untick what stands round the list.

    Give the rows of any shorter lists, such as reserves.
    """
    rows = preview.rows
    numbers = _remove_numbering(rows)
    header = _find_header(rows)
    start = rows.index(header) + 1 if header else 0
    preview.set_roles(choices, _suggest_roles(header, rows[start:] or rows))
    is_numbered = len(numbers) > 1 and (1 in numbers.values() or len(numbers) * 2 > len(rows))
    lists: list[Grid] = [[]]
    for place, row in enumerate(rows):
        if place < start or _is_a_heading(row, header):
            row.leave_out(say("files.doubt.heading"))
            lists += [[]] if len(row.filled) == 1 and place > start else []
        elif (is_numbered and row not in numbers) or _is_a_message(row):
            row.leave_out(say("files.doubt.stray"))
        elif numbers.get(row) == 1 and numbers.get(rows[place - 1]) not in (0, 1):
            lists.append([row])
        else:
            lists[-1].append(row)
    if not (is_numbered or header) and len(preview.roles) == 1:
        _mark_title(lists[0])
    longest = max(map(len, lists))
    return [row for each in lists if len(each) < longest for row in each if row.is_ticked]


def _remove_numbering(rows: Grid) -> Numbers:
    found = {row: match for row in rows if (match := _MARKER.match(tidied(row.cells[0])))}
    numbers = {row: int(each["number"]) if each["number"] else None for row, each in found.items()}
    # A bare number may be a part of the name, as in `50 Cent`, unless it is one of a series.
    series = {
        row
        for (above, first), (below, second) in pairwise(numbers.items())
        if first is not None and second == first + 1
        for row in (above, below)
    }
    for row, match in found.items():
        rest, is_bare = match.string[match.end() :], match["number"] and not match["sign"]
        # A table's first column may hold dates.
        is_a_date = len(row.cells) > 1 and (is_bare or not is_wording(rest))
        if is_a_date or (is_bare and row not in series):
            del numbers[row]
        else:
            row.cells[0] = rest
    return numbers


def _own_headings(row: Row) -> list[Role]:
    known = {
        fold(catalogue(language)[key]): role
        for language in LANGUAGES
        for key, role in _OWN_HEADINGS.items()
    }
    return [known.get(fold(cell), "ignore") for cell in row.cells]


def _find_header(rows: Grid) -> Row | None:
    """A table's first full row is its header, unless it has numbers where the others do."""
    width = max(2, median_high(len(row.filled) for row in rows))
    full = [row for row in rows if len(row.filled) >= width]
    for row in full[:_MOST_TITLE_LINES] + rows[:-1][: _MOST_TITLE_LINES + 1]:
        if "name" in _own_headings(row):
            return row
    if not full or full[0] is rows[-1]:
        return None
    columns = zip(full[0].cells, columns_of(rows[rows.index(full[0]) + 1 :]), strict=True)
    above_data = [cell for cell, below in columns if _holds_data(below)]
    return full[0] if not above_data or any(map(is_wording, above_data)) else None


def _holds_data(cells: Sequence[str]) -> bool:
    return sum(map(is_wording, cells)) * 2 < sum(map(bool, cells))


def _suggest_roles(header: Row | None, body: Grid) -> list[Role]:
    """The names are in the column with the most different words, or the first of its equals."""
    columns = [{cell for cell in each if len(cell) <= MAX_NAME_LENGTH} for each in columns_of(body)]
    headings = _own_headings(header) if header else ["ignore"] * len(columns)

    def merit(place: int) -> tuple[bool, bool, int, int]:
        words, lettered = (sum(map(test, columns[place])) for test in (is_wording, has_letters))
        return (
            headings[place] != "surname",
            headings[place] == "name" and lettered > 0,
            words,
            lettered,
        )

    roles: list[Role] = ["surname" if each == "surname" else "ignore" for each in headings]
    roles[max(range(len(columns)), key=merit)] = "name"
    return roles


def _is_a_heading(row: Row, header: Row | None) -> bool:
    is_again = header is not None and len(row.cells) > 1 and row.cells == header.cells
    return is_again or (len(row.filled) == 1 and row.filled[0].endswith((":", "：")))


def _is_a_message(row: Row) -> bool:
    return len(row.filled) == 1 and row.filled[0].endswith(("!", "！", "。"))


def _mark_title(rows: Grid) -> None:
    """A title ends in a date, or at the list's only empty line, and more rows follow it."""
    gaps = [above for above, below in pairwise(rows) if below.number > above.number + 1]
    names = [row.cells[0] for row in rows]
    for end in range(min(_MOST_TITLE_LINES, (len(rows) - 1) // 2), 0, -1):
        if gaps == [rows[end - 1]] or (
            _DATE.search(names[end - 1]) and not _holds_data(names[end:])
        ):
            for row in rows[:end]:
                row.leave_out(say("files.doubt.title"))
            return
    shapes = Counter((name.isascii(), " " in name) for name in names)
    if list(shapes.values()) == [1, len(rows) - 1] and len(rows) > _MOST_TITLE_LINES:
        rows[0].doubt = say("files.doubt.title")
