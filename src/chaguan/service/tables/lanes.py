"""A way into the bots' pool for the thinking that players ask for."""

import asyncio
from collections import Counter
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from chaguan.core.errors import Refusal
from chaguan.service.tables.thinkers import Thinkers

MOST_FOR_ONE_ASKER = 2

T = TypeVar("T")


class Lane:
    """It lets one thought into the pool at a time, so a bot that comes later is next."""

    def __init__(self, most_waiting: int) -> None:
        self._most_waiting = most_waiting
        self._turn = asyncio.Lock()
        self._askers: dict[asyncio.Task[Any], Hashable] = {}

    def start(
        self, thinkers: Thinkers, asker: Hashable, thought: Callable[[], T]
    ) -> asyncio.Task[T]:
        """Await it under a shield: a thread cannot be stopped, so its turn must not end early."""
        has_asked = Counter(self._askers.values())[asker]
        if len(self._askers) >= self._most_waiting or has_asked >= MOST_FOR_ONE_ASKER:
            raise Refusal("server.coach-busy")
        task = asyncio.create_task(self._think(thinkers, thought))
        self._askers[task] = asker
        task.add_done_callback(self._askers.pop)
        return task

    def close(self) -> None:
        for task in self._askers:
            task.cancel()

    async def _think(self, thinkers: Thinkers, thought: Callable[[], T]) -> T:
        async with self._turn:
            return await thinkers.think(thought)
