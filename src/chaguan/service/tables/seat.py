"""One seat at a table: who sits there, and what became of each of its prompts."""

from typing import NamedTuple, Self

from chaguan.core.game import State

HUMAN = "human"
PASSES_KEPT = 3
_PAGE_SIZE = 100

Spellings = tuple[str, ...]


class Choice(NamedTuple):
    """A move that was not the only legal one, and so can be taken back."""

    prompt_id: int
    after: int
    """How many of the deal's moves came before it."""


class Answers(NamedTuple):
    """For each spent prompt, the spellings of the answer that it was given.

    They are kept in pages, so that adding one costs as little late in a match as at its start.
    """

    full_pages: tuple[tuple[Spellings, ...], ...] = ()
    last_page: tuple[Spellings, ...] = ()

    @property
    def total(self) -> int:
        return len(self.full_pages) * _PAGE_SIZE + len(self.last_page)

    def at(self, index: int) -> Spellings:
        page, line = divmod(index, _PAGE_SIZE)
        return (*self.full_pages, self.last_page)[page][line]

    def with_one_more(self, spellings: Spellings) -> "Answers":
        page = (*self.last_page, spellings)
        if len(page) == _PAGE_SIZE:
            return Answers((*self.full_pages, page))
        return Answers(self.full_pages, page)


class Seat(NamedTuple):
    """A seat's part of a table's state."""

    kind: str
    """`human`, or a bot's level."""
    bot_seed: int
    name: str | None = None
    token_hash: str | None = None
    seat_before: int | None = None
    """At a rematch, the seat whose token its player came with from the table before."""
    answers: Answers = Answers()
    choices: tuple[Choice, ...] = ()
    """The seat's choices in the current deal that have not been taken back."""
    taken_back: frozenset[int] = frozenset()
    """The prompts whose answers this seat has taken back."""
    passed: tuple[State, ...] = ()
    """The latest states in which the table had to pass for this seat, since its own last move."""

    @property
    def is_free(self) -> bool:
        return self.kind == HUMAN and self.token_hash is None

    @property
    def prompt_id(self) -> int:
        """The open prompt's id. It counts only this seat's decisions, so it reveals no other's."""
        return self.answers.total + 1

    def answer_to(self, prompt_id: int) -> Spellings:
        """Return the spellings of the answer that a prompt was given, if it was given one."""
        return self.answers.at(prompt_id - 1) if 1 <= prompt_id < self.prompt_id else ()

    def with_prompt_spent(self, *spellings: str) -> Self:
        """Return the seat with its open prompt answered, or withdrawn if there are no spellings."""
        return self._replace(answers=self.answers.with_one_more(spellings))

    def with_choice(self, after: int) -> Self:
        """Return the seat as it is about to answer its open prompt with a choice."""
        return self._replace(choices=(*self.choices, Choice(self.prompt_id, after)))

    def with_forced_pass(self, state: State) -> Self:
        return self._replace(passed=(*self.passed, state)[-PASSES_KEPT:])

    def rewound(self, after: int) -> Self:
        """Return the seat as it is when only so many of the deal's moves still stand."""
        choices = tuple(each for each in self.choices if each.after < after)
        return self._replace(choices=choices, passed=())
