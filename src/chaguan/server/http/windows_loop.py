"""An event loop for Windows whose listener outlasts a failed accept.

asyncio's ProactorEventLoop closes the listener for good if a client hangs up before it is accepted,
which a phone on poor Wi-Fi will do: https://github.com/python/cpython/issues/93821. The
SelectorEventLoop is no way out, since on Windows it cannot hold more than 512 sockets.
"""

import asyncio
import socket
import sys
from collections.abc import Awaitable, Callable
from typing import Any

# If the cause is a shortage, and not the client, trying again at once would fill the processor.
_RETRY_SECONDS = 0.01
# ERROR_NETNAME_DELETED, ERROR_SEM_TIMEOUT and ERROR_OPERATION_ABORTED.
_HANG_UP_CODES = (64, 121, 995)

Accepted = tuple[socket.socket, Any]


async def accept_next(
    accept: Callable[[socket.socket], Awaitable[Accepted]], listener: socket.socket
) -> Accepted:
    """Return the next connection that can be accepted. Fail only once the listener is closed."""
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
        await asyncio.sleep(_RETRY_SECONDS)


def log_unless_a_hang_up(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Log the loop's errors, but not a client's hanging up, before or after it was accepted."""
    error = context.get("exception")
    if not (isinstance(error, ConnectionError) or getattr(error, "winerror", 0) in _HANG_UP_CODES):
        loop.default_exception_handler(context)


if sys.platform == "win32":

    class _Proactor(asyncio.IocpProactor):
        def accept(self, listener: socket.socket) -> asyncio.Future[Accepted]:
            return asyncio.ensure_future(accept_next(super().accept, listener))

    def new_loop() -> asyncio.AbstractEventLoop:
        loop = asyncio.ProactorEventLoop(_Proactor())
        loop.set_exception_handler(log_unless_a_hang_up)
        return loop
