"""The result of one match as a room keeps it, whether from a table, a sheet or a file.

Results are stored as JSON arrays, so a new field goes last and has a default.
"""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

SourceKind = Literal["table", "sheet", "tournament", "record"]


class PlayerResult(NamedTuple):
    """What one person did in a match."""

    member: int
    """As it was at the time. The member may since have been merged into another."""
    place: int
    """Among the people, from 1. Those who are level share the better place.

    One who was helped may drop, and nobody rises for it, so a match may have no first place.
    """
    score: int
    """The points that count in the standings: `balance`, less gains that were not their own."""
    balance: int
    """The points won from the other people, or lost to them. They sum to zero."""
    deals: int
    helped: int
    """In how many of those deals a bot chose a move for them, or they took one back."""
    figures: Mapping[str, int]
    """The game's own figures, such as wins. Those that are zero are left out."""


class MatchResult(NamedTuple):
    """One match that counts. Its key on a list is the id of its table, sheet or record."""

    kind: SourceKind
    game: str
    rules: str
    """The rule set."""
    title: str
    at: float
    """When it was counted, in Unix time. This decides its season, whatever is corrected later."""
    stake: str | None
    """What a point was worth, as an exact decimal."""
    bots: int
    """How many seats were bots'."""
    players: tuple[PlayerResult, ...]
    """The people. A match that had only one is kept for review, and counts in no figure."""
    unknown: Sequence[str] = ()
    """The figures that it could not tell, such as those that a sheet does not ask for."""


def read_result(row: list[Any]) -> MatchResult:
    """Return the result that was stored as this JSON."""
    row[7] = tuple(PlayerResult(*player) for player in row[7])
    return MatchResult(*row)
