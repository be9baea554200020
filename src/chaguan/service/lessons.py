"""Lessons as their pages get them: in one language, and from the learner's seat alone."""

from typing import Any

from chaguan.games import find_rulebook
from chaguan.lessons.lesson import LEARNER, Lesson, attempt, lessons_of, opening_of
from chaguan.lessons.puzzles import puzzles_of
from chaguan.service.snapshots import snapshot_of


def course(game: str, language: str) -> dict[str, Any]:
    return {
        "game": game,
        "lessons": [_in_short(lesson, language) for lesson in lessons_of(game)],
        "puzzles": [puzzle.id for puzzle in puzzles_of(game)],
        "table": _table_for(lessons_of(game)[0]),
    }


def whole(lesson: Lesson, language: str) -> dict[str, Any]:
    return {
        "lessons": [_in_short(each, language) for each in lessons_of(lesson.game)],
        "title": lesson.title[language],
        "idea": lesson.idea[language],
        "figures": [
            {"pieces": figure.pieces.split(), "caption": figure.caption[language]}
            for figure in lesson.figures
        ],
        "steps": [_step(lesson, number, language) for number in range(len(lesson.steps))],
        "table": _table_for(lesson),
    }


def verdict(lesson: Lesson, number: int, action: str, language: str) -> dict[str, Any]:
    is_right, answer, states = attempt(lesson, number, action)
    return {
        "right": is_right,
        "word": answer.word[language],
        "frames": [snapshot_of(state, LEARNER, is_asking=False) for state in states],
        "reckoning": answer.reckoning,
    }


def _in_short(lesson: Lesson, language: str) -> dict[str, Any]:
    return {
        "name": lesson.name,
        "title": lesson.title[language],
        "steps": len(lesson.steps),
        "further": lesson.further,
    }


def _step(lesson: Lesson, number: int, language: str) -> dict[str, Any]:
    step, states = lesson.steps[number], opening_of(lesson, number)
    return {
        "task": step.task[language],
        "spotlight": step.spotlight,
        "frames": [snapshot_of(state, LEARNER, is_asking=state is states[-1]) for state in states],
    }


def _table_for(lesson: Lesson) -> dict[str, Any]:
    """The request for a real table against novices, by the rules that the lesson ends with."""
    game = opening_of(lesson, len(lesson.steps) - 1)[-1].game
    return {
        "game": game.name,
        "options": {**find_rulebook(game.name).quick_match, "rules": game.options["rules"]},
        "seats": ["human", *["novice"] * (game.num_seats - 1)],
    }
