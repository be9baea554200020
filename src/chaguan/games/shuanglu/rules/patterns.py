"""Patterns of horses that earn a token or win the game. Each is data: a list of shapes."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations
from typing import Literal, NamedTuple

from chaguan.games.shuanglu.rules.tiles import BAR, OFF, PALACE, Side


class Shape(NamedTuple):
    """At least so many `horses` on each of `points`, and none on the `clear` places."""

    points: tuple[int, ...]
    horses: int
    clear: tuple[int, ...] = ()

    def stands(self, side: Side) -> bool:
        filled = all(side[point] >= self.horses for point in self.points)
        return filled and not any(side[place] for place in self.clear)


@dataclass(frozen=True)
class Pattern:
    name: str
    shapes: tuple[Shape, ...]
    reward: Literal["token", "token-once", "win", "double-win"]
    """A `win` comes at once. The others are tested at the end of their owner's turn."""

    @property
    def wins(self) -> bool:
        return self.reward in ("win", "double-win")

    def standing(self, side: Side) -> tuple[Shape, ...]:
        return tuple(shape for shape in self.shapes if shape.stands(side))


def _every_other(first: int) -> Shape:
    return Shape(tuple(range(first, first + 11, 2)), 2, tuple(range(first + 1, first + 10, 2)))


def _all_within(points: range, *, also: Iterable[int] = ()) -> Shape:
    elsewhere = set(range(OFF, BAR + 1)).difference(points, also)
    return Shape(tuple(points), 0, tuple(sorted(elsewhere)))


GAPS = Pattern("gaps", (_every_other(1), _every_other(2)), "token")
SEVEN_BEAMS = Pattern(
    "seven-beams", tuple(Shape(tuple(range(low, low + 7)), 2) for low in range(1, 7)), "token"
)
FIVE_HOUSES = Pattern(
    "five-houses", tuple(Shape(points, 3) for points in combinations(PALACE, 5)), "double-win"
)
OUTER_SIX = Pattern("outer-six", (_all_within(range(7, 13)),), "token-once")
# A horse that a handicap has taken off is no hindrance.
ALL_HOME = Pattern("all-home", (_all_within(PALACE, also=[OFF]),), "win")
