"""Lessons and puzzles as JSON for their pages: in one language, and from the learner's seat alone.

Nothing is stored of a learner. An answer is sent only to one who finds it or asks for it.
"""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any, Concatenate, ParamSpec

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
from chaguan.service.json_writer import as_json
from chaguan.service.tables.seats import HUMAN
from chaguan.service.wire import Question, check_known

LESSONS = JobKind("lessons")

P = ParamSpec("P")


def _json_job(
    method: Callable[Concatenate["LessonService", P], object],
) -> Callable[Concatenate["LessonService", P], Awaitable[bytes]]:
    """Make a method run as a job, and return its answer as JSON. Loading lessons is slow."""

    async def run(self: "LessonService", /, *args: P.args, **named: P.kwargs) -> bytes:
        return await self.jobs.run(LESSONS, lambda: as_json(method(self, *args, **named)))

    return run


class LessonService:
    """Serves lessons and puzzles. Any name that is not theirs is refused as an unknown address."""

    def __init__(self, context: Context) -> None:
        self.jobs = context.jobs

    async def check_lesson(self, game: str, name: str) -> None:
        await self.jobs.run(LESSONS, _find_lesson, game, name)

    async def check_puzzle(self, game: str, puzzle_id: str) -> None:
        await self.jobs.run(LESSONS, _find_puzzle, game, puzzle_id)

    @_json_job
    def course(self, game: str, language: str) -> dict[str, Any]:
        """Return the list of a game's lessons and puzzles."""
        check_known(game, GAMES)
        check_known(language, LANGUAGES)
        return {
            "game": game,
            "lessons": _lesson_list(game, language),
            "puzzles": [puzzle.id for puzzle in puzzles_of(game)],
            "table": _practice_table(lessons_of(game)[0]),
        }

    @_json_job
    def lesson(self, game: str, name: str, language: str) -> dict[str, Any]:
        """Return a lesson's text and the positions of its steps, without their answers."""
        check_known(language, LANGUAGES)
        lesson = _find_lesson(game, name)
        return {
            "lessons": _lesson_list(game, language),
            "title": lesson.title[language],
            "idea": lesson.idea[language],
            "figures": [
                {"pieces": figure.pieces.split(), "caption": figure.caption[language]}
                for figure in lesson.figures
            ],
            "steps": [_step(lesson, number, language) for number in range(len(lesson.steps))],
            "table": _practice_table(lesson),
        }

    @_json_job
    def try_step(
        self, game: str, name: str, step: str, language: str, body: Question
    ) -> dict[str, Any]:
        """Play the learner's action, and return whether it was right and what came of it."""
        check_known(language, LANGUAGES)
        is_right, answer, states = attempt(*_find_step(game, name, step), body.action)
        return {
            "right": is_right,
            "word": answer.word[language],
            "frames": [_snapshot(state, LEARNER) for state in states],
            "show_payments": answer.show_payments,
        }

    @_json_job
    def step_answer(self, game: str, name: str, step: str) -> dict[str, Any]:
        return {"action": solution(*_find_step(game, name, step))}

    @_json_job
    def puzzle(self, game: str, puzzle_id: str) -> dict[str, Any]:
        """Return a puzzle's position, without its answer."""
        puzzle = _find_puzzle(game, puzzle_id)
        table = _snapshot(puzzle.state, puzzle.seat, with_prompt=True)
        how_to_play = list(puzzle.state.game.rulebook.how_to_play(table["options"]))
        return {
            "puzzles": [each.id for each in puzzles_of(game)],
            "table": table | {"in_brief": how_to_play},
        }

    @_json_job
    def try_puzzle(self, game: str, puzzle_id: str, body: Question) -> dict[str, Any]:
        """Check a try. A wrong one is not played out, since that could show hidden tiles."""
        puzzle = _find_puzzle(game, puzzle_id)
        action = _parse_try(puzzle, body.action)
        is_right = action == puzzle.best
        return {
            "right": is_right,
            "points": puzzle.reason_for(action).points,
            "margin": puzzle.margin if is_right else None,
            "frames": [_snapshot(_solved_state(puzzle), puzzle.seat)] if is_right else [],
        }

    @_json_job
    def puzzle_answer(self, game: str, puzzle_id: str) -> dict[str, Any]:
        return {"action": _find_puzzle(game, puzzle_id).best}


def _find_lesson(game: str, name: str) -> Lesson:
    check_known(game, GAMES)
    by_name = {lesson.name: lesson for lesson in lessons_of(game)}
    check_known(name, by_name)
    return by_name[name]


def _find_step(game: str, name: str, step: str) -> tuple[Lesson, int]:
    lesson = _find_lesson(game, name)
    check_known(step, [str(number) for number in range(len(lesson.steps))])
    return lesson, int(step)


def _find_puzzle(game: str, puzzle_id: str) -> Puzzle:
    check_known(game, GAMES)
    by_id = {puzzle.id: puzzle for puzzle in puzzles_of(game)}
    check_known(puzzle_id, by_id)
    return by_id[puzzle_id]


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


def _practice_table(lesson: Lesson) -> dict[str, Any]:
    """Return the request for a table against novices, by the rules that the lesson ends with."""
    game = opening_of(lesson, len(lesson.steps) - 1)[-1].game
    return {
        "game": game.name,
        "options": {**find_rulebook(game.name).quick_match, "rules": game.options["rules"]},
        "seats": [HUMAN, *["novice"] * (game.num_seats - 1)],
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
