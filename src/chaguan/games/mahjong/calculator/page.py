"""The faan calculator's page: the question that it asks after each tap, and the answer."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from chaguan.core.calculator import Calculator
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import to_plain
from chaguan.games.mahjong.calculator.hand import GROUPS, parse_hand
from chaguan.games.mahjong.calculator.verdict import game_with, verdict_on

MAX_LETTERS = 1000

Wind = Literal["E", "S", "W", "N"]


class Ways(BaseModel, extra="forbid"):
    """How the hand was won. The fields are those of `Hand`."""

    seat_wind: Wind = "E"
    round_wind: Wind = "E"
    self_drawn: bool = False
    replacement: Annotated[int, Field(ge=0, le=GROUPS)] = 0
    robbed: bool = False
    last_tile: bool = False
    heavenly: bool = False
    earthly: bool = False


class Question(BaseModel, extra="forbid"):
    """A hand as it stands on the page, and the options to score it by."""

    options: dict[str, Any]
    tiles: Annotated[str, Field(max_length=MAX_LETTERS)]
    ways: Ways = Ways()


def answer(question: Question) -> dict[str, Any]:
    """Return the hand with its `result` or its `problem`. Only unreadable tiles are refused."""
    hand = replace(parse_hand(question.tiles), **question.ways.model_dump())
    parsed = {"hand": to_plain(hand), "text": hand.to_text(), "is_full": hand.missing == 0}
    try:
        return {**parsed, "result": to_plain(verdict_on(hand, game_with(question.options)))}
    except InvalidInput as problem:
        return {**parsed, "problem": problem.to_json()}


CALCULATOR = Calculator(address="faan", page="faan.html", question_type=Question, answer=answer)
