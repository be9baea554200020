"""From a file's bytes, or pasted text, to rows: chardet for text, and calamine for workbooks."""

import io
import re
import zipfile

import chardet
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from chaguan.club.files import delimited
from chaguan.club.files.grid import MAX_COLUMNS, MAX_ROWS, Lines, make_grid
from chaguan.club.files.preview import ImportChoices, Preview
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.text import quote
from chaguan.core.words import say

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
# In an .xlsx: a filled cell past column ZZ or row 9,999, and a formula with no saved result.
_FAR_CELL = re.compile(rb' r="([A-Z]{3}\d+|[A-Z]+\d{5,})"[^<>]*(?<!/)>(?!</)')
_NO_RESULT = re.compile(
    rb'<c( r="\w++")?(?![^<>]*t="str")[^<>]*+><f\b[^<]*+(?:</f>)?(?:<v ?/>|<v></v>)?</c>'
)
# In an .ods: a run of 10,000 rows or more, and then a value in the same worksheet.
_FAR_ROW = re.compile(rb'(?s)rows-repeated="\d{5,}"(?:(?!</table:table>).)*?office:value-type')


def read_rows(content: bytes, choices: ImportChoices, ways: tuple[str, ...]) -> Preview:
    """Begin a preview with the file's rows, and the menus that would give other rows."""
    encoding = choices.encoding
    if encoding not in (*_UNICODE, *_CODE_PAGES):
        encoding = chardet.detect(
            content,
            max_bytes=len(content) + 1,
            include_encodings=_DETECTED,
            compat_names=False,
        )["encoding"]
    preview = Preview(choices)
    with preview.checking():
        if encoding is None:
            preview.rows = make_grid(_from_workbook(preview, content))
        else:
            preview.rows = make_grid(_from_text(preview, content, encoding, ways))
        if not preview.rows:
            raise InvalidInput("files.empty")
    return preview


def _from_text(preview: Preview, content: bytes, encoding: str, ways: tuple[str, ...]) -> Lines:
    if encoding not in _UNICODE:
        preview.menu("encoding", {each: _label(content, each) for each in _CODE_PAGES}, encoding)
    text = content.decode(encoding, "replace").removeprefix("\ufeff")
    if text.lstrip()[:20].lower().startswith(_MARKUP):
        raise InvalidInput("files.unreadable")
    lines = delimited.lines_in(text)
    labels = {way: say(f"files.delimiter.{way}") for way in ways}
    way = preview.menu("delimiter", labels, delimited.likeliest_way(lines, ways))
    return delimited.cut(lines, way)


def _label(content: bytes, encoding: str) -> str:
    """Show a word of the file in the encoding, since few people know them by name."""
    word = _FOREIGN_WORD.search(content[:_SAMPLE_BYTES].decode(encoding, "replace"))
    name = say(f"files.encoding.{encoding}")
    return f"{word[0]} · {name}" if word else name


def _from_workbook(preview: Preview, content: bytes) -> Lines:
    try:
        file = io.BytesIO(_checked(content) if content.startswith(b"PK") else content)
        book = CalamineWorkbook.from_filelike(file)
        if len(book.sheet_names) > MAX_WORKSHEETS:
            raise InvalidInput("files.too-many-worksheets", limit=MAX_WORKSHEETS)
        sizes = {}
        for each in book.sheets_metadata:
            if (each.typ, each.visible) == (SheetTypeEnum.WorkSheet, SheetVisibleEnum.Visible):
                sheet = book.get_sheet_by_name(each.name, load_merged_cells=False)
                sizes[each.name] = sheet.height * sheet.width
        name = max(sizes, key=sizes.__getitem__)
        if len(sizes) > 1:
            name = preview.menu("worksheet", {each: each for each in sizes}, name)
        if sizes[name] > MAX_CELLS:
            raise InvalidInput("files.too-many-cells", name=name, limit=MAX_CELLS)
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        rows = sheet.to_python(preserve_errors=True)
    except (Refusal, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # A panic in calamine's Rust is not an Exception.
        raise InvalidInput("files.unreadable") from None
    top, _ = sheet.start or (0, 0)
    return enumerate((list(map(_as_text, row)) for row in rows), top + 1)


def _checked(content: bytes) -> bytes:
    """Copy a zipped workbook for calamine, which has no setting for two things.

    It makes room for every cell up to the farthest, and reads a formula with no result as empty.
    """
    copy = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as archive, zipfile.ZipFile(copy, "w") as checked:
        if sum(part.file_size for part in archive.infolist()) > MAX_UNZIPPED_MB * 2**20:
            raise InvalidInput("files.too-large-unzipped", limit=MAX_UNZIPPED_MB)
        for part in archive.infolist():
            xml = archive.open(part).read(part.file_size)
            if far := _FAR_CELL.search(xml):
                raise InvalidInput("files.far-cell", cell=quote(far[1].decode()))
            if _FAR_ROW.search(xml):
                raise InvalidInput("files.failed")
            checked.writestr(part.filename, _NO_RESULT.sub(rb'<c\1 t="str"><v>=?</v></c>', xml))
    return copy.getvalue()


def _as_text(value: object) -> str:
    # Excel shows 15 digits, which hides the error in a sum of fractions.
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(getattr(value, "value", value))  # An error, such as #REF!, has its text there.
