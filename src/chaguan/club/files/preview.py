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
from chaguan.core.errors import Refusal
from chaguan.core.score_sheet import SheetEntry
from chaguan.core.words import say

Role = Literal["ignore", "name", "surname", "score", "note"]


@dataclass(frozen=True)
class ImportChoices:
    """What the user has changed. Whatever is not given is worked out from the file."""

    encoding: str | None = None
    worksheet: str | None = None
    delimiter: str | None = None
    lists: str | None = None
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
    entries: list[SheetEntry]
    is_finished: bool = False
    plays_on: bool = False


@dataclass(eq=False)
class Preview:
    _choices: ImportChoices
    """The underscore keeps them out of the JSON that the page gets."""
    rows: Grid = field(default_factory=list)
    menus: dict[str, Menu] = field(default_factory=dict)
    """By the field of `ImportChoices` that each sets."""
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

    def menu(self, name: str, labels: dict[str, str], usual: str) -> str:
        """Offer a menu, and give the choice that is in force."""
        chosen = getattr(self._choices, name)
        self.menus[name] = Menu(chosen if chosen in labels else usual, labels)
        return self.menus[name].chosen

    def transpose(self, *, is_likely: bool) -> None:
        chosen = self._choices.is_transposed
        self.is_transposed = is_likely if chosen is None else chosen
        if self.is_transposed:
            self.rows = transposed(self.rows)

    def apply_edits(self) -> None:
        for row in self.rows:
            edits = self._choices.edits.get(row.key, {})
            row.cells = [edits.get(column, cell).strip() for column, cell in enumerate(row.cells)]

    def counts(self, row: Row) -> bool:
        """Take the user's tick, if there is one, and say whether the row counts."""
        if row.is_ticked is not None:
            row.is_ticked = self._choices.ticks.get(row.key, row.is_ticked)
        return bool(row.is_ticked)

    def set_roles(self, suggested: list[Role]) -> None:
        chosen = self._choices.roles
        self.roles = chosen if len(chosen) == len(suggested) else suggested

    def columns(self, role: Role) -> list[int]:
        return [column for column, each in enumerate(self.roles) if each == role]

    def offer(self, outcomes: dict[str, Outcome], question: Refusal | None = None) -> str:
        """Give the reading in force: the first, unless they differ and there is a question."""
        first, chosen = next(iter(outcomes)), self._choices.reading
        differ = any(outcome != outcomes[first] for outcome in outcomes.values())
        self.outcomes = outcomes if differ else {first: outcomes[first]}
        if differ and question and chosen not in outcomes:
            raise question
        self.reading = chosen if chosen in self.outcomes else first
        return self.reading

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
