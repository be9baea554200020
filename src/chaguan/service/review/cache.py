"""Things that are kept for a while, and can all be made or sent again."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

T = TypeVar("T")


class Shelf(Generic[T]):
    """When it is full, what has gone unused for longest is dropped."""

    def __init__(self, room: int, size_of: Callable[[T], int]) -> None:
        self._room, self._size_of = room, size_of
        self._things: OrderedDict[Hashable, tuple[T, int]] = OrderedDict()

    def get(self, key: Hashable) -> T | None:
        if key not in self._things:
            return None
        self._things.move_to_end(key)
        return self._things[key][0]

    def put(self, key: Hashable, thing: T) -> None:
        """Put a thing back when it has grown. The newest stays, whatever its size."""
        if key in self._things:
            self._room += self._things.pop(key)[1]
        size = self._size_of(thing)
        self._room -= size
        while self._room < 0 and self._things:
            _, (_, freed) = self._things.popitem(last=False)
            self._room += freed
        self._things[key] = (thing, size)
