"""Damaged HTTP, and damaged frames on a socket: no 5xx, and nothing in the log."""

import re
import socket
import struct
from contextlib import suppress
from types import SimpleNamespace

import httptools
import pytest

from tests.fuzz.mangler import Mangler
from tests.fuzz.settings import TIMES
from tests.server.client import sit
from tests.server.inside import InsideServer
from tests.server.wire import CLOSE, COMPRESSED, FINAL, PING, TEXT, UPGRADE, Wire, frame, head

JSON = "Content-Type: application/json"
DEFLATE = "Sec-WebSocket-Extensions: permessage-deflate; client_max_window_bits=10"
FRAMES = [
    frame(FINAL | TEXT, b'{"token": null}'),
    frame(FINAL | TEXT, b'{"token": "\\ud800"}'),
    frame(TEXT, b'{"token"') + frame(FINAL | PING) + frame(FINAL, b": null}"),
    frame(FINAL | COMPRESSED | TEXT, b"\xaa\xae\x05\x00"),
    frame(FINAL | PING, b"tea"),
    frame(FINAL | CLOSE, b"\x03\xe8bye"),
]


@pytest.fixture(scope="module", params=["auto", "asyncio"])
def server(request, tmp_path_factory):
    with InsideServer(tmp_path_factory.mktemp("server"), loop=request.param) as running:
        yield running


def requests_to(me):
    token = f"Authorization: Bearer {me.token}"
    chunked = head(f"POST {me.path}/check", JSON, token, "Transfer-Encoding: chunked")
    requests = [
        head(f"GET {me.path}?a=%20", token, "Accept-Encoding: gzip", "Origin: http://localhost"),
        head(
            "GET /static/web/icon.svg", "Range: bytes=0-9,20-", 'If-Range: "1"', "Connection: close"
        ),
        head("GET /", "Range: bytes=9-19", "X-Forwarded-For: [2001:db8::1]:80, 192.0.2.1"),
        head("HEAD /static/web/icon.svg", "If-Modified-Since: Fri, 1 Jan 2100 00:00:00 GMT"),
        head(f"POST {me.path}/join", JSON, "Idempotency-Key: k", "Content-Length: 14")
        + b'{"invite": ""}',
        head("POST http://localhost/api/tables", "Expect: 100-continue", "Content-Length: 0"),
        chunked + b'f;a=b\r\n{"action": "1"}\r\n0\r\nTrailer: 1\r\n\r\n',
        head("OPTIONS *", "Connection: Upgrade", "Upgrade: h2c"),
        head(f"GET {me.path}/live", *UPGRADE, DEFLATE, "Sec-WebSocket-Protocol: a, b"),
    ]
    return [request.decode("latin-1") for request in requests]


def holds_a_whole_request(sent):
    ends = []
    parser = httptools.HttpRequestParser(
        SimpleNamespace(on_message_complete=lambda: ends.append(1))
    )
    with suppress(httptools.HttpParserError, httptools.HttpParserUpgrade):
        parser.feed_data(sent)
    return bool(ends)


def hang_up(wire, luck, *, is_owed_an_answer=False):
    """Close or reset the connection, and return what the server had sent by then."""
    if luck.random() < 0.25:
        wire.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        return b""
    # The server drops a caller who has finished sending, so give it time to answer first.
    if is_owed_an_answer:
        with suppress(ConnectionError):
            wire.recv(1, socket.MSG_PEEK)
    wire.server.inside(lambda: None)
    wire.server.inside(lambda: None)
    with suppress(OSError):
        wire.shutdown(socket.SHUT_WR)
    return wire.rest()


def test_requests(server):
    samples = requests_to(sit(server, "shuanglu", seats=["human", "human"]))
    luck = Mangler("requests", samples)
    statuses = set()
    for _ in range(150 * TIMES):
        request = luck.text(luck.choice(samples)) + luck.choice(["", "", luck.choice(samples)])
        sent = request.encode(errors="surrogatepass")
        with Wire(server) as wire:
            answer = hang_up(wire.offer(sent), luck, is_owed_an_answer=holds_a_whole_request(sent))
        assert server.complaints == [], sent
        if status := re.match(rb"HTTP/1.1 (\d)", answer):
            statuses.add(status[1])
            assert status[1] != b"5", sent
            assert status[1] != b"4" or b"application/json" in answer, sent
    assert statuses >= {b"2", b"4"}


def test_frames(server):
    me = sit(server, "shuanglu", seats=["human", "human"])
    luck = Mangler("frames")
    for _ in range(60 * TIMES):
        sent = bytearray(b"".join(luck.choices(FRAMES, k=luck.randint(1, 4))))
        for _ in range(luck.randrange(3)):
            sent[luck.randrange(len(sent))] ^= 1 << luck.randrange(8)
        with Wire(server) as wire:
            if luck.random() < 0.8:
                wire.follow(me, DEFLATE)
            else:
                wire.offer(head(f"GET {me.path}/live", *UPGRADE))
            cut = luck.randrange(len(sent))
            hang_up(wire.offer(sent[:cut]).offer(sent[cut:]), luck)
        assert server.complaints == [], sent
    assert me.table()["status"] == "waiting"
