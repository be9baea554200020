"""Tables, sheets and tournaments come from their logs when asked for, and go again when idle."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Protocol, TypeVar

from chaguan.core.errors import Refusal
from chaguan.core.text import printable

_log = logging.getLogger(__name__)


class Live(Protocol):
    last_used: float

    @property
    def is_in_use(self) -> bool: ...


L = TypeVar("L", bound=Live)


class InMemory(Generic[L]):
    """However many ask for one at once, it is loaded once."""

    def __init__(self, load: Callable[[str], Awaitable[L]]) -> None:
        self.held: dict[str, L] = {}
        self._load = load
        self._loading: dict[str, asyncio.Task[L]] = {}

    async def find(self, own_id: str) -> L:
        live = self.held.get(own_id)
        if live is None:
            if own_id not in self._loading:
                self._loading[own_id] = asyncio.create_task(self._admit(own_id))
            live = await asyncio.shield(self._loading[own_id])
        live.last_used = time.monotonic()
        return live

    def let_go(self, idle_seconds: float) -> list[L]:
        since = time.monotonic() - idle_seconds
        idle = [
            own_id
            for own_id, live in self.held.items()
            if live.last_used < since and not live.is_in_use
        ]
        return [self.held.pop(own_id) for own_id in idle]

    async def _admit(self, own_id: str) -> L:
        try:
            self.held[own_id] = await self._load(own_id)
        finally:
            del self._loading[own_id]
        return self.held[own_id]


@contextmanager
def damage_refused(name: str, code: str) -> Iterator[None]:
    """For reading a log, and adding it up."""
    try:
        yield
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        # The rules refuse a damaged entry with a subclass. This is the storage's, or the caller's.
        if type(error) is Refusal:
            raise
        # The cause could name a hidden tile, so it goes to the server's log and not to the caller.
        _log.error("%s cannot be read: %s", name, printable(str(error)))
        raise Refusal(code) from None
