"""Puzzles: their page, and each try at one. The best action is sent only to one who asks."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import HTMLResponse, Response

from chaguan.core.action import PASS, Action
from chaguan.core.errors import IllegalAction
from chaguan.core.game import State
from chaguan.games import GAMES
from chaguan.lessons.puzzles import Puzzle, puzzles_of
from chaguan.server import pages
from chaguan.service.lessons.service import answered, found, in_turn, known
from chaguan.service.snapshots import snapshot_of
from chaguan.service.wire import Question

router = APIRouter(include_in_schema=False)


@router.get("/learn/{game}/puzzles/{puzzle_id}")
async def puzzle_page(game: str, puzzle_id: str) -> HTMLResponse:
    await _puzzle(game, puzzle_id)
    return pages.page("study.html")


@router.get("/puzzles/{game}/{puzzle_id}")
async def position(game: str, puzzle_id: str) -> Response:
    puzzle = await _puzzle(game, puzzle_id)
    return await answered(lambda: _posed(puzzle))


@router.post("/puzzles/{game}/{puzzle_id}")
async def try_puzzle(game: str, puzzle_id: str, body: Question) -> Response:
    puzzle = await _puzzle(game, puzzle_id)
    return await answered(lambda: _verdict(puzzle, body.action))


@router.get("/puzzles/{game}/{puzzle_id}/answer")
async def show_puzzle(game: str, puzzle_id: str) -> dict[str, str]:
    return {"action": (await _puzzle(game, puzzle_id)).best}


async def _puzzle(game: str, puzzle_id: str) -> Puzzle:
    known(game, GAMES)
    puzzles = await in_turn(lambda: puzzles_of(game))
    return found(puzzle for puzzle in puzzles if puzzle.id == puzzle_id)


def _posed(puzzle: Puzzle) -> dict[str, Any]:
    table = snapshot_of(puzzle.state, puzzle.seat)
    in_brief = list(puzzle.state.game.rulebook.how_to_play(table["options"]))
    return {
        "puzzles": [each.id for each in puzzles_of(puzzle.game)],
        "table": table | {"in_brief": in_brief},
    }


def _verdict(puzzle: Puzzle, text: str) -> dict[str, Any]:
    """A wrong try is not played out, since what came of it could show a hidden tile."""
    action = _read(puzzle, text)
    is_right = action == puzzle.best
    return {
        "right": is_right,
        "points": puzzle.reason_for(action).points,
        "margin": puzzle.margin if is_right else None,
        "frames": [snapshot_of(_solved(puzzle), puzzle.seat, is_asking=False)] if is_right else [],
    }


def _read(puzzle: Puzzle, text: str) -> Action:
    """A refusal's example of a legal move is often the best one, so it is left out."""
    try:
        return puzzle.state.read_action(puzzle.seat, text)
    except IllegalAction as refusal:
        if "example" in refusal.values:
            raise IllegalAction("learn.must-move") from refusal
        raise


def _solved(puzzle: Puzzle) -> State:
    """If the best action answers a discard, the others pass, so that a claim is carried out."""
    state = puzzle.state.play(puzzle.seat, puzzle.best)
    for other in set(puzzle.state.to_act) - {puzzle.seat}:
        state = state.play(other, PASS)
    return state
