"""An item is a table, a sheet, a tournament or an imported record in a room.

Its log says which room, by `in-room` entries, and keeps rows on four of the room's lists.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

from chaguan.club.season.fingerprints import Fingerprint
from chaguan.club.season.results import MatchResult, SourceKind
from chaguan.service.context import Entry
from chaguan.service.lists import Rows

IN_ROOM = "in-room"
"""The kind of entry that sets some fields of a `Placement`. The first must have all it needs."""

OPEN, RESULTS, ITEMS = "open-", "results-", "items-"
"""Before a room's id, these name its lists: of `OpenItem`, of `MatchResult` and of `ItemIndex`."""
FINGERPRINTS = "fingerprints-"
"""The same for its list of `Fingerprint`, which is read only when a file is brought in."""


class Placement(NamedTuple):
    """An item's place in its room."""

    room: str
    opener: int
    opened_at: float
    preset: int | None = None
    title: str = ""
    """The name of the rules that it was opened with."""
    counted_at: float | None = None
    """When it was first over, or was put away. From then on its results count as they stand."""
    is_put_away: bool = False
    """Whether it was taken off the open list unfinished."""


def placing(**fields: object) -> Entry:
    """Return the entry that sets these fields of an item's `Placement`."""
    return Entry(IN_ROOM, fields)


def placement_after(before: Placement | None, data: Mapping[str, Any]) -> Placement:
    """Apply an `in-room` entry."""
    return Placement(**data) if before is None else before._replace(**data)


class Summary(NamedTuple):
    """What the room's page shows of an item that is not over."""

    game: str
    rules: str
    title: str
    members: tuple[int, ...]
    """Who plays."""
    free_seats: int
    """At a table, how many more people may sit down."""
    has_scores: bool
    stake: str | None = None
    """What a point is worth, so that nobody sits down without knowing."""


class OpenItem(NamedTuple):
    """A row of the open list. It is stored as a JSON array, so a new field goes last."""

    kind: SourceKind
    opener: int
    opened_at: float
    preset: int | None
    summary: Summary


class ItemIndex(NamedTuple):
    """A row of the list of all items, by which they are found to delete them or erase a name."""

    kind: SourceKind
    named: tuple[int, ...]
    """Each member whose name is anywhere in the log."""


def read_open_item(row: list[Any]) -> OpenItem:
    row[4] = Summary(*row[4])
    return OpenItem(*row)


def read_item_index(row: list[Any]) -> ItemIndex:
    return ItemIndex(*row)


class MayBeInRoom(Protocol):
    """A log's state. It is a dataclass, whose field `placement` is None outside any room."""

    @property
    def placement(self) -> Placement | None: ...


State = TypeVar("State", bound=MayBeInRoom)


class ItemLister(ABC, Generic[State]):
    """The `Lister` of one kind of item. Its abstract methods are only asked about one in a room.

    No row may hold a person's name, so that a name has to be erased only from logs.
    """

    kind: SourceKind

    @abstractmethod
    def progress(self, state: State) -> object:
        """Return, quickly, a value that changes whenever the other answers may have."""

    @abstractmethod
    def is_over(self, state: State) -> bool: ...

    @abstractmethod
    def summary(self, state: State) -> Summary: ...

    @abstractmethod
    def named(self, state: State) -> frozenset[int]:
        """Return each member whose name is anywhere in the log, even one who has since stood up."""

    @abstractmethod
    def results(self, item_id: str, state: State, at: float) -> Mapping[str, MatchResult]:
        """Return each match that has any score, by the id at which it can be seen."""

    @abstractmethod
    def fingerprint(self, item_id: str, state: State) -> Fingerprint | None:
        """Return what recognises a file of the item, or None while it can have none."""

    def version(self, state: State) -> object:
        return None if state.placement is None else (state.placement, self.progress(state))

    def rows(self, public_id: str, state: State) -> Rows:
        if (placement := state.placement) is None:
            return {}
        room, index = placement.room, ItemIndex(self.kind, tuple(sorted(self.named(state))))
        rows: dict[tuple[str, str], object] = {(ITEMS + room, public_id): index}
        if not placement.is_put_away and not self.is_over(state):
            opening = placement.opener, placement.opened_at, placement.preset
            rows[OPEN + room, public_id] = OpenItem(self.kind, *opening, self.summary(state))
        if placement.counted_at is not None:
            results = self.results(public_id, state, placement.counted_at)
            rows |= {(RESULTS + room, key): result for key, result in results.items()}
        if fingerprint := self.fingerprint(public_id, state):
            at = placement.counted_at or placement.opened_at
            rows[FINGERPRINTS + room, public_id] = fingerprint._replace(at=at)
        return rows
