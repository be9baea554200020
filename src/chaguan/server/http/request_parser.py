"""Checks the bytes of HTTP requests before uvicorn sees them.

uvicorn has no setting that limits the size of a request's headers, or the number of pipelined
requests. It also answers a malformed request in plain text, and logs it. So each request is parsed
here first, and uvicorn is given a copy only if it is sound.
"""

from http import HTTPStatus

import httptools
from websockets.extensions.permessage_deflate import ServerPerMessageDeflateFactory
from websockets.http11 import Request
from websockets.server import ServerProtocol

from chaguan.core.errors import Refusal
from chaguan.server.http.limits import MAX_HEAD_BYTES, MAX_HEADERS


class RequestParser:
    """Parses one connection's requests. The `on_…` methods are httptools' callbacks."""

    def __init__(self) -> None:
        self.has_begun = False
        """Whether any of a request has arrived since the last response."""
        self.awaits_response = False
        self.is_reading_body = False
        self.is_handshake = False
        """Whether the request opens a WebSocket. Nothing after such a request is parsed."""
        self._parser = httptools.HttpRequestParser(self)
        self._output: list[bytes] = []
        self._url = b""
        self._headers: list[tuple[bytes, bytes]] = []
        self._is_chunked = False
        # At most this much has been fed to the parser since it last finished a part.
        self._held_bytes = 0

    def feed(self, data: bytes) -> None:
        """Parse the data. Raise a Refusal if it is malformed, too large or pipelined."""
        while data and not self.is_handshake:
            room = MAX_HEAD_BYTES - self._held_bytes
            data = self._parse(data[:room]) + data[room:]
            if self._held_bytes >= MAX_HEAD_BYTES:
                raise _head_too_large()

    def take_output(self) -> bytes:
        """Return the bytes that have passed the checks since the last call."""
        output, self._output = self._output, []
        return b"".join(output)

    def end_response(self) -> None:
        """Let the next request begin."""
        self.has_begun = self.awaits_response = False

    def close(self) -> None:
        """Break the reference cycle with httptools, so that the buffers are freed at once."""
        del self._parser

    def on_message_begin(self) -> None:
        if self.awaits_response:
            raise Refusal("server.bad-request")
        self.has_begun = True
        self._url, self._headers = b"", []

    def on_url(self, part: bytes) -> None:
        self._url += part

    def on_header(self, name: bytes, value: bytes) -> None:
        # The trailers of a chunked body come here too, and are dropped.
        if not self.is_reading_body:
            self._headers.append((name.lower(), value))

    def on_headers_complete(self) -> None:
        self._held_bytes = 0
        if len(self._headers) > MAX_HEADERS:
            raise _head_too_large()
        if self._parser.get_method() == b"CONNECT":
            raise Refusal("server.bad-request")
        if self._parser.should_upgrade():
            return
        if not httptools.parse_url(self._url).path.isascii():
            raise Refusal("server.bad-request")
        self.awaits_response = self.is_reading_body = True
        self._is_chunked = any(
            name == b"transfer-encoding" and value for name, value in self._headers
        )
        self._output.append(self._head_without_upgrade())

    def on_body(self, body: bytes) -> None:
        self._held_bytes = 0
        self._output.append(b"%x\r\n%s\r\n" % (len(body), body) if self._is_chunked else body)

    def on_message_complete(self) -> None:
        self._held_bytes = 0
        if self.is_reading_body and self._is_chunked:
            self._output.append(b"0\r\n\r\n")
        self.is_reading_body = False

    def _parse(self, data: bytes) -> bytes:
        """Parse the data, and return whatever must be parsed again."""
        self._held_bytes += len(data)
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            if self._asks_for_websocket():
                self._output.append(_checked_handshake(self._head("1.1", self._headers)))
                self.is_handshake = True
                return b""
            # Java and curl offer HTTP/2 in a plain request, and httptools then skips the body.
            head = self._head_without_upgrade()
            self._parser = httptools.HttpRequestParser(self)
            return head + data[upgrade.args[0] :]
        except httptools.HttpParserError as error:
            cause = error.__context__
            raise (cause if isinstance(cause, Refusal) else Refusal("server.bad-request")) from None
        return b""

    def _asks_for_websocket(self) -> bool:
        headers = {name: value.lower().strip() for name, value in self._headers}
        options = [each.strip() for each in headers.get(b"connection", b"").split(b",")]
        return b"upgrade" in options and headers.get(b"upgrade") == b"websocket"

    def _head_without_upgrade(self) -> bytes:
        headers = [header for header in self._headers if header[0] != b"upgrade"]
        return self._head(self._parser.get_http_version(), headers)

    def _head(self, version: str, headers: list[tuple[bytes, bytes]]) -> bytes:
        lines = [b"%s %s HTTP/%s" % (self._parser.get_method(), self._url, version.encode())]
        lines += [b"%s: %s" % header for header in headers]
        return b"\r\n".join([*lines, b"", b""])


def _checked_handshake(head: bytes) -> bytes:
    """Return the head if the websockets library would accept it. Its own refusals are not JSON."""
    trial = ServerProtocol(extensions=[ServerPerMessageDeflateFactory()])
    trial.receive_data(head)
    match trial.events_received():
        case [Request() as request] if request.path.isascii():
            if trial.accept(request).status_code == HTTPStatus.SWITCHING_PROTOCOLS:
                return head
    raise Refusal("server.bad-handshake")


def _head_too_large() -> Refusal:
    return Refusal("server.headers-too-large", limit=MAX_HEAD_BYTES // 1024, headers=MAX_HEADERS)
