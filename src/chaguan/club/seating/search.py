"""Choose who plays whom: improve several starting schedules by tabu search, and keep the best."""

from collections.abc import Iterator
from itertools import islice
from math import comb

import numpy as np

from chaguan.club.seating.cyclic import cyclic_schedule
from chaguan.club.seating.designs import design
from chaguan.club.seating.drafts import (
    FORBIDDEN,
    Draft,
    IntArray,
    Problem,
    Repeats,
    add_tables,
    cost_of_next,
    count_meetings,
    fit,
    lowest_cost,
)
from chaguan.club.seating.rounds import ByeQueue, Schedule
from chaguan.core.chance import Chance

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
            add_tables(self._met, tables)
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
        self._savings = (cost_of_next(met - 1).sum(axis=-1) - 1).reshape(self._seats.shape)

    def _swap_best(self) -> None:
        """Make the cheapest swap. A tabu one is allowed only if it gives the lowest cost yet."""
        size = self._size
        rounds, seats = self._seats_with_repeats()
        rows = np.arange(len(rounds))
        movers, others = self._seats[rounds, seats], self._seats[rounds]
        left = self._tables[rounds, seats // size]
        with_left = cost_of_next(self._met[left[:, :, None], others[:, None, :]])
        with_mover = with_left[rows, seats % size]
        going = with_mover.reshape(len(rows), -1, size).sum(axis=-1).repeat(size, axis=1)
        changes = going + with_left.sum(axis=1) - 2 * with_mover
        changes -= self._savings[rounds] + self._savings[rounds, seats][:, None]

        is_held = self._tabu_until > self._step
        is_tabu = is_held[rounds[:, None], others] | is_held[rounds, movers][:, None]
        changes[is_tabu & (changes >= self._lowest - self._cost)] = FORBIDDEN
        changes.reshape(len(rows), -1, size)[rows, seats // size] = FORBIDDEN
        change = int(changes.min())
        if change < FORBIDDEN:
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
                    self._count(mate, leaving, -1)
                    self._count(mate, arriving, 1)
            self._seats[round_, place] = arriving
            self._tabu_until[round_, leaving] = self._step + self._chance.choice(_TABU_STEPS)

    def _count(self, one: int, other: int, change: int) -> None:
        self._met[one, other] += change
        self._met[other, one] += change


def choose_tables(
    size: int, rounds: int, queue: ByeQueue, played: Schedule, planned: Schedule
) -> Schedule:
    """Return the tables of the rounds to come. It takes no seed, so all seeds do equally well."""
    count = len(queue.byes)
    problem = Problem(count, size, rounds, count_meetings(count, played), queue)
    lower_bound = lowest_cost(problem.met, rounds * (count // size) * comb(size, 2))
    schedules = _later_schedules(planned) if played else _fresh_schedules(problem)
    schedule: Schedule = _best_of(schedules, problem, lower_bound).tables.tolist()
    return schedule


def _best_of(schedules: Iterator[Schedule], problem: Problem, lower_bound: int) -> Draft:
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
    best = fit(problem, schedule, chance)
    for _ in range(fittings if problem.count % problem.size else 0):
        if best.repeats.cost > lower_bound:
            best = min(best, fit(problem, schedule, chance), key=lambda draft: draft.repeats)
    return best


def _later_schedules(planned: Schedule) -> Iterator[Schedule]:
    """Yield the old schedule and an empty one. A design cannot allow for the rounds played."""
    if planned:
        yield planned
    yield []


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
