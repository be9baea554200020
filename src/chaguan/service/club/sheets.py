"""Where a sheet is kept: in a log of its own, or in its tournament's."""

from dataclasses import dataclass
from typing import Any, Protocol

from starlette.requests import HTTPConnection

from chaguan.club.sheet import MAX_TITLE_LENGTH
from chaguan.club.sheet_changes import read_change
from chaguan.club.sheet_state import Change, SheetState
from chaguan.core.errors import Refusal
from chaguan.core.frozen import FrozenDict
from chaguan.core.words import say
from chaguan.server.storage import Entry
from chaguan.service.club.logs import Folder, Logged, by_the_clerk

SHEET_CHANGED = "sheet-changed"
"""The kind of entry that holds a `place` and a `change`, for `KeptSheet.after`."""

_SET_UPS = ("set-up", "swap-names", "swap-seats")


class HasSheets(Logged, Protocol):
    """A `place` is `ROUND-TABLE` in a tournament, and empty for a sheet by itself."""

    def sheet_at(self, place: str) -> SheetState:
        """Raises `sheet.no-sheet` if there is none."""

    def is_keeper(self, place: str, token: str) -> bool: ...

    def may_set_up(self, token: str) -> bool:
        """In a tournament, only the organiser may."""

    def tournament_at(self, place: str) -> FrozenDict | None:
        """What the sheet shows of its tournament: `title`, `round`, `table` and `current` round."""


@dataclass(frozen=True)
class Desk:
    sheet_id: str
    folder: Folder[Any]
    place: str

    @property
    def holder(self) -> HasSheets:
        holder: HasSheets = self.folder.value
        return holder

    @property
    def kept(self) -> SheetState:
        return self.holder.sheet_at(self.place)

    @property
    def title(self) -> str:
        """A tournament's sheet has its round and table too, in the language being spoken."""
        title, tournament = self.kept.sheet.title, self.holder.tournament_at(self.place)
        if tournament is None:
            return title
        place = say("tournament.place", tournament)
        ending = f" · {place}"
        return title[: MAX_TITLE_LENGTH - len(ending)].rstrip() + ending if title else place

    def may_write(self, token: str | None) -> bool:
        """No token is a follower's. A wrong one is refused."""
        if token is not None and not self.holder.is_keeper(self.place, token):
            raise Refusal("sheet.bad-key")
        return token is not None

    async def change(self, token: str | None, given: Change) -> None:
        async with self.folder.lock:
            if token is None or not self.may_write(token):
                raise Refusal("sheet.no-key")
            if self.place and given["do"] in _SET_UPS:
                self._check_only_first_deal(token, given)
            if change := await by_the_clerk(lambda: read_change(self.kept, given)):
                entry = Entry(SHEET_CHANGED, {"place": self.place, "change": change})
                await self.folder.commit(entry)

    def _check_only_first_deal(self, token: str, given: Change) -> None:
        """The rest of a table's head is the tournament's."""
        is_more = any(given.get(name) is not None for name in ("title", "players", "options"))
        if is_more or not self.holder.may_set_up(token):
            raise Refusal("sheet.set-by-tournament")


async def find_desk(connection: HTTPConnection, sheet_id: str) -> Desk:
    log_id, dash, place = sheet_id.partition("-")
    cabinet = connection.state.tournaments if dash else connection.state.sheets
    desk = Desk(sheet_id, await cabinet.find(log_id), place)
    desk.holder.sheet_at(place)
    return desk
