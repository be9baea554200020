"""Caps on what one address may ask for."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address

from starlette.types import Scope

from chaguan.core.errors import Refusal

MAX_BODY_BYTES = 64 * 1024
MAX_SOCKET_MESSAGE_BYTES = 4 * 1024


@dataclass(frozen=True)
class Limits:
    requests_a_minute: int = 6000
    tables_an_hour: int = 600
    sockets: int = 200
    exempt_loopback: bool = True


class _Window:
    """Counts by address, all forgotten together when the period ends."""

    def __init__(self, code: str, limit: int, seconds: float) -> None:
        self._code, self._limit, self._seconds = code, limit, seconds
        self._counts: Counter[str] = Counter()
        self._ends = 0.0

    def count(self, address: str) -> None:
        if time.monotonic() >= self._ends:
            self._counts.clear()
            self._ends = time.monotonic() + self._seconds
        if self._counts[address] >= self._limit:
            raise Refusal(self._code, limit=self._limit)
        self._counts[address] += 1


class Meter:
    """Counts each address's use, and refuses what is past its cap."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._requests = _Window("server.too-many-requests", limits.requests_a_minute, 60)
        self._tables = _Window("server.too-many-tables", limits.tables_an_hour, 3600)
        self._sockets: Counter[str | None] = Counter()

    def count_request(self, scope: Scope) -> None:
        if address := self._capped_address(scope):
            self._requests.count(address)

    def count_table(self, scope: Scope) -> None:
        if address := self._capped_address(scope):
            self._tables.count(address)

    @contextmanager
    def socket(self, scope: Scope) -> Iterator[None]:
        address = self._capped_address(scope)
        if address and self._sockets[address] >= self._limits.sockets:
            raise Refusal("server.too-many-sockets", limit=self._limits.sockets)
        self._sockets[address] += 1
        try:
            yield
        finally:
            self._sockets -= Counter([address])

    def _capped_address(self, scope: Scope) -> str | None:
        address: str = scope["client"][0] if scope.get("client") else "unknown"
        try:
            exempt = self._limits.exempt_loopback and ip_address(address).is_loopback
        except ValueError:
            exempt = False
        return None if exempt else address
