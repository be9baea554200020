"""The preview of somebody's own spreadsheet. Arithmetic tells its deals from its totals."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, product
from typing import Any

from chaguan.club.changes import check_room_for
from chaguan.club.files.grid import (
    MAX_COLUMNS,
    Grid,
    Row,
    added,
    as_number,
    columns_of,
    has_letters,
    is_wording,
    read_score,
    transposed,
)
from chaguan.club.files.preview import Choices, ImportedSheet, Outcome, Preview, Role
from chaguan.club.files.writing import unguarded
from chaguan.club.reckoning import reckon
from chaguan.club.sheet import MAX_TITLE_LENGTH, Sheet, new_sheet, read_entry
from chaguan.core.errors import InvalidInput
from chaguan.core.text import tidied
from chaguan.games import PACKAGES, open_match
from chaguan.locales import say

_MOST_SEATS = 4
_FRACTION = re.compile(r"[-+−]?\d*[.,]\d+([eE][-+]?\d+)?")

Scores = dict[Row, list[int]]


def read_plain_sheet(preview: Preview, choices: Choices) -> ImportedSheet:
    rows = preview.rows
    is_across = len(rows) > MAX_COLUMNS or _merit(rows) >= _merit(transposed(rows))
    preview.transpose(choices, not is_across)
    rows = preview.rows
    header, body = _header_and_body(rows)
    preview.set_roles(choices, _suggest_roles(header, body))
    columns = preview.columns("score")
    if any(_is_a_figure(header.cells[column]) for column in columns):
        header.doubt = say("files.doubt.no-names")
    preview.apply_edits(choices)
    scores = _scores(body, columns)
    for row in rows:
        row.is_ticked = row in scores or None
    for row in body:
        # Other names further down mean that the players changed seats.
        if row not in scores and any(row.cells[column] for column in columns):
            row.doubt = say("files.doubt.no-scores")
    check_room_for(len(scores) // 2)  # At once, even if every other row proves to be a subtotal.
    if len(columns) < 2 or not scores:
        raise InvalidInput("files.not-a-sheet")
    has_total = _untick_totals(scores, has_labels=columns[0] > 0)
    deals = {row: each for row, each in scores.items() if row.tick(choices.ticks)}
    check_room_for(len(deals))
    for row, column in product(deals, columns):
        with preview.checking(row):
            read_score(row.cells[column])

    players = [tidied(unguarded(header.cells[column])) for column in columns]
    title = tidied(" ".join(rows[0].filled))[:MAX_TITLE_LENGTH] if header is not rows[0] else ""
    sheet = _sheet_for(preview, choices, players, title)
    entries = []
    payments = {} if preview.problem else _offer_readings(preview, choices, sheet, deals, has_total)
    for row, paid in payments.items():
        with preview.checking(row):
            note = " ".join(unguarded(row.cells[column]) for column in preview.columns("note"))
            entries.append(read_entry(sheet, {"kind": "adjustment", "scores": paid, "note": note}))
    return ImportedSheet(sheet, entries)


def _is_a_figure(cell: str) -> bool:
    return as_number(cell) is not None or bool(_FRACTION.fullmatch(cell))


def _scores(rows: Grid, columns: Sequence[int]) -> Scores:
    """Give the rows that have figures in these columns. What is no score counts as 0 here."""
    cells = {row: [row.cells[column] for column in columns] for row in rows}
    scored = (row for row in rows if any(map(_is_a_figure, cells[row])))
    return {row: [as_number(cell) or 0 for cell in cells[row]] for row in scored}


def _merit(rows: Grid) -> tuple[bool, bool]:
    """Say whether, this way round, names stand above the scores, and the rows balance."""
    header, body = _header_and_body(rows)
    columns = _player_columns(header, body)
    names = {header.cells[column] for column in columns}
    return sum(map(is_wording, names)) > 1, _is_balanced(_scores(body, columns).values())


def _header_and_body(rows: Grid) -> tuple[Row, Grid]:
    """The header has the most words of the rows that stand above figures."""
    above = [row for row, below in pairwise(rows) if any(map(_is_a_figure, below.cells))]
    header = max(above or rows, key=lambda row: sum(map(has_letters, row.cells)))
    return header, [row for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]


def _suggest_roles(header: Row, body: Grid) -> list[Role]:
    """The first column of words after the scores holds the notes."""
    players = _player_columns(header, body)
    worded = (place for place, cells in enumerate(columns_of(body)) if any(map(has_letters, cells)))
    note = next((place for place in worded if place > max(players, default=0)), None)
    return [
        "score" if place in players else "note" if place == note else "ignore"
        for place in range(len(header.cells))
    ]


def _player_columns(header: Row, body: Grid) -> list[int]:
    """Choose the neighbouring columns whose rows balance, or else all that hold scores."""
    columns = columns_of(body)
    places = [
        place
        for place, cells in enumerate(columns)
        if header.cells[place] not in ("", "#")
        and sum(map(_is_a_figure, cells)) * 2 >= sum(map(bool, cells))
    ]
    if len(places) > 2 and _is_a_count(columns[places[0]]):
        places.pop(0)
    scores = _scores(body, places).values()
    for width in range(_MOST_SEATS, 1, -1):
        for start in range(len(places) - width + 1):
            if _is_balanced(row[start : start + width] for row in scores):
                return places[start : start + width]
    if len(places) > 2 and all(sum(row[:-1]) == row[-1] for row in scores):
        places.pop()
    return [place for place in places if any(columns[place]) or len(places) == 2]


def _is_a_count(cells: Sequence[str]) -> bool:
    numbers = [0, *(number for number in map(as_number, cells) if number is not None)]
    return len(numbers) > 1 and all(below == above + 1 for above, below in pairwise(numbers))


def _is_balanced(scores: Iterable[Sequence[int]]) -> bool:
    """Say whether most rows come to nothing, or all to one bank, as when players pay each other."""
    sums = [sum(row) for row in scores if any(row)]
    return sums.count(0) * 2 > len(sums) or (len(sums) > 2 and len(set(sums)) == 1)


def _untick_totals(scores: Scores, *, has_labels: bool) -> bool:
    """Leave out the rows that sum up others, and say whether there were any."""
    shapes = {row: _shape(row.cells[0]) if has_labels else "" for row in scores}
    counts = Counter(shapes.values())
    usual = max(counts, key=lambda shape: (counts[shape], "9" in shape, -len(shape)))
    # A row that is numbered like the deals is taken for one, whatever it comes to.
    numbered = {row for row in scores if shapes[row] == usual and "9" in usual}
    first, *rest = rows = list(scores)
    sums = _sums_among(rest, scores, numbered)
    below = [scores[row] for row in rest if row not in sums]
    if (
        first not in numbered
        and len(below) >= (1 if numbered else 2)
        and scores[first] == added(below)
    ):
        sums.add(first)
    else:
        sums = _sums_among(rows, scores, numbered)
    for row in rows:
        if row in sums:
            row.leave_out(say("files.doubt.sum"))
        elif numbered and row not in numbered:
            row.doubt = say("files.doubt.no-deal")
            row.is_ticked = row not in (first, rows[-1]) or not row.cells[0]
    above = [scores[row] for row in rows[:-1] if row not in sums]
    if len(above) > 1 and any(scores[rows[-1]]) and scores[rows[-1]] == added(above):
        rows[-1].doubt = say("files.doubt.sum")
    return bool(sums)


def _shape(label: str) -> str:
    return re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", label))


def _sums_among(rows: Grid, scores: Scores, numbered: set[Row]) -> set[Row]:
    """Find each row that is the sum of the deals above it, or of those since the last such row."""
    sums = set()
    deals: list[list[int]] = []
    since = 0
    for row in rows:
        # A draw, or a deal just like the one before, is a sum only if its label stands out too.
        fewest = 1 if numbered else 2
        blocks = (
            (deals, deals[since:]) if row not in numbered and (numbered or any(scores[row])) else ()
        )
        if any(len(block) >= fewest and scores[row] == added(block) for block in blocks):
            sums.add(row)
            since = len(deals)
        else:
            deals.append(scores[row])
    return sums


def _sheet_for(preview: Preview, choices: Choices, players: list[str], title: str) -> Sheet:
    fitting = (game for game in PACKAGES if _seats(game, {}) == len(players))
    preview.game = choices.game or next(fitting, next(iter(PACKAGES)))
    seats = _seats(preview.game, choices.options)
    if seats != len(players):
        raise InvalidInput("files.other-seats", players=players, seats=seats)
    return new_sheet(preview.game, choices.options, players, title=title)


def _seats(game: str, options: dict[str, Any]) -> int:
    return open_match(game, options, seed=0).game.num_seats


def _offer_readings(
    preview: Preview, choices: Choices, sheet: Sheet, payments: Scores, has_total: bool
) -> Scores:
    """Offer the rows as payments and as running totals. Give what each pays in the one chosen."""
    readings = {"payments": payments, "running": _differences(preview, sheet, payments)}
    opening = reckon(sheet, []).opening
    outcomes = {
        name: Outcome(sheet.players, added([opening, *scores.values()]))
        for name, scores in readings.items()
    }
    # Running totals change less from row to row than they stand from zero. Payments seldom do.
    sizes = {name: sum(map(abs, chain(*scores.values()))) for name, scores in readings.items()}
    is_evident = has_total or sizes["payments"] <= sizes["running"]
    preview.offer(outcomes, choices, "payments" if is_evident else None)
    if preview.reading is None:
        raise InvalidInput("files.payments-or-running")
    return readings[preview.reading]


def _differences(preview: Preview, sheet: Sheet, running: Scores) -> Scores:
    """Players who pay each other began level, and an empty cell is a total that has not moved."""
    first = next(iter(running.values()), [0] * len(sheet.players))
    before = [0 if sheet.tally.has_pile else sum(first) // len(first)] * len(first)
    differences = {}
    for row, totals in running.items():
        cells = zip(preview.columns("score"), totals, before, strict=True)
        differences[row] = [total - last if row.cells[place] else 0 for place, total, last in cells]
        before = added([before, differences[row]])
    return differences
