"""What a game gives to its environment: numbers for its actions, and its observations."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from math import prod
from typing import Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from chaguan.core.action import Action
from chaguan.core.game import Game
from chaguan.core.view import View, ViewT

Floats = NDArray[np.float32]
NamedArrays = Mapping[str, Floats]
"""An observation's parts by name, each in its own shape, to be filled with plain counts."""


class Part(NamedTuple):
    name: str
    shape: tuple[int, ...]
    scale: int = 1
    """The count that is scaled to 1. A larger count is clipped."""


class Layout:
    """The parts of an observation, which is one flat array of values from 0 to 1."""

    def __init__(self, *parts: Part) -> None:
        self.parts = parts
        self.slices: dict[str, slice] = {}
        self.size = 0
        for part in parts:
            start = self.size
            self.size += prod(part.shape)
            self.slices[part.name] = slice(start, self.size)
        sizes = [prod(part.shape) for part in parts]
        self._scales = np.repeat([part.scale for part in parts], sizes).astype(np.float32)

    def blank(self) -> tuple[Floats, NamedArrays]:
        """Return a flat array of zeros, and named views that write into it."""
        counts = np.zeros(self.size, np.float32)
        parts = {name: counts[self.slices[name]].reshape(shape) for name, shape, _ in self.parts}
        return counts, parts

    def scaled(self, counts: Floats) -> Floats:
        shares: Floats = np.divide(counts, self._scales)
        return np.minimum(shares, 1, out=shares)


def add_tiles(row: Floats, places: Mapping[str, int], tiles: Iterable[str | None]) -> None:
    """Count each tile at its place in the row. None is no tile."""
    for tile in tiles:
        if tile is not None:
            row[places[tile]] += 1


Progress = TypeVar("Progress")


class Encoding(ABC, Generic[ViewT, Progress]):
    """A game's action numbers and observations, which are the same in all its rule sets.

    It only ever sees one seat's view. An action may take several steps: `Progress` is what the
    steps so far have settled, and is None before the first.
    """

    layout: Layout
    num_actions: int

    @abstractmethod
    def texts(self, game: Game) -> Sequence[str]:
        """Return the meaning of each action number."""

    @abstractmethod
    def steps(self, view: ViewT, progress: Progress | None) -> dict[int, Action | Progress]:
        """Map each allowed number to the action that it completes, or else to the new progress."""

    @abstractmethod
    def fill(self, parts: NamedArrays, view: ViewT, progress: Progress | None, /) -> None:
        """Write what the view's seat knows into the observation's parts."""


class OneStepEncoding(Encoding[ViewT, None]):
    """The encoding of a game with so few actions that each has a number of its own."""

    def __init__(self, *actions: Action) -> None:
        self._numbers = {action.text: number for number, action in enumerate(actions)}
        self.num_actions = len(actions)

    def texts(self, game: Game) -> Sequence[str]:
        return tuple(self._numbers)

    def steps(self, view: ViewT, progress: None) -> dict[int, Action | None]:
        return {self._numbers[action.text]: action for action in view.legal_actions}


def own_seat(view: View) -> int:
    assert view.seat is not None, "a spectator has no observation"
    return view.seat


def seat_rows(view: View) -> list[int]:
    """Return each seat's row in an observation: 0 for the observer, 1 for the next, and so on."""
    num_seats = len(view.scores)
    return [(seat - own_seat(view)) % num_seats for seat in range(num_seats)]
