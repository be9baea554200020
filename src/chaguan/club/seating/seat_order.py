"""Order the players at each table, so that everybody has each seat about equally often.

This is an equitable colouring of the edges between players and tables. Whoever has had East too
often and South too seldom changes with South at one table. That player, if it leaves them worse
off, does the same at another, and so on down a chain. Only its two ends gain or lose a seat.
"""

from collections import deque
from dataclasses import dataclass, field
from itertools import chain

from chaguan.club.seating.rounds import Schedule
from chaguan.core.chance import Chance

# After rounds already played, even seats may be out of reach. This many links are tried in vain.
_LINKS_FOR_A_RUN = 100
_MOST_LINKS = 50_000
_ALL_GAMES = 2**32


@dataclass(eq=False)
class _Run:
    """Some consecutive games of one player, within which the seats should be even."""

    player: int
    had: list[int]
    tables: list[list["_Run"]] = field(default_factory=list)


_Table = list[_Run]
# For each run that a chain has reached, the table at which it did.
_Links = dict[_Run, _Table | None]


def spread_seats(schedule: Schedule, count: int, played: Schedule) -> Schedule:
    """Return the same tables, each in seat order. Players from `count` up have left."""
    size = len(schedule[0][0])
    had = [[0] * size for _ in range(count)]
    for table in chain.from_iterable(played):
        for seat, player in enumerate(table[:size]):
            if player < count:
                had[player][seat] += 1
    # One of each seat in every `size` games keeps the seats even after each round.
    schedule = _evened(schedule, had, size, is_first_pass=True)
    return _evened(schedule, had, _ALL_GAMES, is_first_pass=False) if played else schedule


def _evened(
    schedule: Schedule, had: list[list[int]], length: int, *, is_first_pass: bool
) -> Schedule:
    """Return the schedule with each player's seats even within every run of `length` games."""
    current = [_Run(player, list(seats)) for player, seats in enumerate(had)]
    runs = list(current)
    rounds: list[list[_Table]] = [[] for _ in schedule]
    for tables, planned in zip(rounds, schedule, strict=True):
        for players in planned:
            for player in players:
                if current[player].tables and sum(current[player].had) % length == 0:
                    current[player] = _Run(player, [0] * len(players))
                    runs.append(current[player])
            table = [current[player] for player in players]
            tables.append(_by_need(table) if is_first_pass else table)
            for seat, run in enumerate(tables[-1]):
                run.had[seat] += 1
                run.tables.append(tables[-1])
    _even_out(runs)
    return [[[run.player for run in table] for table in tables] for tables in rounds]


def _by_need(waiting: _Table) -> _Table:
    """Give each seat in turn to whoever has had it least, compared with the seats still free."""
    table: _Table = []
    for seat in range(len(waiting)):
        needs = [(run.had[seat] - min(run.had[seat:]), -sum(run.had[seat:])) for run in waiting]
        table.append(waiting.pop(needs.index(min(needs))))
    return table


def _even_out(runs: list[_Run]) -> None:
    """Swap seats along chains until every run is even, or the budget of links is spent."""
    chance = Chance(0, "seats")
    budget = min(_MOST_LINKS, _LINKS_FOR_A_RUN * len(runs))
    waiting = deque(runs)
    while waiting and budget > 0:
        run = waiting.popleft()
        most, least = max(run.had), min(run.had)
        if most - least <= 1:
            continue
        seat = chance.choice([seat for seat, times in enumerate(run.had) if times == most])
        other = chance.choice([seat for seat, times in enumerate(run.had) if times == least])
        links, end = _find_chain(run, seat, other)
        if end is None:
            # Nobody would gain, so pass the imbalance to a player who may have another chain.
            budget -= len(links)
            no_worse = [one for one in links if _gain(run, one, seat, other) == 0]
            end = chance.choice(no_worse or [run])
        _swap_along(links, end, seat, other)
        waiting.extend({run: None, end: None})


def _gain(start: _Run, end: _Run, seat: int, other: int) -> int:
    """Return how much evener the two get if `start` gives `end` a `seat` for an `other`."""
    return start.had[seat] - start.had[other] - (end.had[seat] - end.had[other]) - 2


def _find_chain(start: _Run, seat: int, other: int) -> tuple[_Links, _Run | None]:
    """Find the shortest chain that gains. One always exists, unless rounds have been played."""
    links: _Links = {start: None}
    reached = [start]
    for run in reached:
        for table in reversed(run.tables):
            if table[seat] is run and (partner := table[other]) not in links:
                links[partner] = table
                if _gain(start, partner, seat, other) > 0:
                    return links, partner
                reached.append(partner)
    return links, None


def _swap_along(links: _Links, end: _Run, seat: int, other: int) -> None:
    """Swap the two seats at each table of the chain, working back from its end."""
    while table := links[end]:
        end = table[seat]
        for lost, gained in ((seat, other), (other, seat)):
            table[lost].had[lost] -= 1
            table[lost].had[gained] += 1
        table[seat], table[other] = table[other], table[seat]
