"""Tournaments: opening one, editing it and following it. Its tables' sheets are in `sheets.py`."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Annotated, Literal

from pydantic import Field, StrictInt

from chaguan.club.tournament.edits import TournamentPlan, first_plan, read_edit, seat_plan
from chaguan.club.tournament.state import Edit, Tournament, new_tournament
from chaguan.core.errors import Refusal
from chaguan.service.club import serializers
from chaguan.service.club.logs import (
    CLUB,
    IDLE_SECONDS,
    TOURNAMENT_LOGS,
    LoggedTournament,
    commit_entry,
    tournament_edited,
    tournament_opened,
)
from chaguan.service.club.sheets import Rules
from chaguan.service.context import Client, Context
from chaguan.service.idempotency import Grant, IdempotentRequest
from chaguan.service.jobs import JobKind, Jobs
from chaguan.service.live_log import LiveLog, LiveLogs
from chaguan.service.store import Entry
from chaguan.service.tokens import matches
from chaguan.service.wire import Body, CompressedJson, Download, as_json, check_language

SEATING = JobKind("seating", max_pending=8, busy_code="tournament.busy")
"""A search for a seating can take seconds. In the club's queue it would hold up every sheet."""


class NewTournament(Rules):
    title: str = ""
    players: list[str]
    rounds: StrictInt


class Attend(Body):
    """From a round on, new names `arrive`, and players, by number, `leave` or `come_back`."""

    do: Literal["attend"]
    seen: StrictInt
    from_round: StrictInt
    arrive: list[str] = Field(default_factory=list)
    leave: list[StrictInt] = Field(default_factory=list)
    come_back: list[StrictInt] = Field(default_factory=list)


class Rename(Body):
    do: Literal["rename"]
    seen: StrictInt
    player: StrictInt
    name: str


class SetUp(Body):
    do: Literal["set-up"]
    seen: StrictInt
    title: str
    rounds: StrictInt


AnyEdit = Annotated[Attend | Rename | SetUp, Field(discriminator="do")]
"""Each has `seen`, the tournament's version when the organiser began the edit."""


class TournamentHandle:
    """What anybody can do with one tournament."""

    def __init__(self, live: LiveLog[LoggedTournament]) -> None:
        self._live = live
        self._jobs = live.context.jobs

    async def show(self) -> CompressedJson:
        """Return the players, the rounds and the standings."""
        return await self._jobs.run(CLUB, lambda: serializers.tournament_json(self._live.state))

    async def export_standings(self, language: str) -> Download:
        """Return the standings as a CSV file."""
        check_language(language)
        job = partial(serializers.standings_csv, self._live.state.tournament, language)
        return await self._jobs.run(CLUB, job)


class OrganiserHandle(TournamentHandle):
    """What the organiser can do besides. It cannot be made without the organiser's token."""

    def __init__(self, live: LiveLog[LoggedTournament], token: str | None) -> None:
        if token is None or not matches(token, live.state.token_hash):
            raise Refusal("tournament.bad-key")
        super().__init__(live)
        self._token = token

    async def table_keys(self) -> dict[str, list[list[str]]]:
        """Return the `keys` to the tables' sheets, by round and table."""
        job = partial(serializers.table_keys, self._live.state.tournament, self._token)
        return {"keys": await self._jobs.run(CLUB, job)}

    async def edit(self, body: AnyEdit) -> CompressedJson:
        """Make an edit, unless it has been made already, and return the tournament."""
        live, jobs = self._live, self._jobs
        given, before = dict(body), live.state
        if plan := await jobs.run(CLUB, partial(read_edit, before.tournament, given)):
            edit = await _find_seating(jobs, before.tournament, plan)
            entry = await jobs.run(CLUB, partial(tournament_edited, before, edit, self._token))
            # The tables go on writing during the search, so the edit is checked again after it.
            async with live.lock:
                if await jobs.run(CLUB, partial(read_edit, live.state.tournament, given)):
                    await commit_entry(live, entry)
        return await self.show()


class TournamentService:
    """Opens and finds tournaments."""

    def __init__(self, context: Context) -> None:
        self.logs = LiveLogs(context, TOURNAMENT_LOGS, LiveLog[LoggedTournament], IDLE_SECONDS)
        self._jobs = context.jobs

    async def open(
        self, body: NewTournament, client: Client, idempotency_key: str | None = None
    ) -> dict[str, str]:
        """Open a tournament and seat all its rounds. Return its `id` and organiser's `token`."""
        jobs = self._jobs

        async def build(grant: Grant) -> tuple[LoggedTournament, list[Entry]]:
            empty = new_tournament(body.game, body.options)
            check = partial(first_plan, empty, body.title, body.players, body.rounds)
            plan = await jobs.run(CLUB, check)
            client.count_new_log()
            edit = await _find_seating(jobs, empty, plan)
            token = grant.keys.token
            entry = await jobs.run(CLUB, partial(tournament_opened, empty, edit, token))
            return await jobs.run(CLUB, partial(LoggedTournament.opened, entry)), [entry]

        grant = await self.logs.create(IdempotentRequest(idempotency_key, repr(body)), build)
        return {"id": grant.id, "token": grant.keys.token}

    async def find(self, tournament_id: str) -> TournamentHandle:
        return TournamentHandle(await self.logs.find(tournament_id))

    async def find_as_organiser(self, tournament_id: str, token: str | None) -> OrganiserHandle:
        """Return a tournament to edit, or refuse any token but its organiser's."""
        return OrganiserHandle(await self.logs.find(tournament_id), token)

    async def follow(self, tournament_id: str) -> AsyncGenerator[bytes, None]:
        """Yield only the count of `changes`. Each page fetches the rest at a pace that suits it."""
        live = await self.logs.find(tournament_id)

        async def count() -> bytes:
            return as_json({"changes": live.state.changes})

        async with aclosing(live.updates(count)) as updates:
            async for update in updates:
                yield update


async def _find_seating(jobs: Jobs, tournament: Tournament, plan: TournamentPlan) -> Edit:
    with jobs.reserve(SEATING):
        return await jobs.run(SEATING, partial(seat_plan, tournament, plan))
