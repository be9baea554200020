"""Export a score sheet as rows: words for a person, and beside them the tags for importing it."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any

from chaguan.club.files import tags
from chaguan.club.files.csv_writer import Cell
from chaguan.club.sheet import SEATING, Seating, Sheet, kind_label_key, note_of
from chaguan.club.sheet_state import SheetState
from chaguan.club.totals import ScoredLine
from chaguan.core.options import STAKE, value_in_words, write_value
from chaguan.core.score_sheet import Field, SheetEntry
from chaguan.core.words import say

Cells = dict[str, Cell]
"""A row's cells, keyed by their columns' tags."""


def sheet_rows(state: SheetState, title: str, origin: str | None = None) -> list[list[Cell]]:
    """Return the sheet's rows in the current language: its settings, and then its table.

    By `origin`, a room recognises every export of one sheet.
    """
    sheet, summary = state.sheet, state.summary
    header = _header(sheet) | (_seats_header(sheet) if _needs_seats(state) else {})
    table = [header, *(_line(sheet, line) for line in summary.lines)]
    if any(summary.opening):
        opening: Cells = {tags.STORY: say("files.csv.opening"), tags.KIND: tags.OPENING_ROW}
        table.insert(1, opening | _numbered(tags.SCORE, summary.opening))
    total: Cells = {tags.STORY: say("files.csv.total"), tags.KIND: tags.TOTAL_ROW}
    table.append(total | _numbered(tags.SCORE, summary.totals))
    rows: list[list[Cell]] = [*_settings(state, title)]
    if origin:
        rows.append([say("files.csv.origin"), None, f"{tags.ORIGIN}={origin}"])
    rows += [[], [*header]]
    rows += ([row.get(tag) for tag in header] for row in table)
    # Programs that guess the delimiter want rows of one length.
    return [[*row, *[None] * (len(header) - len(row))] for row in rows]


def _needs_seats(state: SheetState) -> bool:
    """Return whether each row must say who sat where."""
    has_spare_players = len(state.sheet.players) > state.sheet.game.num_seats
    return has_spare_players or any("seating" in entry for entry in state.entries)


def _settings(state: SheetState, title: str) -> Iterator[list[Cell]]:
    """Yield a label, a value and a tag for the title, the game and each option."""
    sheet, game = state.sheet, state.sheet.game.name
    version = tags.FORMAT if _needs_seats(state) else tags.FORMAT_WITHOUT_SEATS
    yield [say("files.csv.sheet"), None, f"{tags.MARK}={version}"]
    yield [say("entry.field.title"), title, tags.TITLE]
    yield [say("files.csv.game"), say(f"{game}.name"), f"{tags.GAME}={game}"]
    for name, value in sheet.options.items():
        label, tag = say(f"option.{name}"), tags.OPTION + name
        if type(value) is int:
            yield [label, value, tag]
        elif name == STAKE.name:
            # The tag has it too, since a spreadsheet may round the cell or misread its point.
            yield [label, Decimal(value), f"{tag}={value}"]
        else:
            yield [label, value_in_words(game, name, value), f"{tag}={write_value(value)}"]
    for field in sheet.rules.first_fields:
        [cell] = _cells(sheet, sheet.first_seating, field, sheet.first[field.name])
        yield [say(f"entry.field.{field.name}"), cell, tags.FIRST + field.name]
    if state.is_finished:
        yield [say("files.csv.finished"), say("choice.true"), tags.FINISHED]
    if state.plays_on:
        yield [say("files.csv.plays-on"), say("choice.true"), tags.PLAYS_ON]


def _header(sheet: Sheet) -> Cells:
    def for_each_player(label: str) -> list[str]:
        return [say("files.csv.said", {"label": label, "value": name}) for name in sheet.players]

    header: Cells = {tags.DEAL: say("files.csv.deal")}
    if leader := sheet.leading_seat:
        header[f"#{leader}"] = say(f"files.csv.{leader}")
    header[tags.STORY] = say("files.csv.story")
    header |= _numbered(tags.SCORE, sheet.players)
    header |= _numbered(tags.TOTAL, for_each_player(say("files.csv.total")))
    header |= {tags.NOTE: say("entry.field.note"), tags.KIND: say("files.csv.kind")}
    for field in tags.own_columns(sheet):
        label = say(f"entry.field.{field.name}")
        labels = for_each_player(label) if field.type == "counts" else [label]
        header |= zip(tags.tags_of(field, len(sheet.players)), labels, strict=True)
    return header


def _seats_header(sheet: Sheet) -> Cells:
    seats = range(1, sheet.game.num_seats + 1)
    queue = range(1, len(sheet.players) - len(seats) + 1)
    return {
        **_numbered(tags.SEAT, [say("sheet-seats.seat", {"number": seat}) for seat in seats]),
        **_numbered(tags.WAITING, [say("files.csv.waiting", {"number": each}) for each in queue]),
        tags.ROTATION: say("sheet-seats.who-gets-up"),
    }


def _line(sheet: Sheet, line: ScoredLine) -> Cells:
    entry = line.entry
    seated = _names(sheet, line.seating)
    row: Cells = {tags.DEAL: line.deal, tags.NOTE: note_of(entry), tags.KIND: entry["kind"]}
    row |= _numbered(tags.SEAT, seated)
    if leader := sheet.leading_seat:
        row[f"#{leader}"] = seated[line.conditions[leader]]
    if entry["kind"] == SEATING.name:
        row |= {
            tags.STORY: say("sheet-seats.seated", {"names": seated}),
            tags.ROTATION: line.rotation,
        }
        return row | _numbered(tags.WAITING, _names(sheet, line.waiting))
    row[tags.STORY] = say("files.csv.and").join(_description(sheet, entry))
    for field in sheet.kind_of(entry).fields:
        cells = _cells(sheet, line.seating, field, entry.get(field.name, field.blank))
        row |= zip(tags.tags_of(field, len(sheet.players)), cells, strict=True)
    # The cell of one who sat out is left empty, as on paper.
    scores = [
        score if score or player in line.seating else None
        for player, score in enumerate(line.scores)
    ]
    return row | _numbered(tags.SCORE, scores) | _numbered(tags.TOTAL, line.totals)


def _names(sheet: Sheet, players: Sequence[int]) -> list[str]:
    return [sheet.players[player] for player in players]


def _numbered(tag: str, cells: Sequence[Cell]) -> Cells:
    return dict(zip(tags.numbered(tag, len(cells)), cells, strict=True))


def _cells(sheet: Sheet, seating: Seating, field: Field, value: Any) -> Sequence[Cell]:
    if value is None or value is False:
        return [None]
    match field.type:
        case "scores":
            return list(value)
        case "counts":
            by_player = dict(zip(seating, value, strict=True))
            return [by_player.get(player) for player in range(len(sheet.players))]
        case "seat":
            return [sheet.players[seating[value]]]
        case "choices":
            return [" ".join(value)]
        case "switch":
            return [write_value(value)]
    return [value]


def _description(sheet: Sheet, entry: SheetEntry) -> Iterator[str]:
    """Yield the phrases that say what happened, such as "Winner: Mei"."""
    seated = _names(sheet, sheet.seating_of(entry))
    yield say(kind_label_key(sheet.game, entry["kind"]))
    for field in sheet.kind_of(entry).fields:
        label, value = say(f"entry.field.{field.name}"), entry.get(field.name, field.blank)
        if value is None and field.is_optional and not field.is_rare:
            yield say(f"entry.nobody.{field.name}")
        elif value is True:
            yield label
        elif value != field.blank and field.type != "scores":
            yield say("files.csv.said", {"label": label, "value": _in_words(seated, field, value)})


def _in_words(seated: Sequence[str], field: Field, value: Any) -> str:
    match field.type:
        case "seat":
            return seated[int(value)]
        case "counts":
            return "-".join(map(str, value))
        case "choice":
            return say(f"{field.words}.{value}")
        case "choices":
            return " + ".join(say(f"{field.words}.{each}") for each in value)
    return str(value)
