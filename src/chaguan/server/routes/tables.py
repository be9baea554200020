"""The HTTP routes under /api."""

from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse

from chaguan.bots import LEVELS
from chaguan.bots.warming import SLOW_TO_START
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import to_plain
from chaguan.core.match import Match
from chaguan.core.optional_numba import require_numba
from chaguan.core.options import Option
from chaguan.core.text import read_list, read_number, read_player_name
from chaguan.games import open_match
from chaguan.server.routes.callers import Caller, House, Live, Player
from chaguan.server.routes.dependencies import Bearer, IdempotencyKey
from chaguan.service.idempotency import IdempotentRequest
from chaguan.service.tables import serializers
from chaguan.service.tables.entries import TableSetup
from chaguan.service.tables.game_list import menu
from chaguan.service.tables.messages import (
    Answer,
    BotSeat,
    Join,
    Joined,
    NewName,
    NewTable,
    Opened,
    Pace,
    Phrase,
    Question,
    Refused,
    Rematch,
    TakeBack,
    Vacancy,
)
from chaguan.service.tables.phrases import PHRASES
from chaguan.service.tables.seat import HUMAN
from chaguan.service.tables.timing import PACES, Timing

_SEAT_KIND = Option("seats", None, choices=(HUMAN, *LEVELS))
_LEVEL = Option("level", None, choices=LEVELS)
_PHRASE = Option("phrase", None, choices=PHRASES)
_TURN_SECONDS = (5, 600)
_CLAIM_SECONDS = (1, 30)
_PACE = Option("pace", None, choices=tuple(PACES))

router = APIRouter(prefix="/api", responses={"4XX": {"model": Refused}})


class _Table(JSONResponse):
    """A table that is JSON already."""

    def render(self, content: bytes) -> bytes:
        return content


@router.get("/games")
async def list_games() -> dict[str, Any]:
    """The games, with their rule sets, options and defaults."""
    return menu()


@router.post("/tables", status_code=201)
async def open_table(
    body: NewTable, request: Request, teahouse: House, idempotency_key: IdempotencyKey = None
) -> Opened:
    """Open a table, and take its first human seat."""
    match = open_match(body.game, body.options)
    kinds = _read_seats(body.seats, match.game.num_seats)
    timing, name = _read_timing(body, match), _read_name(body.name)
    request.state.meter.count_table(request.scope)
    plan, attempt = (
        TableSetup(match, kinds, timing, body.hints),
        IdempotentRequest(idempotency_key, repr(body)),
    )
    table_id, seat, keys = await teahouse.open_table(plan, name, attempt)
    return Opened(id=table_id, seat=seat, token=keys.token, invite=keys.invite)


@router.post("/tables/{table_id}/join")
async def join_table(
    body: Join, live: Live, teahouse: House, idempotency_key: IdempotencyKey = None
) -> Joined:
    """Take the first free human seat."""
    attempt = IdempotentRequest(idempotency_key, repr(body))
    seated = await teahouse.join(live, body.invite, _read_name(body.name), attempt)
    return Joined(seat=seated.seat, token=seated.keys.token)


@router.post("/tables/{table_id}/bots")
async def seat_a_bot(body: BotSeat, live: Live, caller: Player) -> JSONResponse:
    """As the host, or as any player while the host is away, give a free seat to a bot."""
    seat = read_number(body.seat, "seat", 0, len(live.table.seats) - 1)
    await live.seat_a_bot(caller, seat, _read_kind(_LEVEL, body.level))
    return _Table(live.shown_to(caller))


@router.post("/tables/{table_id}/vacate")
async def vacate(body: Vacancy, live: Live, caller: Player) -> JSONResponse:
    """Before play starts, free a guest's seat, as that guest or as the host."""
    seat = read_number(body.seat, "seat", 0, len(live.table.seats) - 1)
    await live.vacate(caller, seat)
    return _Table(live.shown_to(None if seat == caller else caller))


@router.post("/tables/{table_id}/rematch")
async def rematch(
    request: Request,
    live: Live,
    seat: Player,
    bearer: Bearer,
    teahouse: House,
    body: NewName | None = None,
) -> Rematch:
    """Once the match is over, offer another to the same table, or accept the offer."""
    assert bearer is not None
    name = _read_name(body.name if body else None)
    if live.table.status == "over" and live.table.rematch is None:
        request.state.meter.count_table(request.scope)
    table, seated = await teahouse.rematch(live, seat, bearer.credentials, name)
    invite = seated.keys.invite if seated.seat == table.host else None
    return Rematch(id=table.id, seat=seated.seat, token=seated.keys.token, invite=invite)


@router.post("/tables/{table_id}/go-on")
async def go_on(live: Live, seat: Player) -> JSONResponse:
    """Stop waiting for the players who are away, and let bots sit in until they are back."""
    live.go_on()
    return _Table(live.shown_to(seat))


@router.post("/tables/{table_id}/pace")
async def set_pace(body: Pace, live: Live, seat: Player) -> JSONResponse:
    """As any player, change how quickly the table makes its own moves."""
    await live.set_pace(seat, str(_PACE.read(body.pace)))
    return _Table(live.shown_to(seat))


@router.post("/tables/{table_id}/phrases")
async def say_a_phrase(body: Phrase, live: Live, seat: Player) -> JSONResponse:
    """Say one of the ready-made phrases to the table."""
    live.say(seat, str(_PHRASE.read(body.phrase)))
    return _Table(live.shown_to(seat))


@router.get("/tables/{table_id}")
async def show_table(live: Live, seat: Caller) -> JSONResponse:
    """The table as the caller's seat sees it."""
    return _Table(live.shown_to(seat))


@router.post("/tables/{table_id}/actions")
async def act(body: Answer, live: Live, seat: Player) -> JSONResponse:
    """Answer a prompt. The answer is the table as it then stands."""
    await live.answer(seat, body.prompt, body.action)
    return _Table(live.shown_to(seat))


@router.post("/tables/{table_id}/take-back")
async def take_back(body: TakeBack, live: Live, seat: Player) -> JSONResponse:
    """Against bots alone, take back the answer to a prompt, and every move since."""
    await live.take_back(seat, body.prompt)
    return _Table(live.shown_to(seat))


@router.post("/tables/{table_id}/check")
async def check(body: Question, live: Live, seat: Player) -> Question:
    """Ask whether an action is legal now, and if not why, without playing it."""
    return Question(action=serializers.check(live.table, seat, body.action))


@router.get("/tables/{table_id}/why")
async def why(live: Live, seat: Player) -> JSONResponse:
    """What the seat may wonder that it cannot do, each with the answer."""
    return JSONResponse({"doubts": to_plain(serializers.doubts(live.table, seat))})


@router.get("/tables/{table_id}/record")
async def show_record(live: Live, seat: Caller) -> JSONResponse:
    """The record of the deals that are over."""
    return JSONResponse(serializers.record(live.table))


def _read_seats(seats: list[str] | None, num_seats: int) -> list[str]:
    if seats is None:
        return [HUMAN] + ["regular"] * (num_seats - 1)
    kinds = [_read_kind(_SEAT_KIND, kind) for kind in read_list(seats, "seats", num_seats)]
    if HUMAN not in kinds:
        raise InvalidInput("server.no-human")
    return kinds


def _read_kind(choices: Option, typed: object) -> str:
    kind = str(choices.read(typed))
    if kind == SLOW_TO_START:
        require_numba()
    return kind


def _read_timing(body: NewTable, match: Match) -> Timing:
    turn, claim = body.turn_seconds, body.claim_seconds
    if claim is not None and not match.game.rulebook.has_claims:
        raise InvalidInput("server.no-claims")
    return Timing(
        str(_PACE.read(body.pace)),
        None if turn is None else read_number(turn, "turn_seconds", *_TURN_SECONDS),
        None if claim is None else read_number(claim, "claim_seconds", *_CLAIM_SECONDS),
    )


def _read_name(name: str | None) -> str | None:
    return read_player_name(name) if name and name.strip() else None
