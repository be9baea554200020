"""The routes of replays and reviews. A source's id is a table's, or an uploaded file's."""

from functools import partial
from http import HTTPStatus
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response

from chaguan.core.words import ENGLISH
from chaguan.server.http.guard import read_body
from chaguan.server.http.limits import RECORD_FILE_PATH
from chaguan.server.pages import add_page
from chaguan.server.routes.dependencies import (
    KeyedClient,
    TheClient,
    TheService,
    Token,
    json_response,
)
from chaguan.service.review.service import Retry, Source
from chaguan.service.tables.messages import Opened

router = APIRouter(include_in_schema=False)
add_page("/review", "review.html")
add_page("/review/{source_id}", "review.html")


async def _source(service: TheService, source_id: str, token: Token) -> Source:
    return await service.reviews.find(source_id, token)


TheSource = Annotated[Source, Depends(_source)]


@router.post(RECORD_FILE_PATH)
async def upload_record(
    service: TheService,
    client: TheClient,
    request: Request,
    name: str = "record.json",
    language: str = ENGLISH,
) -> dict[str, str]:
    return await service.reviews.upload(partial(read_body, request), name, language, client)


@router.get("/review/{table_id}/record")
async def download_record(service: TheService, table_id: str, token: Token) -> Response:
    file = await service.reviews.download(table_id, token)
    headers = {"Content-Disposition": f'attachment; filename="{file.name}"'}
    return Response(file.content, media_type="application/json", headers=headers)


@router.get("/review/{source_id}/deals")
async def list_deals(service: TheService, source: TheSource) -> Response:
    return json_response(service.reviews.deals(source))


@router.get("/review/{source_id}/deals/{deal}/steps")
async def show_steps(
    service: TheService,
    client: TheClient,
    source: TheSource,
    deal: str,
    seat: str,
    hands_open: bool = False,
) -> Response:
    steps = await service.reviews.steps(source, deal, seat, client, hands_open=hands_open)
    return json_response(steps)


@router.get("/review/{source_id}/deals/{deal}/notes")
async def show_notes(
    service: TheService, client: TheClient, source: TheSource, deal: str, seat: str
) -> Response:
    return json_response(await service.reviews.notes(source, deal, seat, client))


@router.post("/review/{source_id}/deals/{deal}/tables", status_code=HTTPStatus.CREATED)
async def try_again(
    service: TheService, client: KeyedClient, source: TheSource, deal: str, body: Retry
) -> Opened:
    return await service.reviews.try_again(source, deal, body, client)
