"""`GameSpec`: everything that a game gives to the shared code, and the types of its parts."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TYPE_CHECKING, Any, Generic, NamedTuple

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game, Rulebook
from chaguan.core.view import ViewT

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from chaguan.core.calculator import Calculator, ScoreCommand
    from chaguan.core.coach import Coach, Evaluator
    from chaguan.core.encoding import Encoding
    from chaguan.core.figures import FigureRules
    from chaguan.core.score_sheet import SheetRules


Playouts = Callable[[Game, "np.random.Generator", "NDArray[np.int64]", "NDArray[np.int64]"], None]
"""Plays random deals, and fills in two arrays: the scores by deal and seat, and the lengths."""


class Bots(NamedTuple, Generic[ViewT]):
    """The levels that are plain Python. Each picks a legal action from a view that has several."""

    novice: Callable[[ViewT, Chance], Action]
    regular: Callable[[ViewT, Chance], Action]


class Master(NamedTuple, Generic[ViewT]):
    """The strongest level. It also takes an effort, which bounds its search."""

    choose: Callable[[ViewT, Chance, int], Action]
    default_effort: int


class KernelUse(Enum):
    """What a player can have of a game's kernels."""

    MASTER = auto()
    COACH = auto()
    """Ranked hints, and reviews. A review is made a note at a time, and each is a hint's work."""


@dataclass(frozen=True)
class GameSpec(ABC, Generic[ViewT]):
    """A game's `__init__.py` subclasses this, and names its one instance `SPEC`.

    Each method imports its part when it is called, so that a game is quick to load.
    Only `master`, `playouts` and `evaluator` may load Numba, which some machines lack.
    The game's pages, words, lessons and book are files in its folder.
    """

    rulebook: Rulebook
    read_picture: Callable[[str], dict[str, Any]]
    """Turns a picture's notation, from a lesson or the book, into what the page draws.

    It raises ValueError for pieces or moves that the rules do not have.
    """
    aliases: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """Other names of the game, each with the rule options that it stands for."""

    @abstractmethod
    def bots(self) -> Bots[ViewT]:
        """Return the `novice` and `regular` bots."""

    @abstractmethod
    def master(self) -> Master[ViewT]:
        """Return the `master` bot."""

    @abstractmethod
    def playouts(self) -> Playouts:
        """Return the function behind `chaguan.arena.random_playouts`."""

    @abstractmethod
    def coach(self) -> Coach[ViewT]:
        """Return the coach's reasons and helps, which are counted by the plain rules."""

    @abstractmethod
    def evaluator(self) -> Evaluator[ViewT]:
        """Return the search that ranks actions for hints and reviews."""

    @abstractmethod
    def encoding(self) -> Encoding[ViewT, Any]:
        """Return the action numbers and observations of the game's environment."""

    @abstractmethod
    def sheet_rules(self, game: Game) -> SheetRules:
        """Return what can be entered on a score sheet under these options, and what it pays."""

    @abstractmethod
    def figures(self) -> FigureRules:
        """Return the figures that a room keeps for each player, and how they are counted."""

    def quick_without_numba(self, options: FrozenDict) -> set[KernelUse]:
        """Return the uses that answer within 3 s in a browser, under these rule options.

        `python -m benchmarks.plain_kernels` measures them. `MASTER` may depend only on `rules`.
        """
        return set()

    def calculator(self) -> Calculator[Any] | None:
        """Return the page that scores a hand from a real table, if the game has one."""
        return None

    def score_command(self) -> ScoreCommand | None:
        """Return the game's part of `chaguan score`, if it has one."""
        return None
