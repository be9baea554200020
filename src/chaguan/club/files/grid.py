"""A file's contents as rows of cells, with the limits on its size and the parsing of numbers."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2s
from itertools import zip_longest

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote

MAX_ROWS = 5000
MAX_COLUMNS = 200
MAX_CELL_LENGTH = 4000
MAX_CHARACTERS = 5_000_000

_MINUSES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
_MONEY = re.compile(r"^([+-]?)(?:HK|NT|US)?[$¥£€] ?| ?[$¥£€]$")
_NUMBER = re.compile(r"'?([+-]?) ?(\d{1,15}|[1-9]\d{0,2}(?:[, '’]\d{3}){1,4})(?:[.,]00?)?")
# Where the comma is the decimal mark, this is a thousandth of what it is elsewhere.
_AMBIGUOUS_NUMBER = re.compile(r"\d{1,3},000")


@dataclass(eq=False)
class Row:
    """One row of a file, with whether it will be imported and any warning about it."""

    key: str
    """A hash of its cells, so that a tick stays with its row when lines are typed above it."""
    number: int
    """The row number that a spreadsheet shows."""
    cells: list[str]
    is_ticked: bool | None = True
    """None for a row that cannot count, such as a sheet's header."""
    doubt: str = ""
    """A warning that the page shows beside the row."""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def at(self, columns: Iterable[int]) -> list[str]:
        return [self.cells[column] for column in columns]

    def leave_out(self, warning: str) -> None:
        self.is_ticked, self.doubt = False, warning


Grid = list[Row]
"""Rows that are all of one length, with no empty row or column."""

Lines = Iterable[tuple[int, Sequence[str]]]
"""Each row's number and cells, as they come from the file."""


def make_grid(lines: Lines) -> Grid:
    """Build a grid, dropping empty rows and columns. Raise InvalidInput if it is too large."""
    rows, size, seen = [], 0, Counter[str]()
    for number, given in lines:
        # Two files that were joined have a BOM in the middle.
        cells = [cell.replace("\ufeff", "").strip() for cell in given]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            size += sum(map(len, cells))
            _check_size(number, cells, size)
            digest = blake2s(repr(cells).encode(), digest_size=5).hexdigest()
            seen[digest] += 1
            rows.append(Row(f"{digest}-{seen[digest]}", number, cells))
    filled_columns = filter(any, columns_of(rows))
    for row, kept in zip(rows, zip(*filled_columns, strict=True), strict=True):
        row.cells = list(kept)
    return rows


def _check_size(number: int, cells: Sequence[str], size: int) -> None:
    if number > MAX_ROWS:
        raise InvalidInput("files.too-many-rows", row=number, limit=MAX_ROWS)
    if len(cells) > MAX_COLUMNS:
        raise InvalidInput("files.too-many-columns", row=number, limit=MAX_COLUMNS)
    if max(map(len, cells)) > MAX_CELL_LENGTH:
        raise InvalidInput("files.cell-too-long", row=number, limit=MAX_CELL_LENGTH)
    if size > MAX_CHARACTERS:
        raise InvalidInput("files.too-much-text", row=number, limit=MAX_CHARACTERS)


def columns_of(rows: Grid) -> list[tuple[str, ...]]:
    return list(zip_longest(*(row.cells for row in rows), fillvalue=""))


def below(header: Row, rows: Grid) -> Grid:
    """Return the rows under the header, without any repeat of the header further down."""
    return [row for row in rows[rows.index(header) + 1 :] if row.cells != header.cells]


def transposed(grid: Grid) -> Grid:
    return make_grid(enumerate(columns_of(grid), 1))


@lru_cache(maxsize=4096)
def as_number(cell: str) -> int | None:
    """Parse a whole number as spreadsheets show it: `+8`, `(8)`, `8.00`, `$8` or `1,024`."""
    plain = unicodedata.normalize("NFKC", cell).translate(_MINUSES)
    if plain.startswith("(") and plain.endswith(")"):
        plain = "-" + plain[1:-1]
    plain = _MONEY.sub(r"\1", plain)
    if plain == "-":
        return 0
    parts = _NUMBER.fullmatch(plain)
    if parts is None or _AMBIGUOUS_NUMBER.fullmatch(parts[2]):
        return None
    return int(parts[1] + re.sub(r"\D", "", parts[2]))


def read_score(cell: str) -> int | None:
    """Return the cell's whole number, or None if it is empty. Refuse anything else."""
    number = as_number(cell)
    if cell and number is None:
        raise InvalidInput("files.not-a-number", text=quote(cell))
    return number


def column_sums(rows: Iterable[Sequence[int]]) -> list[int]:
    return [sum(column) for column in zip(*rows, strict=True)]


def has_letters(cell: str) -> bool:
    return any(map(str.isalpha, cell))


def is_wording(cell: str) -> bool:
    """Return whether the cell is words, such as a name, and not a number, date or address."""
    return has_letters(cell) and not re.search(r"\d|\S@\S|://", cell)
