"""Running the server: the database, the port, and uvicorn."""

import errno
import socket
from collections.abc import Callable, Collection
from ipaddress import ip_address

import uvicorn

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.server.app import create_app
from chaguan.server.database import database_path, open_database
from chaguan.server.limits import MAX_SOCKET_MESSAGE_BYTES, Limits


def serve(
    *,
    host: str,
    port: int,
    database: str,
    allowed_hosts: Collection[str],
    limits: Limits,
    on_listening: Callable[[str], None],
) -> None:
    """Serve until stopped. `on_listening` is given the address once callers can connect."""
    with open_database(database_path(database)) as engine, _bind(host, port) as listener:
        config = uvicorn.Config(
            create_app(engine, allowed_hosts, limits),
            workers=1,
            ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            log_level="warning",
            access_log=False,
            server_header=False,
            timeout_graceful_shutdown=3,
        )
        on_listening(_address(listener))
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


def _address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        host = "::1" if listener.family == socket.AF_INET6 else "127.0.0.1"
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
