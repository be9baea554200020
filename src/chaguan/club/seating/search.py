"""Choose who plays whom: fit starting schedules to the players, and improve them by swaps."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from chaguan.club.seating.cyclic import cyclic_schedule
from chaguan.club.seating.designs import design
from chaguan.club.seating.rounds import ByeQueue, Schedule, Tables
from chaguan.core.chance import Chance

IntArray = NDArray[np.int64]

_FORBIDDEN = 2**40  # A cost so high that the choice is never made.
# Effort is counted and never timed, so that every machine comes to the same rounds.
_MOST_WORK = 60_000_000
_WORK_FOR_SEATS_SQUARED = 4000
_SEATS_FITTED = 3000
_MOST_FITTINGS = 12
_FIRST_RUN_SHARE = 8
_SEATS_SAMPLED = 48
_TABU_STEPS = (2, 3, 4)
# The fixed work of one step, in addition to the counts that it looks up.
_STEP_OVERHEAD = 15_000


class Repeats(NamedTuple):
    """How bad a schedule is: the most times that any pair meets, then the cost of all repeats."""

    most: int
    cost: int


class Draft(NamedTuple):
    """A candidate schedule: its repeats, and its players by round, table and seat."""

    repeats: Repeats
    tables: IntArray


def _cost_of_next(met: IntArray) -> IntArray:
    """Return the cost of one more meeting: 0 for a first, then 1, 4, 9, which spreads repeats."""
    return met * met


def _lowest_cost(met: IntArray, meetings: int) -> int:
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
    costs = _cost_of_next(np.arange(len(pairs), dtype=np.int64))
    return sum(found * int(costs[:times].sum()) for times, found in enumerate(pairs))


def _count_meetings(count: int, rounds: Schedule) -> IntArray:
    """Return a matrix of how often each pair met. Players from `count` up have left."""
    met = np.zeros((count, count), dtype=np.int64)
    for table in chain.from_iterable(rounds):
        here = [player for player in table if player < count]
        _add_tables(met, np.array([here], dtype=np.int64))
    return met


def _add_tables(met: IntArray, tables: IntArray) -> None:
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


def _fit(problem: Problem, schedule: Schedule, chance: Chance) -> Draft:
    """Make a draft from a schedule, handing out the byes and filling the free seats greedily.

    The schedule may be short of rounds, leave players out, and have players who are not there.
    """
    met, queue = problem.met.copy(), problem.queue
    size, wanted = problem.size, problem.count // problem.size
    rounds = []
    for planned in (schedule + [[]] * problem.rounds)[: problem.rounds]:
        # Keep the fullest tables, without their absent players, and add empty ones if need be.
        tables = [[one for one in table if one < problem.count][:size] for table in planned]
        tables.sort(key=len, reverse=True)
        tables = tables[:wanted] + [[] for _ in range(wanted - len(tables))]
        seated = {player for table in tables for player in table}
        unseated = chance.shuffled(one for one in range(problem.count) if one not in seated)
        resting: frozenset[int] = frozenset()
        for _ in range(problem.count % problem.size):
            due = queue.first_in_line(one for one in range(problem.count) if one not in resting)
            resting |= {_give_bye(set(due), tables, unseated, met, chance)}
        _fill(tables, problem.size, unseated, met)
        rounds.append(np.array(tables, dtype=np.int64))
        _add_tables(met, rounds[-1])
        queue = queue.after(resting)
    stacked = np.stack(rounds)
    most = int(met[stacked[..., None], stacked[..., None, :]].max())
    return Draft(Repeats(most, _cost_of(_histogram(met))), stacked)


def _give_bye(
    due: set[int], tables: Tables, unseated: list[int], met: IntArray, chance: Chance
) -> int:
    """Pick a `due` player to sit out: an unseated one, or else the one cheapest to replace."""
    for player in unseated:
        if player in due:
            unseated.remove(player)
            return player
    newcomer = unseated.pop()
    costs = _cost_of_next(met[newcomer]).tolist()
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
            costs = taken + _cost_of_next(met[table][:, waiting]).sum(axis=0)
            while len(table) < size:
                chosen = costs.argmin()
                table.append(unseated[chosen])
                costs[chosen] = taken[chosen] = _FORBIDDEN
                costs += _cost_of_next(met[table[-1]][waiting])


class TabuSearch:
    """Reduces repeats by swapping two players in a round, and not swapping them back soon.

    It uses only integers, so that it takes the same steps on every machine.
    """

    def __init__(self, draft: Draft, met_before: IntArray, chance: Chance) -> None:
        rounds, _, self._size = draft.tables.shape
        self._tables = draft.tables.copy()
        self._seats = self._tables.reshape(rounds, -1)
        self._met = met_before.copy()
        for tables in self._tables:
            _add_tables(self._met, tables)
        self._chance = chance
        self._step = 0
        self._tabu_until = np.zeros((rounds, len(met_before)), dtype=np.int64)
        self._cost = self._lowest = draft.repeats.cost
        self._update_savings()
        self.best = draft

    def run(self, work: int, lower_bound: int) -> None:
        """Swap until the cost reaches `lower_bound`, or about `work` counts are looked up."""
        rounds, seats = self._seats.shape
        step_cost = (rounds + _SEATS_SAMPLED) * seats * self._size + _STEP_OVERHEAD
        for _ in range(work // step_cost if seats > self._size else 0):
            if self.best.repeats.cost <= lower_bound:
                return
            self._step += 1
            self._swap_best()
            self._update_savings()
            self._lowest = min(self._lowest, self._cost)
            if (repeats := Repeats(self._most, self._cost)) < self.best.repeats:
                self.best = Draft(repeats, self._tables.copy())

    def _update_savings(self) -> None:
        """Work out the cost that each seat's player would save by leaving the table."""
        tables = self._tables
        met = self._met[tables[..., None], tables[..., None, :]]
        self._most = int(met.max())
        # The 1 is taken off because a player's 0 meetings with themself come out as a cost of 1.
        self._savings = (_cost_of_next(met - 1).sum(axis=-1) - 1).reshape(self._seats.shape)

    def _swap_best(self) -> None:
        """Make the cheapest swap. A tabu one is allowed only if it gives the lowest cost yet."""
        size = self._size
        rounds, seats = self._seats_with_repeats()
        rows = np.arange(len(rounds))
        movers, others = self._seats[rounds, seats], self._seats[rounds]
        left = self._tables[rounds, seats // size]
        with_left = _cost_of_next(self._met[left[:, :, None], others[:, None, :]])
        with_mover = with_left[rows, seats % size]
        going = with_mover.reshape(len(rows), -1, size).sum(axis=-1).repeat(size, axis=1)
        changes = going + with_left.sum(axis=1) - 2 * with_mover
        changes -= self._savings[rounds] + self._savings[rounds, seats][:, None]

        is_held = self._tabu_until > self._step
        is_tabu = is_held[rounds[:, None], others] | is_held[rounds, movers][:, None]
        changes[is_tabu & (changes >= self._lowest - self._cost)] = _FORBIDDEN
        changes.reshape(len(rows), -1, size)[rows, seats // size] = _FORBIDDEN
        change = int(changes.min())
        if change < _FORBIDDEN:
            ties = np.flatnonzero(changes == change)
            row, other = divmod(int(ties[self._chance.below(len(ties))]), others.shape[1])
            self._swap(int(rounds[row]), int(seats[row]), other)
            self._cost += change

    def _seats_with_repeats(self) -> tuple[IntArray, IntArray]:
        """Return the rounds and seats of a sample of the players who are in a repeat."""
        rounds, seats = self._savings.nonzero()
        stride = -(-len(rounds) // _SEATS_SAMPLED)
        first = self._chance.below(stride)
        return rounds[first::stride], seats[first::stride]

    def _swap(self, round_: int, seat: int, other_seat: int) -> None:
        players = self._seats[round_].tolist()
        for place, arriving in ((seat, players[other_seat]), (other_seat, players[seat])):
            first, leaving = place - place % self._size, players[place]
            for mate in players[first : first + self._size]:
                if mate != leaving:
                    for player, change in ((leaving, -1), (arriving, 1)):
                        self._met[mate, player] += change
                        self._met[player, mate] += change
            self._seats[round_, place] = arriving
            self._tabu_until[round_, leaving] = self._step + self._chance.choice(_TABU_STEPS)


def choose_tables(
    size: int, rounds: int, queue: ByeQueue, played: Schedule, planned: Schedule
) -> Schedule:
    """Return the tables of the rounds to come. It takes no seed, so all seeds do equally well."""
    count = len(queue.byes)
    problem = Problem(count, size, rounds, _count_meetings(count, played), queue)
    lower_bound = _lowest_cost(problem.met, rounds * (count // size) * comb(size, 2))
    # A design cannot allow for rounds played, so then start from the old schedule and from none.
    restarts: list[Schedule] = [planned, []] if planned else [[]]
    schedules = restarts if played else _fresh_schedules(problem)
    schedule: Schedule = _best_of(schedules, problem, lower_bound).tables.tolist()
    return schedule


def _best_of(schedules: Iterable[Schedule], problem: Problem, lower_bound: int) -> Draft:
    """Run a short search from each schedule, and then a long one from the most promising."""
    chance = Chance(0, "grouping")
    seats = problem.count * problem.rounds
    work = min(_MOST_WORK, _WORK_FOR_SEATS_SQUARED * seats**2)
    searches = []
    for schedule in schedules:
        search = TabuSearch(_best_fit(schedule, problem, lower_bound, chance), problem.met, chance)
        search.run(work // _FIRST_RUN_SHARE, lower_bound)
        if search.best.repeats.cost <= lower_bound:
            return search.best
        searches.append(search)
    search = min(searches, key=lambda search: search.best.repeats)
    search.run(work, lower_bound)
    return search.best


def _best_fit(schedule: Schedule, problem: Problem, lower_bound: int, chance: Chance) -> Draft:
    """Try several choices of byes and return the best, since the search never changes them."""
    fittings = min(_MOST_FITTINGS, _SEATS_FITTED // (problem.count * problem.rounds))
    best = _fit(problem, schedule, chance)
    for _ in range(fittings if problem.count % problem.size else 0):
        if best.repeats.cost > lower_bound:
            best = min(best, _fit(problem, schedule, chance), key=lambda draft: draft.repeats)
    return best


def _fresh_schedules(problem: Problem) -> Iterator[Schedule]:
    """Yield starting schedules, quickest first, for the nearest counts that fill their tables."""
    size, rounds = problem.size, problem.rounds
    byes = problem.count % size
    fewer = problem.count - byes
    # With one player too few, those who would have sat with the missing one take the byes.
    counts = [fewer + size, fewer] if byes == size - 1 else [fewer]
    designs = {count: list(islice(design(count, size), rounds)) for count in counts}
    for known in designs.values():
        if len(known) > 1:
            yield _lengthened(known, rounds)
    yield []
    for count, known in designs.items():
        wanted = min(rounds, (count - 1) // (size - 1))
        may_do_better = count >= size * size and wanted > len(known)
        if may_do_better and (found := cyclic_schedule(count, size, wanted)):
            yield _lengthened(found, rounds)


def _lengthened(schedule: Schedule, rounds: int) -> Schedule:
    """Repeat a schedule up to `rounds`, so that no two meet three times in its first two runs.

    At tables of two, pairs meet again in the same order, which is as late as can be. Larger tables
    are reshuffled, except for the last player's first table, which may be the byes.
    """
    count = sum(map(len, schedule[0]))
    kept = next(table for table in schedule[0] if count - 1 in table)
    moving = [player for player in range(count) if player not in kept] if len(kept) > 2 else []
    chance = Chance(0, "lengthening")
    longer = list(schedule)
    while len(longer) < rounds:
        new = dict(zip(moving, chance.shuffled(moving), strict=True))
        for tables in schedule:
            longer.append([[new.get(player, player) for player in table] for table in tables])
    return longer
