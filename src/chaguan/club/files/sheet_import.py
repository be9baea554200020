"""The preview of our own export. Each line is entered again, and must come to the file's scores."""

from collections.abc import Sequence
from itertools import product
from typing import Any

from chaguan.club.files import tags
from chaguan.club.files.csv_writer import guarded_within, unguarded
from chaguan.club.files.grid import Grid, Row, added, as_number, columns_of, read_score
from chaguan.club.files.preview import ImportedSheet, Outcome, Preview
from chaguan.club.sheet import Sheet, new_sheet, read_entry
from chaguan.club.sheet_changes import check_line_limit
from chaguan.club.totals import summarise
from chaguan.core.errors import InvalidInput
from chaguan.core.options import Option, by_any_name
from chaguan.core.score_sheet import Field, SheetEntry
from chaguan.core.text import clean_text, fold, name_key, quote, read_number
from chaguan.core.words import LANGUAGES, in_language, say
from chaguan.games import find_rulebook, open_match, sheet_rules_of


class Tagged(dict[str, str]):
    """Cells by their tags: a row of the table, or the values in the head."""

    def __init__(self, written: Sequence[str], cells: Sequence[str]) -> None:
        self.codes: dict[str, str] = {}
        """What follows the `=` in a tag, as in `#game=mahjong`."""
        for text, cell in zip(written, cells, strict=True):
            tag, _, code = text.lower().partition("=")
            if tag in self:
                raise InvalidInput("files.tag-twice", tag=quote(tag))
            if tag.startswith("#"):
                self[tag], self.codes[tag] = cell, code

    def __missing__(self, tag: str) -> str:
        raise InvalidInput("files.tag-missing", tag=tag)


def read_exported_sheet(preview: Preview) -> ImportedSheet:
    rows = preview.rows
    place = next((place for place, row in enumerate(rows[:-1]) if tags.holds_the_tags(row)), None)
    if place is None:
        raise InvalidInput("files.tag-missing", tag=tags.KIND)
    found = read_number(_read_head(rows[:place]).codes.get(tags.MARK), tags.MARK, 1, 10**6)
    if found > tags.FORMAT:
        raise InvalidInput("files.newer-format", found=found, known=tags.FORMAT)
    if found == 1:  # It had no apostrophes of ours after a semicolon.
        for row in rows:
            row.cells = list(map(guarded_within, row.cells))
    head = _read_head(rows[:place])
    header, *body = preview.rows = rows[place + 1 :]
    header.is_ticked = None
    sheet = _new_sheet(head, Tagged(rows[place].cells, header.cells))
    table = {row: Tagged(rows[place].cells, row.cells) for row in body}
    entries: dict[Row, SheetEntry] = {}
    for row, cells in table.items():
        row.is_ticked = _kind_of(sheet, cells) not in ("", tags.OPENING_ROW, tags.TOTAL_ROW) or None
        if preview.counts(row):
            check_line_limit(len(entries) + 1)
            with preview.checking(row):
                entries[row] = _read_line(sheet, cells)
    about = {"game": say(f"{sheet.game.name}.name"), "count": len(entries)}
    preview.remarks += filter(None, [sheet.title, say("files.exported", about)])
    imported = [] if preview.problem else _offer_readings(preview, sheet, table, entries)
    return ImportedSheet(sheet, imported, tags.FINISHED in head, tags.PLAYS_ON in head)


def _read_head(rows: Grid) -> Tagged:
    """Its columns may have been moved. The values are in the fullest with a gap by the mark."""
    columns = sorted(columns_of(rows), key=lambda column: column.count(""))
    for written in columns:
        for place, cell in enumerate(written):
            if cell.lower().startswith(tags.MARK):
                return Tagged(written, next((each for each in columns if not each[place]), written))
    raise InvalidInput("files.tag-missing", tag=tags.MARK)


def _new_sheet(head: Tagged, header: Tagged) -> Sheet:
    name = find_rulebook(head.codes.get(tags.GAME) or head[tags.GAME]).name
    declared = by_any_name(find_rulebook(name).options)
    options = {}
    for key in (tag.removeprefix(tags.OPTION) for tag in head if tag.startswith(tags.OPTION)):
        shown, code = head[tags.OPTION + key], head.codes[tags.OPTION + key]
        number = as_number(shown)
        options[key] = (code or shown) if number is None else number
        if code and key in declared:
            _check_words(name, declared[key], shown, code)
    game = open_match(name, options, seed=0).game
    players = [
        clean_text(unguarded(header[tag])) for tag in tags.by_seat(tags.SCORE, game.num_seats)
    ]
    first = {
        field.name: _field_value(field, [head.get(tags.FIRST + field.name, "")], players)
        for field in sheet_rules_of(game).first_fields
    }
    return new_sheet(name, options, players, first, unguarded(head.get(tags.TITLE, "")))


def _check_words(game: str, option: Option, shown: str, code: str) -> None:
    """Unknown words may be an older release's. Those of another choice are somebody's edit."""
    others = [choice for choice in option.choices if choice != option.read(code)]
    for language, choice in product(LANGUAGES, others):
        with in_language(language):
            words = tags.option_in_words(game, option.name, choice)
        if fold(words) == fold(shown):
            raise InvalidInput("files.tag-differs", text=quote(shown), tag=code)


def _field_value(field: Field, cells: Sequence[str], players: Sequence[str]) -> Any:
    """Give the value as `read_fields` takes it. A number for each seat has a cell for each."""
    if not any(cells):
        return None
    match field.type:
        case "seat":
            keys, key = list(map(name_key, players)), name_key(clean_text(unguarded(cells[0])))
            if key not in keys:
                raise InvalidInput("files.not-a-player", name=quote(cells[0]), players=players)
            return keys.index(key)
        case "counts":
            return [read_score(cell) or 0 for cell in cells]
        case "number":
            return read_score(cells[0])
        case "choices":
            return fold(cells[0]).split()
    return cells[0]


def _cells(sheet: Sheet, row: Tagged, field: Field | None = None) -> list[str]:
    """Give the cells of a field, or else the scores."""
    seats = len(sheet.players)
    wanted = tags.tags_of(field, seats) if field else tags.by_seat(tags.SCORE, seats)
    return [row.get(tag, "") for tag in wanted]


def _kind_of(sheet: Sheet, row: Tagged) -> str:
    """Somebody may have added a row of bare scores, or of a winner with no kind."""
    if row[tags.KIND]:
        return fold(row[tags.KIND])
    if any(any(_cells(sheet, row, field)) for field in tags.own_columns(sheet)):
        return "win"
    return "adjustment" if any(_cells(sheet, row)) else ""


def _read_line(sheet: Sheet, row: Tagged) -> SheetEntry:
    given: dict[str, Any] = {"kind": _kind_of(sheet, row)}
    for field in tags.own_columns(sheet):
        given[field.name] = _field_value(field, _cells(sheet, row, field), sheet.players)
    scores = [read_score(cell) or 0 for cell in _cells(sheet, row)]
    if given["kind"] == "adjustment":
        given["scores"] = scores
    return read_entry(sheet, {**given, "note": unguarded(row.get(tags.NOTE, ""))})


def _offer_readings(
    preview: Preview, sheet: Sheet, table: dict[Row, Tagged], entries: dict[Row, SheetEntry]
) -> list[SheetEntry]:
    """Where the file's scores are not what its entries pay, the user says which are right."""
    reckoning = summarise(sheet, entries.values())
    rests = {
        row: _compare(sheet, row, table[row], line.scores, "files.doubt.score-differs")
        for row, line in zip(entries, reckoning.lines, strict=True)
    }
    totals = [row for row, cells in table.items() if _kind_of(sheet, cells) == tags.TOTAL_ROW]
    for row in totals:
        _compare(sheet, row, table[row], reckoning.totals, "files.doubt.total-differs")
    if not totals:
        preview.rows[-1].doubt = say("files.doubt.no-total")
    outcomes = {
        "entries": Outcome(sheet.players, list(reckoning.totals)),
        "scores": Outcome(sheet.players, added([reckoning.totals, *rests.values()])),
    }
    keeps_scores = preview.offer(outcomes, InvalidInput("files.entries-or-scores")) == "scores"
    kept = []
    for row, entry in entries.items():
        kept.append(entry)
        if keeps_scores and any(rests[row]):
            note = say("files.csv.as-in-row", {"row": row.number})
            with preview.checking(row):
                given = {"kind": "adjustment", "scores": rests[row], "note": note}
                kept.append(read_entry(sheet, given))
    return kept


def _compare(sheet: Sheet, row: Row, cells: Tagged, paid: Sequence[int], doubt: str) -> list[int]:
    """Mark the row if its scores are not these, and say by how much. An empty cell agrees."""
    rests = []
    for name, cell, expected in zip(sheet.players, _cells(sheet, cells), paid, strict=True):
        found = as_number(cell)
        if cell and found != expected and not row.doubt:
            row.doubt = say(doubt, {"name": name, "found": quote(cell), "expected": expected})
        rests.append(0 if found is None else found - expected)
    return rests
