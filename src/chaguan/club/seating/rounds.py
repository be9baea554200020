"""A round of a tournament, and the queue that decides whose turn it is to sit out."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

Player = TypeVar("Player", bound=Hashable, covariant=True)

# While they are being seated, the players are numbered from 0. Whoever has no table sits out.
Table = list[int]
Tables = list[Table]
Schedule = list[Tables]


@dataclass(frozen=True)
class Round(Generic[Player]):
    """One round's seating. Each table lists its players in seat order, and the `byes` sit out."""

    tables: tuple[tuple[Player, ...], ...]
    byes: tuple[Player, ...] = ()


@dataclass(frozen=True)
class ByeQueue:
    """How many byes each player counts as having had, and who missed the last round."""

    byes: tuple[int, ...]
    rested: frozenset[int]

    def first_in_line(self, players: Iterable[int]) -> list[int]:
        """Return the players with the fewest byes, preferring those who played the last round."""
        places = {player: (self.byes[player], player in self.rested) for player in players}
        first = min(places.values())
        return [player for player, place in places.items() if place == first]

    def after(self, resting: frozenset[int]) -> "ByeQueue":
        byes = tuple(had + (player in resting) for player, had in enumerate(self.byes))
        return ByeQueue(byes, resting)


def bye_queue(present: Sequence[Hashable], played: Sequence[Round[Hashable]]) -> ByeQueue:
    """Return the queue after the rounds played. Nobody owes byes for the time they were away."""
    byes: Counter[Hashable] = Counter()
    before: list[Hashable] = []
    seated: set[Hashable] = set()
    for past in played:
        seated = {player for table in past.tables for player in table}
        here = [*seated, *past.byes]
        _level_arrivals(byes, before, here)
        byes.update(past.byes)
        before = here
    _level_arrivals(byes, before, present)
    rested = (number for number, player in enumerate(present) if player not in seated)
    return ByeQueue(tuple(byes[player] for player in present), frozenset(rested))


def _level_arrivals(
    byes: Counter[Hashable], before: Sequence[Hashable], here: Sequence[Hashable]
) -> None:
    """Raise each newcomer's count of byes to the lowest among those who were already here."""
    fewest = min((byes[player] for player in set(before) & set(here)), default=0)
    for player in here:
        byes[player] = max(byes[player], fewest)
