"""The routes of a room itself. Its tables and sheets are opened beside their other routes."""

from functools import partial
from http import HTTPStatus

from fastapi import APIRouter, WebSocket
from fastapi.responses import Response

from chaguan.server.pages import add_page
from chaguan.server.routes.dependencies import (
    KeyedClient,
    TheService,
    TheVisit,
    Token,
    json_response,
)
from chaguan.server.routes.sockets import push_updates
from chaguan.service.rooms import messages

router = APIRouter(include_in_schema=False)

add_page("/room/{room_id}", "room.html")
add_page("/room/{room_id}/members", "room.html")
add_page("/room/{room_id}/settings", "room.html")


@router.post("/club/rooms", status_code=HTTPStatus.CREATED)
async def open_room(
    service: TheService, client: KeyedClient, body: messages.NewRoom
) -> dict[str, str | int]:
    return await service.rooms.open(body, client)


@router.post("/club/rooms/{room_id}/invitation")
async def show_invitation(service: TheService, room_id: str, body: messages.Invite) -> Response:
    return json_response(await service.rooms.invitation(room_id, body))


@router.post("/club/rooms/{room_id}/join")
async def join_room(
    service: TheService, client: KeyedClient, room_id: str, body: messages.JoinRoom
) -> Response:
    return json_response(await service.rooms.join(room_id, body, client))


@router.get("/club/rooms/{room_id}")
async def show_room(service: TheService, visit: TheVisit) -> Response:
    return json_response(await service.rooms.show(visit))


@router.websocket("/club/rooms/{room_id}/live")
async def follow_room(service: TheService, socket: WebSocket, room_id: str) -> None:
    await push_updates(socket, partial(service.rooms.follow, room_id))


@router.post("/club/rooms/{room_id}/links")
async def share_link(service: TheService, visit: TheVisit, body: messages.WantedLink) -> Response:
    return json_response(await service.rooms.shared_link(visit, body))


@router.post("/club/rooms/{room_id}/changes")
async def change_room(
    service: TheService,
    client: KeyedClient,
    room_id: str,
    token: Token,
    body: messages.AnyRoomChange,
) -> Response:
    return json_response(await service.rooms.change(room_id, token, body, client))


@router.post("/club/rooms/{room_id}/items/{item_id}/put-away")
async def put_away(service: TheService, visit: TheVisit, item_id: str) -> Response:
    await service.rooms.put_away(visit, item_id)
    return json_response({})
