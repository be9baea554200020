"""A tournament's rounds and tables. Players are numbers, by their place in its list of names."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from chaguan.club.keeping import KeptSheet
from chaguan.club.seating import Round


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
class Table:
    players: tuple[int, ...]
    kept: KeptSheet

    @property
    def is_begun(self) -> bool:
        """An entry that went to the wrong sheet and was struck out does not tie the seating."""
        return self.kept.is_finished or bool(self.results)

    @property
    def is_over(self) -> bool:
        return self.is_begun and self.kept.is_over

    @property
    def is_waived(self) -> bool:
        """It was finished with no scores, and is left out of the standings."""
        return self.kept.is_finished and not self.results

    @cached_property
    def results(self) -> tuple[Result, ...]:
        """By seat, as the sheet stands. A sheet with no entries has none."""
        if not self.kept.entries:
            return ()
        reckoning = self.kept.reckoning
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
    tables: tuple[Table, ...]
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
        lines = [len(table.kept.entries) for table in self.tables if table.results]
        return 2 * len(lines) > len(self.tables) and sum(lines) > 1

    @cached_property
    def results(self) -> dict[int, Result]:
        """By player."""
        return {
            player: result
            for table in self.tables
            for player, result in zip(table.players, table.results, strict=False)
        }
