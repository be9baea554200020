"""Locks by id, for work that must be done one at a time for each room or log."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    """Gives each id its own lock, which is kept only while somebody holds or awaits it."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: str) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
