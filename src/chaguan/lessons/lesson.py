"""Lessons: their files' fields (see docs/content.md), loading them, and playing their steps.

Steps are played on the real rules. Nothing is kept between tries, so each starts afresh.
"""

import tomllib
from collections.abc import Iterator, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from chaguan.core.action import PASS, Action
from chaguan.core.game import State
from chaguan.core.words import LANGUAGES
from chaguan.games import folder_of, load


def _in_every_language(words: dict[str, str]) -> dict[str, str]:
    if set(words) != set(LANGUAGES) or not all(words.values()):
        raise ValueError(f"needs words in each of {', '.join(LANGUAGES)}, and in no other language")
    return words


Words = Annotated[dict[str, str], AfterValidator(_in_every_language)]


class _Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class Answer(_Part):
    """The teacher's reply to some of the learner's actions."""

    actions: tuple[str, ...] = ("*",)
    """Shell-style patterns. An action gets the first answer that it matches, right ones first."""
    then: tuple[str, ...] = ()
    word: Words
    show_payments: bool = False
    claims: dict[str, Any] = Field(min_length=1)
    """What `word` says of the position after `then`, as facts that the tests check."""


class Step(_Part):
    """One exercise. With no `position` or `setup`, it goes on from the previous right answer."""

    options: dict[str, Any] = {}
    position: str | None = None
    setup: dict[str, Any] | None = None
    opening: tuple[str, ...] = ()
    task: Words
    spotlight: tuple[str, ...] = ()
    claims: dict[str, Any] = {}
    right: tuple[Answer, ...] = Field(min_length=1)
    wrong: tuple[Answer, ...] = ()


class Figure(_Part):
    pieces: str
    caption: Words


class Lesson(_Part):
    game: str
    name: str
    further: bool = False
    """Whether it belongs after the learner's first deal."""
    title: Words
    idea: Words
    figures: tuple[Figure, ...] = Field(default=(), alias="figure")
    steps: tuple[Step, ...] = Field(min_length=1, alias="step")


@cache
def lessons_of(game: str) -> tuple[Lesson, ...]:
    """Load a game's lessons in order. `03-following.toml` is the third, named `following`."""
    lessons = []
    for file in sorted(folder_of(game).glob("lessons/*.toml")):
        name = file.stem.partition("-")[2]
        fields = tomllib.loads(file.read_text(encoding="utf-8"))
        lessons.append(Lesson.model_validate({**fields, "game": game, "name": name}))
    return tuple(lessons)


LEARNER = 0


class Outcome(NamedTuple):
    is_right: bool
    answer: Answer
    states: list[State]
    """The states after the learner's action, and after each reply."""


def opening_of(lesson: Lesson, number: int) -> list[State]:
    """Return the states that lead into a step. In the last of them, the learner is to act."""
    step = lesson.steps[number]
    game = load(lesson.game, **step.options)
    if step.position is not None:
        start = game.from_text(step.position)
    elif step.setup is not None:
        start = game.setup(**step.setup)
    elif number > 0:
        start = attempt(lesson, number - 1, solution(lesson, number - 1)).states[-1]
    else:
        raise ValueError(f"the first step of {lesson.name} needs a position or a setup")
    return _as_seen(start, step.opening)


def attempt(lesson: Lesson, number: int, text: str) -> Outcome:
    """Play the learner's action. An illegal one raises IllegalAction, with the rules' reason."""
    step = lesson.steps[number]
    state = opening_of(lesson, number)[-1]
    action = state.read_action(LEARNER, text)
    answer = answer_to(step, action)
    states = _as_seen(state.play(LEARNER, action), answer.then)
    return Outcome(answer in step.right, answer, states)


def solution(lesson: Lesson, number: int) -> str:
    """Return a right action for a step."""
    legal = opening_of(lesson, number)[-1].legal_actions(LEARNER)
    return _matching(legal, lesson.steps[number].right[0].actions)[0].text


def answer_to(step: Step, action: Action) -> Answer:
    for answer in (*step.right, *step.wrong):
        if _matching([action], answer.actions):
            return answer
    raise ValueError(f"the step has no word for {action}")


def _matching(actions: Sequence[Action], patterns: Sequence[str]) -> list[Action]:
    return [each for each in actions if any(fnmatchcase(each.text, fit) for fit in patterns)]


def _as_seen(start: State, moves: Sequence[str]) -> list[State]:
    """Play the moves, and return one state for each time that the learner sees a change."""
    states = (start, *_played(start, moves))
    return list({len(state.view(LEARNER).history): state for state in states}.values())


def _played(state: State, moves: Sequence[str]) -> Iterator[State]:
    """Yield the state after each move, passing for the seats that claim nothing.

    A move is a pattern, and stands for the last legal action that matches it. A claim names its
    seat, as in `2: pung 5m`.
    """
    for move in moves:
        named_seat, _, pattern = move.rpartition(": ")
        while not named_seat and state.is_asking_for_claims:
            state = state.play(state.to_act[0], PASS)
            yield state
        seat = int(named_seat) if named_seat else state.to_act[0]
        matching = _matching(state.legal_actions(seat), [pattern])
        if not matching:
            raise ValueError(f"seat {seat} has no legal action that fits {pattern!r}")
        state = state.play(seat, matching[-1])
        yield state
    while state.is_asking_for_claims and len(state.legal_actions(LEARNER)) <= 1:
        state = state.play(state.to_act[0], PASS)
        yield state
