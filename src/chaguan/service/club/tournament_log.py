"""A tournament's log. It holds its tables' sheets too, so reseating and entries cannot race."""

import hmac
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Self

from chaguan.club.sheet_state import SheetState
from chaguan.club.tournament.state import Edit, Place, Tournament, new_tournament
from chaguan.core.errors import Refusal
from chaguan.core.frozen import FrozenDict, replace, to_plain
from chaguan.server.storage import Entry
from chaguan.service.club.sheets import SHEET_CHANGED
from chaguan.service.tokens import hashed, matches

_PLACE = re.compile(r"([1-9][0-9]{0,2})-([1-9][0-9]{0,2})")


@dataclass(frozen=True, eq=False)
class LoggedTournament:
    tournament: Tournament
    token_hash: str
    table_hashes: Mapping[str, str]
    """By place. A place keeps its key when it is reseated, so a slip's code goes on working."""
    changes: int = 0
    """The entries after the first, of any kind."""

    @classmethod
    def opened(cls, entry: Entry) -> Self:
        tournament = new_tournament(entry.data["game"], entry.data["options"])
        return cls(tournament, entry.data["token_hash"], {})._edited(entry.data, 0)

    def after(self, entry: Entry, number: int) -> Self:
        if entry.kind != SHEET_CHANGED:
            return self._edited(entry.data, number)
        place = entry.data["place"]
        kept = self.sheet_at(place).after(entry.data["change"], number)
        tournament = self.tournament.with_sheet(_read_place(place), kept)
        return replace(self, tournament=tournament, changes=number)

    def _edited(self, data: Mapping[str, Any], number: int) -> Self:
        return replace(
            self,
            tournament=self.tournament.after(data["edit"], number),
            table_hashes={**self.table_hashes, **data["table_hashes"]},
            changes=number,
        )

    def sheet_at(self, place: str) -> SheetState:
        table = self.tournament.table_at(_read_place(place))
        if table is None:
            raise Refusal("sheet.no-sheet")
        return table.sheet_state

    def is_keeper(self, place: str, token: str) -> bool:
        return matches(token, self.table_hashes.get(place)) or matches(token, self.token_hash)

    def may_set_up(self, token: str) -> bool:
        return matches(token, self.token_hash)

    def tournament_at(self, place: str) -> FrozenDict:
        tournament = self.tournament
        where = _read_place(place)._asdict()
        return FrozenDict(title=tournament.title, current=tournament.current, **where)


def _read_place(place: str) -> Place:
    parts = _PLACE.fullmatch(place)
    if parts is None:
        raise Refusal("sheet.no-sheet")
    return Place(int(parts[1]), int(parts[2]))


def table_key(token: str, place: Place) -> str:
    """The organiser can be told it again at any time, though neither key is stored."""
    return hmac.digest(token.encode(), f"table:{place}".encode(), "sha256")[:16].hex()


def opening_entry(tournament: Tournament, edit: Edit, token: str) -> Entry:
    rules = {
        "game": tournament.template.game.name,
        "options": to_plain(tournament.template.options),
    }
    keys = {"token_hash": hashed(token), "table_hashes": _new_hashes(edit, token, {})}
    return Entry("tournament-opened", {**rules, **keys, "edit": edit})


def editing_entry(logged: LoggedTournament, edit: Edit, token: str) -> Entry:
    hashes = _new_hashes(edit, token, logged.table_hashes)
    return Entry("tournament-edited", {"edit": edit, "table_hashes": hashes})


def _new_hashes(edit: Edit, token: str, known: Mapping[str, str]) -> dict[str, str]:
    places = (
        Place(number, table)
        for number, seating in enumerate(edit["rounds"], edit["stand"] + 1)
        for table in range(1, len(seating["tables"]) + 1)
    )
    return {
        str(place): hashed(table_key(token, place)) for place in places if str(place) not in known
    }
