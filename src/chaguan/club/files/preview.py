"""What the page shows of a list or a sheet before anything is stored, and what is chosen there.

A preview is a function of the file and the choices alone. The page sends both again at each change,
and once more to confirm a sheet, so what is stored is what was shown.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, Literal

from chaguan.club.files.grid import Grid, Row, transposed
from chaguan.club.sheet import Sheet
from chaguan.club.tallies import Entry
from chaguan.core.errors import Refusal
from chaguan.locales import say

Role = Literal["ignore", "name", "surname", "score", "note"]


@dataclass(frozen=True)
class Choices:
    """What the user has changed. Whatever is not given is worked out from the file."""

    encoding: str | None = None
    worksheet: str | None = None
    delimiter: str | None = None
    is_transposed: bool | None = None
    roles: list[Role] = field(default_factory=list)
    ticks: dict[str, bool] = field(default_factory=dict)
    edits: dict[str, dict[int, str]] = field(default_factory=dict)
    """Ticks and edits are by the row's key, and an edit is then by column."""
    reading: str | None = None
    game: str | None = None
    options: dict[str, Any] = field(default_factory=dict)
    taken: list[str] = field(default_factory=list)
    """The names that a tournament has already."""


@dataclass(frozen=True)
class Menu:
    chosen: str
    labels: dict[str, str]


@dataclass(frozen=True)
class Outcome:
    players: Sequence[str]
    totals: Sequence[int] = ()


@dataclass(frozen=True)
class ImportedSheet:
    sheet: Sheet
    entries: list[Entry]
    is_finished: bool = False
    plays_on: bool = False


@dataclass(eq=False)
class Preview:
    rows: Grid = field(default_factory=list)
    menus: dict[str, Menu] = field(default_factory=dict)
    """By the field of `Choices` that each sets."""
    is_transposed: bool = False
    roles: list[Role] = field(default_factory=list)
    """One for each column. An exported sheet has none, since its tags decide."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """What each way of reading the rows comes to."""
    reading: str | None = None
    """The one in force, or None while the user must choose."""
    game: str | None = None
    """For a sheet that does not say which game it is of."""
    remarks: list[str] = field(default_factory=list)
    problem: str = ""
    """Why it cannot be confirmed as it stands."""

    def transpose(self, choices: Choices, is_likely: bool) -> None:
        self.is_transposed = is_likely if choices.is_transposed is None else choices.is_transposed
        if self.is_transposed:
            self.rows = transposed(self.rows)

    def apply_edits(self, choices: Choices) -> None:
        for row in self.rows:
            edits = choices.edits.get(row.key, {})
            row.cells = [edits.get(column, cell).strip() for column, cell in enumerate(row.cells)]

    def set_roles(self, choices: Choices, suggested: list[Role]) -> None:
        self.roles = choices.roles if len(choices.roles) == len(suggested) else suggested

    def columns(self, role: Role) -> list[int]:
        return [column for column, each in enumerate(self.roles) if each == role]

    def offer(self, outcomes: dict[str, Outcome], choices: Choices, usual: str | None) -> None:
        """Offer the readings, or only the first if they all come to the same."""
        first, outcome = next(iter(outcomes.items()))
        if all(other == outcome for other in outcomes.values()):
            self.outcomes, self.reading = {first: outcome}, first
        else:
            self.outcomes = outcomes
            self.reading = choices.reading if choices.reading in outcomes else usual

    @contextmanager
    def checking(self, row: Row | None = None) -> Iterator[None]:
        """Show a refusal, on its row if it has one, beside the rest, which may mend it."""
        try:
            yield
        except Refusal as refusal:
            reason = str(refusal)
            if row:
                row.doubt = reason
                reason = say("files.in-row", {"row": row.number, "reason": reason})
            self.problem = self.problem or reason
