"""Lists: what a room shows of its tables and sheets, without loading them.

A log's rows are a pure function of its state. Each change to them is stored in the same commit as
the entries that caused it, so a list and its logs cannot disagree, even after a crash.
"""

import asyncio
import json
import logging
from collections.abc import Callable, Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar

from chaguan.core.errors import Refusal
from chaguan.service.context import Context, RowChange
from chaguan.service.jobs import JobKind
from chaguan.service.json_writer import from_json

State_contra = TypeVar("State_contra", contravariant=True)
Row = TypeVar("Row")

Rows = Mapping[tuple[str, str], object]
"""By the list's id and the row's key, a value that `json` can write. A NamedTuple is an array."""

LIST_LOADS = JobKind("list-loads", concurrency=2)

_encode = json.JSONEncoder(separators=(",", ":")).encode
_log = logging.getLogger(__name__)


class Lister(Protocol[State_contra]):
    """Says what rows the logs of one kind keep."""

    def version(self, state: State_contra) -> object:
        """Return None if there are no rows, or a value that changes when they may have.

        It is called on the event loop at every commit, so it must be quick.
        """

    def rows(self, public_id: str, state: State_contra) -> Rows: ...


def row_changes(lister: Lister[Any], public_id: str, before: Any, after: Any) -> list[RowChange]:
    """Return the difference between the rows of two states. None is a log that does not exist."""
    old, new = ({} if state is None else lister.rows(public_id, state) for state in (before, after))

    def written(rows: Rows, place: tuple[str, str]) -> str | None:
        return _encode(rows[place]) if place in rows else None

    changed = (place for place in {**old, **new} if old.get(place) != new.get(place))
    return [RowChange(*place, written(old, place), written(new, place)) for place in changed]


def announce(context: Context, changes: Sequence[RowChange]) -> None:
    """Bring the lists in memory up to date with changes that have been stored."""
    for list_id in {change.list_id for change in changes}:
        if (copy := context.lists.get(list_id)) is not None:
            copy.apply([change for change in changes if change.list_id == list_id])


class LiveList(Generic[Row]):
    """One list in memory. It is loaded when it is first asked for, and then kept up to date.

    `read` makes a row from its parsed JSON. `on_change` is called whether or not it is loaded.
    """

    def __init__(
        self,
        context: Context,
        list_id: str,
        read: Callable[[Any], Row],
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self.changes = 0
        """How often the list has changed since this object was made."""
        self._context = context
        self._list_id = list_id
        self._read = read
        self._on_change = on_change
        self._rows: Mapping[str, Row] | None = None
        self._loading = asyncio.Lock()
        # The changes that come during a load, whose pages may have been read before them.
        self._missed: list[RowChange] = []
        context.lists[list_id] = self

    async def rows(self) -> Mapping[str, Row]:
        """Return the rows by key. The mapping never changes, so a job may read it."""
        async with self._loading:
            if self._rows is None:
                self._missed = []
                pages = await self._context.store.rows(self._list_id)
                loaded = await self._context.jobs.run(LIST_LOADS, self._read_pages, pages)
                self._rows = self._with(loaded, self._missed)
            return self._rows

    async def reload(self) -> None:
        """Read the list again when it is next asked for, after a change that was not announced."""
        async with self._loading:
            self._rows = None
        self.apply([])

    def apply(self, changes: Sequence[RowChange]) -> None:
        if self._rows is not None:
            self._rows = self._with(self._rows, changes)
        elif self._loading.locked():
            self._missed += changes
        self.changes += 1
        self._on_change()

    def _read_pages(self, pages: Sequence[str]) -> dict[str, Row]:
        try:
            return {key: self._read(row) for page in pages for key, row in from_json(page).items()}
        except (ValueError, LookupError, TypeError) as error:
            _log.error("List %s cannot be read: %s", self._list_id, type(error).__name__)
            raise Refusal("room.damaged") from None

    def _with(self, rows: Mapping[str, Row], changes: Sequence[RowChange]) -> dict[str, Row]:
        changed = dict(rows)
        for change in changes:
            if change.after is None:
                changed.pop(change.key, None)
            else:
                changed[change.key] = self._read(json.loads(change.after))
        return changed
