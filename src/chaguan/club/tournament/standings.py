"""A tournament's standings. Every figure is an average, so that a bye neither helps nor harms."""

from typing import NamedTuple

from chaguan.club.tournament.state import Tournament


class StandingsRow(NamedTuple):
    """One player's row in the standings."""

    player: int
    rank: int | None = None
    """None until the player has a result. Those who are level in all three figures share one."""
    points: float = 0.0
    """The average per round. A missed round counts as zero, and a bye is left out."""
    score: float = 0.0
    firsts: float = 0.0
    """The average score per table played, and the share of those tables won."""
    played: int = 0
    missed: int = 0
    has_left: bool = False
    """Whether the player is in neither the current round nor a later one."""

    @property
    def averages(self) -> tuple[float, float, float]:
        """The figures that rank players. Each is one exact division, so ties compare equal."""
        return self.points, self.score, self.firsts


def standings(tournament: Tournament) -> list[StandingsRow]:
    """Return a row for each player, best first, with ties in the order of the list of names.

    Tables still playing count too, but not those whose round has yet to come up.
    """
    begun = [seated for seated in tournament.rounds[: tournament.begun] if seated.is_begun]
    to_play = tournament.rounds[tournament.current - 1 :]
    rows = []
    for player in range(len(tournament.names)):
        results = [seated.results[player] for seated in begun if player in seated.results]
        missed = sum(player not in seated.present for seated in begun)
        has_left = not any(player in seated.present for seated in to_play)
        row = StandingsRow(player, played=len(results), missed=missed, has_left=has_left)
        if played := len(results):
            points, score, firsts = map(sum, zip(*results, strict=True))
            row = row._replace(
                points=points / (played + missed), score=score / played, firsts=firsts / played
            )
        rows.append(row)
    rows.sort(key=lambda row: (row.played > 0, row.averages), reverse=True)

    ranks: dict[tuple[float, ...], int] = {}
    return [
        row._replace(rank=ranks.setdefault(row.averages, position)) if row.played else row
        for position, row in enumerate(rows, 1)
    ]
