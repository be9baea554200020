"""From a file's bytes, or pasted text, to rows: chardet for text, and calamine for workbooks."""

import io
import re
import zipfile
from collections.abc import Callable

import chardet

from chaguan.club.files.grid import MAX_COLUMNS, MAX_ROWS, Grid, make_grid
from chaguan.club.files.preview import Choices, Menu, Preview
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.locales import say

MAX_UNZIPPED_MB = 16
MAX_WORKSHEETS = 50
MAX_CELLS = MAX_ROWS * MAX_COLUMNS
"""In a worksheet, counting the empty ones between."""

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "ascii")
_CODE_PAGES = (
    *("big5hkscs", "cp950", "gb18030", "cp932", "cp949", "cp874", "cp1252", "mac-roman"),
    *("cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
)
# chardet takes short Czech lists for Baltic or Vietnamese, so those are only on the menu.
_DETECTED = {*_UNICODE, *_CODE_PAGES} - {"cp950", "cp1257", "cp1258"}
_SAMPLE_BYTES = 64 * 1024
_FOREIGN_WORD = re.compile(r"\w{0,8}[^\x00-\x7f]{1,4}\w{0,4}")
_MARKUP = ("<?xml", "<!doctype", "<html", "<table", "{\\rtf")

Cutter = Callable[[str, str | None], tuple[Grid, Menu]]
"""It cuts text into rows at the chosen delimiter or the likeliest, and offers the others."""


def read_rows(content: bytes, choices: Choices, cut: Cutter) -> Preview:
    """Begin a preview with the file's rows, and the menus that would give other rows."""
    encoding = choices.encoding
    if encoding not in (*_UNICODE, *_CODE_PAGES):
        encoding = chardet.detect(
            content,
            max_bytes=len(content) + 1,
            include_encodings=_DETECTED,
            compat_names=False,
        )["encoding"]
    if encoding is None:
        return _from_workbook(content, choices)
    preview = Preview()
    if encoding not in _UNICODE:
        preview.menus["encoding"] = _encoding_menu(content, encoding)
    with preview.checking():
        text = content.decode(encoding, "replace").removeprefix("\ufeff")
        if text.lstrip()[:20].lower().startswith(_MARKUP):
            raise InvalidInput("files.unreadable")
        preview.rows, preview.menus["delimiter"] = cut(text, choices.delimiter)
        if not preview.rows:
            raise InvalidInput("files.empty")
    return preview


def _encoding_menu(content: bytes, chosen: str) -> Menu:
    """Show a word of the file in each encoding, since few people know them by name."""
    labels = {}
    for encoding in _CODE_PAGES:
        word = _FOREIGN_WORD.search(content[:_SAMPLE_BYTES].decode(encoding, "replace"))
        name = say(f"files.encoding.{encoding}")
        labels[encoding] = f"{word[0]} · {name}" if word else name
    return Menu(chosen, labels)


def _from_workbook(content: bytes, choices: Choices) -> Preview:
    try:
        grids = _worksheets(content)
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in calamine's Rust is not an Exception.
        raise InvalidInput("files.unreadable") from None
    sizes = {name: sum(len(row.filled) for row in grid) for name, grid in grids.items() if grid}
    if not sizes:
        raise InvalidInput("files.empty")
    name = choices.worksheet if choices.worksheet in sizes else max(sizes, key=sizes.__getitem__)
    menus = {"worksheet": Menu(name, {each: each for each in sizes})} if len(sizes) > 1 else {}
    return Preview(grids[name], menus)


def _worksheets(content: bytes) -> dict[str, Grid]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if zipfile.is_zipfile(io.BytesIO(content)):
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNZIPPED_MB * 2**20:
            raise InvalidInput("files.too-large-unzipped", limit=MAX_UNZIPPED_MB)
    book, grids = CalamineWorkbook.from_filelike(io.BytesIO(content)), {}
    if len(book.sheet_names) > MAX_WORKSHEETS:
        raise InvalidInput("files.too-many-worksheets", limit=MAX_WORKSHEETS)
    for each in book.sheets_metadata:
        if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
            sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
            if sheet.height * sheet.width > MAX_CELLS:
                raise InvalidInput("files.too-many-cells", name=each.name, limit=MAX_CELLS)
            top, _ = sheet.start or (0, 0)
            rows = ([*map(_as_text, row)] for row in sheet.to_python(preserve_errors=True))
            grids[each.name] = make_grid(enumerate(rows, top + 1))
    return grids


def _as_text(value: object) -> str:
    # Excel shows 15 digits, which hides the error in a sum of fractions.
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(getattr(value, "value", value))  # An error, such as #REF!, has its text there.
