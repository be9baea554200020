"""CSV as Excel wants it, in which text stays text."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

Cell = str | float | None

_GUARD = "'"
_FORMULA_STARTS = ("=", "+", "-", "@", "−", _GUARD)
# A spreadsheet that cuts at semicolons begins a cell after one, whatever the quotation marks.
_FORMULA_AHEAD = r"""(?=[\s"']*[-+=@−－＋＝＠])"""
_CONSTANT = re.compile(r"true|false|#(n/a|(div/0|null|num|ref|value)!|name\?)")
_PARTS_OF_VALUES = re.compile(
    r"jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?|sep(t|tember)?"
    r"|oct(ober)?|nov(ember)?|dec(ember)?|[ap]m?|(hk|nt|us)\$|[et年月日時时分秒]|[上下]午"
)


def as_csv(rows: Iterable[Iterable[Cell]]) -> bytes:
    """Give numbers as numbers: any `str` is kept as text. Without the BOM, Excel guesses."""
    file = io.StringIO()
    writer = csv.writer(file)
    for row in rows:
        writer.writerow([guarded(cell) if isinstance(cell, str) else cell for cell in row])
    return file.getvalue().encode("utf-8-sig")


def guarded(text: str) -> str:
    """Put an apostrophe before whatever a spreadsheet would run or make a value of."""
    return guarded_within(_GUARD + text if _needs_guard(text) else text)


def guarded_within(text: str) -> str:
    return re.sub(f";{_FORMULA_AHEAD}", f";{_GUARD}", text)


def unguarded(cell: str) -> str:
    """The text that `guarded` was given. The apostrophe of `'t Hart` is no guard, and stays."""
    cell = re.sub(f";{_GUARD}{_FORMULA_AHEAD}", ";", cell)
    text = cell.removeprefix(_GUARD)
    return text if _needs_guard(text) else cell


def _needs_guard(text: str) -> bool:
    """Saved files depend on this: it may come to guard more, but never less."""
    plain = unicodedata.normalize("NFKC", text).strip().lower()
    if plain.startswith(_FORMULA_STARTS) or _CONSTANT.fullmatch(plain):
        return True
    has_words = any(map(str.isalpha, _PARTS_OF_VALUES.sub("", plain)))
    return any(map(str.isdigit, plain)) and not has_words
