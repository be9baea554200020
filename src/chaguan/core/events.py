"""What happened, as data, and who was told of it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from chaguan.core.frozen import FrozenDict
from chaguan.core.words import say


@dataclass(frozen=True, slots=True)
class Event:
    """One thing that happened, or one line of a payment's working."""

    code: str
    values: FrozenDict

    def words(self, names: Sequence[str] = ()) -> str:
        return say(f"event.{self.code}", self.values, names)

    def reasons(self, names: Sequence[str] = ()) -> list[str]:
        """Why it happened, for an event that has paragraphs about that under `why`."""
        return [say(key, values, names) for key, values in self.values.get("why", ())]

    def __str__(self) -> str:
        return self.words()


def event(code: str, /, **values: Any) -> Event:
    return Event(code, FrozenDict(values))


class HistoryEntry(NamedTuple):
    """A line of history: `seat` was told `private`, and everybody else `public`."""

    public: Event | None
    seat: int | None = None
    private: Event | None = None


def announce(code: str, /, **values: Any) -> HistoryEntry:
    """Something that everybody saw."""
    return HistoryEntry(Event(code, FrozenDict(values)))


def seen_by(history: Sequence[HistoryEntry], seat: int | None) -> tuple[Event, ...]:
    """The history as one seat saw it, or a spectator for None."""
    seen = (
        told.private if seat is not None and told.seat == seat else told.public for told in history
    )
    return tuple(line for line in seen if line is not None)


def revealed_history(history: Sequence[HistoryEntry], seat: int | None = None) -> tuple[Event, ...]:
    """For a finished deal: each event as its own player knew it, and all that `seat` was told."""

    def in_full(told: HistoryEntry) -> Event | None:
        is_known = told.private and told.seat in (seat, told.private.values["seat"])
        return told.private if is_known else told.public

    return tuple(filter(None, map(in_full, history)))
