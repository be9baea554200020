"""Schedules in which no two players meet twice, for the sizes that algebra can construct."""

from collections.abc import Iterator
from functools import cache
from itertools import product

from chaguan.club.seating.rounds import Tables


class FiniteField:
    """A finite field, whose elements are numbers below `order`: polynomials in base `prime`."""

    def __init__(self, prime: int, order: int) -> None:
        self.prime = prime
        self.order = order
        cycles = (self._powers_of_x(overflow) for overflow in range(1, order))
        self.powers = next(cycle for cycle in cycles if len(cycle) == order - 1)
        self._logs = {power: log for log, power in enumerate(self.powers)}

    def add(self, one: int, other: int, times: int = 1) -> int:
        total, place = 0, 1
        while place < self.order:
            total += (one // place + other // place * times) % self.prime * place
            place *= self.prime
        return total

    def multiply(self, one: int, other: int) -> int:
        if one == 0 or other == 0:
            return 0
        return self.powers[(self._logs[one] + self._logs[other]) % (self.order - 1)]

    def _powers_of_x(self, overflow: int) -> list[int]:
        """Return 1, x, x², … until 1 recurs, taking x to the field's degree to be `overflow`."""
        powers = [1]
        while len(powers) < self.order:
            carried, power = divmod(powers[-1] * self.prime, self.order)
            power = self.add(power, overflow, times=carried)
            if power == 1:
                break
            powers.append(power)
        return powers


@cache
def _field_of(order: int) -> FiniteField | None:
    """Return the field of this order, or None unless the order is a power of a prime."""
    if order < 2:
        return None
    prime = next(factor for factor in range(2, order + 1) if order % factor == 0)
    rest = order
    while rest % prime == 0:
        rest //= prime
    return FiniteField(prime, order) if rest == 1 else None


def design(count: int, size: int) -> Iterator[Tables]:
    """Yield as many rounds as a construction gives, and at least one. `size` divides `count`."""
    if size == 2:
        return _round_robin(count)
    if size == 4 and count % 12 == 4 and (field := _field_of(count // 3)):
        return _three_rings(field)
    if count >= size * size and (field := _field_of(count // size)):
        return _transversal(field, size)
    return iter([[list(range(first, first + size)) for first in range(0, count, size)]])


def _round_robin(count: int) -> Iterator[Tables]:
    """Pair everyone with everyone: the last player stays put, and the others go round a ring."""
    ring = count - 1
    for turn in range(ring):
        across = [[(turn + step) % ring, (turn - step) % ring] for step in range(1, count // 2)]
        yield [[turn, ring], *across]


def _transversal(field: FiniteField, size: int) -> Iterator[Tables]:
    """Stand the players in `size` columns, and make a round of all the lines of each slope.

    Two points lie on only one line, so no two meet twice. Then each column plays among itself, if
    it can.
    """
    height = field.order
    for slope in range(height):
        rises = [field.multiply(slope, column) for column in range(size)]
        yield [
            [column * height + field.add(start, rise) for column, rise in enumerate(rises)]
            for start in range(height)
        ]
    if height % size == 0:
        for tables in design(height, size):
            yield [
                [column * height + row for row in table]
                for column, table in product(range(size), tables)
            ]


def _three_rings(field: FiniteField) -> Iterator[Tables]:
    """Seat everyone with everyone in fours: three copies of a field of order 4n + 1, plus one.

    A table is ±x in one ring and ±ix in the next, where i² = -1. Each round shifts the rings.
    """
    order = field.order
    quarter = order // 4
    for shift in range(order):
        tables = [[shift, order + shift, 2 * order + shift, 3 * order]]
        for ring, log in product(range(3), range(quarter)):
            here, there = ring * order, (ring + 1) % 3 * order
            corners = zip((here, there, here, there), field.powers[log::quarter], strict=True)
            tables.append([first + field.add(x, shift) for first, x in corners])
        yield tables
