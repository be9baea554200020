"""Fewer repeats by tabu search: swap two players in a round, and do not swap them back soon."""

import numpy as np

from chaguan.club.seating.meetings import (
    OUT_OF_REACH,
    Draft,
    Numbers,
    Repeats,
    add_tables,
    price_of_next,
)
from chaguan.core.chance import Chance

_SEATS_WEIGHED = 48
_STAYS = (2, 3, 4)
# A step's fixed cost, beside that of each count that it looks up.
_STEP_OVERHEAD = 15_000


class Search:
    """All its sums are of whole numbers, so that it goes the same way on every machine."""

    def __init__(self, draft: Draft, met_before: Numbers, chance: Chance) -> None:
        rounds, _, self._size = draft.tables.shape
        self._tables = draft.tables.copy()
        self._seats = self._tables.reshape(rounds, -1)
        self._met = met_before.copy()
        for tables in self._tables:
            add_tables(self._met, tables)
        self._chance = chance
        self._step = 0
        self._stays_until = np.zeros((rounds, len(met_before)), dtype=np.int64)
        self._price = self._lowest = draft.repeats.price
        self._weigh()
        self.best = draft

    def run(self, work: int, floor: int) -> None:
        """Go on until the price is down to `floor`, or about `work` counts have been looked up."""
        rounds, seats = self._seats.shape
        step_cost = (rounds + _SEATS_WEIGHED) * seats * self._size + _STEP_OVERHEAD
        for _ in range(work // step_cost if seats > self._size else 0):
            if self.best.repeats.price <= floor:
                return
            self._step += 1
            self._swap_best()
            self._weigh()
            self._lowest = min(self._lowest, self._price)
            if (repeats := Repeats(self._most, self._price)) < self.best.repeats:
                self.best = Draft(repeats, self._tables.copy())

    def _weigh(self) -> None:
        """What each seat's player would save by leaving the table."""
        tables = self._tables
        met = self._met[tables[..., None], tables[..., None, :]]
        self._most = int(met.max())
        # Each has met themself 0 times, which comes out here as a price of 1.
        self._savings = (price_of_next(met - 1).sum(axis=-1) - 1).reshape(self._seats.shape)

    def _swap_best(self) -> None:
        size = self._size
        rounds, seats = self._seats_with_repeats()
        rows = np.arange(len(rounds))
        movers, others = self._seats[rounds, seats], self._seats[rounds]
        left = self._tables[rounds, seats // size]
        with_left = price_of_next(self._met[left[:, :, None], others[:, None, :]])
        with_mover = with_left[rows, seats % size]
        going = with_mover.reshape(len(rows), -1, size).sum(axis=-1).repeat(size, axis=1)
        changes = going + with_left.sum(axis=1) - 2 * with_mover
        changes -= self._savings[rounds] + self._savings[rounds, seats][:, None]

        stays = self._stays_until > self._step
        is_tabu = stays[rounds[:, None], others] | stays[rounds, movers][:, None]
        changes[is_tabu & (changes >= self._lowest - self._price)] = OUT_OF_REACH
        changes.reshape(len(rows), -1, size)[rows, seats // size] = OUT_OF_REACH
        change = int(changes.min())
        if change < OUT_OF_REACH:
            ties = np.flatnonzero(changes == change)
            row, other = divmod(int(ties[self._chance.below(len(ties))]), others.shape[1])
            self._swap(int(rounds[row]), int(seats[row]), other)
            self._price += change

    def _seats_with_repeats(self) -> tuple[Numbers, Numbers]:
        rounds, seats = self._savings.nonzero()
        stride = -(-len(rounds) // _SEATS_WEIGHED)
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
            self._stays_until[round_, leaving] = self._step + self._chance.choice(_STAYS)

    def _count(self, one: int, other: int, change: int) -> None:
        self._met[one, other] += change
        self._met[other, one] += change
