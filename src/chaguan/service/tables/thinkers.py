"""The one pool in which bots think, off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from chaguan.bots.warming import Warmer

THREADS = 2

T = TypeVar("T")


class Thinkers:
    def __init__(self) -> None:
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="bots")
        # The queue is on the loop, and not in the pool. So when the loop is behind, the threads
        # run out of work and leave it the GIL: bots slow down, and people's own moves do not.
        self._free_threads = asyncio.Semaphore(THREADS)
        self.warmer = Warmer()

    async def think(self, thought: Callable[[], T]) -> T:
        async with self._free_threads:
            return await asyncio.get_running_loop().run_in_executor(self._pool, thought)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self.warmer.close()
