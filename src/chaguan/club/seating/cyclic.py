"""Rounds in which no two meet twice, found by turning one round into all the others.

Most players stand on rings, which turn one step each round, and the rest stand still. Two pairs
meet alike if turning carries one onto the other, so it is enough that the first round has no two
pairs alike. That is a far smaller search, and it reaches numbers that swapping players cannot.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import cycle, islice, product
from math import comb

from chaguan.club.seating.rounds import Plan, Table, Tables
from chaguan.core.chance import Chance

_MOST_PLAYERS = 100
_TRIES = 30
_STEPS_IN_A_TRY = 1500
_BARRED = 1

# A player who could join a table, and the kinds of the pairs that this would make, as bits.
_Guest = tuple[int, int]


@dataclass
class Carousel:
    """Each of `starts` rounds is turned to `turns` positions.

    The room may be `copies` alike parts, with a player from each at every spot. Then only one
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

    def has_room(self) -> bool:
        """Whether the counts allow it. Those who stand still cannot meet each other."""
        still = self.spots % self.turns
        if still > self.spots // self.size:
            return False
        if still and self.rings * self.copies < self.starts * (self.size - 1):
            return False
        kinds = {kind for row in self.kinds for kind in row} - {_BARRED}
        return len(kinds) >= self.tables_to_find * comb(self.size, 2)

    def moved(self, player: int, turn: int, shift: int) -> int:
        spot, copy = divmod(player, self.copies)
        if spot < self.rings * self.turns:
            spot += (spot + turn) % self.turns - spot % self.turns
        return spot * self.copies + (copy + shift) % self.copies

    @cached_property
    def kinds(self) -> list[list[int]]:
        """A bit for each pair, shared by those alike. One that comes round early is barred."""
        moves = list(product(range(self.turns), range(self.copies)))
        paths = [[self.moved(player, *move) for move in moves] for player in range(self.count)]
        kinds = [[0] * self.count for _ in range(self.count)]
        bit = _BARRED
        for one, other in product(range(self.count), repeat=2):
            if not kinds[one][other]:
                alike = {frozenset(pair) for pair in zip(paths[one], paths[other], strict=True)}
                is_barred = len(alike) < len(moves) or one // self.copies == other // self.copies
                bit <<= not is_barred
                for first, second in zip(paths[one], paths[other], strict=True):
                    kinds[first][second] = kinds[second][first] = _BARRED if is_barred else bit
        return kinds

    def spun(self, found: Tables) -> Plan:
        each = len(found) // self.starts
        return [
            [
                [self.moved(player, turn, shift) for player in table]
                for table, shift in product(found[first : first + each], range(self.copies))
            ]
            for first, turn in product(range(0, len(found), each), range(self.turns))
        ]


def carousel(count: int, size: int, rounds: int) -> Plan | None:
    """At least `rounds` rounds for full tables, or None if a short search finds none."""
    if count > _MOST_PLAYERS:
        return None
    chance = Chance(0, "carousel")
    layouts = sorted(_layouts(count, size, rounds), key=lambda layout: layout.tables_to_find)
    for layout in islice(cycle(layouts), _TRIES):
        if found := _Try(layout, chance).tables([], _BARRED, layout.starts):
            return layout.spun(found)
    return None


def _layouts(count: int, size: int, rounds: int) -> Iterator[Carousel]:
    tables = count // size
    for starts, copies in product((1, 2), range(1, tables + 1)):
        fewest = max(2, -(-rounds // starts))
        for turns in range(fewest, fewest + 3):
            layout = Carousel(count, size, turns, starts, copies)
            if tables % copies == 0 and layout.has_room():
                yield layout


class _Try:
    """Backtracking, in a shuffled order, until its steps run out."""

    def __init__(self, layout: Carousel, chance: Chance) -> None:
        self._layout = layout
        self._chance = chance
        self._steps = _STEPS_IN_A_TRY

    def tables(self, waiting: list[int], used: int, starts: int) -> Tables | None:
        """Tables for those waiting and for `starts` more rounds, with no kind of pair twice."""
        if not waiting:
            return self.tables(self._line_up(), used, starts - 1) if starts else []
        copies = self._layout.copies
        guests = [(player, 0) for player in waiting]
        for table, now_used in self._filled([], guests, used):
            taken = {player // copies for player in table}
            left = [player for player in waiting if player // copies not in taken]
            if (rest := self.tables(left, now_used, starts)) is not None:
                return [table, *rest]
        return None

    def _line_up(self) -> list[int]:
        """Those who stand still are the hardest to seat, and come first."""
        layout = self._layout
        on_rings = layout.rings * layout.turns * layout.copies
        return [*range(on_rings, layout.count), *self._chance.shuffled(range(on_rings))]

    def _filled(self, table: Table, guests: list[_Guest], used: int) -> Iterator[tuple[Table, int]]:
        """Each way to fill the table. An empty one begins with the first guest."""
        if len(table) == self._layout.size:
            yield table, used
            return
        for place, (player, pairs) in enumerate(guests if table else guests[:1]):
            self._steps -= 1
            if self._steps < 0:
                return
            kinds, now_used = self._layout.kinds[player], used | pairs
            welcome = [
                (guest, made | kinds[guest])
                for guest, made in guests[place + 1 :]
                if not (made | kinds[guest]) & now_used and not made & kinds[guest]
            ]
            yield from self._filled([*table, player], welcome, now_used)
