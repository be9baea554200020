"""The WebSocket that pushes a table to one seat whenever that seat's picture of it changes."""

import asyncio
import time
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from chaguan.core.errors import Refusal
from chaguan.server.live import LiveTable
from chaguan.server.messages import Hello
from chaguan.server.refusals import body_of, status_of

HELLO_SECONDS = 10
_CLOSE_CODES_FROM = 4000

router = APIRouter(prefix="/api")


@router.websocket("/tables/{table_id}/live")
async def follow_table(socket: WebSocket, table_id: str) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            with socket.state.meter.socket(socket.scope):
                hello = await _read_hello(socket)
                live = await socket.state.teahouse.find(table_id)
                await _follow(socket, live, hello.token)
        except Refusal as refusal:
            await _refuse(socket, refusal)


async def _refuse(socket: WebSocket, refusal: Refusal) -> None:
    await socket.send_json(body_of(refusal))
    await socket.close(_CLOSE_CODES_FROM + status_of(refusal))


async def _read_hello(socket: WebSocket) -> Hello:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return Hello.model_validate_json(message.get("text") or message.get("bytes") or "")
    except (TimeoutError, ValidationError):
        raise Refusal("server.bad-hello", seconds=HELLO_SECONDS) from None


async def _follow(socket: WebSocket, live: LiveTable, token: str | None) -> None:
    with live.watching(live.visit(token)) as changed:
        pushing = asyncio.create_task(_push(socket, live, token, changed))
        try:
            while (await socket.receive())["type"] != "websocket.disconnect":
                socket.state.meter.count_request(socket.scope)
                # A page cannot see pings, so this is how it finds that its line is dead.
                await socket.send_json({"now": round(time.time(), 3)})
        finally:
            pushing.cancel()
            await asyncio.gather(pushing, return_exceptions=True)


async def _push(
    socket: WebSocket, live: LiveTable, token: str | None, changed: asyncio.Event
) -> None:
    sent = None
    while True:
        changed.clear()
        try:
            # The seat may have been vacated, and have another player's hand by now.
            shown = live.shown_to(live.table.seat_of(token))
        except Refusal as refusal:
            await _refuse(socket, refusal)
            return
        # A push with nothing new in it would tell a seat that somebody else had answered.
        if shown != sent:
            await socket.send_text(shown.decode())
            sent = shown
        await changed.wait()
