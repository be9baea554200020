"""A tournament as it stands, and what a stored edit or a changed sheet makes of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple, Self

from chaguan.club.seating import Round
from chaguan.club.sheet import Sheet, new_sheet
from chaguan.club.sheet_state import SheetState, initial_state
from chaguan.core.frozen import put, replace
from chaguan.games import open_match

# A tournament's rounds and tables. Players are numbers, by their place in its list of names.


class Place(NamedTuple):
    """Both count from 1."""

    round: int
    table: int

    def __str__(self) -> str:
        return f"{self.round}-{self.table}"


class Result(NamedTuple):
    """What one player has from one table."""

    points: float
    """One for each player behind them, and a half for each who is level."""
    score: int
    is_first: bool
    """Nobody is ahead."""


@dataclass(frozen=True, eq=False)
class SeatedTable:
    players: tuple[int, ...]
    sheet_state: SheetState

    @property
    def is_begun(self) -> bool:
        """An entry that went to the wrong sheet and was struck out does not tie the seating."""
        return self.sheet_state.is_finished or bool(self.results)

    @property
    def is_over(self) -> bool:
        return self.is_begun and self.sheet_state.is_over

    @property
    def is_waived(self) -> bool:
        """It was finished with no scores, and is left out of the standings."""
        return self.sheet_state.is_finished and not self.results

    @cached_property
    def results(self) -> tuple[Result, ...]:
        """By seat, as the sheet stands. A sheet with no entries has none."""
        if not self.sheet_state.entries:
            return ()
        reckoning = self.sheet_state.summary
        # The order is the match's own. Where that is by games won, tokens part those who are level.
        marks = list(zip(reckoning.ranking, reckoning.totals, strict=True))
        results = []
        for mark, balance in zip(marks, reckoning.balances, strict=True):
            behind = sum(other < mark for other in marks)
            level = marks.count(mark) - 1
            results.append(Result(behind + level / 2, balance, is_first=mark == max(marks)))
        return tuple(results)


@dataclass(frozen=True, eq=False)
class SeatedRound:
    tables: tuple[SeatedTable, ...]
    byes: tuple[int, ...]

    @property
    def seating(self) -> Round[int]:
        return Round(tuple(table.players for table in self.tables), self.byes)

    @cached_property
    def present(self) -> frozenset[int]:
        return frozenset(self.byes).union(*(table.players for table in self.tables))

    @cached_property
    def is_begun(self) -> bool:
        return any(table.is_begun for table in self.tables)

    @cached_property
    def is_over(self) -> bool:
        return all(table.is_over for table in self.tables)

    @cached_property
    def is_under_way(self) -> bool:
        """Most of its tables have scores. A single line is too little: it may be a mistake."""
        lines = [len(table.sheet_state.entries) for table in self.tables if table.results]
        return 2 * len(lines) > len(self.tables) and sum(lines) > 1

    @cached_property
    def results(self) -> dict[int, Result]:
        """By player."""
        return {
            player: result
            for table in self.tables
            for player, result in zip(table.players, table.results, strict=False)
        }


Edit = Mapping[str, Any]
"""As `planning.py` makes it: the `title` and `names`, and new `rounds` after those that `stand`."""


@dataclass(frozen=True, eq=False)
class Tournament:
    template: Sheet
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
        return self.template.title

    @property
    def table_size(self) -> int:
        return self.template.game.num_seats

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

    def _tables(self, numbers: range) -> Iterator[tuple[Place, SeatedTable]]:
        for number in numbers:
            for table_number, table in enumerate(self.rounds[number - 1].tables, 1):
                yield Place(number, table_number), table

    def table_at(self, place: Place) -> SeatedTable | None:
        if not 1 <= place.round <= len(self.rounds):
            return None
        tables = self.rounds[place.round - 1].tables
        return tables[place.table - 1] if 1 <= place.table <= len(tables) else None

    def with_sheet(self, place: Place, kept: SheetState) -> Self:
        """Every other table stays the object that it was, with the results that it worked out."""
        seated = self.rounds[place.round - 1]
        table = replace(seated.tables[place.table - 1], sheet_state=kept)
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
            template=replace(self.template, title=edit["title"]),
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

    def _table_for(self, players: Sequence[int], place: Place) -> SeatedTable:
        """Those who have not been moved keep their sheet."""
        before = self.table_at(place)
        if before and before.players == tuple(players):
            return before
        return SeatedTable(
            tuple(players), initial_state(self._head(self.template, players), version=self.version)
        )

    def _with_names(self, seated: SeatedRound) -> SeatedRound:
        tables = []
        for table in seated.tables:
            head = self._head(table.sheet_state.sheet, table.players)
            is_true = head == table.sheet_state.sheet
            tables.append(
                table
                if is_true
                else SeatedTable(table.players, replace(table.sheet_state, sheet=head))
            )
        return replace(seated, tables=tuple(tables))

    def _head(self, sheet: Sheet, players: Sequence[int]) -> Sheet:
        names = tuple(self.names[player] for player in players)
        return replace(sheet, players=names, title=self.title)


def new_tournament(game: str, options: Mapping[str, Any]) -> Tournament:
    """A tournament before its first edit, which brings its players and rounds."""
    seats = open_match(game, options, seed=0).game.num_seats
    return Tournament(new_sheet(game, options, [str(seat) for seat in range(seats)]))
