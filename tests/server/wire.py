"""A client that writes its own bytes, and reads only when it is told to."""

import json
import socket
import struct
from contextlib import suppress
from http.client import HTTPResponse

CONTINUATION, TEXT, CLOSE, PING = 0x0, 0x1, 0x8, 0x9
FINAL, COMPRESSED = 0x80, 0x40
UPGRADE = (
    "Connection: Upgrade",
    "Upgrade: websocket",
    "Sec-WebSocket-Version: 13",
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
)


def head(line, *headers):
    """Return a request's line and headers, as bytes."""
    return "\r\n".join([f"{line} HTTP/1.1", "Host: localhost", *headers, "", ""]).encode("latin-1")


def frame(kind, payload=b""):
    """Return a client's WebSocket frame, whose first byte is `kind`."""
    size = len(payload)
    length = struct.pack("!B", 0x80 | size) if size < 126 else struct.pack("!BH", 0xFE, size)
    # A mask of zeros leaves the payload as it is.
    return bytes([kind]) + length + bytes(4) + payload


class Wire(socket.socket):
    """A TCP connection to the server under test."""

    def __init__(self, server, receive_buffer=None):
        super().__init__()
        if receive_buffer:
            self.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, receive_buffer)
        self.server = server
        self.settimeout(20)
        self.connect(("127.0.0.1", server.port))

    def offer(self, data):
        """Send as much of it as the server will take before it hangs up."""
        with suppress(ConnectionError):
            self.sendall(data)
        return self

    def answer(self):
        response = HTTPResponse(self)
        response.begin()
        with response:
            response.body = response.read()
        return response

    def refusal(self):
        """Return an answer's status and code. It must have the shape of every refusal."""
        response = self.answer()
        body = json.loads(response.body)
        assert set(body) == {"code", "values", "detail"}
        assert response.headers["Content-Type"] == "application/json"
        assert ("Retry-After" in response.headers) == (response.status == 429)
        return response.status, body["code"]

    def rest(self):
        """Return all that is sent until the server hangs up."""
        received = b""
        with suppress(ConnectionError):
            while more := self.recv(65536):
                received += more
        return received

    def follow(self, client, *headers):
        """Open the socket of the client's table, and read no more than the handshake."""
        self.sendall(head(f"GET {client.path}/live", *UPGRADE, *headers))
        self.handshake = b""
        while not self.handshake.endswith(b"\r\n\r\n"):
            self.handshake += self._exactly(1)
        assert self.handshake.startswith(b"HTTP/1.1 101")
        return self

    def say_hello(self):
        return self.offer(frame(FINAL | TEXT, b'{"token": null}'))

    def next_frame(self):
        first, size = self._exactly(2)
        if size >= 126:
            size = int.from_bytes(self._exactly(2 if size == 126 else 8))
        return first & 0x0F, self._exactly(size)

    def close_code(self):
        while (received := self.next_frame())[0] != CLOSE:
            pass
        return int.from_bytes(received[1][:2])

    def _exactly(self, size):
        received = b""
        while len(received) < size:
            more = self.recv(size - len(received))
            assert more, "the server hung up"
            received += more
        return received
