"""The routes of a tournament's pages. Its tables' sheets go through `sheet_routes.py`."""

from collections.abc import AsyncGenerator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request, WebSocket
from fastapi.responses import HTMLResponse, Response
from pydantic import Field, StrictInt

from chaguan.club.tournament.edits import first_plan, read_edit
from chaguan.club.tournament.state import new_tournament
from chaguan.core.errors import Refusal
from chaguan.core.words import in_language, say
from chaguan.server.pages import page
from chaguan.server.routes.club_files import Language, csv_response
from chaguan.server.routes.dependencies import IdempotencyKey
from chaguan.server.routes.sheets import Rules, Token
from chaguan.server.routes.sockets import push_updates
from chaguan.server.web_files import packed_json, takes_gzip
from chaguan.service.club.logs import Cabinet, Folder, by_the_clerk
from chaguan.service.club.tournament_log import LoggedTournament, editing_entry, opening_entry
from chaguan.service.club.tournament_serializers import show_tournament, standings_rows, table_keys
from chaguan.service.club.tournaments import Usher
from chaguan.service.idempotency import IdempotentRequest
from chaguan.service.snapshots import as_json, json_response
from chaguan.service.store import Entry, LogStore
from chaguan.service.tokens import matches
from chaguan.service.wire import Body

router = APIRouter(include_in_schema=False)
_usher = Usher()


def tournament_cabinet(storage: LogStore) -> Cabinet[LoggedTournament]:
    return Cabinet(storage, "tournament", LoggedTournament, missing="tournament.missing")


class NewTournament(Rules):
    title: str = ""
    players: list[str]
    rounds: StrictInt


class Attend(Body):
    do: Literal["attend"]
    seen: StrictInt
    from_round: StrictInt
    arrive: list[str] = Field(default_factory=list)
    leave: list[StrictInt] = Field(default_factory=list)
    come_back: list[StrictInt] = Field(default_factory=list)


class Rename(Body):
    do: Literal["rename"]
    seen: StrictInt
    player: StrictInt
    name: str


class SetUp(Body):
    do: Literal["set-up"]
    seen: StrictInt
    title: str
    rounds: StrictInt


async def _folder(request: Request, tournament_id: str) -> Folder[LoggedTournament]:
    cabinet: Cabinet[LoggedTournament] = request.state.tournaments
    return await cabinet.find(tournament_id)


InFolder = Annotated[Folder[LoggedTournament], Depends(_folder)]


async def _organisers_token(folder: InFolder, token: Token) -> str:
    if token is None or not matches(token, folder.value.token_hash):
        raise Refusal("tournament.bad-key")
    return token


Organiser = Annotated[str, Depends(_organisers_token)]
AnyEdit = Annotated[Attend | Rename | SetUp, Field(discriminator="do")]


@router.get("/tournament/{tournament_id}")
async def tournament_page(tournament_id: str) -> HTMLResponse:
    return page("tournament.html")


@router.post("/club/tournaments", status_code=201)
async def start_tournament(
    body: NewTournament, request: Request, idempotency_key: IdempotencyKey = None
) -> dict[str, str]:
    async def first_entry(token: str) -> Entry:
        tournament = new_tournament(body.game, body.options)
        plan = await by_the_clerk(
            lambda: first_plan(tournament, body.title, body.players, body.rounds)
        )
        request.state.meter.count_table(request.scope)
        edit = await _usher.seat(tournament, plan)
        return await by_the_clerk(lambda: opening_entry(tournament, edit, token))

    cabinet: Cabinet[LoggedTournament] = request.state.tournaments
    return await cabinet.open(IdempotentRequest(idempotency_key, repr(body)), first_entry)


@router.get("/club/tournaments/{tournament_id}")
async def get_tournament(folder: InFolder, request: Request) -> Response:
    shown = await by_the_clerk(lambda: show_tournament(folder.value))
    if takes_gzip(request.scope):
        return packed_json(shown.packed)
    return Response(shown.plain, media_type="application/json")


@router.get("/club/tournaments/{tournament_id}/keys")
async def get_table_keys(folder: InFolder, token: Organiser) -> Response:
    keys = await by_the_clerk(lambda: table_keys(folder.value.tournament, token))
    return json_response({"keys": keys})


@router.get("/club/tournaments/{tournament_id}/standings.csv")
async def get_standings_file(folder: InFolder, language: Language) -> Response:
    tournament = folder.value.tournament

    def write() -> Response:
        with in_language(language):
            name = f"{tournament.title} {say('tournament.standings')}"
            return csv_response(name, standings_rows(tournament))

    return await by_the_clerk(write)


@router.post("/club/tournaments/{tournament_id}/edits")
async def edit_tournament(
    body: AnyEdit, folder: InFolder, token: Organiser, request: Request
) -> Response:
    given, before = dict(body), folder.value
    if plan := await by_the_clerk(lambda: read_edit(before.tournament, given)):
        # The tables go on writing during the search, so the edit is checked again after it.
        edit = await _usher.seat(before.tournament, plan)
        entry = await by_the_clerk(lambda: editing_entry(before, edit, token))
        async with folder.lock:
            if await by_the_clerk(lambda: read_edit(folder.value.tournament, given)):
                await folder.commit(entry)
    return await get_tournament(folder, request)


@router.websocket("/club/tournaments/{tournament_id}/live")
async def follow_tournament(socket: WebSocket, tournament_id: str) -> None:
    """It only says that there is news, which each page fetches at a pace that suits it."""

    async def follow(_token: str | None) -> AsyncGenerator[bytes, None]:
        folder = await socket.state.tournaments.find(tournament_id)
        with folder.watching() as changed:
            while True:
                changed.clear()
                yield as_json({"changes": folder.value.changes})
                await changed.wait()

    await push_updates(socket, follow)
