"""The parts of the server, put together as one ASGI application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.gzip import GZipMiddleware

from chaguan.server import page_links, pages, web_files
from chaguan.server.book import routes as book_routes
from chaguan.server.club import faan_routes, file_routes, sheet_routes, tournament_routes
from chaguan.server.club.sheet_log import sheet_cabinet
from chaguan.server.door.guard import Guard
from chaguan.server.door.limits import Meter
from chaguan.server.learning import lesson_routes
from chaguan.server.refusals import answer_refusals
from chaguan.server.review import routes as review_routes
from chaguan.server.settings import Settings
from chaguan.server.storage import Storage
from chaguan.server.tables import hint_routes, routes, sockets
from chaguan.server.tables.teahouse import Teahouse


def create_app(storage: Storage, settings: Settings, shared_address: str | None) -> FastAPI:
    meter = Meter(settings.limits)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
        teahouse = Teahouse(storage, settings.away_after)
        try:
            yield {
                "teahouse": teahouse,
                "sheets": sheet_cabinet(storage),
                "tournaments": tournament_routes.tournament_cabinet(storage),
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
    tables = (routes, sockets, hint_routes)
    learning = (book_routes, lesson_routes, review_routes)
    club = (faan_routes, file_routes, sheet_routes, tournament_routes)
    for part in (*tables, pages, web_files, page_links, *learning, *club):
        app.include_router(part.router)
    answer_refusals(app)
    app.add_middleware(GZipMiddleware, compresslevel=5)
    app.add_middleware(Guard, allowed_hosts=settings.allowed_hosts, meter=meter)
    return app
