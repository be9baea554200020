"""From text to rows of cells: a table is cut at its delimiter, and a list into its items."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import dropwhile, islice

from chaguan.club.files import tags
from chaguan.club.files.grid import MAX_CELL_LENGTH, Grid, Lines, make_grid
from chaguan.club.files.preview import Menu
from chaguan.core.errors import InvalidInput
from chaguan.locales import say

_DELIMITERS = {"tab": "\t", "semicolon": ";", "comma": ",", "bar": "|", "wide-comma": "，"}
# A line that is drawn under a heading, the fence round a block in a chat, or Excel's `sep=`.
_RULE = re.compile(r'\s*(?:```\w*|[|: ]*+[-=_—─]{2}[-=_—─|: ]*+|"?sep=\W++)\s*+')
_QUOTED = re.compile(r'"((?:[^"]|"")*+)"')
_BEFORE_A_NUMBER = re.compile(r"(?:[,，、;]? |(?<=[:：]))(?=\d{1,3}[.、)] ?[^\W\d])")
# After a lead-in's colon, at any comma, and at a space between Chinese names.
_BETWEEN_NAMES = re.compile(
    r"(?<=\D[:：])(?!/)|(?<!\d)、|[,，;；\t]|(?<=[\u3400-\u9fff]{2})\s(?=@?[\u3400-\u9fff]{2})"
)
_SAMPLE_ROWS = 200


def cut_sheet(text: str, chosen: str | None) -> tuple[Grid, Menu]:
    lines, likeliest = _lines_and_delimiter(text)
    ways = [*_DELIMITERS, "space"]
    likeliest = likeliest or ("comma" if tags.MARK in text else "space")
    way = chosen if chosen in ways else likeliest
    return make_grid(_cells(lines, _DELIMITERS.get(way, " "))), _menu(way, ways)


def cut_list(text: str, chosen: str | None) -> tuple[Grid, Menu]:
    lines, likeliest = _lines_and_delimiter(text)
    ways = ["lines", "parts", *_DELIMITERS]
    way = chosen if chosen in ways else _likeliest_for_names(lines, likeliest)
    cut = _cells(lines, _DELIMITERS[way]) if way in _DELIMITERS else _items(lines, way == "parts")
    return make_grid(cut), _menu(way, ways)


def _menu(chosen: str, ways: Iterable[str]) -> Menu:
    return Menu(chosen, {way: say(f"files.delimiter.{way}") for way in ways})


def _lines_and_delimiter(text: str) -> tuple[list[str], str | None]:
    lines = ["\n" if _RULE.fullmatch(line) else line for line in io.StringIO(text, newline=None)]
    sample = list(islice(filter(str.strip, lines), _SAMPLE_ROWS))
    regularity = {way: _regularity(sample, delimiter) for way, delimiter in _DELIMITERS.items()}
    best = max(regularity, key=regularity.__getitem__)
    return lines, best if regularity[best] else None


def _regularity(lines: Sequence[str], delimiter: str) -> int:
    """Count the rows that the delimiter cuts to one length. It is 0 if they make no table."""
    try:
        widths = [len(cells) for cells in csv.reader(lines, delimiter=delimiter)]
    except csv.Error:
        return 0
    below_titles = list(dropwhile(lambda width: width == 1, widths))
    cut = [width for width in below_titles if width > 1]
    is_a_table = len(cut) > 1 and (len(cut) * 2 > len(below_titles) or delimiter == "\t")
    return max(Counter(cut).values()) if is_a_table else 0


def _likeliest_for_names(lines: Sequence[str], delimiter: str | None) -> str:
    written = [line.strip() for line in lines if line.strip()]
    # In `Chan, Tai Man`, with a space and only words after it, the comma is the name's own.
    has_own_commas = all(re.fullmatch(r"[^,，]*((, |，)[^,，\d@]*)?", line) for line in written)
    if delimiter and not (delimiter.endswith("comma") and has_own_commas):
        return delimiter
    if sum(bool(re.match(r"\d|[一二]、", line)) for line in written) > 1:
        return "lines"
    unquoted = (line for line in written if not _QUOTED.fullmatch(line))
    has_several = any("、" in line or len(_BETWEEN_NAMES.split(line)) > 2 for line in unquoted)
    return "parts" if has_several or len(written) == 1 else "lines"


def _cells(lines: Sequence[str], delimiter: str) -> Lines:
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


def _items(lines: Sequence[str], in_parts: bool) -> Lines:
    # Word processors and notes have line breaks of their own.
    for number, line in enumerate(map(str.strip, "".join(lines).splitlines()), 1):
        if quoted := _QUOTED.fullmatch(line):
            yield number, [quoted[1].replace('""', '"')]
            continue
        for item in _BEFORE_A_NUMBER.split(line):
            for part in _BETWEEN_NAMES.split(item) if in_parts else [item]:
                yield number, [part.strip(",，;； ")]
