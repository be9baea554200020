"""A score sheet from a file or pasted text: its preview, and the sheet once that is confirmed."""

import csv

from chaguan.club.files import tags
from chaguan.club.files.delimited import SHEET_WAYS
from chaguan.club.files.exported_sheet import read_exported_sheet
from chaguan.club.files.grid import Row, make_grid
from chaguan.club.files.plain_sheet import read_plain_sheet
from chaguan.club.files.preview import ImportChoices, ImportedSheet, Preview
from chaguan.club.files.reading import read_rows
from chaguan.core.errors import InvalidInput


def preview_sheet(content: bytes, choices: ImportChoices) -> Preview:
    return _read(content, choices)[0]


def import_sheet(content: bytes, choices: ImportChoices) -> ImportedSheet:
    preview, imported = _read(content, choices)
    if imported is None or preview.problem:
        raise InvalidInput("files.not-opened", reason=preview.problem)
    return imported


def _read(content: bytes, choices: ImportChoices) -> tuple[Preview, ImportedSheet | None]:
    preview = read_rows(content, choices, SHEET_WAYS)
    if not preview.rows:
        return preview, None
    with preview.checking():
        preview.rows = make_grid((row.number, _cut_again(row)) for row in preview.rows)
        if tags.is_export(preview.rows):
            return preview, read_exported_sheet(preview)
        if not preview.rows or tags.are_standings(preview.rows):
            raise InvalidInput("files.standings" if preview.rows else "files.empty")
        return preview, read_plain_sheet(preview, choices)
    return preview, None


def _cut_again(row: Row) -> list[str]:
    """Where Excel expects semicolons, it puts each whole line of a file with commas in one cell."""
    line = " ".join(row.cells[0].splitlines())
    is_whole = not any(row.cells[1:]) and line.count(",") > 1
    return next(csv.reader([line])) if is_whole else row.cells
