"""The service's `Clock`, by the system's time and the running event loop."""

import asyncio
import time
from collections.abc import Callable


class SystemClock:
    """The real time. Worker processes unpickle it, so its module imports nothing heavy."""

    now = staticmethod(time.monotonic)
    unix_time = staticmethod(time.time)
    cpu_time = staticmethod(time.process_time)

    def call_later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, callback)
