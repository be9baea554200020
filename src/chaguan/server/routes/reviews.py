"""Replays and reviews of a record. A source is a table's id, or that of a file that was sent."""

import json
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Annotated

import orjson
from fastapi import APIRouter, Depends, FastAPI, Request
from fastapi.responses import HTMLResponse, Response
from pydantic import StrictInt

from chaguan.core.errors import InvalidInput
from chaguan.core.optional_numba import require_numba
from chaguan.core.record import check_size
from chaguan.core.text import quote, read_player_name
from chaguan.core.words import ENGLISH, LANGUAGES
from chaguan.server.http.guard import read_body
from chaguan.server.http.limits import FILES_PATH, MAX_FILE_MB
from chaguan.server.pages import page
from chaguan.server.routes.dependencies import IdempotencyKey, TheService
from chaguan.service.idempotency import Grant, IdempotentRequest
from chaguan.service.review.records import Record
from chaguan.service.review.replay import steps_of
from chaguan.service.review.reviewer import Reviewer, Subject
from chaguan.service.review.service import FILE, Archive
from chaguan.service.review.try_again import plan_for, set_out
from chaguan.service.snapshots import json_response
from chaguan.service.tables import entries, serializers
from chaguan.service.tables.entries import Draft
from chaguan.service.tables.messages import Opened
from chaguan.service.wire import Body

_ID_IN_FILE_NAME = 6


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
    with closing(Archive()) as archive, closing(Reviewer()) as reviewer:
        yield {"archive": archive, "reviewer": reviewer}


router = APIRouter(include_in_schema=False, lifespan=_lifespan)


class Retry(Body):
    seat: StrictInt
    moves_made: StrictInt
    name: str | None = None


async def _archive(request: Request) -> Archive:
    archive: Archive = request.state.archive
    return archive


async def _address(request: Request) -> str | None:
    address: str | None = request.state.meter.address_of(request.scope)
    return address


Records = Annotated[Archive, Depends(_archive)]
Address = Annotated[str | None, Depends(_address)]


async def _record(source: str, archive: Records, service: TheService) -> Record:
    if source.startswith(FILE):
        return archive.of_file(source)
    return await archive.of_table((await service.tables.find(source)).state)


Source = Annotated[Record, Depends(_record)]


@router.get("/review")
@router.get("/review/{source}")
async def review_page() -> HTMLResponse:
    return page("review.html")


@router.post(FILES_PATH)
async def open_file(
    request: Request,
    archive: Records,
    address: Address,
    name: str = "record.json",
    language: str = ENGLISH,
) -> dict[str, str]:
    if language not in LANGUAGES:
        raise InvalidInput("terminal.bad-language", name=quote(language), choices=LANGUAGES)
    name = quote(name)
    read = partial(read_body, request, lambda size: check_size(size, MAX_FILE_MB, name))
    return {"id": await archive.take_in(read, name, language, address)}


@router.get("/review/{table_id}/record")
async def download_record(table_id: str, service: TheService) -> Response:
    """A table's finished deals, as a file to save."""
    table = (await service.tables.find(table_id)).state
    content = json.dumps(serializers.record(table), ensure_ascii=False, indent=2)
    name = f"{table.match.game.name}-{table.id[:_ID_IN_FILE_NAME]}.json"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(f"{content}\n", media_type="application/json", headers=headers)


@router.get("/review/{source}/deals")
async def list_deals(record: Source) -> Response:
    match = {"game": record.game, "options": record.options, "players": record.players}
    return json_response(match | {"results": orjson.Fragment(record.results)})


@router.get("/review/{source}/deals/{deal}/steps")
async def show_steps(
    record: Source,
    deal: str,
    seat: str,
    archive: Records,
    address: Address,
    hands_open: bool = False,
) -> Response:
    job = partial(steps_of, record, *record.read_deal_and_seat(deal, seat), hands_open=hands_open)
    return Response(await archive.work_on_a_deal(job, address), media_type="application/json")


@router.get("/review/{source}/deals/{deal}/notes")
async def show_notes(
    request: Request, source: str, record: Source, deal: str, seat: str, address: Address
) -> Response:
    """The notes so far. The page asks again until the mistakes are `marked`."""
    require_numba()
    subject = Subject(source, *record.read_deal_and_seat(deal, seat))
    return json_response(await request.state.reviewer.progress(subject, record, address))


@router.post("/review/{source}/deals/{deal}/tables", status_code=201)
async def try_again(
    body: Retry,
    request: Request,
    record: Source,
    deal: str,
    archive: Records,
    service: TheService,
    address: Address,
    idempotency_key: IdempotencyKey = None,
) -> Opened:
    number, seat = record.read_deal_and_seat(deal, body.seat)
    name = read_player_name(body.name) if body.name else None
    request.state.meter.count_table(request.scope)

    async def draft_for(host: Grant) -> Draft:
        empty = entries.new_table(host.id, plan_for(record, seat), host.keys.invite)
        opening = (*empty.entries, entries.seated(seat, name, host.keys.token))
        job = partial(set_out, record, number, body.moves_made, host.id, opening)
        return await archive.work_on_a_deal(job, address)

    attempt = IdempotentRequest(idempotency_key, f"{request.url.path} {body!r}")
    return await service.tables.create(attempt, draft_for, seat)
