"""What each game's module supplies: its action numbers, and its observations."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import Any, Generic, TypeVar

from chaguan.core.action import Action
from chaguan.core.game import Game
from chaguan.core.view import View
from chaguan.envs.layout import Layout, Sheet
from chaguan.games import PACKAGES

ViewT = TypeVar("ViewT", bound=View)
Progress = TypeVar("Progress")


class Encoding(ABC, Generic[ViewT, Progress]):
    """The same for every rule set of a game. It never sees a state, only one seat's view.

    An action may take several steps. `Progress` is what those taken so far have settled, and is
    None before the first.
    """

    layout: Layout
    num_actions: int

    @abstractmethod
    def texts(self, game: Game) -> Sequence[str]:
        """What each action number means."""

    @abstractmethod
    def steps(self, view: ViewT, progress: Progress | None) -> dict[int, Action | Progress]:
        """Each number that leads on to a legal action: with that action, or with the progress."""

    @abstractmethod
    def fill(self, sheet: Sheet, view: ViewT, progress: Progress | None) -> None:
        """Write down what the view's seat knows."""


class OneStepEncoding(Encoding[ViewT, None]):
    """For a game with so few actions that each has a number of its own."""

    def __init__(self, *actions: Action) -> None:
        self._numbers = {action.text: number for number, action in enumerate(actions)}
        self.num_actions = len(actions)

    def texts(self, game: Game) -> Sequence[str]:
        return tuple(self._numbers)

    def steps(self, view: ViewT, progress: None) -> dict[int, Action | None]:
        return {self._numbers[action.text]: action for action in view.legal_actions}


def find_encoding(game_name: str) -> Encoding[Any, Any]:
    encoding: Encoding[Any, Any] = import_module(f"chaguan.envs.{PACKAGES[game_name]}").ENCODING
    return encoding


def own_seat(view: View) -> int:
    assert view.seat is not None, "a spectator has no observation"
    return view.seat


def seat_rows(view: View) -> list[int]:
    """By seat, its row in an observation: 0 for the observer, 1 for the next to play, and so on."""
    num_seats = len(view.scores)
    return [(seat - own_seat(view)) % num_seats for seat in range(num_seats)]
