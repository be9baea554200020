"""The routes by which a sheet or a record is brought into a room, and a record is deleted."""

from http import HTTPStatus

from fastapi import APIRouter
from fastapi.responses import JSONResponse, Response

from chaguan.server.http.limits import ROOM_FILE_PATH
from chaguan.server.routes.club import TheUpload
from chaguan.server.routes.dependencies import (
    TheClient,
    TheService,
    TheVisit,
    Token,
    json_response,
)

router = APIRouter(include_in_schema=False)


@router.post(ROOM_FILE_PATH)
async def preview_or_bring_in(
    service: TheService,
    client: TheClient,
    visit: TheVisit,
    upload: TheUpload,
    name: str = "record.json",
    confirm: bool = False,
) -> Response:
    imports = service.room_imports
    if not confirm:
        return json_response(await imports.preview(visit, upload, name, client))
    return JSONResponse(await imports.bring_in(visit, upload, name, client), HTTPStatus.CREATED)


@router.post("/club/records/{record_id}/delete")
async def delete_record(service: TheService, record_id: str, token: Token) -> Response:
    await service.room_imports.records.delete_for(record_id, token)
    return json_response({})
