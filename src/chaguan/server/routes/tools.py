"""The faan calculator's page, and its answer to each tap."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from pydantic import Field

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import to_plain
from chaguan.games.mahjong.calculator.hand import GROUPS, read_hand
from chaguan.games.mahjong.calculator.judging import game_for_a_hand, judge
from chaguan.server import pages
from chaguan.server.side_thread import SideThread
from chaguan.service.wire import Body, body_of

MAX_LETTERS = 1000

_calculator = SideThread("faan")

router = APIRouter(include_in_schema=False)

Wind = Literal["E", "S", "W", "N"]


class Ways(Body):
    seat_wind: Wind = "E"
    round_wind: Wind = "E"
    self_drawn: bool = False
    replacement: Annotated[int, Field(ge=0, le=GROUPS)] = 0
    robbed: bool = False
    last_tile: bool = False
    heavenly: bool = False
    earthly: bool = False


class Question(Body):
    options: dict[str, Any]
    tiles: Annotated[str, Field(max_length=MAX_LETTERS)]
    ways: Ways = Ways()


@router.get("/faan")
async def calculator_page() -> HTMLResponse:
    return pages.page("faan.html")


@router.post("/faan/verdict")
async def verdict(question: Question) -> dict[str, Any]:
    return await _calculator.run(lambda: _answer(question))


def _answer(question: Question) -> dict[str, Any]:
    """A hand that is wrong is an answer too. Only text that cannot be read is refused."""
    hand = replace(read_hand(question.tiles), **question.ways.model_dump())
    read = {"hand": to_plain(hand), "text": hand.to_text(), "is_full": hand.missing == 0}
    try:
        return {**read, "result": to_plain(judge(hand, game_for_a_hand(question.options)))}
    except InvalidInput as problem:
        return {**read, "problem": body_of(problem)}
