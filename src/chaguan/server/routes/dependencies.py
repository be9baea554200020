"""What routes of every kind take as parameters, and how they answer with JSON.

Each dependency is `async`, since FastAPI would hand any other to a thread.
"""

from functools import partial
from typing import Annotated

from fastapi import Depends, Header
from fastapi.responses import Response
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from starlette.requests import HTTPConnection

from chaguan.server.http.limits import RateLimiter
from chaguan.server.web_files import GZIP_HEADERS, takes_gzip
from chaguan.service.context import Client
from chaguan.service.json_writer import as_json
from chaguan.service.membership.live_room import RoomVisit
from chaguan.service.root import Service
from chaguan.service.wire import CompressedJson

Bearer = Annotated[HTTPAuthorizationCredentials | None, Depends(HTTPBearer(auto_error=False))]
IdempotencyKey = Annotated[str | None, Header(max_length=200)]


async def _service(connection: HTTPConnection) -> Service:
    service: Service = connection.state.service
    return service


async def _client(connection: HTTPConnection) -> Client:
    limiter: RateLimiter = connection.state.limiter
    scope = connection.scope
    return Client(limiter.address_of(scope), partial(limiter.count_table, scope))


async def _keyed_client(
    connection: HTTPConnection, idempotency_key: IdempotencyKey = None
) -> Client:
    return (await _client(connection))._replace(idempotency_key=idempotency_key)


async def _token(bearer: Bearer) -> str | None:
    return bearer.credentials if bearer else None


TheService = Annotated[Service, Depends(_service)]
TheClient = Annotated[Client, Depends(_client)]
KeyedClient = Annotated[Client, Depends(_keyed_client)]
"""The client with its Idempotency-Key, for a route that opens a table, sheet or tournament."""
Token = Annotated[str | None, Depends(_token)]


async def _visit(service: TheService, room_id: str, token: Token) -> RoomVisit:
    return await service.rooms.logs.visit(room_id, token)


TheVisit = Annotated[RoomVisit, Depends(_visit)]
"""The room of a route that is only for its members and watchers."""


def json_response(content: object) -> Response:
    """Answer with a value, or with bytes that are JSON already. It skips FastAPI's encoder."""
    body = content if isinstance(content, bytes) else as_json(content)
    return Response(body, media_type="application/json")


def compressed_response(content: CompressedJson, connection: HTTPConnection) -> Response:
    """Answer with the gzipped form if the client accepts it, and otherwise with the plain one."""
    if takes_gzip(connection.scope):
        return Response(content.gzipped, headers=GZIP_HEADERS, media_type="application/json")
    return json_response(content.plain)
