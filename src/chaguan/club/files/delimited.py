"""From text to rows of cells: a table is cut at its delimiter, and a list into its items."""

import csv
import io
import re
from collections import Counter
from itertools import dropwhile

from chaguan.club.files import tags
from chaguan.club.files.grid import MAX_CELL_LENGTH, Lines
from chaguan.core.errors import InvalidInput

_DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "wide-comma": "，"}
SHEET_WAYS = ("space", *_DELIMITERS)
LIST_WAYS = ("lines", "parts", *_DELIMITERS)

# A line that is drawn under a heading, the fence round a block in a chat, or Excel's `sep=`.
_RULE = re.compile(r'\s*(?:```\w*|[|: ]*+[-=_—─]{2}[-=_—─|: ]*+|"?sep=\W++)\s*+')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
# In `Chan, Tai Man`, with a space and only words after it, the comma is the name's own.
_ONE_NAME = re.compile(r"(?!\d+, )[^,，;|\t@]*((, |，)[^,，;|\t\d@]*)?")
_BEFORE_A_NUMBER = re.compile(r"(?:[,，、;]? |(?<=[:：]))(?=\d{1,3}[.、)] ?[^\W\d])")
_BETWEEN_NAMES = re.compile(
    r"[,，;；\t]|(?<![\d一二三四五六七八九十])、"  # Any comma that does not end an item's number.
    r"|(?<=\D[:：])(?!/)"  # The end of a lead-in, such as `Players:`.
    r"|(?<=[\u3400-\u9fff]{2})\s(?=@?[\u3400-\u9fff]{2})"  # A space between Chinese names.
)
_SAMPLE_ROWS = 200


def lines_in(text: str) -> list[str]:
    return ["\n" if _RULE.fullmatch(line) else line for line in io.StringIO(text, newline=None)]


def likeliest_way(lines: list[str], ways: tuple[str, ...]) -> str:
    """Choose the delimiter that makes the most regular table, if any makes one."""
    sample = [line.strip("\n ") for line in lines if line.strip()][:_SAMPLE_ROWS]
    best = max(_DELIMITERS, key=lambda way: _regularity(sample, way))
    is_a_table = _regularity(sample, best) > 0
    if is_a_table and not all(map(_ONE_NAME.fullmatch, sample)):
        return best
    if ways == SHEET_WAYS:
        return "comma" if tags.MARK in "".join(sample) else "space"
    unquoted = (line for line in sample if not _QUOTED.fullmatch(line))
    has_several = any(len(_BETWEEN_NAMES.split(line)) > 2 for line in unquoted)
    return "parts" if has_several or len(sample) == 1 else "lines"


def _regularity(lines: list[str], way: str) -> int:
    """Count the rows of the commonest length. It is 0 unless most below the title are cut."""
    try:
        widths = [len(cells) for cells in csv.reader(lines, delimiter=_DELIMITERS[way])]
    except csv.Error:
        return 0
    body = list(dropwhile(lambda width: width == 1, widths))
    cut = [width for width in body if width > 1]
    return max(Counter(cut).values()) if len(cut) > max(1, len(body) / 2) else 0


def cut(lines: list[str], way: str) -> Lines:
    if way in ("lines", "parts"):
        return _items(lines, in_parts=way == "parts")
    return _cells(lines, _DELIMITERS.get(way, " "))


def _cells(lines: list[str], delimiter: str) -> Lines:
    # The empty line at the end is swallowed only by a quotation mark that is never closed.
    reader = csv.reader([*lines, "\n"], delimiter=delimiter, skipinitialspace=True)
    number = 0
    try:
        for number, cells in enumerate(reader, 1):
            if cells and reader.line_num > len(lines):
                raise InvalidInput("files.open-quote", row=number)
            yield number, cells
    except csv.Error:
        raise InvalidInput("files.cell-too-long", row=number + 1, limit=MAX_CELL_LENGTH) from None


def _items(lines: list[str], *, in_parts: bool) -> Lines:
    # Word processors and notes have line breaks of their own.
    for number, line in enumerate(map(str.strip, "".join(lines).splitlines()), 1):
        if quoted := _QUOTED.fullmatch(line):
            yield number, [quoted[1].replace('""', '"')]
            continue
        for item in _BEFORE_A_NUMBER.split(line):
            for part in _BETWEEN_NAMES.split(item) if in_parts else [item]:
                yield number, [part.strip(",，;； ")]
