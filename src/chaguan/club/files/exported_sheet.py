"""The preview of our own export. Each line is entered again, and must come to the file's scores."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from chaguan.club.changes import check_room_for
from chaguan.club.fields import Field
from chaguan.club.files import tags
from chaguan.club.files.grid import Grid, Row, added, as_number, read_score
from chaguan.club.files.preview import Choices, ImportedSheet, Outcome, Preview
from chaguan.club.files.writing import guarded_within, unguarded
from chaguan.club.reckoning import Line, Reckoning, reckon
from chaguan.club.sheet import Sheet, new_sheet, read_entry
from chaguan.club.tallies import Entry, tally_for
from chaguan.club.typed import name_key
from chaguan.core.errors import InvalidInput
from chaguan.core.options import Value, by_any_name
from chaguan.core.text import fold, quote, read_number, tidied
from chaguan.games import find_rulebook, open_match
from chaguan.locales import LANGUAGES, say, speaking

Tagged = dict[str, str]
"""A row of the table, by its columns' tags."""

Table = dict[Row, Tagged]


class Setting(NamedTuple):
    """A row of the head: the value as it is shown, and what follows any `=` in its tag."""

    shown: str
    code: str


def read_exported_sheet(preview: Preview, choices: Choices) -> ImportedSheet:
    rows = preview.rows
    place = next((place for place, row in enumerate(rows) if tags.holds_the_tags(row)), len(rows))
    if place + 1 >= len(rows):
        raise InvalidInput("files.tag-missing", tag=tags.KIND)
    columns = _once_each([cell.lower() for cell in rows[place].cells])
    _upgrade(rows, _read_settings(rows[:place])[tags.MARK])
    settings = _read_settings(rows[:place])
    header, *body = preview.rows = rows[place + 1 :]
    table = {row: {tag: row.cells[each] for tag, each in columns.items()} for row in preview.rows}
    sheet = _read_head(settings, table[header])
    header.is_ticked = None
    entries: dict[Row, Entry] = {}
    for row in body:
        row.is_ticked = _is_a_line(sheet, table[row]) or None
        if row.tick(choices.ticks):
            check_room_for(len(entries) + 1)
            with preview.checking(row):
                entries[row] = _read_line(sheet, table[row])
    about = {"game": say(f"{sheet.game.name}.name"), "count": len(entries)}
    preview.remarks += filter(None, [sheet.title, say("files.exported", about)])
    imported = [] if preview.problem else _offer_readings(preview, choices, sheet, table, entries)
    return ImportedSheet(sheet, imported, tags.FINISHED in settings, tags.PLAYS_ON in settings)


def _once_each(cells: Sequence[str]) -> dict[str, int]:
    """Give the place of each tag among the cells."""
    places: dict[str, int] = {}
    for place, tag in enumerate(cell.partition("=")[0] for cell in cells):
        if tag.startswith("#") and places.setdefault(tag, place) != place:
            raise InvalidInput("files.tag-twice", tag=quote(tag))
    return places


def _read_settings(head: Grid) -> dict[str, Setting]:
    """The head's columns may have been moved, so its first row and the game's show where to."""
    marks = (
        (row, place)
        for row in head
        for place, cell in enumerate(row.cells)
        if cell.lower().startswith(tags.MARK)
    )
    mark, tags_at = next(marks, (None, 0))
    written = [row.cells[tags_at].lower() for row in head]
    places = _once_each(written)
    if mark is None or tags.GAME not in places:
        raise InvalidInput("files.tag-missing", tag=tags.GAME if mark else tags.MARK)
    pairs = enumerate(zip(mark.cells, head[places[tags.GAME]].cells, strict=True))
    values_at = next((place for place, (above, game) in pairs if game and not above), tags_at - 1)
    return {
        tag: Setting(head[place].cells[values_at], written[place].partition("=")[2])
        for tag, place in places.items()
    }


def _upgrade(rows: Grid, mark: Setting) -> None:
    found = read_number(mark.code, tags.MARK, 1, 10**6)
    if found > tags.FORMAT:
        raise InvalidInput("files.newer-format", found=found, known=tags.FORMAT)
    # The first format had no apostrophes of ours after a semicolon.
    for row in rows if found == 1 else ():
        row.cells = list(map(guarded_within, row.cells))


def _read_head(settings: dict[str, Setting], header: Tagged) -> Sheet:
    def starting(start: str) -> dict[str, Setting]:
        return {tag[len(start) :]: each for tag, each in settings.items() if tag.startswith(start)}

    name = find_rulebook(settings[tags.GAME].code).name
    options = {key: _read_option(name, key, each) for key, each in starting(tags.OPTION).items()}
    game = open_match(name, options, seed=0).game
    score_tags = tags.by_seat(tags.SCORE, game.num_seats)
    if lacking := [tag for tag in score_tags if tag not in header]:
        raise InvalidInput("files.tag-missing", tag=lacking[0])
    players = [tidied(unguarded(header[tag])) for tag in score_tags]
    fields = {field.name: field for field in tally_for(game).first_fields}
    first = {
        key: _field_value(fields[key], [each.shown], players) if key in fields else each.shown
        for key, each in starting(tags.FIRST).items()
    }
    title = settings[tags.TITLE].shown if tags.TITLE in settings else ""
    return new_sheet(name, options, players, first, unguarded(title))


def _read_option(game: str, name: str, setting: Setting) -> Value:
    declared = by_any_name(find_rulebook(game).options)
    if name not in declared:
        raise InvalidInput("unknown-option", name=quote(name), choices=list(declared))
    option, number = declared[name], as_number(setting.shown)
    if number is not None or not setting.code:
        return option.read(setting.shown if number is None else number)
    value = option.read(setting.code)
    # Unknown words may be an older release's. Those of another choice are somebody's edit.
    for language in LANGUAGES:
        with speaking(language):
            words = {fold(tags.option_in_words(game, name, each)): each for each in option.choices}
        if words.get(fold(setting.shown), value) != value:
            raise InvalidInput("files.tag-differs", text=quote(setting.shown), tag=setting.code)
    return value


def _field_value(field: Field, cells: Sequence[str], players: Sequence[str]) -> Any:
    """Give the value as `read_fields` takes it. A number for each seat has a cell for each."""
    if not any(cells):
        return None
    match field.type:
        case "seat":
            return _seat_of(cells[0], players)
        case "counts" | "scores":
            return [read_score(cell) or 0 for cell in cells]
        case "number":
            return read_score(cells[0])
        case "choices":
            return fold(cells[0]).split()
    return cells[0]


def _seat_of(cell: str, players: Sequence[str]) -> int:
    keys, key = list(map(name_key, players)), name_key(tidied(unguarded(cell)))
    if key not in keys:
        raise InvalidInput("files.not-a-player", name=quote(cell), players=players)
    return keys.index(key)


def _is_a_line(sheet: Sheet, row: Tagged) -> bool:
    if kind := fold(row[tags.KIND]):
        return kind not in (tags.OPENING_ROW, tags.TOTAL_ROW)
    fields = [field for each in sheet.kinds for field in each.fields]
    return any(row.get(tag) for field in fields for tag in tags.tags_of(field, len(sheet.players)))


def _read_line(sheet: Sheet, row: Tagged) -> Entry:
    given: dict[str, Any] = {}
    for field in tags.own_columns(sheet):
        cells = [row.get(tag, "") for tag in tags.tags_of(field, len(sheet.players))]
        if any(cells):
            given[field.name] = _field_value(field, cells, sheet.players)
    # Somebody may have added a row of bare scores, or of a winner with no kind.
    kind = fold(row[tags.KIND]) or ("win" if given else "adjustment")
    scores = _written(row, tags.SCORE, [0] * len(sheet.players))
    if kind == "adjustment":
        given["scores"] = scores
    return read_entry(sheet, {**given, "kind": kind, "note": unguarded(row.get(tags.NOTE, ""))})


def _written(row: Tagged, tag: str, expected: Sequence[int]) -> list[int]:
    """Give a number for each seat. An empty cell says nothing, and so agrees."""
    found = (read_score(row.get(each, "")) for each in tags.by_seat(tag, len(expected)))
    return [usual if each is None else each for each, usual in zip(found, expected, strict=True)]


def _offer_readings(
    preview: Preview, choices: Choices, sheet: Sheet, table: Table, entries: dict[Row, Entry]
) -> list[Entry]:
    """Where the file's scores are not what its entries pay, the user says which are right."""
    reckoning = reckon(sheet, entries.values())
    lines = dict(zip(entries, reckoning.lines, strict=True))
    _mark_differences(sheet, table, lines, reckoning)
    rests = {}
    for row, line in lines.items():
        pairs = zip(_written(table[row], tags.SCORE, line.scores), line.scores, strict=True)
        rests[row] = [found - paid for found, paid in pairs]
    outcomes = {
        "entries": Outcome(sheet.players, list(reckoning.totals)),
        "scores": Outcome(sheet.players, added([reckoning.totals, *rests.values()])),
    }
    preview.offer(outcomes, choices, None)
    if preview.reading is None:
        raise InvalidInput("files.entries-or-scores")
    kept = []
    for row, entry in entries.items():
        kept.append(entry)
        if preview.reading == "scores" and any(rests[row]):
            note = say("files.csv.as-in-row", {"row": row.number})
            with preview.checking(row):
                given = {"kind": "adjustment", "scores": rests[row], "note": note}
                kept.append(read_entry(sheet, given))
    return kept


def _mark_differences(
    sheet: Sheet, table: Table, lines: dict[Row, Line], reckoning: Reckoning
) -> None:
    def compare(row: Row, tag: str, reckoned: Sequence[int], words: str) -> None:
        written = (table[row].get(each, "") for each in tags.by_seat(tag, len(reckoned)))
        for name, found, expected in zip(sheet.players, written, reckoned, strict=True):
            if found and as_number(found) != expected and not row.doubt:
                row.doubt = say(words, {"name": name, "found": quote(found), "expected": expected})

    sums = {tags.OPENING_ROW: reckoning.opening, tags.TOTAL_ROW: reckoning.totals}
    for row, cells in table.items():
        if line := lines.get(row):
            compare(row, tags.SCORE, line.scores, "files.doubt.score-differs")
            compare(row, tags.TOTAL, line.totals, "files.doubt.total-differs")
        elif (kind := fold(cells[tags.KIND])) in sums:
            compare(row, tags.SCORE, sums[kind], "files.doubt.total-differs")
    if not any(fold(cells[tags.KIND]) == tags.TOTAL_ROW for cells in table.values()):
        last = list(table)[-1]
        last.doubt = last.doubt or say("files.doubt.no-total")
