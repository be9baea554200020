"""uvicorn's WebSocket, with the limits that it lacks.

It limits a message, even one that inflates, and holds a push back while the last is unread. But
it keeps a pong for every ping of a client that never reads, and any number of empty fragments.
"""

import asyncio
import time
from typing import Any

from uvicorn._types import ASGISendEvent
from uvicorn.protocols.utils import ClientDisconnected
from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.datastructures import Headers
from websockets.frames import CloseCode
from websockets.http11 import Response
from websockets.server import ServerProtocol
from websockets.typing import StatusLike

from chaguan.core.errors import Refusal
from chaguan.server.http.connections import Connections
from chaguan.server.http.errors import response_for
from chaguan.server.http.limits import MAX_SOCKET_BYTES_A_MINUTE

_MINUTE = 60


class _Handshake(ServerProtocol):
    def reject(self, status: StatusLike, text: str) -> Response:
        """The library's own refusals are plain text, and one of them is a 505."""
        refused = response_for(Refusal("server.bad-handshake"))
        headers = Headers({**refused.headers, "connection": "close"})
        return Response(refused.status_code, "Bad Request", headers, bytes(refused.body))


class LimitedSocket(WebSocketsSansIOProtocol):
    def __init__(self, connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self.conn = _Handshake(
            extensions=self.conn.available_extensions,
            max_size=self.config.ws_max_size,
            logger=self.logger,
        )
        self._all = connections
        self._allowance = MAX_SOCKET_BYTES_A_MINUTE
        self._renewed_at = time.monotonic()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._all.hand_over(self.transport, self._renew_allowance)

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.release(self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self.handshake_initiated:
            super().data_received(data)
        elif not self.handshake_complete:
            # A client must wait to be accepted, and the library takes it that it has.
            self.transport.abort()
        else:
            super().data_received(data[: self._allowance])
            self._allowance = max(0, self._allowance - len(data))
            if not self._allowance:
                self._fail(CloseCode.POLICY_VIOLATION, "too much data")

    def send_receive_event_to_app(self) -> None:
        try:
            if self.curr_msg_data_type == "text":
                b"".join(self.frames).decode()
        except UnicodeDecodeError:
            # uvicorn would log a traceback.
            self._fail(CloseCode.INVALID_DATA, "not UTF-8")
        else:
            super().send_receive_event_to_app()

    async def send(self, message: ASGISendEvent) -> None:
        await self.writable.wait()
        # When uvicorn has closed a socket itself, it takes a push to be the application's bug.
        if self.transport.is_closing():
            raise ClientDisconnected
        await super().send(message)

    def _renew_allowance(self, now: float) -> None:
        if now - self._renewed_at >= _MINUTE:
            self._allowance, self._renewed_at = MAX_SOCKET_BYTES_A_MINUTE, now

    def _fail(self, code: CloseCode, reason: str) -> None:
        if not self.transport.is_closing():
            self.conn.fail(code, reason)
            self.transport.write(b"".join(self.conn.data_to_send()))
            self.close_sent = True
            self.transport.close()
