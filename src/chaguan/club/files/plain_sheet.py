"""Import a score sheet from a user's own spreadsheet, telling deals from totals by arithmetic."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise
from typing import Any

from chaguan.club.files import grid
from chaguan.club.files.csv_writer import unescape
from chaguan.club.files.grid import Grid, Row, as_number, column_sums, has_letters
from chaguan.club.files.preview import ImportChoices, ImportedSheet, Outcome, Preview, Role
from chaguan.club.sheet import (
    MAX_PLAYERS,
    MAX_TITLE_LENGTH,
    Seating,
    Sheet,
    check_line_limit,
    new_sheet,
    read_entry,
)
from chaguan.core.errors import InvalidInput
from chaguan.core.text import clean_text
from chaguan.core.words import say
from chaguan.games import GAMES, open_match

_MOST_SEATS = 4
_ROWS_TO_COMPARE = 200
"""Enough to tell which columns are the players', and few enough to try every run of columns."""
_FRACTION = re.compile(r"[-+−]?\d*[.,]\d+([eE][-+]?\d+)?")

Scores = dict[Row, list[int]]


def read_plain_sheet(preview: Preview, choices: ImportChoices) -> ImportedSheet:
    """Find the players' columns and the deals' rows, and import each deal as an adjustment."""
    rows = preview.rows
    fits_sideways = len(rows) <= grid.MAX_COLUMNS
    is_sideways = fits_sideways and _plausibility(grid.transposed(rows)) > _plausibility(rows)
    preview.transpose(is_likely=is_sideways)
    header, body = _header_and_body(preview.rows)
    preview.set_roles(_suggest_roles(header, body))
    preview.apply_edits()
    columns = preview.columns("score")
    scores = _scores(body, columns)
    for row in preview.rows:
        row.is_ticked = row in scores or None
    for row in body:
        if row not in scores and any(row.at(columns)):
            row.doubt = say("files.doubt.no-scores")
    if not all(map(has_letters, header.at(columns))):
        header.doubt = say("files.doubt.no-names")
    check_line_limit(len(scores) // 2)  # Refuse early, allowing for half being subtotals.
    if len(columns) < 2 or not scores:
        raise InvalidInput("files.not-a-sheet")
    has_total = _untick_totals(scores, _numbered(scores) if columns[0] > 0 else set())
    deals = {row: paid for row, paid in scores.items() if preview.counts(row)}
    check_line_limit(len(deals))
    for row in deals:
        with preview.checking(row):
            deals[row] = [grid.read_score(cell) or 0 for cell in row.at(columns)]

    sheet = _sheet_for(preview, choices, header)
    entries = []
    payments = {} if preview.problem else _choose_payments(preview, sheet, deals, has_total)
    _check_game_fits(sheet, payments)
    seating = sheet.first_seating
    for row, paid in payments.items():
        with preview.checking(row):
            note = " ".join(map(unescape, row.at(preview.columns("note"))))
            seating = _who_played(row.at(columns), paid, before=seating)
            given = {"kind": "adjustment", "scores": paid, "seating": seating, "note": note}
            entries.append(read_entry(sheet, given))
    return ImportedSheet(sheet, entries)


def _who_played(cells: list[str], paid: list[int], before: Seating) -> Seating:
    """Seat those who won or lost, then those with a 0, and then those who were seated before."""

    def claim(player: int) -> tuple[bool, ...]:
        return bool(paid[player]), any(map(str.isdigit, cells[player])), player in before

    playing = sorted(range(len(paid)), key=claim, reverse=True)[: len(before)]
    arriving = (player for player in playing if player not in before)
    return tuple(player if player in playing else next(arriving) for player in before)


def _check_game_fits(sheet: Sheet, payments: Scores) -> None:
    """Refuse a game with too few seats for players who could all sit at one table, and did."""
    seats = sheet.game.num_seats
    most_at_once = max((sum(map(bool, paid)) for paid in payments.values()), default=0)
    if seats < most_at_once and len(sheet.players) <= _MOST_SEATS:
        raise InvalidInput("files.other-seats", players=sheet.players, seats=seats)


def _scores(rows: Grid, columns: list[int]) -> Scores:
    """Return the scores of each row that has more than words there. Other cells count as 0."""
    scored = (row for row in rows if not all(map(has_letters, filter(None, row.at(columns)))))
    return {row: [as_number(cell) or 0 for cell in row.at(columns)] for row in scored}


def _is_a_figure(cell: str) -> bool:
    return as_number(cell) is not None or bool(_FRACTION.fullmatch(cell))


def _header_and_body(rows: Grid) -> tuple[Row, Grid]:
    """Split off the header: of the rows that stand above numbers, the one with most words."""
    above = [row for row, after in pairwise(rows) if any(map(_is_a_figure, after.cells))]
    header = max(above or rows, key=lambda row: sum(map(has_letters, row.cells)))
    return header, grid.below(header, rows)


def _plausibility(rows: Grid) -> tuple[bool, bool]:
    """Rate this orientation: whether names stand above the scores, and the rows balance."""
    header, body = _header_and_body(rows)
    columns = _player_columns(header, body)
    has_names = sum(map(grid.is_wording, header.at(columns))) > 1
    return has_names, _is_balanced(_scores(body, columns).values())


def _is_balanced(scores: Iterable[list[int]]) -> bool:
    """Return whether most rows sum to zero, as they do when players pay each other."""
    sums = [sum(paid) for paid in scores if any(paid)]
    return sums.count(0) * 2 > len(sums)


def _player_columns(header: Row, body: Grid) -> list[int]:
    """Choose the neighbouring columns whose rows balance, or else all that hold scores."""
    columns, places = grid.columns_of(body), []
    for place, cells in enumerate(columns):
        if header.cells[place] and sum(map(_is_a_figure, cells)) * 2 >= sum(map(bool, cells)):
            places.append(place)
    if len(places) > 2:
        # A first column that counts from 1 has the deals' numbers.
        numbers = [each for each in map(as_number, columns[places[0]]) if each is not None]
        if numbers == list(range(1, len(numbers) + 1)):
            del places[0]
    scores = _scores(body, places).values()
    runs = _runs(len(places), range(_MOST_SEATS, 1, -1))
    found = next((run for run in runs if _is_balanced(paid[run] for paid in scores)), None)
    if found := _with_those_sitting_out(body, places, found):
        return places[found]
    if len(places) > 2 and all(sum(paid[:-1]) == paid[-1] for paid in scores):
        del places[-1]
    return [place for place in places if any(columns[place])]


def _runs(columns: int, widths: range) -> list[slice]:
    """Return every run of neighbouring columns that has one of these widths."""
    return [slice(start, start + width) for width in widths for start in range(columns - width + 1)]


def _with_those_sitting_out(body: Grid, places: list[int], found: slice | None) -> slice | None:
    """Return a run of more columns than a table has seats, if it fits the rows better than `found`.

    It does if more rows balance, or as many while more rows are filled in for just one table.
    """
    scores = _scores(body[:_ROWS_TO_COMPARE], places)

    def fit(run: slice) -> tuple[int, int]:
        paying = (row for row, paid in scores.items() if any(paid[run]))
        one_table = sum(sum(map(bool, row.at(places[run]))) <= _MOST_SEATS for row in paying)
        return sum(sum(paid[run]) == 0 for paid in scores.values()), one_table

    # One more than the limit, so that too many players are refused and not silently cut short.
    wider = _runs(len(places), range(_MOST_SEATS + 1, MAX_PLAYERS + 2))
    balanced = [run for run in wider if _is_balanced(paid[run] for paid in scores.values())]
    return max([found, *balanced] if found else balanced, key=fit, default=None)


def _suggest_roles(header: Row, body: Grid) -> list[Role]:
    """Mark the players' columns as scores, and the first column of words after them as notes."""
    players = _player_columns(header, body)
    roles: list[Role] = ["ignore"] * len(header.cells)
    for place, cells in enumerate(grid.columns_of(body)):
        if place in players:
            roles[place] = "score"
        elif "score" in roles and "note" not in roles and any(map(has_letters, cells)):
            roles[place] = "note"
    return roles


def _numbered(scores: Scores) -> set[Row]:
    """Return the rows whose labels have the commonest shape, if it is numbered like `Deal 1`."""
    shapes = {row: re.sub(r"\d+", "9", re.sub(r"[^\W\d]+", "a", row.cells[0])) for row in scores}
    counts = Counter(shapes.values())
    usual = max(counts, key=lambda shape: (counts[shape], "9" in shape))
    return {row for row in scores if shapes[row] == usual and "9" in usual}


def _untick_totals(scores: Scores, numbered: set[Row]) -> bool:
    """Untick the rows that are sums, and return whether there were any. Numbered rows stay."""
    first, *rest = rows = list(scores)
    for row in rows:
        if numbered and row not in numbered:
            row.doubt = say("files.doubt.no-deal")
            # At either end, and with a label of its own, it is a total even if it is a wrong one.
            row.is_ticked = row not in (first, rows[-1]) or not row.cells[0]
    sums = _sums_among(rows, scores, numbered)
    # A total on top is the sum of all the rest or, past subtotals, what a last row would be.
    if first not in numbered and len(rest) > 1:
        as_if_last = _sums_among([*rest, first], scores, numbered)
        if scores[first] == column_sums(scores[row] for row in rest):
            sums = {first}
        elif first in as_if_last:
            sums = as_if_last
    for row in sums:
        row.doubt = say("files.doubt.sum")
        row.is_ticked = row in numbered
    return bool(sums - numbered)


def _sums_among(rows: Grid, scores: Scores, numbered: set[Row]) -> set[Row]:
    """Find each row that is the sum of the deals above it, or of those since the last such row."""
    sums: set[Row] = set()
    deals: list[list[int]] = []
    since = 0
    for row in rows:
        # A draw, or a deal just like the one before, is a sum only if its label stands out too.
        blocks = [block for block in (deals, deals[since:]) if len(block) > 1 or row.doubt]
        if (any(scores[row]) or row.doubt) and scores[row] in map(column_sums, blocks):
            sums.add(row)
        if row in sums and row not in numbered:
            since = len(deals)
        elif row.is_ticked:
            deals.append(scores[row])
    return sums


def _sheet_for(preview: Preview, choices: ImportChoices, header: Row) -> Sheet:
    """Make the sheet. The game defaults to the first with that many seats."""
    players = [clean_text(unescape(cell)) for cell in header.at(preview.columns("score"))]
    fitting = (game for game in GAMES if _seats(game, {}) == len(players))
    preview.game = choices.game or next(fitting, next(iter(GAMES)))
    seats = _seats(preview.game, choices.options)
    if seats > len(players):
        raise InvalidInput("files.other-seats", players=players, seats=seats)
    # A row above the header is the title.
    title = "" if header is preview.rows[0] else clean_text(" ".join(preview.rows[0].filled))
    return new_sheet(preview.game, choices.options, players, title=title[:MAX_TITLE_LENGTH])


def _seats(game: str, options: dict[str, Any]) -> int:
    return open_match(game, options, seed=0).game.num_seats


def _choose_payments(preview: Preview, sheet: Sheet, payments: Scores, has_total: bool) -> Scores:
    """Offer the rows as payments or as running totals, and return each row's payments."""
    interpretations = {"payments": payments, "running": _differences(preview, sheet, payments)}
    outcomes, sizes = {}, {}
    for name, scores in interpretations.items():
        outcomes[name] = Outcome(sheet.players, column_sums([sheet.opening, *scores.values()]))
        sizes[name] = sum(map(abs, chain(*scores.values())))
    # Running totals change less from row to row than they stand from zero. Payments seldom do.
    is_evident = has_total or sizes["payments"] <= sizes["running"]
    question = None if is_evident else InvalidInput("files.payments-or-running")
    return interpretations[preview.offer(outcomes, question)]


def _differences(preview: Preview, sheet: Sheet, running: Scores) -> Scores:
    """Turn running totals into payments. An empty cell is a total that has not moved."""
    first = next(iter(running.values()), [0] * len(sheet.players))
    # Players who pay each other began level.
    before = [0 if sheet.rules.has_pile else sum(first) // len(first)] * len(first)
    differences = {}
    for row, totals in running.items():
        cells = zip(row.at(preview.columns("score")), totals, before, strict=True)
        differences[row] = [total - last if cell else 0 for cell, total, last in cells]
        before = column_sums([before, differences[row]])
    return differences
