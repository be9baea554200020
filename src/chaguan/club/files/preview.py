"""The preview of an import: what the page shows before anything is stored, and the user's choices.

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
    """What the user has changed in a preview. The rest is worked out from the file."""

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
    """A drop-down list on the page: the value chosen, and a label for each value."""

    chosen: str
    labels: dict[str, str]


@dataclass(frozen=True)
class Outcome:
    """The players and totals that one interpretation of the rows would import."""

    players: Sequence[str]
    totals: Sequence[int] = ()


@dataclass(frozen=True)
class ImportedSheet:
    """A score sheet from a file, ready to be stored."""

    sheet: Sheet
    entries: list[SheetEntry]
    is_finished: bool = False
    plays_on: bool = False
    origin: str | None = field(default=None, repr=False)
    """What identifies the sheet that was exported. Stored receipts hold a `repr` without it."""


@dataclass(eq=False)
class Preview:
    """A file's rows and how they were interpreted. It is sent to the page as JSON."""

    _choices: ImportChoices
    """The underscore keeps them out of the JSON that the page gets."""
    rows: Grid = field(default_factory=list)
    menus: dict[str, Menu] = field(default_factory=dict)
    """Keyed by the field of `ImportChoices` that each sets."""
    is_transposed: bool = False
    roles: list[Role] = field(default_factory=list)
    """One for each column. An exported sheet has none, since its tags decide."""
    outcomes: dict[str, Outcome] = field(default_factory=dict)
    """The outcome of each interpretation of the rows."""
    reading: str | None = None
    """The key of the outcome in force, or None while the user must choose."""
    game: str | None = None
    """The game that is assumed, if the file does not name one."""
    remarks: list[str] = field(default_factory=list)
    problem: str = ""
    """Why it cannot be confirmed as it stands."""

    def menu(self, name: str, labels: dict[str, str], usual: str) -> str:
        """Add a menu to the preview, and return the user's choice, or else the usual one."""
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
        """Apply the user's tick, if there is one, and return whether the row is imported."""
        if row.is_ticked is not None:
            row.is_ticked = self._choices.ticks.get(row.key, row.is_ticked)
        return bool(row.is_ticked)

    def set_roles(self, suggested: list[Role]) -> None:
        chosen = self._choices.roles
        self.roles = chosen if len(chosen) == len(suggested) else suggested

    def columns(self, role: Role) -> list[int]:
        return [column for column, each in enumerate(self.roles) if each == role]

    def offer(self, outcomes: dict[str, Outcome], question: Refusal | None = None) -> str:
        """Offer interpretations of the rows, and return the key of the one in force.

        That is the user's choice, or else the first. Raise `question`, if there is one, when the
        outcomes differ and the user has not chosen.
        """
        first, chosen = next(iter(outcomes)), self._choices.reading
        differ = any(outcome != outcomes[first] for outcome in outcomes.values())
        self.outcomes = outcomes if differ else {first: outcomes[first]}
        if differ and question and chosen not in outcomes:
            raise question
        self.reading = chosen if chosen in self.outcomes else first
        return self.reading

    @contextmanager
    def checking(self, row: Row | None = None) -> Iterator[None]:
        """Catch a refusal and show it in the preview, on `row` if given, for the user to fix."""
        try:
            yield
        except Refusal as refusal:
            reason = str(refusal)
            if row:
                row.doubt = reason
                reason = say("files.in-row", {"row": row.number, "reason": reason})
            self.problem = self.problem or reason
