"""The log of a sheet that is no tournament's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from starlette.requests import HTTPConnection

from chaguan.club.sheet import Sheet, new_sheet
from chaguan.club.sheet_changes import check_line_limit
from chaguan.club.sheet_state import SheetState, as_stored, initial_state
from chaguan.core import score_sheet
from chaguan.core.frozen import replace, to_plain
from chaguan.service.club.logs import Cabinet
from chaguan.service.idempotency import IdempotentRequest
from chaguan.service.store import Entry, LogStore
from chaguan.service.tokens import hashed, matches


@dataclass(frozen=True)
class LoneSheet:
    kept: SheetState
    token_hash: str

    @classmethod
    def opened(cls, entry: Entry) -> Self:
        kept = initial_state(new_sheet(**entry.data["sheet"]), entry.data["entries"])
        return cls(replace(kept, **entry.data.get("ending", {})), entry.data["token_hash"])

    def after(self, entry: Entry, number: int) -> Self:
        return replace(self, kept=self.kept.after(entry.data["change"], number))

    def sheet_at(self, place: str) -> SheetState:
        return self.kept

    def is_keeper(self, place: str, token: str) -> bool:
        return matches(token, self.token_hash)

    def may_set_up(self, token: str) -> bool:
        return matches(token, self.token_hash)

    def tournament_at(self, place: str) -> None:
        return None


def sheet_cabinet(storage: LogStore) -> Cabinet[LoneSheet]:
    return Cabinet(storage, "sheet", LoneSheet, missing="sheet.no-sheet")


async def open_sheet(
    connection: HTTPConnection,
    attempt: IdempotentRequest,
    sheet: Sheet,
    entries: Sequence[score_sheet.Entry] = (),
    *,
    is_finished: bool = False,
    plays_on: bool = False,
) -> dict[str, str]:
    """The `id` and the keeper's `token` of a new sheet. The entries are from `read_entry`."""

    async def first_entry(token: str) -> Entry:
        stored = {"sheet": as_stored(sheet), "entries": to_plain(entries)}
        ending = {"is_finished": is_finished, "plays_on": plays_on}
        return Entry("sheet-opened", {**stored, "ending": ending, "token_hash": hashed(token)})

    check_line_limit(len(entries))
    connection.state.meter.count_table(connection.scope)
    cabinet: Cabinet[LoneSheet] = connection.state.sheets
    return await cabinet.open(attempt, first_entry)
