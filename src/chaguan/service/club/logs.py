"""The logs of score sheets and tournaments: their entries, and the states that they fold to.

A tournament's log holds its tables' sheets too, so that reseating cannot race an entry. Both states
therefore find a sheet by its `place`: `ROUND-TABLE` in a tournament, and empty otherwise.
"""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, Self, TypeVar

from chaguan.club.files.preview import ImportedSheet
from chaguan.club.sheet import new_sheet
from chaguan.club.sheet_state import Change, SheetState, as_stored, initial_state
from chaguan.club.tournament.state import Edit, Place, Tournament, new_tournament
from chaguan.core.errors import Refusal
from chaguan.core.frozen import FrozenDict, replace, to_plain
from chaguan.service.context import Context, Entry
from chaguan.service.jobs import JobKind
from chaguan.service.live_log import LiveLog, LiveLogs, LogKind
from chaguan.service.tokens import Grant, IdempotentRequest, derived, hashed, matches

MAX_ENTRIES = 50_000
IDLE_SECONDS = 300

CLUB = JobKind("club")
"""Checking, adding up and serializing, which for a long sheet are too slow for the event loop."""

_SHEET_CHANGED = "sheet-changed"
_PLACE = re.compile(r"([1-9][0-9]{0,2})-([1-9][0-9]{0,2})")


@dataclass(frozen=True)
class LoggedSheet:
    """The state of a sheet that has a log of its own. Its methods match `LoggedTournament`'s."""

    sheet_state: SheetState
    token_hash: str

    @classmethod
    def opened(cls, entry: Entry) -> Self:
        state = initial_state(new_sheet(**entry.data["sheet"]), entry.data["entries"])
        return cls(replace(state, **entry.data.get("ending", {})), entry.data["token_hash"])

    def after(self, entry: Entry, number: int) -> Self:
        """Apply an entry. Its `number` in the log becomes the sheet's version."""
        return replace(self, sheet_state=self.sheet_state.after(entry.data["change"], number))

    def sheet_at(self, place: str) -> SheetState:
        return self.sheet_state

    def is_keeper(self, place: str, token: str) -> bool:
        return matches(token, self.token_hash)

    def tournament_at(self, place: str) -> None:
        return None


@dataclass(frozen=True, eq=False)
class LoggedTournament:
    """The state of a tournament, with the hashes of the organiser's and the tables' tokens."""

    tournament: Tournament
    token_hash: str
    table_hashes: Mapping[str, str]
    """By place. A place keeps its key when it is reseated, so a printed slip goes on working."""
    changes: int = 0
    """How many entries follow the first, of any kind."""

    @classmethod
    def opened(cls, entry: Entry) -> Self:
        tournament = new_tournament(entry.data["game"], entry.data["options"])
        return cls(tournament, entry.data["token_hash"], {})._edited(entry.data, 0)

    def after(self, entry: Entry, number: int) -> Self:
        """Apply an entry. Its `number` in the log becomes the version of what it changes."""
        if entry.kind != _SHEET_CHANGED:
            return self._edited(entry.data, number)
        place = entry.data["place"]
        state = self.sheet_at(place).after(entry.data["change"], number)
        tournament = self.tournament.with_sheet(_parse_place(place), state)
        return replace(self, tournament=tournament, changes=number)

    def sheet_at(self, place: str) -> SheetState:
        """Return a table's sheet, or refuse a place that has no table."""
        table = self.tournament.table_at(_parse_place(place))
        if table is None:
            raise Refusal("sheet.no-sheet")
        return table.sheet_state

    def is_keeper(self, place: str, token: str) -> bool:
        """Say whether a token is that table's own key, or the organiser's."""
        return matches(token, self.table_hashes.get(place)) or matches(token, self.token_hash)

    def tournament_at(self, place: str) -> FrozenDict:
        """Return what a sheet shows of its tournament: `title`, `current`, `round` and `table`."""
        where = _parse_place(place)._asdict()
        return FrozenDict(title=self.tournament.title, current=self.tournament.current, **where)

    def _edited(self, data: Mapping[str, Any], number: int) -> Self:
        return replace(
            self,
            tournament=self.tournament.after(data["edit"], number),
            table_hashes={**self.table_hashes, **data["table_hashes"]},
            changes=number,
        )


class _Foldable(Protocol):
    @classmethod
    def opened(cls, entry: Entry) -> Self: ...

    def after(self, entry: Entry, number: int) -> Self: ...


Logged = TypeVar("Logged", bound=_Foldable)


def fold(state_type: type[Logged], entries: Sequence[Entry]) -> Logged:
    """Return the state that a whole log adds up to."""
    state = state_type.opened(entries[0])
    for number, entry in enumerate(entries[1:], 1):
        state = state.after(entry, number)
    return state


class ClubLog(LiveLog[Logged]):
    """A sheet's or a tournament's log in memory."""

    async def append(self, entry: Entry) -> None:
        """Commit one more entry. Hold the lock from the entry's check on."""
        if self.length >= MAX_ENTRIES:
            raise Refusal("sheet.too-many-changes", limit=MAX_ENTRIES)
        state = await self.context.jobs.run(CLUB, self.state.after, entry, self.length)
        await self.commit(state, [entry])


class ClubLogs(LiveLogs[Logged, ClubLog[Logged]]):
    """All the sheets' logs, or all the tournaments'."""

    def __init__(self, context: Context, state: type[Logged], prefix: str, missing: str) -> None:
        """`missing` is the refusal for an unknown id."""
        kind = LogKind(prefix, lambda _id, log: fold(state, log), CLUB, missing, "sheet.damaged")
        super().__init__(context, kind, ClubLog, IDLE_SECONDS)

    async def open(
        self, request: IdempotentRequest, first_entry: Callable[[str], Awaitable[Entry]]
    ) -> dict[str, str]:
        """Make a log whose first entry is made for a new token, and return its `id` and `token`."""

        async def build(grant: Grant) -> tuple[Logged, list[Entry]]:
            log = [await first_entry(grant.keys.token)]
            return await self._context.jobs.run(CLUB, self._kind.fold, grant.id, log), log

        grant = await self.create(request, build)
        return {"id": grant.id, "token": grant.keys.token}


def sheet_opened(start: ImportedSheet, token: str) -> Entry:
    """Return the first entry of a sheet's log."""
    stored = {"sheet": as_stored(start.sheet), "entries": to_plain(start.entries)}
    ending = {"is_finished": start.is_finished, "plays_on": start.plays_on}
    return Entry("sheet-opened", {**stored, "ending": ending, "token_hash": hashed(token)})


def sheet_changed(place: str, change: Change) -> Entry:
    """Return the entry for a checked change to a sheet, in either kind of log."""
    return Entry(_SHEET_CHANGED, {"place": place, "change": change})


def tournament_opened(tournament: Tournament, edit: Edit, token: str) -> Entry:
    """Return the first entry of a tournament's log. `edit` has its players and seating."""
    template = tournament.template
    rules = {"game": template.game.name, "options": to_plain(template.options)}
    hashes = {"token_hash": hashed(token), "table_hashes": _new_table_hashes(edit, token, {})}
    return Entry("tournament-opened", {**rules, **hashes, "edit": edit})


def tournament_edited(logged: LoggedTournament, edit: Edit, token: str) -> Entry:
    """Return the entry for an organiser's checked edit."""
    hashes = _new_table_hashes(edit, token, logged.table_hashes)
    return Entry("tournament-edited", {"edit": edit, "table_hashes": hashes})


def table_key(token: str, place: Place) -> str:
    """Derive a table's key from the organiser's token, so that neither has to be stored."""
    return derived(token, f"table:{place}")


def _new_table_hashes(edit: Edit, token: str, known: Mapping[str, str]) -> dict[str, str]:
    """Return the hash of a key for each place that the edit seats for the first time."""
    places = (
        Place(number, table)
        for number, seating in enumerate(edit["rounds"], edit["stand"] + 1)
        for table in range(1, len(seating["tables"]) + 1)
    )
    return {
        str(place): hashed(table_key(token, place)) for place in places if str(place) not in known
    }


def _parse_place(place: str) -> Place:
    parts = _PLACE.fullmatch(place)
    if parts is None:
        raise Refusal("sheet.no-sheet")
    return Place(int(parts[1]), int(parts[2]))
