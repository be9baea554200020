"""The keys of a sheet or tournament that is in no room. Only their hashes are stored.

A key is named by its place: `ROUND-TABLE` for a tournament's table, and empty for the log's own,
which is a sheet's keeper's or a tournament's organiser's.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from chaguan.club.tournament.state import Edit, Place, Tournament
from chaguan.core.errors import Refusal
from chaguan.core.frozen import replace
from chaguan.service.context import Entry
from chaguan.service.tokens import derived, hashed, matches

KEY_RENEWED = "key-renewed"
MAX_RENEWALS = 50
"""Of each key."""


@dataclass(frozen=True)
class KeyHashes:
    """The keys that work and those that were withdrawn. In a room there are none."""

    own: str | None
    tables: Mapping[str, str] = field(default_factory=dict)
    """By place. A place keeps its key when it is reseated, so a printed slip goes on working."""
    renewals: Mapping[str, int] = field(default_factory=dict)
    """How often each place's key has been issued again."""
    withdrawn: frozenset[str] = frozenset()
    """They are kept so that whoever holds one can be told why it has stopped."""

    def opens(self, place: str, token: str) -> bool:
        """Say whether a token is that place's key, or the log's own, which opens every place."""
        return matches(token, self.tables.get(place)) or matches(token, self.own)

    def was_withdrawn(self, token: str | None) -> bool:
        return token is not None and hashed(token) in self.withdrawn

    def table_key(self, token: str, place: str) -> str:
        """Derive a table's key from the organiser's token, so that neither has to be stored."""
        count = self.renewals.get(place)
        return derived(token, f"table:{place}:{count}" if count else f"table:{place}")

    def table_keys(self, token: str, tournament: Tournament) -> list[list[str]]:
        """Return every table's key, by round and table. `token` is the organiser's."""
        return [
            [self.table_key(token, str(place)) for place in _places(number, len(seated.tables))]
            for number, seated in enumerate(tournament.rounds, 1)
        ]

    def new_table_hashes(self, token: str, edit: Edit) -> dict[str, str]:
        """Return the hash of a key for each place that the edit seats for the first time."""
        places = (
            str(place)
            for number, seating in enumerate(edit["rounds"], edit["stand"] + 1)
            for place in _places(number, len(seating["tables"]))
        )
        return self._hashes(token, (place for place in places if place not in self.tables))

    def renewal(self, place: str, token: str) -> Entry:
        """Return the entry that withdraws a place's key. `token` is the log's own from then on.

        A new organiser's key renews every table's too: whoever had the old one could derive them.
        """
        if self.renewals.get(place, 0) >= MAX_RENEWALS:
            raise Refusal("sheet.too-many-keys", limit=MAX_RENEWALS)
        tables = self._counting(place)._hashes(token, [place] if place else self.tables)
        hashes = {"token_hash": hashed(token), "table_hashes": tables}
        return Entry(KEY_RENEWED, {"place": place, **hashes})

    def after_renewal(self, data: Mapping[str, Any]) -> Self:
        own, tables = data["token_hash"], data["table_hashes"]
        stopped = {self.own, *(self.tables[place] for place in tables)} - {own}
        keys = self._counting(data["place"]).with_tables(tables)
        return replace(keys, own=own, withdrawn=self.withdrawn.union(filter(None, stopped)))

    def with_tables(self, hashes: Mapping[str, str]) -> Self:
        return replace(self, tables={**self.tables, **hashes})

    def _counting(self, place: str) -> Self:
        return replace(self, renewals={**self.renewals, place: self.renewals.get(place, 0) + 1})

    def _hashes(self, token: str, places: Iterable[str]) -> dict[str, str]:
        return {place: hashed(self.table_key(token, place)) for place in places}


def _places(round_number: int, tables: int) -> list[Place]:
    return [Place(round_number, table) for table in range(1, tables + 1)]
