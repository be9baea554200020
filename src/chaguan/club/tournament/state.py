"""A tournament as it stands, and what a stored edit or a changed sheet makes of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from chaguan.club.keeping import KeptSheet, keep
from chaguan.club.sheet import Sheet, new_sheet
from chaguan.club.tournament.tables import Place, SeatedRound, Table
from chaguan.core.frozen import put
from chaguan.core.replacing import replace
from chaguan.games import open_match

Edit = Mapping[str, Any]
"""As `planning.py` makes it: the `title` and `names`, and new `rounds` after those that `stand`."""


@dataclass(frozen=True, eq=False)
class Tournament:
    blank: Sheet
    """What every table's sheet has at its head, but for the players."""
    names: tuple[str, ...] = ()
    rounds: tuple[SeatedRound, ...] = ()
    version: int = 0
    """It grows with each of the organiser's edits, and not with the tables' entries."""
    marks: tuple[str, ...] = ()
    """One for each edit so far, by which it is known if it comes again."""
    last_played: int = 0
    """The latest round to be written on in its turn. Reopening an old sheet leaves it there."""

    @property
    def title(self) -> str:
        return self.blank.title

    @property
    def table_size(self) -> int:
        return self.blank.game.num_seats

    @property
    def begun(self) -> int:
        """How many rounds stand and count: those before the current one, and it too once begun."""
        return self.current - (not self.rounds[self.current - 1].is_begun) if self.rounds else 0

    @property
    def is_over(self) -> bool:
        """Every table of every round has its final scores, or was waived."""
        return all(seated.is_over for seated in self.rounds)

    @cached_property
    def current(self) -> int:
        """The round that is being played, or that people are sitting down to.

        The room moves on when a round is over, or when most of a later round's tables have scores.
        So one missing slip does not hold it back, and a line on the wrong slip does not move it.
        """
        reached = (
            number
            for number, seated in enumerate(self.rounds, 1)
            if seated.is_under_way or (seated.is_begun and number <= self.last_played)
        )
        number = max(reached, default=1)
        while number < len(self.rounds) and self.rounds[number - 1].is_over:
            number += 1
        return number

    @property
    def ahead(self) -> list[Place]:
        """The tables that have been written on before their round has come up."""
        later = self._tables(range(self.current + 1, len(self.rounds) + 1))
        return [place for place, table in later if table.is_begun]

    @property
    def gaps(self) -> list[Place]:
        """The unfinished tables that are being waited for.

        Those of the current round count once half of it is over, or all of a later round is.
        """
        tables = self.rounds[self.current - 1].tables
        is_half_over = 2 * sum(table.is_over for table in tables) >= len(tables)
        is_due = is_half_over or any(seated.is_over for seated in self.rounds[self.current :])
        due = self._tables(range(1, self.current + is_due))
        return [place for place, table in due if not table.is_over]

    def _tables(self, numbers: range) -> Iterator[tuple[Place, Table]]:
        for number in numbers:
            for table_number, table in enumerate(self.rounds[number - 1].tables, 1):
                yield Place(number, table_number), table

    def table_at(self, place: Place) -> Table | None:
        if not 1 <= place.round <= len(self.rounds):
            return None
        tables = self.rounds[place.round - 1].tables
        return tables[place.table - 1] if 1 <= place.table <= len(tables) else None

    def with_sheet(self, place: Place, kept: KeptSheet) -> Self:
        """Every other table stays the object that it was, with the results that it worked out."""
        seated = self.rounds[place.round - 1]
        table = replace(seated.tables[place.table - 1], kept=kept)
        seated = replace(seated, tables=put(seated.tables, place.table - 1, table))
        rounds = put(self.rounds, place.round - 1, seated)
        is_in_turn = self.last_played < place.round <= self.current
        return replace(
            self, rounds=rounds, last_played=place.round if is_in_turn else self.last_played
        )

    def after(self, edit: Edit, version: int) -> Self:
        """`version` is later than any sheet's, so that an entry for a reseated table clashes."""
        edited = replace(
            self,
            blank=replace(self.blank, title=edit["title"]),
            names=tuple(edit["names"]),
            version=version,
            marks=(*self.marks, edit["mark"]),
        )
        rounds = list(self.rounds[: edit["stand"]])
        for seating in edit["rounds"]:
            tables = (
                edited._table_for(players, Place(len(rounds) + 1, number))
                for number, players in enumerate(seating["tables"], 1)
            )
            rounds.append(SeatedRound(tuple(tables), tuple(seating["byes"])))
        last_played = min(self.last_played, edit["stand"])
        return replace(
            edited, rounds=tuple(map(edited._with_names, rounds)), last_played=last_played
        )

    def _table_for(self, players: Sequence[int], place: Place) -> Table:
        """Those who have not been moved keep their sheet."""
        before = self.table_at(place)
        if before and before.players == tuple(players):
            return before
        return Table(tuple(players), keep(self._head(self.blank, players), version=self.version))

    def _with_names(self, seated: SeatedRound) -> SeatedRound:
        tables = []
        for table in seated.tables:
            head = self._head(table.kept.sheet, table.players)
            is_true = head == table.kept.sheet
            tables.append(
                table if is_true else Table(table.players, replace(table.kept, sheet=head))
            )
        return replace(seated, tables=tuple(tables))

    def _head(self, sheet: Sheet, players: Sequence[int]) -> Sheet:
        names = tuple(self.names[player] for player in players)
        return replace(sheet, players=names, title=self.title)


def unseated(game: str, options: Mapping[str, Any]) -> Tournament:
    """A tournament before its first edit, which brings its players and rounds."""
    seats = open_match(game, options, seed=0).game.num_seats
    return Tournament(new_sheet(game, options, [str(seat) for seat in range(seats)]))
