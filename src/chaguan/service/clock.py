"""The interface to time. The service reads and waits only through a `Clock`."""

import asyncio
import math
from collections.abc import Callable
from typing import Protocol


class Cancellable(Protocol):
    """A call that has been scheduled."""

    def cancel(self) -> None: ...


class Clock(Protocol):
    """Times in seconds. A job may be given a clock to read, so it must pickle."""

    def now(self) -> float:
        """Return a time that never goes back, for measuring waits."""

    def unix_time(self) -> float:
        """Return the time of day, for showing to clients."""

    def cpu_time(self) -> float:
        """Return the processor time that the calling process has used."""

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Cancellable:
        """Call back on the event loop once that long has passed."""


async def wait_for(clock: Clock, event: asyncio.Event, seconds: float) -> None:
    """Wait until the event is set, and set it after `seconds`, which may be infinite."""
    timer = None if seconds == math.inf else clock.call_later(seconds, event.set)
    try:
        await event.wait()
    finally:
        if timer:
            timer.cancel()


async def sleep(clock: Clock, seconds: float) -> None:
    await wait_for(clock, asyncio.Event(), seconds)
