"""Which seat each player takes at a table, so that everybody has each seat about as often.

This is an equitable colouring of the edges between players and tables. Whoever has had East too
often and South too seldom changes with South at one table. That player, if it leaves them worse
off, does the same at another, and so on down a chain. Only its two ends gain or lose a seat.
"""

from collections import deque
from dataclasses import dataclass, field
from itertools import chain

from chaguan.club.seating.rounds import Plan
from chaguan.core.chance import Chance

# After rounds already played, even seats may be out of reach. This many links are tried in vain.
_PATIENCE_FOR_A_RUN = 100
_MOST_PATIENCE = 50_000
_WHOLE = 2**32


@dataclass(eq=False)
class _Run:
    """Some games in a row of one player's, within which the seats should be even."""

    player: int
    had: list[int]
    tables: list[list["_Run"]] = field(default_factory=list)


_Table = list[_Run]
# For each run that a chain has reached, the table at which it did.
_Links = dict[_Run, _Table | None]


def spread_seats(plan: Plan, count: int, played: Plan) -> Plan:
    """The same tables, each in seat order. Players from `count` up have left."""
    size = len(plan[0][0])
    had = [[0] * size for _ in range(count)]
    for table in chain.from_iterable(played):
        for seat, player in enumerate(table[:size]):
            if player < count:
                had[player][seat] += 1
    # One of each seat in every `size` games keeps the seats even after each round.
    plan = _evened(plan, had, size, is_first_pass=True)
    return _evened(plan, had, _WHOLE, is_first_pass=False) if played else plan


def _evened(plan: Plan, had: list[list[int]], length: int, *, is_first_pass: bool) -> Plan:
    current = [_Run(player, list(seats)) for player, seats in enumerate(had)]
    runs = list(current)
    rounds: list[list[_Table]] = [[] for _ in plan]
    for tables, planned in zip(rounds, plan, strict=True):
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
    """Each seat in turn goes to whoever has had it least, beside the seats still free."""
    table: _Table = []
    for seat in range(len(waiting)):
        needs = [(run.had[seat] - min(run.had[seat:]), -sum(run.had[seat:])) for run in waiting]
        table.append(waiting.pop(needs.index(min(needs))))
    return table


def _even_out(runs: list[_Run]) -> None:
    chance = Chance(0, "seats")
    patience = min(_MOST_PATIENCE, _PATIENCE_FOR_A_RUN * len(runs))
    waiting = deque(runs)
    while waiting and patience > 0:
        run = waiting.popleft()
        most, least = max(run.had), min(run.had)
        if most - least <= 1:
            continue
        seat = chance.choice([seat for seat, times in enumerate(run.had) if times == most])
        other = chance.choice([seat for seat, times in enumerate(run.had) if times == least])
        links, end = _chain(run, seat, other)
        if end is None:
            # Nobody would gain, so hand the trouble to someone who may have another way out.
            patience -= len(links)
            end = chance.choice(
                [one for one in links if _gain(run, one, seat, other) == 0] or [run]
            )
        _pass_along(links, end, seat, other)
        waiting.extend({run: None, end: None})


def _gain(start: _Run, end: _Run, seat: int, other: int) -> int:
    """Above zero if the two are more even, once `start` has given `end` a `seat` for an `other`."""
    return start.had[seat] - start.had[other] - (end.had[seat] - end.had[other]) - 2


def _chain(start: _Run, seat: int, other: int) -> tuple[_Links, _Run | None]:
    """The shortest chain that gains. There always is one, unless rounds have been played."""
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


def _pass_along(links: _Links, end: _Run, seat: int, other: int) -> None:
    while table := links[end]:
        end = table[seat]
        for lost, gained in ((seat, other), (other, seat)):
            table[lost].had[lost] -= 1
            table[lost].had[gained] += 1
        table[seat], table[other] = table[other], table[seat]
