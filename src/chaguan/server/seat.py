"""One place at a table: who sits there, and what became of each of its prompts."""

from typing import NamedTuple, Self

from chaguan.core.state import State

HUMAN = "human"
PASSES_KEPT = 3


class Choice(NamedTuple):
    """A move that was not the only legal one."""

    prompt_id: int
    after: int
    """How many of the deal's moves came before it."""


class Seat(NamedTuple):
    kind: str
    """`human`, or a bot's level."""
    bot_seed: int
    name: str | None = None
    token_hash: str | None = None
    answers: tuple[tuple[str, ...], ...] = ()
    """For each of this seat's spent prompts, the spellings of the answer that it was given."""
    choices: tuple[Choice, ...] = ()
    """Those that still stand in the deal in play."""
    taken_back: frozenset[int] = frozenset()
    """The prompts whose answers this seat has taken back."""
    passed: tuple[State, ...] = ()
    """Where the table last had to pass for this seat, since its own last move."""

    @property
    def is_free(self) -> bool:
        return self.kind == HUMAN and self.token_hash is None

    @property
    def prompt_id(self) -> int:
        """It counts this seat's own decisions only, and so says nothing of anyone else's."""
        return len(self.answers) + 1

    def with_prompt_spent(self, *spellings: str) -> Self:
        """The seat with its open prompt answered, or withdrawn if there are no spellings."""
        return self._replace(answers=(*self.answers, spellings))

    def with_choice(self, after: int) -> Self:
        """The seat about to answer its open prompt with a move of its own choosing."""
        return self._replace(choices=(*self.choices, Choice(self.prompt_id, after)))

    def having_passed(self, state: State) -> Self:
        return self._replace(passed=(*self.passed, state)[-PASSES_KEPT:])

    def wound_back(self, after: int) -> Self:
        """The seat when only so many of the deal's moves still stand."""
        choices = tuple(each for each in self.choices if each.after < after)
        return self._replace(choices=choices, passed=())
