"""Add up one member's figures in one game over many matches."""

from collections.abc import Sequence
from typing import NamedTuple

from chaguan.club.season.results import MatchResult, PlayerResult
from chaguan.core.figures import DEALS, Figure
from chaguan.games import spec_of


class FigureTotal(NamedTuple):
    figure: Figure
    total: int
    out_of: int | None
    """For a share or an average, what the total is divided by. It may be 0."""


def figure_totals(
    game: str, played: Sequence[tuple[MatchResult, PlayerResult]]
) -> list[FigureTotal]:
    """Return each figure that any of these matches could tell, in the game's order."""
    totals = []
    for figure in spec_of(game).figures().figures:
        told = [own for result, own in played if own.deals and figure.name not in result.unknown]
        if not told:
            continue
        amounts = [own.figures.get(figure.name, 0) for own in told]
        total = max(amounts) if figure.shown_as == "best" else sum(amounts)
        out_of = None if figure.out_of is None else sum(_out_of(figure, own) for own in told)
        totals.append(FigureTotal(figure, total, out_of))
    return totals


def _out_of(figure: Figure, own: PlayerResult) -> int:
    if figure.out_of != DEALS:
        return own.figures.get(figure.out_of or "", 0)
    if figure.is_credit:
        return own.deals
    # Deals that a bot played safely must not thin out a bad figure.
    return max(own.deals - own.helped, min(own.figures.get(figure.name, 0), own.deals))
