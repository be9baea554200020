"""Lists of players and score sheets that come as files, and the CSV files that go out."""

import re
from collections.abc import AsyncIterator, Callable, Iterable
from contextlib import asynccontextmanager, closing
from functools import partial
from http import HTTPStatus
from typing import Annotated, TypeVar
from urllib.parse import quote as percent_encoded

from fastapi import APIRouter, Depends, FastAPI, Query, Request
from fastapi.responses import JSONResponse, Response

from chaguan.club.files.csv_writer import Cell, as_csv
from chaguan.club.files.player_list import preview_players
from chaguan.club.files.preview import ImportChoices, Preview
from chaguan.club.files.sheet_export import sheet_rows
from chaguan.club.files.sheet_import import import_sheet, preview_sheet
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.text import quote
from chaguan.core.words import ENGLISH, LANGUAGES, in_language, say
from chaguan.server.executors import BackRoom
from chaguan.server.http.guard import read_body
from chaguan.server.http.limits import MAX_FILE_MB, PLAYERS_FILE_PATH, SHEET_FILE_PATH
from chaguan.server.routes.dependencies import IdempotencyKey
from chaguan.server.routes.sheets import AtDesk
from chaguan.service.club.files import preview_upload, read_upload
from chaguan.service.club.logs import by_the_clerk
from chaguan.service.club.sheet_log import open_sheet
from chaguan.service.idempotency import IdempotentRequest

FILE_SECONDS = 10
"""Of processor time, to read one file."""

_LONGEST_FILE_NAME = 80
_NOT_IN_FILE_NAMES = re.compile(r'[\\/:*?"<>|%]')
_BACK_ROOMS_REFUSALS = {
    "review.busy": "files.busy",
    "review.too-much-work": "files.too-much-work",
    "review.failed": "files.failed",
}

T = TypeVar("T")


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
    with closing(BackRoom()) as room:
        yield {"club_file_room": room}


router = APIRouter(include_in_schema=False, lifespan=_lifespan)


async def _language(language: str = ENGLISH) -> str:
    if language not in LANGUAGES:
        raise InvalidInput("terminal.bad-language", name=quote(language), choices=LANGUAGES)
    return language


Language = Annotated[str, Depends(_language)]
ChoicesSize = Annotated[int, Query(ge=0)]
"""The body is the user's choices as JSON, of this many bytes, and then the file."""


@router.post(PLAYERS_FILE_PATH)
async def preview_player_list(
    request: Request, language: Language, choices_size: ChoicesSize = 0
) -> Response:
    return await _preview(request, preview_players, language, choices_size)


@router.post(SHEET_FILE_PATH)
async def preview_or_open_sheet(
    request: Request,
    language: Language,
    choices_size: ChoicesSize = 0,
    confirm: bool = False,
    idempotency_key: IdempotencyKey = None,
) -> Response:
    if not confirm:
        return await _preview(request, preview_sheet, language, choices_size)
    read = await _run(request, partial(read_upload, import_sheet, language, choices_size))
    attempt = IdempotentRequest(idempotency_key, await by_the_clerk(lambda: repr(read)))
    ending = {"is_finished": read.is_finished, "plays_on": read.plays_on}
    opened = await open_sheet(request, attempt, read.sheet, read.entries, **ending)
    return JSONResponse(opened, HTTPStatus.CREATED)


@router.get("/club/sheets/{sheet_id}/sheet.csv")
async def export_sheet(desk: AtDesk, language: Language) -> Response:
    kept = desk.kept

    def export() -> Response:
        with in_language(language):
            title = desk.title
            return csv_response(title or say("files.csv.sheet"), sheet_rows(kept, title))

    return await by_the_clerk(export)


def csv_response(name: str, rows: Iterable[Iterable[Cell]]) -> Response:
    """A download. `name` may be a user's own words, and gets `.csv` if it lacks it."""
    shown = "".join(char if char.isprintable() else " " for char in name.removesuffix(".csv"))
    words = " ".join(_NOT_IN_FILE_NAMES.sub(" ", shown).split())
    stem = words[:_LONGEST_FILE_NAME].strip(". ") or "chaguan"
    plain = stem if re.fullmatch(r"[\w .-]+", stem, re.ASCII) else "chaguan"
    names = f"filename=\"{plain}.csv\"; filename*=UTF-8''{percent_encoded(stem)}.csv"
    headers = {"Content-Disposition": f"attachment; {names}"}
    return Response(as_csv(rows), media_type="text/csv; charset=utf-8", headers=headers)


async def _preview(
    request: Request,
    reader: Callable[[bytes, ImportChoices], Preview],
    language: str,
    choices_size: int,
) -> Response:
    shown = await _run(request, partial(preview_upload, reader, language, choices_size))
    return Response(shown, media_type="application/json")


async def _run(request: Request, job: Callable[[bytes], T]) -> T:
    """The file is taken in only when it has a place in line, and read in another process."""
    room: BackRoom = request.state.club_file_room
    try:
        with room.place_in_line(request.state.meter.address_of(request.scope)):
            content = await read_body(request, _check_size)
            return await room.run(partial(job, content), FILE_SECONDS)
    except Refusal as refusal:
        if refusal.code not in _BACK_ROOMS_REFUSALS:
            raise
        raise Refusal(_BACK_ROOMS_REFUSALS[refusal.code], **refusal.values) from None


def _check_size(size: int) -> None:
    if size > MAX_FILE_MB * 2**20:
        raise Refusal("files.too-large", limit=MAX_FILE_MB)
