"""What openapi.json says beyond what FastAPI can tell from the routes.

The routes send these answers as ready-made JSON, which is quicker than having FastAPI check them.
"""

from functools import cache
from typing import Any

from fastapi import FastAPI
from pydantic import BaseModel, TypeAdapter

from chaguan.service.tables.messages import Doubts, Table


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
_ANSWERS: dict[tuple[str, str], type] = {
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
    """Make the app's openapi.json name these answers, and the routes that need no token."""
    from_the_routes = app.openapi

    @cache
    def openapi() -> dict[str, Any]:
        return _completed(from_the_routes())

    app.openapi = openapi  # type: ignore[method-assign]


def _completed(description: dict[str, Any]) -> dict[str, Any]:
    references, models = TypeAdapter.json_schemas(
        [
            (model, "serialization", TypeAdapter(model))
            for model in dict.fromkeys(_ANSWERS.values())
        ],
        ref_template="#/components/schemas/{model}",
    )
    description["components"]["schemas"] |= models["$defs"]
    paths = description["paths"]
    for (method, path), model in _ANSWERS.items():
        content = paths[path][method]["responses"]["200"]["content"]
        content["application/json"]["schema"] = references[model, "serialization"]
    return description
