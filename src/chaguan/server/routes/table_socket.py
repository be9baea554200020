"""The WebSocket that pushes a table to one seat whenever that seat's picture of it changes."""

from fastapi import APIRouter, WebSocket

from chaguan.server.routes.sockets import accepted, push_until_closed, read_token

router = APIRouter(prefix="/api")


@router.websocket("/tables/{table_id}/live")
async def follow_table(socket: WebSocket, table_id: str) -> None:
    """With `?wait=true`, a player who finds the table empty chooses when to go on alone."""
    waits = socket.query_params.get("wait") == "true"
    async with accepted(socket):
        with socket.state.meter.socket(socket.scope):
            token = await read_token(socket)
            live = await socket.state.teahouse.find(table_id)

            async def show() -> bytes:
                # The seat may have been vacated, and have another player's hand by now.
                shown: bytes = live.shown_to(live.table.seat_of(token))
                return shown

            with live.watching(live.visit(token, waits=waits)) as changed:
                await push_until_closed(socket, show, changed)
