"""Works out each answer about a room's results once, however many pages ask for it."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from cachetools import LRUCache

from chaguan.club.room.state import Room
from chaguan.club.season.history import History
from chaguan.club.season.ratings import RatedMatches, Ratings
from chaguan.club.season.results import MatchResult
from chaguan.service.jobs import JobKind, Jobs
from chaguan.service.membership.live_room import LiveRoom, RoomVisit

T = TypeVar("T")

MAX_ANSWERS = 32
"""How many are kept for one room. They go when it changes or leaves memory."""

SEASONS = JobKind("seasons", max_pending=1000, busy_code="season.busy")
RATINGS = JobKind("ratings", max_pending=1000, busy_code="season.busy")
"""A room's first ratings take far longer than any other answer, so they have their own queue."""


class Rater:
    """Keeps a room's ratings from one change to the next. Only jobs of `RATINGS` may call it."""

    def __init__(self) -> None:
        self._rated = RatedMatches()

    def ratings(self, history: History) -> Ratings:
        self._rated = self._rated.updated(history.counted())
        return self._rated.ratings


class Snapshot:
    """A room and its results at one moment, with the answers that have been asked of them."""

    def __init__(
        self, jobs: Jobs, room: Room, results: Mapping[str, MatchResult], rater: Rater
    ) -> None:
        self.room = room
        self.results = results
        self.rater = rater
        self._jobs = jobs
        self._history: History | None = None
        self._answers: LRUCache[Hashable, asyncio.Task[Any]] = LRUCache(MAX_ANSWERS)

    def history(self) -> History:
        """Return the results in order. Call it only in a job."""
        if self._history is None:
            self._history = History(self.room, self.results)
        return self._history

    async def answer(
        self, work: Callable[..., T], *details: Hashable, kind: JobKind = SEASONS
    ) -> T:
        """Return `work(history, *details)`, from a job that all who ask the same will share."""
        key = work, details
        task: asyncio.Task[T] | None = self._answers.get(key)
        if task is None:
            task = self._jobs.submit(kind, None, lambda: work(self.history(), *details))
            task.add_done_callback(partial(self._forget_failure, key))
            self._answers[key] = task
        return await asyncio.shield(task)

    def _forget_failure(self, key: Hashable, task: asyncio.Task[Any]) -> None:
        if task.cancelled() or task.exception():
            self._answers.pop(key, None)


class Snapshots:
    """The latest snapshot of each room that is in memory."""

    def __init__(self, jobs: Jobs) -> None:
        self._jobs = jobs
        self._latest: WeakKeyDictionary[LiveRoom, Snapshot] = WeakKeyDictionary()

    async def of(self, visit: RoomVisit) -> Snapshot:
        """Return the room as it is now, and refuse a token that stopped while it was loading."""
        results = await visit.live.results.rows()
        room, latest = visit.caller.room, self._latest.get(visit.live)
        if latest is None or latest.room is not room or latest.results is not results:
            rater = Rater() if latest is None else latest.rater
            latest = self._latest[visit.live] = Snapshot(self._jobs, room, results, rater)
        return latest
