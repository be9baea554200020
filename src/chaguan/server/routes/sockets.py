"""What all WebSockets share: a hello, a push for each change, signs of life, and refusals."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from fastapi import WebSocket, WebSocketDisconnect
from pydantic import ValidationError

from chaguan.core.errors import Refusal
from chaguan.server.http.errors import body_of, status_of
from chaguan.service.tables.messages import Hello

HELLO_SECONDS = 10
_CLOSE_CODES_FROM = 4000

Show = Callable[[], Awaitable[bytes]]


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[None]:
    """A refusal within the block is sent, and closes the socket."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            yield
        except Refusal as refusal:
            await _refuse(socket, refusal)


async def read_token(socket: WebSocket) -> str | None:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            message = await socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return Hello.model_validate_json(message.get("text") or message.get("bytes") or "").token
    except (TimeoutError, ValidationError):
        raise Refusal("server.bad-hello", seconds=HELLO_SECONDS) from None


async def push_until_closed(socket: WebSocket, show: Show, changed: asyncio.Event) -> None:
    pushing = asyncio.create_task(_push(socket, show, changed))
    try:
        while (await socket.receive())["type"] != "websocket.disconnect":
            socket.state.meter.count_request(socket.scope)
            # A page cannot see pings, so this is how it finds that its line is dead.
            await socket.send_json({"now": round(time.time(), 3)})
    finally:
        pushing.cancel()
        await asyncio.gather(pushing, return_exceptions=True)


async def _push(socket: WebSocket, show: Show, changed: asyncio.Event) -> None:
    sent = None
    while True:
        changed.clear()
        try:
            shown = await show()
        except Refusal as refusal:
            await _refuse(socket, refusal)
            return
        # A push with nothing new in it would tell a seat that somebody else had answered.
        if shown != sent:
            await socket.send_text(shown.decode())
            sent = shown
        await changed.wait()


async def _refuse(socket: WebSocket, refusal: Refusal) -> None:
    await socket.send_json(body_of(refusal))
    await socket.close(_CLOSE_CODES_FROM + status_of(refusal))
