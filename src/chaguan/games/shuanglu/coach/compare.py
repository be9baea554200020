"""Compare two Shuanglu plays, by facts that a player could count."""

from collections.abc import Iterator

from chaguan.core.action import Action
from chaguan.core.coach import Difference, difference
from chaguan.core.words import paragraph
from chaguan.games.shuanglu.coach.reasons import A_WALL, PlayFacts
from chaguan.games.shuanglu.rules.tiles import PALACE, pips, rearmost
from chaguan.games.shuanglu.rules.view import ShuangluView

# Shares of all throws. A smaller gap in the throws that hit is not worth a mention.
_MORE_SHOTS, _FAR_MORE_SHOTS = 1 / 18, 1 / 6
_A_DEEPER_HIT = 4
"""A hit that costs the enemy so many more pips is worth a mention."""


def differences(view: ShuangluView, better: Action, worse: Action) -> Iterator[Difference]:
    """Yield the ways in which `better` is ahead of `worse`, the most important first."""
    best, other = PlayFacts(view, better), PlayFacts(view, worse)
    if best.wins:
        if not other.wins:
            yield Difference(paragraph("shuanglu.worse.misses-win"))
        return
    yield from _tokens(best, other)
    yield from _hits(best, other)
    more_shots = (other.shots - best.shots) / len(best.variant.throws)
    if more_shots >= _FAR_MORE_SHOTS:
        yield _shots(best, other)
    yield from _beams(best, other)
    if _MORE_SHOTS <= more_shots < _FAR_MORE_SHOTS:
        yield _shots(best, other)
    yield from _in_contact(best, other) if best.is_in_contact else _race(best, other)


def _tokens(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if other.lifts_head and not best.lifts_head:
        count = best.variant.lifting_tokens
        yield difference("shuanglu.worse.lifts", "shuanglu.better.lifts", count=count)
    for kind, count in (best.gains - other.gains).items():
        yield Difference(paragraph("shuanglu.worse.misses-gain", kind=kind, count=count))


def _hits(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if best.hits and not other.hits:
        yield Difference(paragraph("shuanglu.worse.misses-hit"))
    elif best.sets_back >= other.sets_back + _A_DEEPER_HIT:
        figures = {"better": best.sets_back, "worse": other.sets_back}
        yield difference("shuanglu.worse.sets-back", "shuanglu.better.sets-back", **figures)


def _shots(best: PlayFacts, other: PlayFacts) -> Difference:
    figures = {"better": best.shots, "worse": other.shots, "throws": len(best.variant.throws)}
    if not best.shots:
        return Difference(paragraph("shuanglu.worse.not-safe", **figures))
    return difference("shuanglu.worse.shots", "shuanglu.better.shots", **figures)


def _beams(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if given_up := tuple(point for point in other.beams_lost if point in best.beams):
        values = {"points": given_up, "count": len(given_up)}
        yield difference("shuanglu.worse.breaks", "shuanglu.better.breaks", **values)
    if best.wall >= A_WALL and best.wall > other.wall:
        figures = {"better": best.wall, "worse": other.wall}
        yield Difference(paragraph("shuanglu.worse.wall", **figures))
    elif _in_palace(best.beams_made) and not _in_palace(other.beams_made):
        yield Difference(paragraph("shuanglu.worse.misses-palace-beam"))
    elif len(best.beams_made) > len(other.beams_made):
        key = "misses-another-beam" if other.beams_made else "misses-beam"
        yield Difference(paragraph(f"shuanglu.worse.{key}"))


def _in_palace(points: tuple[int, ...]) -> bool:
    return any(point in PALACE for point in points)


def _in_contact(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    """Compare where the horses stand, while the two sides have yet to pass each other."""
    if other.buried > best.buried and other.borne_off == best.borne_off:
        figures = {"count": other.buried - best.buried, "worse": other.buried}
        yield difference("shuanglu.worse.buries", "shuanglu.better.buries", **figures)
    if rearmost(other.own) > rearmost(best.own) and not other.on_the_bar:
        yield Difference(paragraph("shuanglu.worse.last-horse", point=rearmost(other.own)))
    yield from _bearing_off(best, other)


def _race(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if other.outside > best.outside:
        figures = {"better": best.outside, "worse": other.outside}
        yield difference("shuanglu.worse.outside", "shuanglu.better.outside", **figures)
    yield from _bearing_off(best, other)
    if pips(other.own) > pips(best.own):
        figures = {"better": pips(best.own), "worse": pips(other.own)}
        yield difference("shuanglu.worse.pips", "shuanglu.better.pips", **figures)


def _bearing_off(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if fewer := max(best.borne_off - other.borne_off, 0):
        yield Difference(paragraph("shuanglu.worse.bears-off", count=fewer))
