"""Score sheets: opening one, changing it and following it, also at a tournament's table."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any, Literal
from weakref import WeakKeyDictionary

from pydantic import Field, StrictInt

from chaguan.club.files.preview import ImportedSheet
from chaguan.club.sheet import new_sheet
from chaguan.club.sheet_changes import check_line_limit, preview_line, read_change
from chaguan.club.sheet_state import Change, SheetState
from chaguan.club.totals import ScoredLine
from chaguan.core.errors import Refusal
from chaguan.games import open_match
from chaguan.service.club import serializers
from chaguan.service.club.logs import (
    CLUB,
    IDLE_SECONDS,
    SHEET_LOGS,
    LoggedSheet,
    LoggedTournament,
    TournamentLogs,
    commit_entry,
    sheet_changed,
    sheet_opened,
)
from chaguan.service.context import Client, Context
from chaguan.service.idempotency import Grant, IdempotentRequest
from chaguan.service.live_log import LiveLog, LiveLogs
from chaguan.service.store import Entry
from chaguan.service.tokens import matches
from chaguan.service.wire import Body, Download, check_language

_SET_UP_CHANGES = ("set-up", "swap-names", "swap-seats")
_SET_BY_TOURNAMENT = ("title", "players", "options")

# Any change to a tournament wakes the followers of all its sheets. Each sheet's JSON is kept for
# as long as its state lives, so that only the sheet that changed is serialized, and only once.
_json_by_state: WeakKeyDictionary[SheetState, dict[object, bytes]] = WeakKeyDictionary()


class Rules(Body):
    game: str
    options: dict[str, Any] = Field(default_factory=dict)


class NewSheet(Rules):
    """`first` has the conditions of the first deal, such as its dealer."""

    players: list[str]
    first: dict[str, Any] = Field(default_factory=dict)
    title: str = ""


class LinePreview(Body):
    """An entry that is not saved yet. It would correct `line`, or go in `before` another line."""

    entry: dict[str, Any]
    line: StrictInt | None = None
    before: StrictInt | None = None


class SheetChange(Body):
    """A change to a sheet. `seen` is the sheet's version when the keeper began it.

    A repeat is recognised by a stored hash of all these fields, so a new field needs a new class.
    """

    do: Literal[
        "add",
        "add-to-finished",
        "correct",
        "strike",
        "restore",
        "clear",
        "finish",
        "waive",
        "reopen",
        "set-up",
        "swap-names",
        "swap-seats",
    ]
    seen: StrictInt
    entry: dict[str, Any] | None = None
    line: StrictInt | None = None
    before: StrictInt | None = None
    title: str | None = None
    players: list[str] | None = None
    options: dict[str, Any] | None = None
    first: dict[str, Any] | None = None


class FinalScores(Body):
    """A change that ends a sheet with the totals from a paper one."""

    do: Literal["final-scores"]
    seen: StrictInt
    totals: list[StrictInt]


AnyChange = Annotated[SheetChange | FinalScores, Field(discriminator="do")]


class SheetHandle:
    """What can be done with one sheet, whether it has its own log or is in a tournament's."""

    def __init__(self, sheet_id: str, live: LiveLog[Any], place: str) -> None:
        self._id = sheet_id
        self.live = live
        self._place = place
        self._jobs = live.context.jobs

    async def show(self, token: str | None) -> bytes:
        """Return the sheet as JSON: for its keeper, or with no token for a follower."""
        state, may_write = self._state, self._may_write(token)
        tournament = self._logged.tournament_at(self._place)
        cached, key = _json_by_state.setdefault(state, {}), (self._id, tournament, may_write)

        def serialize() -> bytes:
            # A job that was ahead of this one in the queue may have done it.
            if key not in cached:
                cached[key] = serializers.sheet_json(self._id, state, tournament, may_write)
            return cached[key]

        return cached.get(key) or await self._jobs.run(CLUB, serialize)

    async def preview(self, body: LinePreview) -> ScoredLine:
        """Return what an entry would pay, without saving it."""
        job = partial(preview_line, self._state, body.entry, body.line, body.before)
        return await self._jobs.run(CLUB, job)

    async def change(self, body: AnyChange, token: str | None) -> bytes:
        """Make a change, unless it has been made already, and return the sheet as JSON."""
        given = dict(body)
        async with self.live.lock:
            if token is None or not self._may_write(token):
                raise Refusal("sheet.no-key")
            if self._place and given["do"] in _SET_UP_CHANGES:
                self._check_tournament_set_up(given, token)
            if change := await self._jobs.run(CLUB, partial(read_change, self._state, given)):
                await commit_entry(self.live, sheet_changed(self._place, change))
        return await self.show(token)

    async def export(self, language: str) -> Download:
        """Return the sheet as a CSV file."""
        check_language(language)
        tournament = self._logged.tournament_at(self._place)
        job = partial(serializers.sheet_csv, self._state, tournament, language)
        return await self._jobs.run(CLUB, job)

    @property
    def _logged(self) -> LoggedSheet | LoggedTournament:
        logged: LoggedSheet | LoggedTournament = self.live.state
        return logged

    @property
    def _state(self) -> SheetState:
        return self._logged.sheet_at(self._place)

    def _may_write(self, token: str | None) -> bool:
        """Say whether the caller is a keeper. A follower has no token; a wrong one is refused."""
        if token is not None and not self._logged.is_keeper(self._place, token):
            raise Refusal("sheet.bad-key")
        return token is not None

    def _check_tournament_set_up(self, given: Change, token: str) -> None:
        """Refuse any set-up of a tournament's sheet but the organiser's, of the first deal."""
        sets_more = any(given.get(name) is not None for name in _SET_BY_TOURNAMENT)
        if sets_more or not matches(token, self._logged.token_hash):
            raise Refusal("sheet.set-by-tournament")


class SheetService:
    """Opens and finds score sheets."""

    def __init__(self, context: Context, tournaments: TournamentLogs) -> None:
        self.logs = LiveLogs(context, SHEET_LOGS, LiveLog[LoggedSheet], IDLE_SECONDS)
        self._jobs = context.jobs
        self._tournaments = tournaments

    def form(self, body: Rules) -> dict[str, Any]:
        """Return the fields that a sheet has under these rules."""
        return serializers.sheet_form(open_match(body.game, body.options, seed=0).game)

    async def open(
        self, body: NewSheet, client: Client, idempotency_key: str | None = None
    ) -> dict[str, str]:
        """Open an empty sheet. Return its `id` and its keeper's `token`."""
        sheet = new_sheet(body.game, body.options, body.players, body.first, body.title)
        request = IdempotentRequest(idempotency_key, repr(body))
        return await self.open_from(ImportedSheet(sheet, entries=[]), request, client)

    async def open_from(
        self, start: ImportedSheet, request: IdempotentRequest, client: Client
    ) -> dict[str, str]:
        """Open a sheet with entries that have been checked. Return its `id` and `token`."""

        async def build(grant: Grant) -> tuple[LoggedSheet, list[Entry]]:
            entry = sheet_opened(start, grant.keys.token)
            return await self._jobs.run(CLUB, partial(LoggedSheet.opened, entry)), [entry]

        check_line_limit(len(start.entries))
        client.count_new_log()
        grant = await self.logs.create(request, build)
        return {"id": grant.id, "token": grant.keys.token}

    async def find(self, sheet_id: str) -> SheetHandle:
        """Return a sheet by its id, which in a tournament is `TOURNAMENT-ROUND-TABLE`."""
        log_id, hyphen, place = sheet_id.partition("-")
        live = await (self._tournaments if hyphen else self.logs).find(log_id)
        live.state.sheet_at(place)  # It refuses a place that has no table.
        return SheetHandle(sheet_id, live, place)

    async def follow(self, sheet_id: str, token: str | None) -> AsyncGenerator[bytes, None]:
        """Yield a sheet as JSON: at once, and again whenever it changes."""
        sheet = await self.find(sheet_id)
        async with aclosing(sheet.live.updates(partial(sheet.show, token))) as updates:
            async for update in updates:
                yield update
