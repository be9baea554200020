"""How a game offers to score one hand or deal from a real table: on a page, and in the terminal."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game
from chaguan.core.payments import Payment
from chaguan.core.text import fold, quote
from chaguan.core.words import say

QuestionT = TypeVar("QuestionT")

_SEAT_WORDS = ("0 e east 東 东 1z", "1 s south 南 2z", "2 w west 西 3z", "3 n north 北 4z")


class Calculator(NamedTuple, Generic[QuestionT]):
    """A page, served at `/ADDRESS`, that posts its questions as JSON to `/ADDRESS/verdict`."""

    address: str
    page: str
    """The name of its HTML file."""
    question_type: type[QuestionT]
    """The pydantic model that a request's body must fit."""
    answer: Callable[[QuestionT], dict[str, Any]]


class Flag(NamedTuple):
    """A flag of `chaguan score`. Its help is `command.score.NAME` in the catalogue."""

    name: str
    metavar: str | None = None
    """What follows the flag, as a key under `command.value`. A switch has None."""
    is_repeatable: bool = False

    @property
    def spelling(self) -> str:
        return "--" + self.name.replace("_", "-")


class StyledText(NamedTuple):
    """A piece of a printed line. The terminal chooses a colour for each style."""

    text: str
    style: Literal["plain", "faint", "strong", "piece", "success", "failure", "warning"] = "plain"


class ScoreReport(NamedTuple):
    """What `chaguan score` prints."""

    game: Game
    fields: Mapping[str, object]
    """The output with `--json`, after `game` and `options`."""
    lines: Sequence[Sequence[StyledText]]
    """The output without it, under the game's title."""
    payments: Sequence[Payment] = ()
    """Payments between seats. They are listed after the lines, with the scores that they make."""


class ScoreCommand(NamedTuple):
    """A game's part of `chaguan score`. No two games may have a flag of the same name."""

    flags: tuple[Flag, ...]
    run: Callable[..., ScoreReport]
    """Takes the rule options, the words after the game's name, and each given flag by name."""


def read_seat(typed: str) -> int:
    """Return the seat that a flag names: `S`, `south`, `南`, `南家` or `1`."""
    word = fold(fold(typed).rstrip("家位風风圈"))
    for seat, words in enumerate(_SEAT_WORDS):
        if word in words.split():
            return seat
    raise InvalidInput("score.bad-seat", value=quote(typed))


def seat_names() -> list[str]:
    """Return the winds by which `chaguan score` calls the seats, in the current language."""
    return [say(f"command.score.wind.{seat}") for seat in range(len(_SEAT_WORDS))]
