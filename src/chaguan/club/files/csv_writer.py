"""Write CSV for Excel, escaping any text that a spreadsheet would run or turn into a value."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable
from decimal import Decimal
from functools import cache
from typing import NamedTuple


class Timestamp(NamedTuple):
    """A date and time of our own writing, which a spreadsheet is meant to read as one."""

    text: str

    def __str__(self) -> str:
        return self.text


Cell = str | float | Decimal | Timestamp | None

_APOSTROPHE = "'"
_FORMULA_STARTS = ("=", "+", "-", "@", "−", _APOSTROPHE)
# A spreadsheet that cuts at semicolons begins a cell after one, whatever the quotation marks.
_FORMULA_AHEAD = r"""(?=[\s"']*[-+=@−－＋＝＠])"""
_CONSTANT = re.compile(r"true|false|#(n/a|(div/0|null|num|ref|value)!|name\?)")
_PARTS_OF_VALUES = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|[ap]m?|(hk|nt|us)\$|[et年月日時时分秒]|[上下]午"
)


def as_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Return the rows as UTF-8 CSV. It has a BOM, without which Excel guesses the encoding."""
    file = io.StringIO()
    writer = csv.writer(file)
    # A long file has the same few names again and again.
    escaped = cache(escape)
    for row in rows:
        writer.writerow([escaped(cell) if isinstance(cell, str) else cell for cell in row])
    return file.getvalue().encode("utf-8-sig")


def escape(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would treat as a formula or a value."""
    return escape_semicolons(_APOSTROPHE + text if _needs_escape(text) else text)


def escape_semicolons(text: str) -> str:
    return re.sub(f";{_FORMULA_AHEAD}", f";{_APOSTROPHE}", text)


def unescape(cell: str) -> str:
    """Undo `escape`. An apostrophe that it would not have added, as in `'t Hart`, stays."""
    cell = re.sub(f";{_APOSTROPHE}{_FORMULA_AHEAD}", ";", cell)
    text = cell.removeprefix(_APOSTROPHE)
    return text if _needs_escape(text) else cell


def _needs_escape(text: str) -> bool:
    """Return whether to escape the text. For saved files' sake, never make this escape less."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if plain.startswith(_FORMULA_STARTS) or _CONSTANT.fullmatch(plain):
        return True
    has_words = any(map(str.isalpha, _PARTS_OF_VALUES.sub("", plain)))
    return any(map(str.isdigit, plain)) and not has_words
