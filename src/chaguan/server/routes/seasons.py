"""The routes of a room's results: its seasons, its members' figures, and their CSV files."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from chaguan.server.local_time import time_writer
from chaguan.server.pages import add_page
from chaguan.server.routes.club import csv_response
from chaguan.server.routes.dependencies import (
    TheClient,
    TheService,
    TheVisit,
    compressed_response,
    json_response,
)
from chaguan.service.seasons.queries import ExportQuery, MatchesQuery, StandingsQuery

router = APIRouter(include_in_schema=False)
add_page("/room/{room_id}/season", "season.html")
add_page("/room/{room_id}/members/{member}", "member.html")


@router.get("/club/rooms/{room_id}/glance")
async def show_glance(service: TheService, visit: TheVisit) -> Response:
    return json_response(await service.seasons.glance(visit))


@router.get("/club/rooms/{room_id}/seasons/{season}/standings")
async def show_standings(
    service: TheService,
    visit: TheVisit,
    season: int,
    query: Annotated[StandingsQuery, Query()],
    request: Request,
) -> Response:
    return compressed_response(await service.seasons.standings(visit, season, query), request)


@router.get("/club/rooms/{room_id}/seasons/{season}/debts")
async def show_debts(
    service: TheService, visit: TheVisit, season: int, request: Request
) -> Response:
    return compressed_response(await service.seasons.debts(visit, season), request)


@router.get("/club/rooms/{room_id}/unpaid")
async def list_unpaid_seasons(service: TheService, visit: TheVisit) -> Response:
    return json_response(await service.seasons.unpaid(visit))


@router.get("/club/rooms/{room_id}/matches")
async def list_matches(
    service: TheService, visit: TheVisit, query: Annotated[MatchesQuery, Query()], request: Request
) -> Response:
    return compressed_response(await service.seasons.matches(visit, query), request)


@router.get("/club/rooms/{room_id}/ratings")
async def show_ratings(service: TheService, visit: TheVisit, request: Request) -> Response:
    return compressed_response(await service.seasons.ratings(visit), request)


@router.get("/club/rooms/{room_id}/members/{member}")
async def show_member(
    service: TheService, visit: TheVisit, member: int, request: Request, season: int | None = None
) -> Response:
    return compressed_response(await service.seasons.member(visit, member, season), request)


@router.get("/club/rooms/{room_id}/exports/{name}.csv")
async def export_results(
    service: TheService,
    client: TheClient,
    visit: TheVisit,
    name: str,
    query: Annotated[ExportQuery, Query()],
) -> Response:
    write_time = time_writer(query.zone, query.utc_offset)
    return csv_response(await service.seasons.export(visit, name, query, write_time, client))
