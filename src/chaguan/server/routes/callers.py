"""Which table a request is for, and from which seat, as FastAPI hands them to a route."""

from typing import Annotated

from fastapi import Depends, Request

from chaguan.core.errors import Refusal
from chaguan.server.routes.dependencies import Bearer
from chaguan.service.tables.live_table import LiveTable
from chaguan.service.tables.service import TableService


async def _teahouse(request: Request) -> TableService:
    teahouse: TableService = request.state.teahouse
    return teahouse


House = Annotated[TableService, Depends(_teahouse)]


async def _live_table(teahouse: House, table_id: str) -> LiveTable:
    return await teahouse.find(table_id)


Live = Annotated[LiveTable, Depends(_live_table)]


async def _seat_or_spectator(request: Request, live: Live, bearer: Bearer) -> int | None:
    if bearer is None and "authorization" in request.headers:
        raise Refusal("server.bad-token")
    return live.visit(bearer.credentials if bearer else None)


Caller = Annotated[int | None, Depends(_seat_or_spectator)]


async def _seat(caller: Caller) -> int:
    if caller is None:
        raise Refusal("server.no-token")
    return caller


Player = Annotated[int, Depends(_seat)]
