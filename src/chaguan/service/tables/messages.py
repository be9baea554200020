"""The bodies of requests and answers, as openapi.json describes them."""

from typing import Any

from pydantic import BaseModel, ConfigDict, StrictBool, StrictInt


class Body(BaseModel):
    # A misspelt field would otherwise be ignored in silence.
    model_config = ConfigDict(extra="forbid")


class NewTable(Body):
    game: str
    options: dict[str, Any] = {}
    name: str | None = None
    seats: list[str] | None = None
    pace: str = "normal"
    turn_seconds: StrictInt | None = None
    claim_seconds: StrictInt | None = None
    hints: StrictBool = False


class Join(Body):
    invite: str
    name: str | None = None


class BotSeat(Body):
    seat: StrictInt
    level: str = "regular"


class Vacancy(Body):
    seat: StrictInt


class Pace(Body):
    pace: str


class NewName(Body):
    name: str | None = None


class Phrase(Body):
    phrase: str


class Answer(Body):
    prompt: StrictInt
    action: str


class TakeBack(Body):
    prompt: StrictInt


class Question(Body):
    action: str


class Hello(Body):
    token: str | None = None


class Joined(BaseModel):
    seat: int
    token: str


class Opened(Joined):
    id: str
    invite: str


class Rematch(Joined):
    id: str
    invite: str | None


class Refused(BaseModel):
    code: str
    values: dict[str, Any]
    detail: str
