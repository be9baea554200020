"""uvicorn's HTTP, with the limits that it lacks.

Left alone, it keeps headers of any size, waits for a request for ever, queues any number of
pipelined requests, and logs a line for each piece of junk.
"""

import asyncio
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from chaguan.core.errors import Refusal
from chaguan.server.http.connections import Connections
from chaguan.server.http.errors import response_for
from chaguan.server.http.limits import MAX_HEAD_BYTES, MAX_HEADERS, SEND_SECONDS

# A connection that is closed while its caller still sends is reset, and the answer may be lost.
_SECONDS_TO_HEAR_A_REFUSAL = 2


class _Pipelined(Exception):
    """A request has begun before the one in front of it was answered."""


class LimitedHttp(HttpToolsProtocol):
    def __init__(self, connections: Connections, **arguments: Any) -> None:
        super().__init__(**arguments)
        self._all = connections
        self._waiting_since = time.monotonic()
        self._refused_at: float | None = None
        self._is_listening = True
        self._has_begun = False
        self._held_bytes = 0
        """At most this much has been fed to the parser since it last finished a part."""

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        try:
            self._all.admit(transport, self.client[0] if self.client else None, self._check_time)
        except Refusal as refusal:
            self._is_listening = False
            transport.write(_as_http(refusal))
            transport.close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._all.release(self.transport)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unset_keepalive_if_required()
        while data and self._is_listening:
            room = MAX_HEAD_BYTES - self._held_bytes
            data = self._feed(data[:room]) + data[room:]
            if self._held_bytes >= MAX_HEAD_BYTES:
                self._refuse(_head_too_large())

    def on_message_begin(self) -> None:
        if self.cycle is not None and not self.cycle.response_complete:
            raise _Pipelined
        self._has_begun = True
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._held_bytes = 0
        if len(self.headers) > MAX_HEADERS:
            raise _head_too_large()
        if self.parser.get_method() == b"CONNECT":
            raise Refusal("server.bad-request")
        if not self.parser.should_upgrade():
            super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._held_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._held_bytes = 0
        if not self.parser.should_upgrade():
            super().on_message_complete()

    def on_response_complete(self) -> None:
        self._waiting_since = time.monotonic()
        self._has_begun = False
        super().on_response_complete()

    def _feed(self, data: bytes) -> bytes:
        """Parse the data, and give back whatever is to be parsed again."""
        self._held_bytes += len(data)
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if not self._should_upgrade():
                return self._without_upgrade() + data[upgrade.args[0] :]
            self._is_listening = False
            self.scope["method"] = self.parser.get_method().decode()
            self.handle_websocket_upgrade()
        except httptools.HttpParserError as error:
            self._stop_at(error.__context__)
        return b""

    def _without_upgrade(self) -> bytes:
        """Java and curl offer HTTP/2 in a plain request, and the parser then skips the body."""
        version = self.parser.get_http_version().encode()
        lines = [b"%s %s HTTP/%s" % (self.parser.get_method(), self.url, version)]
        lines += [name + b":" + value for name, value in self.headers if name != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        return b"\r\n".join([*lines, b"", b""])

    def _stop_at(self, cause: BaseException | None) -> None:
        if self._is_answering() and not self.cycle.more_body:
            # The whole request in front gets its answer, which says that the connection closes.
            self._is_listening = False
            self._held_bytes = 0
            self.cycle.keep_alive = False
        else:
            self._refuse(cause if isinstance(cause, Refusal) else Refusal("server.bad-request"))

    def _is_answering(self) -> bool:
        return self.cycle is not None and not self.cycle.response_complete

    def _check_time(self, now: float) -> None:
        if self._refused_at is not None:
            if now - self._refused_at > _SECONDS_TO_HEAR_A_REFUSAL:
                self.transport.close()
            return
        is_callers_turn = not self._is_answering() or self.cycle.more_body
        if is_callers_turn and now - self._waiting_since > SEND_SECONDS:
            if self._has_begun:
                self._refuse(Refusal("server.too-slow", seconds=SEND_SECONDS))
            else:
                self.transport.close()

    def _refuse(self, refusal: Refusal) -> None:
        if self._refused_at is not None or self.transport.is_closing():
            return
        self._is_listening = False
        self._refused_at = time.monotonic()
        if self._is_answering():
            self.cycle.disconnected = True
            self.cycle.message_event.set()
        if not (self._is_answering() and self.cycle.response_started):
            self.transport.write(_as_http(refusal))
        # The caller may have gone already.
        with suppress(OSError):
            self.transport.write_eof()


def _head_too_large() -> Refusal:
    return Refusal("server.headers-too-large", limit=MAX_HEAD_BYTES // 1024, headers=MAX_HEADERS)


def _as_http(refusal: Refusal) -> bytes:
    response = response_for(refusal)
    status = HTTPStatus(response.status_code)
    lines = [f"HTTP/1.1 {status.value} {status.phrase}".encode(), b"connection: close"]
    lines += [name + b": " + value for name, value in response.raw_headers]
    return b"\r\n".join([*lines, b"", response.body])
