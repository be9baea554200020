"""Running the server: the database, the port, and uvicorn."""

import errno
import socket
from collections.abc import Callable

import uvicorn

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.server.addresses import Addresses, addresses_of
from chaguan.server.app import create_app
from chaguan.server.limits import MAX_SOCKET_MESSAGE_BYTES
from chaguan.server.settings import Settings
from chaguan.server.storage import open_storage


def serve(
    *,
    host: str,
    port: int,
    database: str,
    settings: Settings,
    on_listening: Callable[[Addresses], None],
) -> None:
    """Serve until stopped. `on_listening` is given the addresses once callers can connect."""
    with open_storage(database) as storage, _bind(host, port) as listener:
        addresses = addresses_of(listener)
        config = uvicorn.Config(
            create_app(storage, settings, next(iter(addresses.shared), None)),
            workers=1,
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        on_listening(addresses)
        uvicorn.Server(config).run(sockets=[listener])


def _bind(host: str, port: int) -> socket.socket:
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
    # asyncio sends small answers at once only on a socket that names its protocol.
    return socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP, bound.detach())
