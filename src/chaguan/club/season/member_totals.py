"""One member's figures, added up over many matches."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from chaguan.club.season.history import came_first
from chaguan.club.season.results import MatchResult, PlayerResult
from chaguan.core.figures import DEALS, Figure
from chaguan.games import spec_of

_OwnResult = tuple[MatchResult, PlayerResult]


class Group(NamedTuple):
    """The matches that are added up together. Those with bots are kept apart from the rest."""

    game: str
    rules: str
    has_bots: bool


class FigureTotal(NamedTuple):
    figure: Figure
    total: int
    out_of: int | None
    """For a share or an average, what the total is divided by. It may be 0."""


class ShownFigure(NamedTuple):
    """One of a game's own figures. An average of nothing has no `value`."""

    name: str
    value: float | None
    share: float | None = None
    """From 0 to 1."""
    share_of: str | None = None
    """`deals`, or the name of another figure."""


class MemberTotals(NamedTuple):
    """A member's results in one group of matches."""

    matches: int
    firsts: int
    deals: int
    total: int
    figures: list[ShownFigure]
    """Those that none of the matches can tell are left out."""


def member_totals(results: Iterable[MatchResult], member: int) -> dict[Group, MemberTotals]:
    """Add up a member's own results. Matches among people come first, and then the most played."""
    groups: dict[Group, list[_OwnResult]] = defaultdict(list)
    for result in results:
        own = next(player for player in result.players if player.member == member)
        groups[Group(result.game, result.rules, result.bots > 0)].append((result, own))
    in_order = sorted(groups, key=lambda group: (group.has_bots, -len(groups[group])))
    return {group: _added_up(group.game, groups[group]) for group in in_order}


def figure_totals(game: str, played: Sequence[_OwnResult]) -> list[FigureTotal]:
    """Return each figure that any of these matches could tell, in the game's order.

    A `best` is left out until there is one.
    """
    totals = []
    for figure in spec_of(game).figures().figures:
        told = [own for result, own in played if own.deals and figure.name not in result.unknown]
        if figure.shown_as == "best":
            told = [own for own in told if figure.name in own.figures]
        if not told:
            continue
        amounts = [own.figures.get(figure.name, 0) for own in told]
        total = max(amounts) if figure.shown_as == "best" else sum(amounts)
        out_of = None if figure.out_of is None else sum(_out_of(figure, own) for own in told)
        totals.append(FigureTotal(figure, total, out_of))
    return totals


def _added_up(game: str, matches: Sequence[_OwnResult]) -> MemberTotals:
    return MemberTotals(
        matches=len(matches),
        firsts=sum(came_first(own, result) for result, own in matches),
        deals=sum(own.deals for _, own in matches),
        total=sum(own.score for _, own in matches),
        figures=[_as_shown(total) for total in figure_totals(game, matches)],
    )


def _as_shown(counted: FigureTotal) -> ShownFigure:
    figure, total, out_of = counted
    if figure.shown_as == "average":
        return ShownFigure(figure.name, round(total / out_of, 2) if out_of else None)
    share = round(total / out_of, 3) if out_of else None
    return ShownFigure(figure.name, total, share, figure.out_of)


def _out_of(figure: Figure, own: PlayerResult) -> int:
    if figure.out_of != DEALS:
        return own.figures.get(figure.out_of or "", 0)
    if figure.is_credit:
        return own.deals
    # Deals that a bot played safely must not thin out a bad figure.
    return max(own.deals - own.helped, min(own.figures.get(figure.name, 0), own.deals))
