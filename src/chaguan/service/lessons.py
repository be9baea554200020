"""Lessons and puzzles as JSON for their pages: in one language, and from the learner's seat alone.

Nothing is stored of a learner. An answer is sent only to one who finds it or asks for it.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from chaguan.core.action import PASS, Action
from chaguan.core.errors import IllegalAction
from chaguan.core.game import State
from chaguan.core.match import Match, all_options
from chaguan.core.words import LANGUAGES
from chaguan.games import GAMES, find_rulebook
from chaguan.lessons.lesson import LEARNER, Lesson, attempt, lessons_of, opening_of, solution
from chaguan.lessons.puzzles import Puzzle, puzzles_of
from chaguan.service.context import Context
from chaguan.service.jobs import JobKind
from chaguan.service.tables.seat import HUMAN
from chaguan.service.wire import Question, as_json, check_known

LESSONS = JobKind("lessons")


class LessonService:
    """Serves lessons and puzzles. Any name that is not theirs is refused as an unknown address."""

    def __init__(self, context: Context) -> None:
        self._jobs = context.jobs

    async def course(self, game: str, language: str) -> bytes:
        """Return the list of a game's lessons and puzzles."""
        check_known(game, GAMES)
        check_known(language, LANGUAGES)
        return await self._json(lambda: _course(game, language))

    async def find_lesson(self, game: str, name: str) -> Lesson:
        check_known(game, GAMES)
        lessons = await self._jobs.run(LESSONS, lambda: lessons_of(game))
        by_name = {lesson.name: lesson for lesson in lessons}
        check_known(name, by_name)
        return by_name[name]

    async def lesson(self, game: str, name: str, language: str) -> bytes:
        """Return a lesson's text and the positions of its steps, without their answers."""
        check_known(language, LANGUAGES)
        lesson = await self.find_lesson(game, name)
        return await self._json(lambda: _lesson(lesson, language))

    async def try_step(
        self, game: str, name: str, step: str, language: str, body: Question
    ) -> bytes:
        """Play the learner's action, and return whether it was right and what came of it."""
        check_known(language, LANGUAGES)
        lesson, number = await self._find_step(game, name, step)
        return await self._json(lambda: _step_verdict(lesson, number, body.action, language))

    async def step_answer(self, game: str, name: str, step: str) -> bytes:
        lesson, number = await self._find_step(game, name, step)
        return await self._json(lambda: {"action": solution(lesson, number)})

    async def find_puzzle(self, game: str, puzzle_id: str) -> Puzzle:
        check_known(game, GAMES)
        puzzles = await self._jobs.run(LESSONS, lambda: puzzles_of(game))
        by_id = {puzzle.id: puzzle for puzzle in puzzles}
        check_known(puzzle_id, by_id)
        return by_id[puzzle_id]

    async def puzzle(self, game: str, puzzle_id: str) -> bytes:
        """Return a puzzle's position, without its answer."""
        puzzle = await self.find_puzzle(game, puzzle_id)
        return await self._json(lambda: _puzzle(puzzle))

    async def try_puzzle(self, game: str, puzzle_id: str, body: Question) -> bytes:
        """Return whether an action is the best one, with the coach's reasons."""
        puzzle = await self.find_puzzle(game, puzzle_id)
        return await self._json(lambda: _puzzle_verdict(puzzle, body.action))

    async def puzzle_answer(self, game: str, puzzle_id: str) -> bytes:
        puzzle = await self.find_puzzle(game, puzzle_id)
        return as_json({"action": puzzle.best})

    async def _find_step(self, game: str, name: str, step: str) -> tuple[Lesson, int]:
        lesson = await self.find_lesson(game, name)
        check_known(step, [str(number) for number in range(len(lesson.steps))])
        return lesson, int(step)

    async def _json(self, build: Callable[[], object]) -> bytes:
        """Build an answer and serialize it, both as one job."""
        return await self._jobs.run(LESSONS, lambda: as_json(build()))


def _snapshot(state: State, seat: int, *, with_prompt: bool = False) -> dict[str, Any]:
    """Return a position in the shape of a table, so that a page can draw it as one.

    It looks like the first deal of a match, with novices in the other seats.
    """
    match = Match(state.game, seed=0)
    view = replace(state.view(seat), totals=state.scores, match=match.view(seat).match)
    actions = [action.text for action in view.legal_actions] if with_prompt else []
    kinds = [HUMAN if each == seat else "novice" for each in range(state.game.num_seats)]
    return {
        "game": view.game,
        "options": all_options(match),
        "seat": seat,
        "players": [{"kind": kind, "name": None} for kind in kinds],
        "view": view.json_fields(),
        "prompt": {"id": 0, "actions": actions, **view.guide()} if actions else None,
    }


def _course(game: str, language: str) -> dict[str, Any]:
    return {
        "game": game,
        "lessons": _lesson_list(game, language),
        "puzzles": [puzzle.id for puzzle in puzzles_of(game)],
        "table": _practice_table(lessons_of(game)[0]),
    }


def _lesson(lesson: Lesson, language: str) -> dict[str, Any]:
    return {
        "lessons": _lesson_list(lesson.game, language),
        "title": lesson.title[language],
        "idea": lesson.idea[language],
        "figures": [
            {"pieces": figure.pieces.split(), "caption": figure.caption[language]}
            for figure in lesson.figures
        ],
        "steps": [_step(lesson, number, language) for number in range(len(lesson.steps))],
        "table": _practice_table(lesson),
    }


def _lesson_list(game: str, language: str) -> list[dict[str, Any]]:
    return [
        {
            "name": lesson.name,
            "title": lesson.title[language],
            "steps": len(lesson.steps),
            "further": lesson.further,
        }
        for lesson in lessons_of(game)
    ]


def _step(lesson: Lesson, number: int, language: str) -> dict[str, Any]:
    step, states = lesson.steps[number], opening_of(lesson, number)
    return {
        "task": step.task[language],
        "spotlight": step.spotlight,
        "frames": [_snapshot(state, LEARNER, with_prompt=state is states[-1]) for state in states],
    }


def _step_verdict(lesson: Lesson, number: int, action: str, language: str) -> dict[str, Any]:
    is_right, answer, states = attempt(lesson, number, action)
    return {
        "right": is_right,
        "word": answer.word[language],
        "frames": [_snapshot(state, LEARNER) for state in states],
        "reckoning": answer.reckoning,
    }


def _practice_table(lesson: Lesson) -> dict[str, Any]:
    """Return the request for a table against novices, by the rules that the lesson ends with."""
    game = opening_of(lesson, len(lesson.steps) - 1)[-1].game
    return {
        "game": game.name,
        "options": {**find_rulebook(game.name).quick_match, "rules": game.options["rules"]},
        "seats": [HUMAN, *["novice"] * (game.num_seats - 1)],
    }


def _puzzle(puzzle: Puzzle) -> dict[str, Any]:
    table = _snapshot(puzzle.state, puzzle.seat, with_prompt=True)
    how_to_play = list(puzzle.state.game.rulebook.how_to_play(table["options"]))
    return {
        "puzzles": [each.id for each in puzzles_of(puzzle.game)],
        "table": table | {"in_brief": how_to_play},
    }


def _puzzle_verdict(puzzle: Puzzle, text: str) -> dict[str, Any]:
    """Check a try. A wrong one is not played out, since what came of it could show hidden tiles."""
    action = _parse_try(puzzle, text)
    is_right = action == puzzle.best
    return {
        "right": is_right,
        "points": puzzle.reason_for(action).points,
        "margin": puzzle.margin if is_right else None,
        "frames": [_snapshot(_solved_state(puzzle), puzzle.seat)] if is_right else [],
    }


def _parse_try(puzzle: Puzzle, text: str) -> Action:
    """Parse an action. A refusal loses its example of a legal move, which is often the answer."""
    try:
        return puzzle.state.read_action(puzzle.seat, text)
    except IllegalAction as refusal:
        if "example" in refusal.values:
            raise IllegalAction("learn.must-move") from refusal
        raise


def _solved_state(puzzle: Puzzle) -> State:
    """Play the best action. If it answers a discard, the others pass, so that a claim succeeds."""
    state = puzzle.state.play(puzzle.seat, puzzle.best)
    for other in set(puzzle.state.to_act) - {puzzle.seat}:
        state = state.play(other, PASS)
    return state
