"""Import a list of players from a file or pasted text, such as a chat's sign-up list.

Which rows are names is guessed from the list's structure and not from its words.
"""

import re
import unicodedata
from itertools import count, pairwise, product
from statistics import median_high

from chaguan.club.files import tags
from chaguan.club.files.csv_writer import unescape
from chaguan.club.files.grid import Grid, Row, below, columns_of, has_letters, is_wording
from chaguan.club.files.preview import ImportChoices, Outcome, Preview, Role
from chaguan.club.files.readers import LIST_SEPARATORS, read_rows
from chaguan.core.errors import InvalidInput
from chaguan.core.text import MAX_NAME_LENGTH, clean_text, fold, name_key, quote, read_player_name
from chaguan.core.words import LANGUAGES, catalogue, say

_MOST_TITLE_LINES = 3
_MARKER = re.compile(
    r"[(（#]?(?P<number>\d{1,4})(?:(?P<sign> ?[.．。)）、:：，–-])(?!\d)|\s|(?=[\u3400-\u9fff]))"
    r"|[一二三四五六七八九十]{1,3}[、.．]|(?:\d\ufe0f?\u20e3)+|[①-⑳🔟•·●]|[-*–]\s"
)
_DATE = re.compile(r"^\d+\b|\d\D+\d|\d{4}")
_DATA = re.compile(r"\d|\w@\w")
_PROSE = re.compile("[(（:：!！。、,，&/]")
_ADDRESS = re.compile(r"(?<=\S) ?<[^<>@\s]+@[^<>\s]+>$")
_CHINESE = re.compile(r"[\u3400-\u9fff\U00020000-\U0003ffff]+")
_CHAT_MARKS = "~*_@ \u200d\ufe0f"
# Structure cannot tell the heading `Name` from a name, so Chaguan's own headings are recognised.
_NAME_HEADINGS = ("tournament.column.name", "entry.field.seat", "files.role.name")


def preview_players(content: bytes, choices: ImportChoices) -> Preview:
    """Return the preview of a list. Its one outcome has the names that would be imported."""
    preview = read_rows(content, choices, LIST_SEPARATORS)
    if tags.is_export(preview.rows):
        raise InvalidInput("files.score-sheet")
    if not preview.rows:
        return preview
    preview.transpose(is_likely=False)
    header = _find_header(preview.rows)
    body = below(header, preview.rows) if header else preview.rows
    preview.set_roles(_suggest_roles(header, body or preview.rows))
    for row in set(preview.rows) - set(body):
        row.leave_out(say("files.doubt.heading"))
    cells = list(product(body, preview.columns("name") + preview.columns("surname")))
    # The names in our own standings are whole, however odd they look.
    if not tags.are_standings(preview.rows):
        _untick_surroundings(preview, body)
        for row, column in cells:
            _strip_decoration(row, column)
        _mark_unusual({row: _name_in(preview, row) for row in body if row.is_ticked})
    for row, column in cells:
        row.cells[column] = unescape(clean_text(row.cells[column]))
    preview.apply_edits()
    preview.offer({"list": Outcome(_ticked_names(preview, choices.taken))})
    return preview


def _is_heading(cell: str, keys: tuple[str, ...] = _NAME_HEADINGS) -> bool:
    return any(fold(cell) == fold(catalogue(each)[key]) for each in LANGUAGES for key in keys)


def _find_header(rows: Grid) -> Row | None:
    """Return the row with a known heading, or else the first full row unless it looks like data."""
    width = max(2, median_high(len(row.filled) for row in rows))
    full = [row for row in rows if len(row.filled) >= width]
    for row in full[:_MOST_TITLE_LINES] + rows[:-1][: _MOST_TITLE_LINES + 1]:
        if any(map(_is_heading, row.cells)):
            return row
    if not full or full[0] is rows[-1]:
        return None
    first, second = full[0], rows[rows.index(full[0]) + 1]
    pairs = zip(first.cells, second.cells, strict=True)
    above_data = [cell for cell, under in pairs if cell and _DATA.search(under)]
    return None if above_data and all(map(_DATA.search, above_data)) else first


def _suggest_roles(header: Row | None, body: Grid) -> list[Role]:
    """Choose the column of names: the one under a known heading, or with the most varied words."""
    roles: list[Role] = []
    ranks = []
    for place, cells in enumerate(columns_of(body)):
        heading = header.cells[place] if header else ""
        roles.append("surname" if _is_heading(heading, ("files.role.surname",)) else "ignore")
        names = {cell for cell in cells if has_letters(cell) and len(cell) <= MAX_NAME_LENGTH}
        words = set(filter(is_wording, (_MARKER.sub("", name) for name in names)))
        is_headed = bool(names) and _is_heading(heading)
        ranks.append((roles[-1] != "surname", is_headed, len(words), len(names)))
    roles[ranks.index(max(ranks))] = "name"
    return roles


def _untick_surroundings(preview: Preview, body: Grid) -> None:
    """Untick what surrounds the list: a message, a title, headings and shorter lists."""
    numbers = _remove_numbering(body, min(preview.columns("name"), default=0))
    has_start = 1 in numbers.values() or None in numbers.values()
    is_numbered = len(numbers) > 1 and (has_start or len(numbers) * 2 > len(body))
    lists: list[Grid] = [[]]
    for row in body:
        if len(row.filled) == 1 and row.filled[0].endswith((":", "：")):
            row.leave_out(say("files.doubt.heading"))
            lists.append([])
        elif is_numbered and row not in numbers:
            row.leave_out(say("files.doubt.stray"))
        elif numbers.get(row) == 1 and 0 not in numbers.values():
            lists.append([row])
        else:
            lists[-1].append(row)
    if not is_numbered and body == preview.rows and len(preview.roles) == 1:
        for row in _title_of(lists[0]):
            row.leave_out(say("files.doubt.title"))
    longest = max(map(len, lists))
    others = [row for each in lists if len(each) < longest for row in each if row.is_ticked]
    labels = {each: say(f"files.lists.{each}") for each in ("longest", "all")}
    if others and preview.menu("lists", labels, "longest") == "longest":
        for row in others:
            row.leave_out(say("files.doubt.other-list"))


def _remove_numbering(rows: Grid, column: int) -> dict[Row, int | None]:
    """Strip the items' numbers and bullets. Return each item's number, or None for a bullet."""
    markers = {
        row: found for row in rows if (found := _MARKER.match(clean_text(row.cells[column])))
    }
    numbers = {row: int(each[1]) if each[1] else None for row, each in markers.items()}
    series = set(numbers.values())
    for row, marker in markers.items():
        # A bare number is a part of the name, as in `50 Cent`, unless it is one of a series.
        number = numbers[row]
        if number is None or marker["sign"] or series & {number - 1, number + 1}:
            row.cells[column] = marker.string[marker.end() :].strip()
        else:
            del numbers[row]
    return numbers


def _title_of(rows: Grid) -> Grid:
    """Return the title's rows. A title ends in a date, or at the list's only empty line."""
    before_gaps = [row for row, after in pairwise(rows) if after.number > row.number + 1]
    for end in range(min(_MOST_TITLE_LINES, (len(rows) - 1) // 2), 0, -1):
        last, first_name = rows[end - 1], rows[end].cells[0]
        if before_gaps == [last] or (_DATE.search(last.cells[0]) and is_wording(first_name)):
            return rows[:end]
    return []


def _strip_decoration(row: Row, column: int) -> None:
    """Remove what a chat or an e-mail puts round a name, and show the user what was typed."""
    typed = row.cells[column]
    symbols = "".join(char for char in typed if unicodedata.category(char) in ("So", "Sk"))
    row.cells[column] = _ADDRESS.sub("", typed).strip(_CHAT_MARKS + symbols) or typed
    if re.match("~.+~", typed):
        row.leave_out(say("files.doubt.struck-out", {"text": quote(typed)}))
    elif row.cells[column] != typed or "\n" in typed:
        row.doubt = row.doubt or say("files.doubt.tidied", {"text": quote(typed)})


def _mark_unusual(names: dict[Row, str]) -> None:
    """Mark a name with digits or a sentence's punctuation, unless most of the names are so."""
    unusual = [row for row, name in names.items() if _DATA.search(name) or _PROSE.search(name)]
    if len(unusual) * 2 <= len(names):
        for row in unusual:
            row.doubt = say("files.doubt.unusual")
            row.is_ticked = has_letters(names[row])


def _name_in(preview: Preview, row: Row) -> str:
    """Join the row's names and surname. A Chinese surname comes first, with no space."""
    given, family = row.at(preview.columns("name")), row.at(preview.columns("surname"))
    whole = "".join(family + given)
    return whole if _CHINESE.fullmatch(whole) else clean_text(" ".join(given + family))


def _ticked_names(preview: Preview, taken: list[str]) -> list[str]:
    """Return the names to import. A duplicate is unticked, and numbered if the user ticks it."""
    seen = dict.fromkeys(map(name_key, taken), say("files.doubt.taken"))
    names = []
    for row in preview.rows:
        name = unique = _name_in(preview, row)
        if row.is_ticked:
            _check_name(row, name, seen)
        if preview.counts(row):
            numbers = count(2)
            while name_key(unique) in seen:
                unique = f"{name} ({next(numbers)})"
            seen[name_key(unique)] = say("files.doubt.twice", {"row": row.number})
            with preview.checking(row):
                names.append(read_player_name(unique))
    return names


def _check_name(row: Row, name: str, seen: dict[str, str]) -> None:
    if not name:
        row.leave_out(say("files.doubt.no-name"))
    elif len(name) > MAX_NAME_LENGTH:
        row.leave_out(say("files.doubt.too-long", {"limit": MAX_NAME_LENGTH}))
    elif name_key(name) in seen:
        row.leave_out(seen[name_key(name)])
    # A spreadsheet saves a question mark for each character that its encoding lacks.
    elif "?" in name or "\ufffd" in name:
        row.doubt = say("files.doubt.lost")
