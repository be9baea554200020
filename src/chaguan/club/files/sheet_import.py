"""Import a score sheet from a file or pasted text.

Chaguan's own export is read here, by its tags: each line is entered again, and must come to the
file's scores. Any other spreadsheet goes to `plain_sheet.py`.
"""

import csv
import re
from collections.abc import Iterable, Sequence
from itertools import product
from typing import Any

from chaguan.club.files import grid, tags
from chaguan.club.files.csv_writer import escape_semicolons, unescape
from chaguan.club.files.grid import Grid, Row, as_number, read_score
from chaguan.club.files.plain_sheet import read_plain_sheet
from chaguan.club.files.preview import ImportChoices, ImportedSheet, Outcome, Preview
from chaguan.club.files.readers import SHEET_SEPARATORS, read_rows
from chaguan.club.sheet import (
    MAX_PLAYERS,
    SEATING,
    Seating,
    Sheet,
    check_line_limit,
    new_sheet,
    read_entry,
)
from chaguan.club.totals import summarise
from chaguan.core.errors import InvalidInput
from chaguan.core.options import STAKE, Option, by_any_name, value_in_words
from chaguan.core.score_sheet import Field, SheetEntry
from chaguan.core.text import clean_text, fold, name_key, quote, read_number
from chaguan.core.words import LANGUAGES, in_language, say
from chaguan.games import find_rulebook, open_match, sheet_rules_of

_ORIGIN = re.compile(r"[0-9a-f]{32}(-[0-9]{1,3}-[0-9]{1,3})?")


def preview_sheet(content: bytes, choices: ImportChoices) -> Preview:
    """Return what the page shows of the file. Any problem is in the preview, and not raised."""
    return read_sheet(content, choices)[0]


def import_sheet(content: bytes, choices: ImportChoices) -> ImportedSheet:
    """Return the sheet that the preview showed. Raise InvalidInput if it had a problem."""
    preview, imported = read_sheet(content, choices)
    if imported is None or preview.problem:
        raise InvalidInput("files.not-opened", reason=preview.problem)
    return imported


def read_sheet(content: bytes, choices: ImportChoices) -> tuple[Preview, ImportedSheet | None]:
    """Return the preview, and the sheet, which is whole only if the preview has no problem."""
    preview = read_rows(content, choices, SHEET_SEPARATORS)
    if not preview.rows:
        return preview, None
    with preview.checking():
        preview.rows = grid.make_grid((row.number, _split_again(row)) for row in preview.rows)
        if tags.is_export(preview.rows):
            return preview, _read_exported_sheet(preview)
        if not preview.rows or tags.are_standings(preview.rows):
            raise InvalidInput("files.standings" if preview.rows else "files.empty")
        return preview, read_plain_sheet(preview, choices)
    return preview, None


def _split_again(row: Row) -> list[str]:
    """Split a line that Excel put whole into one cell, as it does where it expects semicolons."""
    line = " ".join(row.cells[0].splitlines())
    is_whole = not any(row.cells[1:]) and line.count(",") > 1
    return next(csv.reader([line])) if is_whole else row.cells


class _TaggedCells(dict[str, str]):
    """Cells keyed by their tags: a row of the table, or the settings above the table."""

    def __init__(self, written: Sequence[str], cells: Sequence[str]) -> None:
        self.codes: dict[str, str] = {}
        """What follows the `=` in a tag, as in `#chaguan-sheet=2`."""
        for text, cell in zip(written, cells, strict=True):
            tag, _, code = text.lower().partition("=")
            if tag in self:
                raise InvalidInput("files.tag-twice", tag=quote(tag))
            if tag.startswith("#"):
                self[tag], self.codes[tag] = cell, code

    def __missing__(self, tag: str) -> str:
        raise InvalidInput("files.tag-missing", tag=tag)


def _read_exported_sheet(preview: Preview) -> ImportedSheet:
    """Rebuild the sheet from its settings, and enter each ticked row again."""
    rows = preview.rows
    place = next((place for place, row in enumerate(rows[:-1]) if tags.holds_the_tags(row)), None)
    if place is None:
        raise InvalidInput("files.tag-missing", tag=tags.KIND)
    found = read_number(_read_settings(rows[:place]).codes.get(tags.MARK), tags.MARK, 1, 10**6)
    if found > tags.FORMAT:
        raise InvalidInput("files.newer-format", found=found, known=tags.FORMAT)
    if found == 1:  # That format put no apostrophe after a semicolon.
        for row in rows:
            row.cells = list(map(escape_semicolons, row.cells))
    settings = _read_settings(rows[:place])
    header, *body = preview.rows = rows[place + 1 :]
    header.is_ticked = None
    sheet = _new_sheet(settings, _TaggedCells(rows[place].cells, header.cells))
    table = {row: _TaggedCells(rows[place].cells, row.cells) for row in body}
    entries: dict[Row, SheetEntry] = {}
    seating = sheet.first_seating
    for row, cells in table.items():
        row.is_ticked = _kind_of(sheet, cells) not in ("", tags.OPENING_ROW, tags.TOTAL_ROW) or None
        if preview.counts(row):
            check_line_limit(len(entries) + 1)
            with preview.checking(row):
                seating = _read_seating(sheet, cells, above=seating)
                entries[row] = _read_line(sheet, cells, seating)
    about = {"game": say(f"{sheet.game.name}.name"), "count": len(entries)}
    preview.remarks += filter(None, [sheet.title, say("files.exported", about)])
    imported = [] if preview.problem else _reconcile(preview, sheet, table, entries)
    ending = tags.FINISHED in settings, tags.PLAYS_ON in settings
    origin = _ORIGIN.fullmatch(settings.codes.get(tags.ORIGIN, ""))
    return ImportedSheet(sheet, imported, *ending, origin[0] if origin else None)


def _read_settings(rows: Grid) -> _TaggedCells:
    """Read the rows above the table, whose columns may have been moved.

    The values are in the fullest column that is empty beside the format's mark.
    """
    columns = sorted(grid.columns_of(rows), key=lambda column: column.count(""))
    for written in columns:
        for place, cell in enumerate(written):
            if cell.lower().startswith(tags.MARK):
                values = next((each for each in columns if not each[place]), written)
                return _TaggedCells(written, values)
    raise InvalidInput("files.tag-missing", tag=tags.MARK)


def _new_sheet(settings: _TaggedCells, header: _TaggedCells) -> Sheet:
    rulebook = find_rulebook(settings.codes.get(tags.GAME) or settings[tags.GAME])
    name, declared = rulebook.name, by_any_name(rulebook.options)
    options: dict[str, Any] = {}
    for key in (tag.removeprefix(tags.OPTION) for tag in settings if tag.startswith(tags.OPTION)):
        shown, code = settings[tags.OPTION + key], settings.codes[tags.OPTION + key]
        if key == STAKE.name:
            options[key] = _read_stake(shown, code)
            continue
        number = as_number(shown)
        options[key] = (code or shown) if number is None else number
        if code and key in declared:
            _check_words(name, declared[key], shown, code)
    game = open_match(name, options, seed=0).game
    count = sum(tag in header for tag in tags.numbered(tags.SCORE, MAX_PLAYERS + 1))
    score_tags = tags.numbered(tags.SCORE, max(count, game.num_seats))
    players = [clean_text(unescape(header[tag])) for tag in score_tags]
    seating = tuple(range(game.num_seats))
    first = {
        field.name: _field_value(
            field, [settings.get(tags.FIRST + field.name, "")], players, seating
        )
        for field in sheet_rules_of(game).first_fields
    }
    return new_sheet(name, options, players, first, unescape(settings.get(tags.TITLE, "")))


def _read_stake(shown: str, code: str) -> str:
    """Return the tag's stake. Refuse it if the cell has another: that was edited, or rounded.

    A cell that is no plain amount is accepted, since a spreadsheet may have given it a currency.
    """
    try:
        in_cell = STAKE.read(shown)
    except InvalidInput:
        return code or shown
    if code and in_cell != STAKE.read(code):
        raise InvalidInput("files.tag-differs", text=quote(shown), tag=code)
    return shown


def _check_words(game: str, option: Option, shown: str, code: str) -> None:
    """Refuse an option whose words name another choice than its tag does: it was edited.

    Words that name no choice are accepted, since they may be an older release's.
    """
    others = [choice for choice in option.choices if choice != option.read(code)]
    for language, choice in product(LANGUAGES, others):
        with in_language(language):
            words = value_in_words(game, option.name, choice)
        if fold(words) == fold(shown):
            raise InvalidInput("files.tag-differs", text=quote(shown), tag=code)


def _field_value(
    field: Field, cells: Sequence[str], players: Sequence[str], seating: Seating
) -> Any:
    """Return a field's value as `read_fields` takes it. `counts` has a cell for each player."""
    if not any(cells):
        return None
    match field.type:
        case "seat":
            player = _find_player(cells[0], players)
            _check_seated([player], players, seating)
            return seating.index(player)
        case "counts":
            counts = [read_score(cell) or 0 for cell in cells]
            _check_seated((each for each, count in enumerate(counts) if count), players, seating)
            return [counts[player] for player in seating]
        case "number":
            return read_score(cells[0])
        case "choices":
            return fold(cells[0]).split()
    return cells[0]


def _find_player(cell: str, players: Sequence[str]) -> int:
    keys, key = list(map(name_key, players)), name_key(clean_text(unescape(cell)))
    if key not in keys:
        raise InvalidInput("files.not-a-player", name=quote(cell), players=players)
    return keys.index(key)


def _check_seated(named: Iterable[int], players: Sequence[str], seating: Seating) -> None:
    for player in named:
        if player not in seating:
            raise InvalidInput("files.not-seated", name=quote(players[player]))


def _read_seating(sheet: Sheet, row: _TaggedCells, above: Seating) -> Seating:
    """Return who sat where. An adjustment that was added by hand has the seats of the row above."""
    wanted = tags.numbered(tags.SEAT, sheet.game.num_seats)
    if len(sheet.players) == len(wanted) and row.keys().isdisjoint(wanted):
        return above
    cells = [row[tag] for tag in wanted]
    if not any(cells) and _kind_of(sheet, row) == "adjustment":
        return above
    if not all(cells):
        raise InvalidInput("files.no-seats", first=wanted[0], last=wanted[-1])
    return tuple(_find_player(cell, sheet.players) for cell in cells)


def _cells(sheet: Sheet, row: _TaggedCells, field: Field | None = None) -> list[str]:
    """Return the row's cells for a field, or its scores if no field is given."""
    players = len(sheet.players)
    wanted = tags.tags_of(field, players) if field else tags.numbered(tags.SCORE, players)
    return [row.get(tag, "") for tag in wanted]


def _kind_of(sheet: Sheet, row: _TaggedCells) -> str:
    """Return the row's kind. A row added by hand may have only scores, or only a winner."""
    if row[tags.KIND]:
        return fold(row[tags.KIND])
    if any(any(_cells(sheet, row, field)) for field in tags.own_columns(sheet)):
        return "win"
    return "adjustment" if any(_cells(sheet, row)) else ""


def _read_line(sheet: Sheet, row: _TaggedCells, seating: Seating) -> SheetEntry:
    given: dict[str, Any] = {"kind": _kind_of(sheet, row), "seating": seating}
    for field in tags.own_columns(sheet):
        given[field.name] = _field_value(field, _cells(sheet, row, field), sheet.players, seating)
    scores = [read_score(cell) or 0 for cell in _cells(sheet, row)]
    if given["kind"] == "adjustment":
        given["scores"] = scores
    if given["kind"] == SEATING.name:
        queue = (row.get(tag) for tag in tags.numbered(tags.WAITING, MAX_PLAYERS))
        given["waiting"] = [_find_player(cell, sheet.players) for cell in queue if cell]
        given["rotation"] = fold(row.get(tags.ROTATION, ""))
    return read_entry(sheet, {**given, "note": unescape(row.get(tags.NOTE, ""))})


def _reconcile(
    preview: Preview, sheet: Sheet, table: dict[Row, _TaggedCells], entries: dict[Row, SheetEntry]
) -> list[SheetEntry]:
    """Return the entries. If they do not pay the file's scores, the user says which are right."""
    summary = summarise(sheet, entries.values())
    differences = {
        row: _compare(sheet, row, table[row], line.scores, "files.doubt.score-differs")
        for row, line in zip(entries, summary.lines, strict=True)
    }
    totals = [row for row, cells in table.items() if _kind_of(sheet, cells) == tags.TOTAL_ROW]
    for row in totals:
        _compare(sheet, row, table[row], summary.totals, "files.doubt.total-differs")
    if not totals:
        preview.rows[-1].doubt = say("files.doubt.no-total")
    outcomes = {
        "entries": Outcome(sheet.players, list(summary.totals)),
        "scores": Outcome(sheet.players, grid.column_sums([summary.totals, *differences.values()])),
    }
    keeps_scores = preview.offer(outcomes, InvalidInput("files.entries-or-scores")) == "scores"
    reconciled = []
    for row, entry in entries.items():
        reconciled.append(entry)
        if keeps_scores and any(differences[row]):
            note = say("files.csv.as-in-row", {"row": row.number})
            with preview.checking(row):
                given = {"kind": "adjustment", "scores": differences[row], "note": note}
                reconciled.append(read_entry(sheet, {**given, "seating": entry.get("seating")}))
    return reconciled


def _compare(
    sheet: Sheet, row: Row, cells: _TaggedCells, paid: Sequence[int], key: str
) -> list[int]:
    """Return how far the row's scores are from `paid`, and mark it if so. Empty cells agree."""
    differences = []
    for name, cell, expected in zip(sheet.players, _cells(sheet, cells), paid, strict=True):
        found = as_number(cell)
        if cell and found != expected and not row.doubt:
            row.doubt = say(key, {"name": name, "found": quote(cell), "expected": expected})
        differences.append(0 if found is None else found - expected)
    return differences
