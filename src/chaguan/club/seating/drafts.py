"""Count what repeated meetings cost, and fit a schedule to the players who are present."""

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaguan.club.seating.rounds import ByeQueue, Schedule, Tables
from chaguan.core.chance import Chance

IntArray = NDArray[np.int64]

FORBIDDEN = 2**40  # A cost so high that the choice is never made.


class Repeats(NamedTuple):
    """How bad a schedule is: the most times that any pair meets, then the cost of all repeats."""

    most: int
    cost: int


class Draft(NamedTuple):
    """A candidate schedule, with its repeats."""

    repeats: Repeats
    tables: IntArray  # The players, by round, table and seat.


def _draft_of(tables: IntArray, met: IntArray) -> Draft:
    """Measure the tables' repeats. `met` counts their meetings as well as the earlier ones."""
    most = int(met[tables[..., None], tables[..., None, :]].max())
    return Draft(Repeats(most, _cost_of(_histogram(met))), tables)


def cost_of_next(met: IntArray) -> IntArray:
    """Return the cost of one more meeting: 0 for a first, then 1, 4, 9, which spreads repeats."""
    return met * met


def lowest_cost(met: IntArray, meetings: int) -> int:
    """Return a lower bound: the cost if each new meeting went to a pair that has met least."""
    pairs = _histogram(met)
    times = 0
    while meetings:
        raised = min(meetings, pairs[times])
        pairs.append(0)
        pairs[times] -= raised
        pairs[times + 1] += raised
        meetings -= raised
        times += 1
    return _cost_of(pairs)


def _histogram(met: IntArray) -> list[int]:
    """Count the pairs that have met never, once, twice and so on."""
    cells = np.bincount(met.ravel())
    cells[0] -= len(met)
    return [int(found) // 2 for found in cells]


def _cost_of(pairs: list[int]) -> int:
    costs = cost_of_next(np.arange(len(pairs), dtype=np.int64))
    return sum(found * int(costs[:times].sum()) for times, found in enumerate(pairs))


def count_meetings(count: int, rounds: Schedule) -> IntArray:
    """Return a matrix of how often each pair met. Players from `count` up have left."""
    met = np.zeros((count, count), dtype=np.int64)
    for table in chain.from_iterable(rounds):
        here = [player for player in table if player < count]
        add_tables(met, np.array([here], dtype=np.int64))
    return met


def add_tables(met: IntArray, tables: IntArray) -> None:
    """Add the meetings at one round's tables to `met`, whose diagonal stays zero."""
    met[tables[:, :, None], tables[:, None, :]] += 1
    met[tables, tables] = 0


@dataclass(frozen=True)
class Problem:
    """The rounds to be seated, with the meetings and byes of the rounds before them."""

    count: int
    size: int
    rounds: int
    met: IntArray
    queue: ByeQueue


def fit(problem: Problem, schedule: Schedule, chance: Chance) -> Draft:
    """Make a draft from a schedule, handing out the byes and filling the free seats greedily.

    The schedule may be short of rounds, leave players out, and have players who are not there.
    """
    met, queue = problem.met.copy(), problem.queue
    rounds = []
    for planned in (schedule + [[]] * problem.rounds)[: problem.rounds]:
        tables = _fullest_tables(problem, planned)
        seated = {player for table in tables for player in table}
        unseated = chance.shuffled(one for one in range(problem.count) if one not in seated)
        resting: frozenset[int] = frozenset()
        for _ in range(problem.count % problem.size):
            due = queue.first_in_line(one for one in range(problem.count) if one not in resting)
            resting |= {_give_bye(set(due), tables, unseated, met, chance)}
        _fill(tables, problem.size, unseated, met)
        rounds.append(np.array(tables, dtype=np.int64))
        add_tables(met, rounds[-1])
        queue = queue.after(resting)
    return _draft_of(np.stack(rounds), met)


def _fullest_tables(problem: Problem, planned: Tables) -> Tables:
    """Return as many tables as are needed, without absent players. Some may have free seats."""
    wanted = problem.count // problem.size
    tables = [[one for one in table if one < problem.count][: problem.size] for table in planned]
    tables.sort(key=len, reverse=True)
    return tables[:wanted] + [[] for _ in range(wanted - len(tables))]


def _give_bye(
    due: set[int], tables: Tables, unseated: list[int], met: IntArray, chance: Chance
) -> int:
    """Pick a `due` player to sit out: an unseated one, or else the one cheapest to replace."""
    for player in unseated:
        if player in due:
            unseated.remove(player)
            return player
    newcomer = unseated.pop()
    costs = cost_of_next(met[newcomer]).tolist()
    seats = [
        (sum(costs[other] for other in table) - costs[player], table, at)
        for table in tables
        for at, player in enumerate(table)
        if player in due
    ]
    lowest = min(cost for cost, _, _ in seats)
    _, table, at = chance.choice([seat for seat in seats if seat[0] == lowest])
    resting, table[at] = table[at], newcomer
    return resting


def _fill(tables: Tables, size: int, unseated: list[int], met: IntArray) -> None:
    """Give each free seat to whoever has met that table's players least."""
    waiting = np.array(unseated, dtype=np.int64)
    taken = np.zeros_like(waiting)
    for table in tables:
        if len(table) < size:
            costs = taken + cost_of_next(met[table][:, waiting]).sum(axis=0)
            while len(table) < size:
                chosen = costs.argmin()
                table.append(unseated[chosen])
                costs[chosen] = taken[chosen] = FORBIDDEN
                costs += cost_of_next(met[table[-1]][waiting])
