"""When a table next moves by itself. Every time runs from something that everybody saw."""

import time
from collections.abc import Set
from typing import NamedTuple

from chaguan.core.match import is_between_deals
from chaguan.service.tables.auto_play import has_a_move
from chaguan.service.tables.state import Table
from chaguan.service.tables.timing import patience, pause


class Alarm(NamedTuple):
    at: float
    is_late: bool
    """Whether that is when people's time is up."""


class Clock:
    def __init__(self, table: Table) -> None:
        self.restart(table)

    def restart(self, table: Table) -> None:
        self._started_at = table
        now, match = time.monotonic(), table.last_public
        seconds = patience(table.timing, match)
        # Everybody may read a result for as long as nobody else is waiting.
        if table.status != "playing" or (is_between_deals(match) and not table.ready):
            seconds = None
        self._pause_ends = now if table.ready else now + pause(table.timing.pace, match)
        self._time_is_up = None if seconds is None else now + seconds
        self.due = None if seconds is None else round(time.time() + seconds, 3)

    def follow(self, table: Table) -> None:
        before = self._started_at
        if table.last_public is not before.last_public or bool(table.ready) != bool(before.ready):
            self.restart(table)

    def next_alarm(self, table: Table, away: Set[int]) -> Alarm | None:
        if has_a_move(table, away):
            return Alarm(self._pause_ends, is_late=False)
        return None if self._time_is_up is None else Alarm(self._time_is_up, is_late=True)
