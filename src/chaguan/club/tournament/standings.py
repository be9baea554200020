"""The standings. Every figure is an average, so that a bye neither helps nor harms."""

from typing import NamedTuple

from chaguan.club.tournament.state import Result, Tournament


class Row(NamedTuple):
    player: int
    rank: int | None = None
    """None until the player has a result. Those who are level in all three figures share one."""
    points: float = 0.0
    """A round. One that the player missed counts as none, and a bye is left out."""
    score: float = 0.0
    firsts: float = 0.0
    """Both are a table."""
    played: int = 0
    missed: int = 0
    has_left: bool = False
    """The player is in neither the current round nor a later one."""

    @property
    def averages(self) -> tuple[float, float, float]:
        """Each is one division of exact numbers, so equal fractions are equal floats."""
        return self.points, self.score, self.firsts


def standings(tournament: Tournament) -> list[Row]:
    """The best first, and otherwise in the order of the list.

    Tables still playing count too, but not those whose round has yet to come up.
    """
    begun = [seated for seated in tournament.rounds[: tournament.begun] if seated.is_begun]
    to_play = tournament.rounds[tournament.current - 1 :]
    rows = []
    for player in range(len(tournament.names)):
        results = [seated.results[player] for seated in begun if player in seated.results]
        missed = sum(player not in seated.present for seated in begun)
        has_left = not any(player in seated.present for seated in to_play)
        rows.append(_row(player, results, missed)._replace(has_left=has_left))
    rows.sort(key=lambda row: (row.played > 0, row.averages), reverse=True)

    ranks: dict[tuple[float, ...], int] = {}
    return [
        row._replace(rank=ranks.setdefault(row.averages, position)) if row.played else row
        for position, row in enumerate(rows, 1)
    ]


def _row(player: int, results: list[Result], missed: int) -> Row:
    if not results:
        return Row(player, missed=missed)
    played = len(results)
    points, score, firsts = map(sum, zip(*results, strict=True))
    return Row(
        player,
        points=points / (played + missed),
        score=score / played,
        firsts=firsts / played,
        played=played,
        missed=missed,
    )
