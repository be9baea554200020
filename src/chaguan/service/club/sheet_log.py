"""The log of a sheet that is no tournament's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from starlette.requests import HTTPConnection

from chaguan.club import tallies
from chaguan.club.changes import check_room_for
from chaguan.club.keeping import KeptSheet, as_stored, keep
from chaguan.club.sheet import Sheet, new_sheet
from chaguan.core.frozen import to_plain
from chaguan.core.replacing import replace
from chaguan.server.attempts import Attempt
from chaguan.server.club.cabinet import Cabinet
from chaguan.server.storage import Entry, Storage
from chaguan.server.tokens import hashed, matches


@dataclass(frozen=True)
class LoneSheet:
    kept: KeptSheet
    token_hash: str

    @classmethod
    def opened(cls, entry: Entry) -> Self:
        kept = keep(new_sheet(**entry.data["sheet"]), entry.data["entries"])
        return cls(replace(kept, **entry.data.get("ending", {})), entry.data["token_hash"])

    def after(self, entry: Entry, number: int) -> Self:
        return replace(self, kept=self.kept.after(entry.data["change"], number))

    def sheet_at(self, place: str) -> KeptSheet:
        return self.kept

    def is_keeper(self, place: str, token: str) -> bool:
        return matches(token, self.token_hash)

    def may_set_up(self, token: str) -> bool:
        return matches(token, self.token_hash)

    def tournament_at(self, place: str) -> None:
        return None


def sheet_cabinet(storage: Storage) -> Cabinet[LoneSheet]:
    return Cabinet(storage, "sheet", LoneSheet, missing="sheet.no-sheet")


async def open_sheet(
    connection: HTTPConnection,
    attempt: Attempt,
    sheet: Sheet,
    entries: Sequence[tallies.Entry] = (),
    *,
    is_finished: bool = False,
    plays_on: bool = False,
) -> dict[str, str]:
    """The `id` and the keeper's `token` of a new sheet. The entries are from `read_entry`."""

    async def first_entry(token: str) -> Entry:
        stored = {"sheet": as_stored(sheet), "entries": to_plain(entries)}
        ending = {"is_finished": is_finished, "plays_on": plays_on}
        return Entry("sheet-opened", {**stored, "ending": ending, "token_hash": hashed(token)})

    check_room_for(len(entries))
    connection.state.meter.count_table(connection.scope)
    cabinet: Cabinet[LoneSheet] = connection.state.sheets
    return await cabinet.open(attempt, first_entry)
