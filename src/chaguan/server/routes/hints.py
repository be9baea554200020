"""Hints and helps at a table, each from the view that the seat is shown."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from functools import partial
from typing import Annotated

from fastapi import APIRouter, FastAPI, Query, Request, Response

from chaguan.coach.hints import helps
from chaguan.core.action import PASS
from chaguan.core.errors import Refusal
from chaguan.core.view import View
from chaguan.server.routes.callers import House, Live, Player
from chaguan.service.snapshots import json_response
from chaguan.service.tables import serializers
from chaguan.service.tables.hints import NO_ADVICE, Advice, Thought, advise
from chaguan.service.tables.lanes import Lane
from chaguan.service.tables.messages import Refused
from chaguan.service.tables.state import Table

MOST_HINTS_WAITING = 12
MOST_HELPS_WAITING = 100
_LONGEST_QUERY = 100

Words = Annotated[str, Query(max_length=_LONGEST_QUERY)]


@asynccontextmanager
async def _lanes(_app: FastAPI) -> AsyncIterator[dict[str, Lane]]:
    """A help takes a moment, and should not have to wait for hints."""
    with (
        closing(Lane(MOST_HINTS_WAITING)) as for_hints,
        closing(Lane(MOST_HELPS_WAITING)) as for_helps,
    ):
        yield {"hint_lane": for_hints, "help_lane": for_helps}


router = APIRouter(lifespan=_lanes)


@router.get("/api/tables/{table_id}/hints", responses={"4XX": {"model": Refused}})
async def hints(request: Request, live: Live, seat: Player, teahouse: House) -> Advice:
    """The best few answers to the seat's prompt, the best first, each with its reason."""
    table, thinkers = live.table, teahouse.thinkers
    if not table.allows_hints:
        raise Refusal("server.no-hints")
    view = _view_in_play(table, seat)
    # The table answers a forced pass itself, at a moment that the prompt's id would give away.
    if view is None or view.legal_actions in ((), (PASS,)):
        return NO_ADVICE
    thinkers.warmer.start(view.game)
    prompt_id, is_warm = table.seats[seat].prompt_id, thinkers.warmer.is_ready(view.game)
    thought = live.thoughts.get(seat)
    if thought is None or (thought.prompt_id, thought.is_warm) != (prompt_id, is_warm):
        thinking = partial(advise, view, prompt_id, is_warm=is_warm)
        task = request.state.hint_lane.start(thinkers, (table.id, seat), thinking)
        thought = live.thoughts[seat] = Thought(prompt_id, is_warm, task)
    return await asyncio.shield(thought.advice)


@router.get("/t/{table_id}/helps", include_in_schema=False)
async def count_helps(
    request: Request, live: Live, seat: Player, teahouse: House, names: Words, so_far: Words = ""
) -> Response:
    """`names` has commas between. The answer says which position was counted."""
    view = _view_in_play(live.table, seat)
    if view is None or view.match is None:
        return json_response({"deal": None, "events": None, "helps": {}})
    counting = partial(helps, view, names.split(","), so_far)
    task = request.state.help_lane.start(teahouse.thinkers, (live.table.id, seat), counting)
    counted = await asyncio.shield(task)
    return json_response({"deal": view.match.deal, "events": len(view.history), "helps": counted})


def _view_in_play(table: Table, seat: int) -> View | None:
    if table.status == "waiting":
        return None
    view = serializers.view_for(table, seat)
    return None if view.is_over else view
