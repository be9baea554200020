"""Lessons: their pages, and each try at one. The server keeps nothing of a learner."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from chaguan.core.words import LANGUAGES
from chaguan.games import GAMES
from chaguan.lessons.lesson import Lesson, lessons_of, solution
from chaguan.server import pages
from chaguan.server.routes import puzzles
from chaguan.service.lessons import serializers
from chaguan.service.lessons.service import answered, found, in_turn, known
from chaguan.service.wire import Question

router = APIRouter(include_in_schema=False)
router.include_router(puzzles.router)


@router.get("/learn/{game}")
async def course_page(game: str) -> HTMLResponse:
    known(game, GAMES)
    return pages.page("course.html")


@router.get("/learn/{game}/{name}")
async def lesson_page(game: str, name: str) -> HTMLResponse:
    await _lesson(game, name)
    return pages.page("study.html")


@router.get("/lessons/{game}")
async def course(game: str, language: str) -> Response:
    known(game, GAMES)
    known(language, LANGUAGES)
    return await answered(lambda: serializers.course(game, language))


@router.get("/lessons/{game}/{name}")
async def whole_lesson(game: str, name: str, language: str) -> Response:
    known(language, LANGUAGES)
    lesson = await _lesson(game, name)
    return await answered(lambda: serializers.whole(lesson, language))


@router.post("/lessons/{game}/{name}/{step}")
async def try_step(game: str, name: str, step: str, language: str, body: Question) -> Response:
    known(language, LANGUAGES)
    lesson = await _lesson(game, name)
    number = _number(lesson, step)
    return await answered(lambda: serializers.verdict(lesson, number, body.action, language))


@router.get("/lessons/{game}/{name}/{step}/answer")
async def show_step(game: str, name: str, step: str) -> Response:
    lesson = await _lesson(game, name)
    number = _number(lesson, step)
    return await answered(lambda: {"action": solution(lesson, number)})


async def _lesson(game: str, name: str) -> Lesson:
    known(game, GAMES)
    lessons = await in_turn(lambda: lessons_of(game))
    return found(lesson for lesson in lessons if lesson.name == name)


def _number(lesson: Lesson, step: str) -> int:
    return int(known(step, map(str, range(len(lesson.steps)))))
