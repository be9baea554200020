"""Compare two Heaven-Nine plays, by facts that a player could count."""

from collections import Counter
from collections.abc import Iterator

from chaguan.core.action import Action
from chaguan.core.coach import Difference, difference
from chaguan.core.frozen import Tiles
from chaguan.core.words import paragraph
from chaguan.games.heaven_nine.coach.reasons import PlayFacts
from chaguan.games.heaven_nine.rules.view import HeavenNineView


def differences(view: HeavenNineView, better: Action, worse: Action) -> Iterator[Difference]:
    """Yield the ways in which `better` is ahead of `worse`, the most important first."""
    best, other = PlayFacts(view, better), PlayFacts(view, worse)
    if best.bonus and not other.bonus:
        yield Difference(paragraph("heaven-nine.worse.misses-bonus"))
    if best.is_face_up:
        yield from _the_trick(best, other)
    if other.risks_thin_chicken and not best.risks_thin_chicken:
        yield Difference(paragraph("heaven-nine.reason.thin-chicken-last"))
    spent = tuple((Counter(other.tiles) - Counter(best.tiles)).elements())
    yield from _sure_winners(best, other, spent)
    yield from _sets(best, other)
    yield from _stronger_tile(best, other, spent)


def _the_trick(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if not other.is_face_up:
        key = "lets-go-sure" if best.is_sure else "lets-go"
        yield Difference(paragraph(f"heaven-nine.worse.{key}"))
        if best.is_sure and best.kept and not best.tiles_won:
            yield Difference(paragraph("heaven-nine.worse.no-tile"))
    elif best.is_sure and not other.is_sure:
        yield Difference(paragraph("heaven-nine.worse.not-sure"))
    elif best.is_sure and len(best.tiles) > len(other.tiles):
        figures = {"better": len(best.tiles), "count": len(other.tiles)}
        yield Difference(paragraph("heaven-nine.worse.fewer-tiles", **figures))
    elif len(best.tiles) == len(other.tiles) == 1 and other.beaters > best.beaters:
        figures = {"better": best.beaters, "worse": other.beaters}
        yield difference("heaven-nine.worse.beaters", "heaven-nine.better.beaters", **figures)


def _sure_winners(best: PlayFacts, other: PlayFacts, spent: Tiles) -> Iterator[Difference]:
    """Name the unbeatable tiles that the worse play spends, if the better keeps more of them."""
    if best.winners_kept > other.winners_kept:
        tiles = best.highest_among(spent)
        key = "spends-winner" if other.is_face_up else "wastes-winner"
        yield Difference(paragraph(f"heaven-nine.worse.{key}", tiles=tiles))


def _sets(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    for family in other.split_sets:
        if family not in best.split_sets:
            yield difference("heaven-nine.worse.splits", "heaven-nine.better.splits", tiles=family)
    for family in best.whole_sets:
        if family not in (*other.whole_sets, *other.split_sets):
            yield difference(
                "heaven-nine.worse.wastes-set", "heaven-nine.better.whole", tiles=family
            )


def _stronger_tile(best: PlayFacts, other: PlayFacts, spent: Tiles) -> Iterator[Difference]:
    """Name the stronger tile that the worse play spends, if both do the same to the trick."""
    is_alike = (best.is_face_up, len(best.tiles)) == (other.is_face_up, len(other.tiles))
    if not is_alike or best.winners_kept > other.winners_kept:
        return
    instead = Counter(best.tiles) - Counter(other.tiles)
    tile = min(spent, key=best.count_above)
    if 0 < best.count_above(tile) < min(map(best.count_above, instead)):
        values = {"tile": tile, "count": best.count_above(tile)}
        yield difference("heaven-nine.worse.stronger", "heaven-nine.better.stronger", **values)
