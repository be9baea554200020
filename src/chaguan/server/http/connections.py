"""Every open connection: how many there may be, and the end of those that stall."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from chaguan.core.errors import Refusal
from chaguan.server.http.limits import READ_SECONDS, Limits, OpenCounter

# One round of all the connections costs less than a timer for each request.
ROUND_SECONDS = 1.0


@dataclass(slots=True)
class _Connection:
    address: str | None
    on_round: Callable[[float], None]
    last_read: float
    unsent_bytes: int = 0


class Connections:
    def __init__(self, limits: Limits, most: int, is_proxy: Callable[[str | None], bool]) -> None:
        self._limits, self._most, self._is_proxy = limits, most, is_proxy
        self._open: dict[asyncio.Transport, _Connection] = {}
        self._by_address = OpenCounter("server.too-many-connections", limits.connections)
        self._next_round: asyncio.TimerHandle | None = None

    def admit(
        self, transport: asyncio.Transport, host: str | None, on_round: Callable[[float], None]
    ) -> None:
        """Count a new connection, or refuse it. `on_round` is told the time at every round."""
        if len(self._open) >= self._most:
            raise Refusal("server.full", limit=self._most)
        # A proxy's connections are everybody's. Their requests are counted, by the real address.
        address = None if self._is_proxy(host) else self._limits.capped_address(host)
        self._by_address.add(address)
        self._open[transport] = _Connection(address, on_round, last_read=time.monotonic())
        if self._next_round is None:
            self._plan_round()

    def hand_over(self, transport: asyncio.Transport, on_round: Callable[[float], None]) -> None:
        """The connection has become a WebSocket, and keeps its place."""
        self._open[transport].on_round = on_round

    def release(self, transport: asyncio.Transport) -> None:
        if connection := self._open.pop(transport, None):
            self._by_address.remove(connection.address)

    def _plan_round(self) -> None:
        self._next_round = asyncio.get_running_loop().call_later(ROUND_SECONDS, self._make_round)

    def _make_round(self) -> None:
        self._next_round = None
        if self._open:
            self._plan_round()
        now = time.monotonic()
        for transport, connection in list(self._open.items()):
            unsent = transport.get_write_buffer_size()
            if unsent == 0 or unsent < connection.unsent_bytes:
                connection.last_read = now
            connection.unsent_bytes = unsent
            if now - connection.last_read > READ_SECONDS:
                # To close would be to wait until it had read the rest, which may be for ever.
                transport.abort()
            else:
                connection.on_round(now)
