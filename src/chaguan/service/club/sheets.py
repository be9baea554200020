"""Score sheets: opening one, changing it and following it, also at a tournament's table."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from functools import partial
from typing import Annotated, Any, Literal, NamedTuple
from weakref import WeakKeyDictionary

from pydantic import Field, StrictInt

from chaguan.club.files.preview import ImportedSheet
from chaguan.club.sheet import new_sheet
from chaguan.club.sheet_changes import check_line_limit, preview_line, read_change
from chaguan.club.sheet_state import Change, SheetState
from chaguan.club.totals import ScoredLine
from chaguan.core.errors import Refusal
from chaguan.games import open_match
from chaguan.service.club import logs, serializers
from chaguan.service.club.logs import CLUB, ClubLog, ClubLogs, LoggedSheet, LoggedTournament
from chaguan.service.context import Client, Context
from chaguan.service.jobs import Jobs
from chaguan.service.tokens import IdempotentRequest, matches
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


class SheetHandle(NamedTuple):
    """What can be done with one sheet, whether it has its own log or is in a tournament's."""

    id: str
    live: ClubLog[LoggedSheet] | ClubLog[LoggedTournament]
    place: str
    jobs: Jobs

    async def show(self, token: str | None) -> bytes:
        """Return the sheet as JSON: for its keeper, or with no token for a follower."""
        state, may_write = self._state, self._may_write(token)
        tournament = self.live.state.tournament_at(self.place)
        cached, key = _json_by_state.setdefault(state, {}), (self.id, tournament, may_write)

        def serialize() -> bytes:
            # A job that was ahead of this one in the queue may have done it.
            if key not in cached:
                cached[key] = serializers.sheet_json(self.id, state, tournament, may_write)
            return cached[key]

        return cached.get(key) or await self.jobs.run(CLUB, serialize)

    async def preview(self, body: LinePreview) -> ScoredLine:
        """Return what an entry would pay, without saving it."""
        return await self.jobs.run(
            CLUB, preview_line, self._state, body.entry, body.line, body.before
        )

    async def change(self, body: AnyChange, token: str | None) -> bytes:
        """Make a change, unless it has been made already, and return the sheet as JSON."""
        given = dict(body)
        async with self.live.lock:
            if token is None or not self._may_write(token):
                raise Refusal("sheet.no-key")
            if self.place and given["do"] in _SET_UP_CHANGES:
                self._check_tournament_set_up(given, token)
            if change := await self.jobs.run(CLUB, read_change, self._state, given):
                await self.live.append(logs.sheet_changed(self.place, change))
        return await self.show(token)

    async def export(self, language: str) -> Download:
        """Return the sheet as a CSV file."""
        check_language(language)
        tournament = self.live.state.tournament_at(self.place)
        return await self.jobs.run(CLUB, serializers.sheet_csv, self._state, tournament, language)

    @property
    def _state(self) -> SheetState:
        return self.live.state.sheet_at(self.place)

    def _may_write(self, token: str | None) -> bool:
        """Say whether the caller is a keeper. A follower has no token; a wrong one is refused."""
        if token is not None and not self.live.state.is_keeper(self.place, token):
            raise Refusal("sheet.bad-key")
        return token is not None

    def _check_tournament_set_up(self, given: Change, token: str) -> None:
        """Refuse any set-up of a tournament's sheet but the organiser's, of the first deal."""
        sets_more = any(given.get(name) is not None for name in _SET_BY_TOURNAMENT)
        if sets_more or not matches(token, self.live.state.token_hash):
            raise Refusal("sheet.set-by-tournament")


class SheetService:
    """Opens and finds score sheets."""

    def __init__(self, context: Context, tournaments: ClubLogs[LoggedTournament]) -> None:
        self.logs = ClubLogs(context, LoggedSheet, "sheet-", missing="sheet.no-sheet")
        self._jobs = context.jobs
        self._tournaments = tournaments

    def form(self, body: Rules) -> dict[str, Any]:
        """Return the fields that a sheet has under these rules."""
        return serializers.sheet_form(open_match(body.game, body.options, seed=0).game)

    async def open(self, body: NewSheet, client: Client) -> dict[str, str]:
        """Open an empty sheet. Return its `id` and its keeper's `token`."""
        sheet = new_sheet(body.game, body.options, body.players, body.first, body.title)
        return await self.open_from(ImportedSheet(sheet, entries=[]), repr(body), client)

    async def open_from(self, start: ImportedSheet, text: str, client: Client) -> dict[str, str]:
        """Open a sheet with checked entries. `text` tells this request from any other."""
        check_line_limit(len(start.entries))
        client.count_new_log()
        return await self.logs.open(
            IdempotentRequest(client.idempotency_key, text),
            lambda token: self._jobs.run(CLUB, logs.sheet_opened, start, token),
        )

    async def find(self, sheet_id: str) -> SheetHandle:
        """Return a sheet by its id, which in a tournament is `TOURNAMENT-ROUND-TABLE`."""
        log_id, hyphen, place = sheet_id.partition("-")
        live = await (self._tournaments if hyphen else self.logs).find(log_id)
        live.state.sheet_at(place)  # It refuses a place that has no table.
        return SheetHandle(sheet_id, live, place, self._jobs)

    async def follow(self, sheet_id: str, token: str | None) -> AsyncGenerator[bytes, None]:
        """Yield a sheet as JSON: at once, and again whenever it changes."""
        sheet = await self.find(sheet_id)
        async with aclosing(sheet.live.updates(partial(sheet.show, token))) as updates:
            async for update in updates:
                yield update
