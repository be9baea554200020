"""The lines of history that every turn adds: its throw and its move."""

from collections.abc import Iterable
from functools import lru_cache

from chaguan.core.events import Event, HistoryEntry, announce
from chaguan.core.frozen import FrozenDict
from chaguan.games.shuanglu.rules.steps import Step
from chaguan.games.shuanglu.rules.tiles import from_the_other_end, write_place
from chaguan.games.shuanglu.rules.variants import Throw, Variant

THROWS = ("shuanglu.threw", "shuanglu.threw-again", "shuanglu.called")

Way = tuple[int, int]
"""Where a step starts and ends."""


@lru_cache(maxsize=1024)
def threw(variant: Variant, seat: int, dice: Throw, again: bool) -> HistoryEntry:
    code = "shuanglu.threw-again" if again else "shuanglu.threw"
    return announce("shuanglu.called" if variant.calls else code, seat=seat, dice=dice)


def moved(variant: Variant, seat: int, action: str, steps: Iterable[Step | Way]) -> HistoryEntry:
    """Each side hears of a move in its own numbering, and a spectator in White's."""
    code = "shuanglu.hit" if "*" in action else "shuanglu.moved"
    ways, seen_by_white, seen_by_black = [], [], []
    for step in steps:
        way, by_white, by_black = _as_told(variant, seat, step[0], step[1])
        ways.append(way)
        seen_by_white.append(by_white)
        seen_by_black.append(by_black)
    played = tuple(ways)
    to_white = FrozenDict(seat=seat, action=action, steps=played, seen=tuple(seen_by_white))
    to_black = FrozenDict(seat=seat, action=action, steps=played, seen=tuple(seen_by_black))
    return HistoryEntry(Event(code, to_white), 1, Event(code, to_black))


@lru_cache(maxsize=4096)
def _as_told(variant: Variant, mover: int, start: int, end: int) -> tuple[Way, str, str]:
    """A step's way, and how White and Black see it."""
    way = (start, end)

    def seen_by(listener: int) -> str:
        # Where the sides never meet, each has only its own six points.
        as_played = listener == mover or variant.from_hand
        places = way if as_played else map(from_the_other_end, way)
        return "/".join(write_place(place, variant.waiting_place) for place in places)

    return way, seen_by(0), seen_by(1)
