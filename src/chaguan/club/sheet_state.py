"""A sheet while it is kept: its lines, and what each change makes of them. Nothing is rubbed out.

`changes.py` checks a change. Here it is taken on trust, so that a stored one always opens.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from chaguan.club.sheet import Sheet, new_sheet
from chaguan.club.totals import Summary, summarise
from chaguan.core.frozen import FrozenDict, put, replace, to_plain
from chaguan.core.score_sheet import SheetEntry, in_new_seats

Change = Mapping[str, Any]


@dataclass(frozen=True)
class SheetLine:
    id: int
    """From 1, in the order of writing."""
    entry: SheetEntry
    version: int
    """The sheet's version when this line last changed."""
    is_struck: bool = False
    earlier: tuple[SheetEntry, ...] = ()


@dataclass(frozen=True, eq=False)
class SheetState:
    sheet: Sheet
    lines: tuple[SheetLine, ...]
    version: int
    """It grows with each change, though not always by one."""
    set_up_at: int
    added_at: int
    """The versions at which its head last changed, and at which it last gained a line."""
    seated_at: int
    """The version at which its players took their present seats."""
    is_finished: bool = False
    """The keeper has ended it, whatever was left to play."""
    plays_on: bool = False
    """The keeper has chosen to go past the agreed end, and has not finished since."""
    marks: tuple[str, ...] = ()
    """One for each change so far, by which it is known if it comes again."""

    @property
    def entries(self) -> tuple[SheetEntry, ...]:
        return tuple(line.entry for line in self.lines if not line.is_struck)

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.sheet, self.entries)

    @property
    def is_over(self) -> bool:
        return self.is_finished or not (self.plays_on or self.summary.left)

    def place_of(self, line_id: int | None) -> int:
        """Where a line stands. None is the end."""
        ids = [line.id for line in self.lines]
        return len(ids) if line_id is None else ids.index(line_id)

    def after(self, change: Change, version: int) -> Self:
        kept = replace(self, version=version, marks=(*self.marks, change["mark"]))
        match change["do"]:
            case "add":
                return kept._with_new_line(as_entry(change["entry"]), change["before"])
            case "correct":
                old = self.lines[self.place_of(change["line"])]
                entry, earlier = as_entry(change["entry"]), (*old.earlier, old.entry)
                return kept._with_line(old.id, entry=entry, earlier=earlier, is_struck=False)
            case "strike":
                return kept._with_line(change["line"], is_struck=True)
            case "restore":
                return replace(kept, added_at=version)._with_line(change["line"], is_struck=False)
            case "finish" | "reopen" | "play-on":
                is_finished, plays_on = change["do"] == "finish", change["do"] == "play-on"
                return replace(kept, is_finished=is_finished, plays_on=plays_on)
            case "set-up":
                kept = kept._reseated(change["old_seats"]) if "old_seats" in change else kept
                return replace(kept, sheet=new_sheet(**change["sheet"]), set_up_at=version)
            case "final-scores":
                entry = change["entry"]
                kept = kept._with_new_line(as_entry(entry), None) if entry else kept
                return replace(kept, is_finished=True, plays_on=False)
            case "clear":
                return kept._cleared()
        raise ValueError(f"there is no change called {change['do']!r}")

    def _cleared(self) -> Self:
        lines = tuple(
            line if line.is_struck else replace(line, is_struck=True, version=self.version)
            for line in self.lines
        )
        return replace(self, lines=lines, is_finished=False, plays_on=False)

    def _reseated(self, old_seats: Sequence[int]) -> Self:
        def moved(entry: SheetEntry) -> SheetEntry:
            fields = {kind.name: kind.fields for kind in self.sheet.kinds}.get(entry["kind"], ())
            return FrozenDict(in_new_seats(fields, entry, old_seats))

        lines = tuple(
            replace(line, entry=moved(line.entry), earlier=tuple(map(moved, line.earlier)))
            for line in self.lines
        )
        return replace(self, lines=lines, seated_at=self.version)

    def _with_new_line(self, entry: SheetEntry, before: int | None) -> Self:
        place = self.place_of(before)
        line = SheetLine(len(self.lines) + 1, entry, self.version)
        lines = (*self.lines[:place], line, *self.lines[place:])
        return replace(self, lines=lines, added_at=self.version)

    def _with_line(self, line_id: int, **changes: Any) -> Self:
        place = self.place_of(line_id)
        line = replace(self.lines[place], version=self.version, **changes)
        return replace(self, lines=put(self.lines, place, line))


def initial_state(
    sheet: Sheet, entries: Iterable[Mapping[str, Any]] = (), version: int = 0
) -> SheetState:
    """A change that was begun before `version` will clash."""
    lines = (SheetLine(n, as_entry(entry), version) for n, entry in enumerate(entries, 1))
    return SheetState(
        sheet, tuple(lines), version, set_up_at=version, added_at=version, seated_at=version
    )


def as_entry(stored: Mapping[str, Any]) -> SheetEntry:
    return FrozenDict((name, _frozen(value)) for name, value in stored.items())


def _frozen(value: Any) -> Any:
    if isinstance(value, Mapping):
        return as_entry(value)
    return tuple(value) if isinstance(value, list) else value


def as_stored(sheet: Sheet) -> dict[str, Any]:
    """The arguments from which `new_sheet` makes it again."""
    return {
        "game": sheet.game.name,
        "options": to_plain(sheet.options),
        "players": list(sheet.players),
        "first": to_plain(sheet.first),
        "title": sheet.title,
    }
