"""Files as spreadsheets save them, and a sheet with every kind of entry to put in them."""

import csv
import io
import random
import zipfile
from contextlib import suppress
from pathlib import Path

from chaguan import InvalidInput
from chaguan.club.files.csv_writer import as_csv
from chaguan.club.files.player_list import preview_players
from chaguan.club.files.preview import ImportChoices
from chaguan.club.files.sheet_export import sheet_rows
from chaguan.club.files.sheet_import import import_sheet, preview_sheet
from chaguan.club.sheet import read_entry
from chaguan.club.sheet_state import initial_state
from chaguan.core.frozen import replace
from chaguan.core.words import ENGLISH, in_language

GOLDEN = Path(__file__).parents[1] / "golden" / "sheets"
AWKWARD_NAMES = [
    *('North, "Jr"', "東，南", "=1+1", "'=1+1", "'t Hart", "'", "+852", "-", "@mei", "＝Ｍｅｉ"),
    *("007", "1-2", "Mar 5", "3月4日", "1e5", "TRUE", "#N/A", "a;b", '"Bo"', "1. Wen", "甲、乙"),
    *("Name", "Total", "Winner", "總分", "#kind", "#score.1", "#title", "sep=;", "𨋢🀄", "win"),
    *("Ann;=1+1;", "a;'=1", 'a; "@b', "Mei ✅", "~Kit~", "Bo:"),
]


def exported(sheet, entries, language=ENGLISH, **ending):
    with in_language(language):
        return as_csv(sheet_rows(replace(initial_state(sheet, entries), **ending), sheet.title))


def rows_in(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def as_text(rows, delimiter=",", encoding="utf-8", **dialect):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **dialect).writerows(rows)
    return file.getvalue().encode(encoding)


def as_xlsx(**worksheets):
    from openpyxl import Workbook

    book, file = Workbook(), io.BytesIO()
    book.remove(book.active)
    for name, rows in worksheets.items():
        worksheet = book.create_sheet(name)
        for row in rows:
            worksheet.append(row)
    book.save(file)
    return file.getvalue()


def zipped(parts, base=None):
    file = io.BytesIO()
    if base:
        with zipfile.ZipFile(io.BytesIO(base)) as old:
            parts = {name: old.read(name) for name in old.namelist()} | parts
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


def with_cells(cells, prologue=""):
    """Return a workbook whose column A has a heading and then these cells, given as XML."""
    texts = ['t="inlineStr"><is><t>Name</t></is>', *cells]
    rows = "".join(f"<row><c {cell}</c></row>" for cell in texts)
    space = "http://schemas.openxmlformats.org/spreadsheetml/2006/main"
    body = f'<dimension ref="A1"/><sheetData>{rows}</sheetData>'
    xml = f'{prologue}<worksheet xmlns="{space}">{body}</worksheet>'
    return zipped({"xl/worksheets/sheet1.xml": xml}, as_xlsx(one=[]))


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def list_preview(content, **choices):
    return preview_players(as_bytes(content), ImportChoices(**choices))


def sheet_preview(content, **choices):
    return preview_sheet(as_bytes(content), ImportChoices(**choices))


def imported(content, **choices):
    read = import_sheet(as_bytes(content), ImportChoices(**choices))
    return read.sheet, read.entries


def outcome_of(preview):
    """Return what the preview would import if it were confirmed."""
    assert preview.problem == ""
    return preview.outcomes[preview.reading]


def players(content, **choices):
    return list(outcome_of(list_preview(content, **choices)).players)


def marks_in(preview):
    """Return the tick of each row that has a warning, by the row's cells."""
    return {" ".join(row.filled): row.is_ticked for row in preview.rows if row.doubt}


def key_of(preview, number):
    return next(row.key for row in preview.rows if row.number == number)


def random_entries(sheet, count, seed=0):
    """Return possible entries, of each kind in turn."""
    luck, seats = random.Random(seed), len(sheet.players)
    entries = []
    while len(entries) < count:
        kind = sheet.kinds[len(entries) % len(sheet.kinds)]
        given = {field.name: _random_value(field, seats, luck) for field in kind.fields}
        note = luck.choice(["", "", *AWKWARD_NAMES])
        with suppress(InvalidInput):
            entries.append(read_entry(sheet, {**given, "kind": kind.name, "note": note}))
    return entries


def _random_value(field, seats, luck):
    if (field.is_optional or field.only_if) and luck.random() < 0.5:
        return None
    match field.type:
        case "seat":
            return luck.randrange(seats)
        case "number":
            return luck.randint(0, 13)
        case "switch":
            return True
        case "choice":
            return luck.choice(field.choices)
        case "choices":
            return luck.sample(field.choices, luck.randrange(3))
        case "counts":
            takers = luck.choices(range(seats), k=field.total)
            return [takers.count(seat) for seat in range(seats)]
    scores = [luck.randint(-9, 9) for _ in range(seats - 1)]
    return [*scores, -sum(scores)]
