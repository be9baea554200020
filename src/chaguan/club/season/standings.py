"""A season's league table and its running totals, for the matches of one game and rule set."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from chaguan.club.room.state import League
from chaguan.club.season.history import came_first
from chaguan.club.season.results import MatchResult

MOST_STEPS = 60
FEWEST_STEPS = 10
POINTS_IN_A_CHART = 6000
"""The more people there are, the fewer steps each of their lines has."""


class Standing(NamedTuple):
    """One person's line in a league table."""

    member: int
    rank: int | None
    """Those who are level share the better rank. It is None with too few matches for an average."""
    matches: int
    firsts: int
    total: int
    best: int
    """The sum of their best matches, as many as the league counts."""
    is_tied: bool = False

    @property
    def average(self) -> Fraction:
        return Fraction(self.total, self.matches)

    @property
    def rounded_average(self) -> float:
        return float(round(self.average, 2))


class RunningTotals(NamedTuple):
    """Everybody's total at evenly spaced steps through a season, the last being its end."""

    played: list[int]
    """At each step, how many matches had been played."""
    times: list[float]
    totals: dict[int, list[int]]
    """By member, one for each step."""


def league_table(results: Sequence[MatchResult], league: League) -> list[Standing]:
    """Return the standings, best first. Those who have no rank come last."""
    scores: dict[int, list[int]] = defaultdict(list)
    firsts: dict[int, int] = defaultdict(int)
    for result in results:
        for player in result.players:
            scores[player.member].append(player.score)
            if player.place == 1 and came_first(player, result):
                firsts[player.member] += 1

    def unranked(member: int) -> Standing:
        own = sorted(scores[member], reverse=True)
        return Standing(member, None, len(own), firsts[member], sum(own), sum(own[: league.best]))

    def merit(row: Standing) -> tuple[bool, Fraction | int]:
        if league.by == "average":
            return row.matches >= league.minimum, row.average
        return True, row.best if league.by == "best" else row.total

    table: list[Standing] = []
    best_first = sorted(map(unranked, sorted(scores)), key=merit, reverse=True)
    for (qualifies, _), group in groupby(best_first, key=merit):
        level = list(group)
        rank, is_tied = len(table) + 1, len(level) > 1
        table += [row._replace(rank=rank, is_tied=is_tied) if qualifies else row for row in level]
    return table


def running_totals(results: Sequence[MatchResult], members: Iterable[int]) -> RunningTotals:
    """Return all these players' totals after each match, or in a long season after every few."""
    so_far = dict.fromkeys(members, 0)
    affordable = max(POINTS_IN_A_CHART // max(len(so_far), 1), FEWEST_STEPS)
    steps = min(len(results), affordable, MOST_STEPS)
    played = [step * len(results) // steps for step in range(1, steps + 1)]
    totals: dict[int, list[int]] = {member: [] for member in so_far}
    for start, end in zip([0, *played], played, strict=False):
        for result in results[start:end]:
            for player in result.players:
                so_far[player.member] += player.score
        for member, total in so_far.items():
            totals[member].append(total)
    return RunningTotals(played, [results[count - 1].at for count in played], totals)
