"""Running the server: the database, the port, and uvicorn."""

import asyncio
import errno
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, cast

import uvicorn
from starlette.types import ASGIApp
from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.server.addresses import Addresses, addresses_of
from chaguan.server.app import create_app
from chaguan.server.http import windows_loop
from chaguan.server.http.connections import Connections
from chaguan.server.http.http_protocol import LimitedHttp
from chaguan.server.http.limits import (
    MAX_CONNECTIONS,
    MAX_SOCKET_MESSAGE_BYTES,
    PING_SECONDS,
    SEND_SECONDS,
    Limits,
)
from chaguan.server.http.open_files import make_room_for
from chaguan.server.http.socket_protocol import LimitedSocket
from chaguan.server.openapi import describe
from chaguan.server.settings import Settings
from chaguan.server.stop_signals import orderly_stop
from chaguan.server.storage import open_storage
from chaguan.server.tuning import keep_kernels_with_the_service, tune_python

_SEND_BUFFER_BYTES = 64 * 1024
# How long a request may delay a stop. Windows gives a closed console's process five in all.
_GRACE_SECONDS = 2


class _Server(uvicorn.Server):
    def stop(self) -> None:
        self.should_exit = True

    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """uvicorn would raise the signal again, and end the process with its database open."""
        yield

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._cut_requests)
        await super().shutdown(sockets)

    def _cut_requests(self) -> None:
        """uvicorn would answer 500. A page that gets no answer sends its request again."""
        for connection in list(self.server_state.connections):
            connection.transport.abort()
        for task in self.server_state.tasks:
            task.get_loop().call_soon(task.cancel)


def serve(
    *,
    host: str,
    port: int,
    database: str,
    settings: Settings,
    on_listening: Callable[[Addresses], None],
) -> None:
    """Serve until stopped. `on_listening` is given the addresses once callers can connect."""
    keep_kernels_with_the_service()
    with orderly_stop() as stop, open_storage(database) as storage, bind(host, port) as listener:
        addresses = addresses_of(listener)
        app = create_app(storage, settings, next(iter(addresses.shared), None))
        describe(app)
        server = _Server(configure(app, settings.limits))
        stop.on_stop = server.stop
        tune_python()
        on_listening(addresses)
        server.run(sockets=[listener])


def configure(app: ASGIApp, limits: Limits) -> uvicorn.Config:
    config = uvicorn.Config(
        app,
        workers=1,
        loop=f"{windows_loop.__name__}:new_loop" if sys.platform == "win32" else "auto",
        ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
        ws_ping_interval=PING_SECONDS,
        ws_ping_timeout=PING_SECONDS,
        log_level="warning",
        access_log=False,
        server_header=False,
        # The usual 5 s is about one turn, so a move would often meet a connection as it closed.
        timeout_keep_alive=SEND_SECONDS,
        timeout_graceful_shutdown=2 * _GRACE_SECONDS,
    )
    proxies = ProxyHeadersMiddleware(cast(Any, app), config.forwarded_allow_ips).trusted_hosts
    connections = Connections(limits, make_room_for(MAX_CONNECTIONS), proxies.__contains__)
    # uvicorn asks for classes, and only calls them.
    config.http = cast(type[LimitedHttp], partial(LimitedHttp, connections))
    config.ws = cast(type[LimitedSocket], partial(LimitedSocket, connections))
    return config


def bind(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        bound = socket.create_server((host, port), family=family, backlog=2048)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InvalidInput("server.port-busy", port=port) from None
        cause = getattr(error, "strerror", None) or str(error)
        raise InvalidInput(
            "server.cannot-listen", host=quote(host), port=port, cause=cause
        ) from None
    # Connections inherit this. Left to itself, the system keeps megabytes for one that is unread.
    bound.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SEND_BUFFER_BYTES)
    # asyncio sends small answers at once only on a socket that names its protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())
