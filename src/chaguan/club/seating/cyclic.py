"""Search for a cyclic schedule with no repeats: one round, rotated to give all the others.

Most players stand on rings, which turn one step each round, and the rest are fixed. Two pairs are
in the same orbit if a rotation carries one onto the other, so it is enough that the first round has
no two pairs from one orbit. That is a far smaller search, and it solves sizes that swapping players
cannot.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice, product
from math import comb

from chaguan.club.seating.rounds import Schedule, Table, Tables
from chaguan.core.chance import Chance

_MOST_PLAYERS = 100
_TRIES = 30
_STEPS_IN_A_TRY = 1500
_FORBIDDEN = 1

# A player who could join a table, and the orbits of the pairs that this would make, as bits.
_Candidate = tuple[int, int]


@dataclass
class Layout:
    """An arrangement of the rings, in which each of `starts` rounds takes `turns` positions.

    The room may be `copies` identical parts, with a player from each at every spot. Then only one
    part's tables are searched for. Player `p` is at spot `p // copies`, and rings come first.
    """

    count: int
    size: int
    turns: int
    starts: int
    copies: int

    @property
    def spots(self) -> int:
        return self.count // self.copies

    @property
    def rings(self) -> int:
        return self.spots // self.turns

    @property
    def tables_to_find(self) -> int:
        return self.starts * (self.spots // self.size)

    def is_feasible(self) -> bool:
        """Return whether the counts allow a solution. Fixed players cannot meet each other."""
        fixed = self.spots % self.turns
        if fixed > self.spots // self.size:
            return False
        if fixed and self.rings * self.copies < self.starts * (self.size - 1):
            return False
        orbits = {orbit for row in self.orbits for orbit in row} - {_FORBIDDEN}
        return len(orbits) >= self.tables_to_find * comb(self.size, 2)

    def moved(self, player: int, turn: int, shift: int) -> int:
        """Return whose place a player takes after `turn` steps, and `shift` parts along."""
        spot, copy = divmod(player, self.copies)
        if spot < self.rings * self.turns:
            spot += (spot + turn) % self.turns - spot % self.turns
        return spot * self.copies + (copy + shift) % self.copies

    @cached_property
    def orbits(self) -> list[list[int]]:
        """Return each pair's orbit as a bit. A pair that would recur too soon is forbidden."""
        moves = list(product(range(self.turns), range(self.copies)))
        paths = [[self.moved(player, *move) for move in moves] for player in range(self.count)]
        orbits = [[0] * self.count for _ in range(self.count)]
        bit = _FORBIDDEN
        for one, other in product(range(self.count), repeat=2):
            if not orbits[one][other]:
                alike = {frozenset(pair) for pair in zip(paths[one], paths[other], strict=True)}
                is_forbidden = len(alike) < len(moves) or one // self.copies == other // self.copies
                bit <<= not is_forbidden
                orbit = _FORBIDDEN if is_forbidden else bit
                for first, second in zip(paths[one], paths[other], strict=True):
                    orbits[first][second] = orbits[second][first] = orbit
        return orbits

    def rotations(self, found: Tables) -> Schedule:
        """Expand the starting rounds' tables into the whole schedule."""
        each = len(found) // self.starts
        return [
            [
                [self.moved(player, turn, shift) for player in table]
                for table, shift in product(found[first : first + each], range(self.copies))
            ]
            for first, turn in product(range(0, len(found), each), range(self.turns))
        ]


def cyclic_schedule(count: int, size: int, rounds: int) -> Schedule | None:
    """Return at least `rounds` rounds of full tables, or None if a short search finds none."""
    if count > _MOST_PLAYERS:
        return None
    chance = Chance(0, "carousel")  # The label is part of the seed: another gives other rounds.
    layouts = sorted(_layouts(count, size, rounds), key=lambda layout: layout.tables_to_find)
    for layout in islice(cycle(layouts), _TRIES):
        if found := _Backtracker(layout, chance).tables([], _FORBIDDEN, layout.starts):
            return layout.rotations(found)
    return None


def _layouts(count: int, size: int, rounds: int) -> Iterator[Layout]:
    tables = count // size
    for starts, copies in product((1, 2), range(1, tables + 1)):
        fewest = max(2, -(-rounds // starts))
        for turns in range(fewest, fewest + 3):
            layout = Layout(count, size, turns, starts, copies)
            if tables % copies == 0 and layout.is_feasible():
                yield layout


class _Backtracker:
    """One backtracking search, in a shuffled order, that gives up when its steps run out."""

    def __init__(self, layout: Layout, chance: Chance) -> None:
        self._layout = layout
        self._chance = chance
        self._steps = _STEPS_IN_A_TRY

    def tables(self, waiting: list[int], used: int, starts: int) -> Tables | None:
        """Seat those waiting and then `starts` more rounds, with no orbit `used` twice."""
        if not waiting:
            return self.tables(self._search_order(), used, starts - 1) if starts else []
        copies = self._layout.copies
        candidates = [(player, 0) for player in waiting]
        for table, now_used in self._fillings([], candidates, used):
            taken = {player // copies for player in table}
            left = [player for player in waiting if player // copies not in taken]
            if (rest := self.tables(left, now_used, starts)) is not None:
                return [table, *rest]
        return None

    def _search_order(self) -> list[int]:
        """Return the players, with the fixed ones first because they are the hardest to seat."""
        layout = self._layout
        on_rings = layout.rings * layout.turns * layout.copies
        return [*range(on_rings, layout.count), *self._chance.shuffled(range(on_rings))]

    def _fillings(
        self, table: Table, candidates: list[_Candidate], used: int
    ) -> Iterator[tuple[Table, int]]:
        """Yield each way to fill the table. An empty one begins with the first candidate."""
        if len(table) == self._layout.size:
            yield table, used
            return
        for place, (player, pairs) in enumerate(candidates if table else candidates[:1]):
            self._steps -= 1
            if self._steps < 0:
                return
            orbits, now_used = self._layout.orbits[player], used | pairs
            compatible = [
                (candidate, made | orbits[candidate])
                for candidate, made in candidates[place + 1 :]
                if not (made | orbits[candidate]) & now_used and not made & orbits[candidate]
            ]
            yield from self._fillings([*table, player], compatible, now_used)
