"""What openapi.json says beyond what FastAPI can tell from the routes.

The routes send these answers as ready-made JSON, which is quicker than to build the models.
"""

from functools import cache
from typing import Any, Literal

from fastapi import FastAPI
from pydantic import BaseModel, Field
from pydantic.json_schema import models_json_schema


class Sentence(BaseModel):
    """An entry of the page's catalogue, and what fills it."""

    key: str
    values: dict[str, Any]


class Said(BaseModel):
    phrase: str
    at: float


class Player(BaseModel):
    kind: str = Field(description="`human`, or a bot's level.")
    name: str | None
    free: bool
    away: bool
    awaited: bool = Field(description="Away, and the table waits with no bot sitting in.")
    stand_in: str | None = Field(description="The level of the bot that plays in its place.")
    warming: bool = Field(description="A `master` that is still getting ready.")
    seat_before: int | None = Field(description="At a rematch, its seat at the table before.")
    ready: bool
    said: Said | None


class Prompt(BaseModel):
    """One seat's one decision."""

    id: int
    actions: list[str] = Field(min_length=1)
    due: float | None = Field(description="When the table will answer it, in Unix time.")


class Table(BaseModel):
    """The table as the caller's seat, or a spectator, sees it."""

    id: str
    status: Literal["waiting", "playing", "over"]
    paused: bool
    due: float | None = Field(description="When the clock that all may see runs out, in Unix time.")
    game: str
    options: dict[str, Any]
    in_brief: list[Sentence]
    pace: str
    turn_seconds: int | None
    claim_seconds: int | None
    hints: bool
    seat: int | None
    host: int
    players: list[Player]
    view: dict[str, Any] | None
    prompt: Prompt | None
    take_back: int | None
    taken_back: int
    seed_hash: str | None
    seed: str | None = Field(description="The deal's seed in hex, once the deal is over.")
    rematch: str | None
    rematch_of: str | None
    retried: int | None = Field(description="The deal that the table was opened to try again.")


class Doubt(BaseModel):
    question: Sentence
    answer: Sentence


class Doubts(BaseModel):
    doubts: list[Doubt]


class Deal(BaseModel):
    revision: int
    seed: str
    conditions: dict[str, Any]
    tiles: str
    throws: str
    actions: list[str]
    winner: int | None
    scores: list[int]


class Record(BaseModel):
    format: int
    game: str
    options: dict[str, Any]
    players: list[str]
    deals: list[Deal]


_TABLE = "/api/tables/{table_id}"
_ANSWERS: dict[tuple[str, str], type[BaseModel]] = {
    ("get", _TABLE): Table,
    ("post", f"{_TABLE}/actions"): Table,
    ("post", f"{_TABLE}/bots"): Table,
    ("post", f"{_TABLE}/vacate"): Table,
    ("post", f"{_TABLE}/go-on"): Table,
    ("post", f"{_TABLE}/pace"): Table,
    ("post", f"{_TABLE}/phrases"): Table,
    ("post", f"{_TABLE}/take-back"): Table,
    ("get", f"{_TABLE}/why"): Doubts,
    ("get", f"{_TABLE}/record"): Record,
}
_OPEN_TO_SPECTATORS = (_TABLE, f"{_TABLE}/record")


def describe(app: FastAPI) -> None:
    from_the_routes = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        return _completed(from_the_routes())

    app.openapi = openapi  # type: ignore[method-assign]


def _completed(description: dict[str, Any]) -> dict[str, Any]:
    references, models = models_json_schema(
        [(model, "serialization") for model in _ANSWERS.values()],
        ref_template="#/components/schemas/{model}",
    )
    description["components"]["schemas"] |= models["$defs"]
    paths = description["paths"]
    for (method, path), model in _ANSWERS.items():
        content = paths[path][method]["responses"]["200"]["content"]
        content["application/json"]["schema"] = references[model, "serialization"]
    for path in _OPEN_TO_SPECTATORS:
        # An empty requirement is how OpenAPI says that the token may be left out.
        paths[path]["get"]["security"].append({})
    return description
