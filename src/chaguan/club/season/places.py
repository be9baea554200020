"""The places of the people at a table, where some may have been helped by a bot or a take-back."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

_LEVEL = (0, 0)


class Gains(NamedTuple):
    """What one deal brought each seat, and which seats were helped in it."""

    by_seat: Sequence[tuple[int, int]]
    """The wins, if they decide the match, and then the points."""
    helped: frozenset[int]


def places_of(people: Collection[int], deals: Sequence[Gains]) -> dict[int, int]:
    """Return each person's place by their seat. Nobody's is better than where they finished.

    A lead that was gained with help does not count, so its holder drops. The others do not rise,
    since they did not earn that either, and so a match may have no first place.
    """
    finished = {
        seat: 1 + sum(_lead(deals, seat, other, without_help=False) < _LEVEL for other in people)
        for seat in people
    }
    places = {}
    for seat in people:
        leads = {other: _lead(deals, seat, other, without_help=True) for other in people}
        earned = 1 + sum(lead < _LEVEL for lead in leads.values())
        not_beaten = (finished[other] for other, lead in leads.items() if lead <= _LEVEL)
        places[seat] = max(earned, *not_beaten)
    return places


def _lead(deals: Sequence[Gains], seat: int, other: int, *, without_help: bool) -> tuple[int, int]:
    """Return how far a seat is ahead of another. `without_help` leaves out its helped gains."""
    wins = points = 0
    for deal in deals:
        (own_wins, own_points), (other_wins, other_points) = deal.by_seat[seat], deal.by_seat[other]
        more_wins, more_points = own_wins - other_wins, own_points - other_points
        if without_help and seat in deal.helped:
            more_wins, more_points = min(more_wins, 0), min(more_points, 0)
        wins, points = wins + more_wins, points + more_points
    return wins, points
