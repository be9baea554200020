"""The parts of the server, put together as one ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from chaguan.server import pages, web_files
from chaguan.server.http.errors import answer_refusals
from chaguan.server.http.guard import Guard
from chaguan.server.http.limits import RateLimiter
from chaguan.server.routes import books as book_routes
from chaguan.server.routes import (
    calculator,
    club_files,
    hints,
    lessons,
    links,
    sheets,
    table_socket,
    tournaments,
)
from chaguan.server.routes import reviews as review_routes
from chaguan.server.routes import tables as routes
from chaguan.server.settings import Settings
from chaguan.server.storage import SqlLogStore
from chaguan.service.club.sheet_log import sheet_cabinet
from chaguan.service.tables.service import TableService


def create_app(storage: SqlLogStore, settings: Settings, shared_address: str | None) -> FastAPI:
    meter = RateLimiter(settings.limits)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        teahouse = TableService(storage, settings.away_after)
        try:
            yield {
                "teahouse": teahouse,
                "sheets": sheet_cabinet(storage),
                "tournaments": tournaments.tournament_cabinet(storage),
                "meter": meter,
                "shared_address": shared_address,
            }
        finally:
            await teahouse.close()

    app = FastAPI(
        title="Chaguan",
        version=version("chaguan"),
        lifespan=lifespan,
        # These two pages would load scripts from other hosts.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    tables = (routes, table_socket, hints)
    learning = (book_routes, lessons, review_routes)
    club = (calculator, club_files, sheets, tournaments)
    for part in (*tables, pages, web_files, links, *learning, *club):
        app.include_router(part.router)
    answer_refusals(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guard, allowed_hosts=settings.allowed_hosts, meter=meter)
    return app
