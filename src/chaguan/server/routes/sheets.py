"""The routes of the club's front page and of a sheet's."""

from collections.abc import AsyncGenerator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Request, WebSocket
from fastapi.responses import HTMLResponse, Response
from pydantic import Field, StrictInt

from chaguan.club.sheet import new_sheet
from chaguan.club.sheet_changes import preview_line
from chaguan.games import open_match
from chaguan.server.pages import page
from chaguan.server.routes.dependencies import Bearer, IdempotencyKey
from chaguan.server.routes.sockets import push_updates
from chaguan.service.club.logs import by_the_clerk
from chaguan.service.club.sheet_log import open_sheet
from chaguan.service.club.sheet_serializers import form_for, show_sheet
from chaguan.service.club.sheets import Desk, find_desk
from chaguan.service.idempotency import IdempotentRequest
from chaguan.service.snapshots import json_response
from chaguan.service.wire import Body

router = APIRouter(include_in_schema=False)


class Rules(Body):
    game: str
    options: dict[str, Any] = Field(default_factory=dict)


class NewSheet(Rules):
    players: list[str]
    first: dict[str, Any] = Field(default_factory=dict)
    title: str = ""


class Preview(Body):
    entry: dict[str, Any]
    line: StrictInt | None = None
    before: StrictInt | None = None


class SheetChange(Body):
    """A repeat is known by a stored hash of all these fields, so a new field needs a new class."""

    do: Literal[
        "add",
        "add-to-finished",
        "correct",
        "strike",
        "restore",
        "clear",
        "finish",
        "waive",
        "reopen",
        "set-up",
        "swap-names",
        "swap-seats",
    ]
    seen: StrictInt
    entry: dict[str, Any] | None = None
    line: StrictInt | None = None
    before: StrictInt | None = None
    title: str | None = None
    players: list[str] | None = None
    options: dict[str, Any] | None = None
    first: dict[str, Any] | None = None


class FinalScores(Body):
    do: Literal["final-scores"]
    seen: StrictInt
    totals: list[StrictInt]


AnyChange = Annotated[SheetChange | FinalScores, Field(discriminator="do")]


async def _desk(request: Request, sheet_id: str) -> Desk:
    return await find_desk(request, sheet_id)


async def _token(bearer: Bearer) -> str | None:
    return bearer.credentials if bearer else None


AtDesk = Annotated[Desk, Depends(_desk)]
Token = Annotated[str | None, Depends(_token)]


@router.get("/club")
async def club_page() -> HTMLResponse:
    return page("club.html")


@router.get("/sheet/{sheet_id}")
async def sheet_page(sheet_id: str) -> HTMLResponse:
    return page("sheet.html")


@router.post("/club/sheets/form")
async def sheet_form(body: Rules) -> Response:
    return json_response(form_for(open_match(body.game, body.options, seed=0).game))


@router.post("/club/sheets", status_code=201)
async def start_sheet(
    body: NewSheet, request: Request, idempotency_key: IdempotencyKey = None
) -> dict[str, str]:
    sheet = new_sheet(body.game, body.options, body.players, body.first, body.title)
    return await open_sheet(request, IdempotentRequest(idempotency_key, repr(body)), sheet)


@router.get("/club/sheets/{sheet_id}")
async def get_sheet(desk: AtDesk, token: Token) -> Response:
    return Response(await show_sheet(desk, token), media_type="application/json")


@router.post("/club/sheets/{sheet_id}/preview")
async def preview(body: Preview, desk: AtDesk) -> Response:
    kept = desk.kept
    line = await by_the_clerk(lambda: preview_line(kept, body.entry, body.line, body.before))
    return json_response(line)


@router.post("/club/sheets/{sheet_id}/changes")
async def change_sheet(body: AnyChange, desk: AtDesk, token: Token) -> Response:
    await desk.change(token, dict(body))
    return await get_sheet(desk, token)


@router.websocket("/club/sheets/{sheet_id}/live")
async def follow_sheet(socket: WebSocket, sheet_id: str) -> None:
    async def follow(token: str | None) -> AsyncGenerator[bytes, None]:
        desk = await find_desk(socket, sheet_id)
        with desk.folder.watching() as changed:
            sent = None
            while True:
                changed.clear()
                if (message := await show_sheet(desk, token)) != sent:
                    yield (sent := message)
                await changed.wait()

    await push_updates(socket, follow)
