"""Explain and compare plays: what they win, hit and build, and what they leave open to a hit."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice

from chaguan.core.action import Action
from chaguan.core.coach import MOST_POINTS, Difference, difference
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.shuanglu.coach.helps import hitting_throws
from chaguan.games.shuanglu.rules.board import BAR, OFF, PALACE, Board, Side, pips, rearmost
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.turns import wins
from chaguan.games.shuanglu.rules.variants import Throw, has_alike
from chaguan.games.shuanglu.rules.view import ShuangluView

A_WALL = 4
"""So many beams in a row are hard to pass."""
_DEEPEST = (1, 2)
"""A horse on these points has passed nearly every point that it could help to hold."""
# Shares of all throws. A smaller gap in the throws that hit is not worth a mention.
_MORE_SHOTS, _FAR_MORE_SHOTS = 1 / 18, 1 / 6
_A_DEEPER_HIT = 4
"""A hit that costs the enemy so many more pips is worth a mention."""

DRAWBACKS = {f"shuanglu.reason.{name}" for name in ("lifts", "breaks", "lone-horse", "lone-horses")}


class PlayFacts:
    """What can be counted of one play, by the plain rules."""

    def __init__(self, view: ShuangluView, action: Action) -> None:
        scorer = view.scorer()
        play = scorer.turn.plays[action.text]
        self.variant, self.steps = rule_set(view.options), play.steps
        self.before, self.board = scorer.turn.first.board, play.board
        began, own = self.before.own, play.board.own
        self.own = own

        self.wins = wins(self.variant, own)
        self.throws_again = self.variant.alike_throws_again and has_alike(view.dice)
        self.is_in_contact = are_in_contact(play.board)
        self.lifts_head = scorer.lifts_head(own)
        self.gains = Counter(gain.kind for gain in scorer.gains(own) if gain.seat == scorer.seat)
        self.hits = tuple(step.end for step in play.steps if step.hits)
        self.sets_back = pips(play.board.enemy) - pips(self.before.enemy)

        # A beam counts only while an enemy horse has yet to pass it.
        in_the_way = range(BAR - 1, BAR - rearmost(play.board.enemy), -1)
        self.beams = tuple(point for point in in_the_way if own[point] >= 2)
        self.beams_made = tuple(point for point in self.beams if began[point] < 2)
        self.makes_palace_beam = any(point in PALACE for point in self.beams_made)
        self.beams_lost = tuple(point for point in in_the_way if own[point] < 2 <= began[point])
        self.wall = _longest_wall(own, in_the_way)
        self.wall_before = _longest_wall(began, in_the_way)

        self.borne_off = own[OFF] - began[OFF]
        self.outside = sum(own[PALACE.stop :])
        self.come_home = sum(began[PALACE.stop :]) - self.outside
        self.on_the_bar = own[BAR]
        self.buried = sum(own[point] for point in _DEEPEST)

    @cached_property
    def exposed(self) -> dict[int, frozenset[Throw]]:
        """By point, the throws that can hit each lone horse, if the enemy is next to throw."""
        if self.throws_again or not self.is_in_contact:
            return {}
        return hitting_throws(self.variant, self.board)

    @property
    def shots(self) -> int:
        return len(frozenset().union(*self.exposed.values()))


def are_in_contact(board: Board) -> bool:
    return rearmost(board.own) + rearmost(board.enemy) > BAR


def _longest_wall(side: Side, points: range) -> int:
    rows = groupby(points, key=lambda point: side[point] >= 2)
    return max((len(list(row)) for are_beams, row in rows if are_beams), default=0)


def explain(view: ShuangluView, action: Action) -> list[Paragraph]:
    play = PlayFacts(view, action)
    if not play.steps:
        return [paragraph("shuanglu.reason.blocked")]
    if play.wins:
        return [paragraph("shuanglu.reason.wins")]
    changes = (*_tokens(play), *_hits_and_beams(play), *_race(play))
    return [*islice(changes, MOST_POINTS - 1), _summary(play)]


def _tokens(play: PlayFacts) -> Iterator[Paragraph]:
    for kind, count in play.gains.items():
        yield paragraph("shuanglu.reason.gains", kind=kind, count=count)
    if play.lifts_head:
        yield paragraph("shuanglu.reason.lifts", count=play.variant.lifting_tokens)


def _hits_and_beams(play: PlayFacts) -> Iterator[Paragraph]:
    hits, made, lost = play.hits, play.beams_made, play.beams_lost
    if hits:
        yield paragraph("shuanglu.reason.hits", points=hits, count=len(hits), pips=play.sets_back)
    if play.wall >= A_WALL and play.wall > play.wall_before:
        yield paragraph("shuanglu.reason.wall", count=play.wall)
    elif made:
        yield paragraph("shuanglu.reason.beams", points=made, count=len(made))
    if lost:
        yield paragraph("shuanglu.reason.breaks", points=lost, count=len(lost))


def _race(play: PlayFacts) -> Iterator[Paragraph]:
    if play.borne_off:
        yield paragraph("shuanglu.reason.bears-off", count=play.borne_off)
    if play.come_home:
        key = "comes-home" if play.outside else "all-home"
        yield paragraph(f"shuanglu.reason.{key}", count=play.come_home)
    elif play.is_in_contact and rearmost(play.own) < rearmost(play.before.own) < BAR:
        yield paragraph("shuanglu.reason.last-horse", point=rearmost(play.own))


def _summary(play: PlayFacts) -> Paragraph:
    if play.throws_again:
        return paragraph("shuanglu.reason.throws-again")
    if play.variant.from_hand:
        return paragraph("shuanglu.reason.only-luck")
    if play.exposed:
        key = "lone-horse" if len(play.exposed) == 1 else "lone-horses"
        points, throws = tuple(sorted(play.exposed, reverse=True)), len(play.variant.throws)
        return paragraph(f"shuanglu.reason.{key}", points=points, count=play.shots, throws=throws)
    if play.variant.hits and play.is_in_contact:
        return paragraph("shuanglu.reason.safe")
    race = {"own": pips(play.own), "enemy": pips(play.board.enemy)}
    has_just_passed = are_in_contact(play.before) and not play.is_in_contact
    return paragraph(f"shuanglu.reason.{'passes' if has_just_passed else 'race'}", **race)


def differences(view: ShuangluView, better: Action, worse: Action) -> Iterator[Difference]:
    best, other = PlayFacts(view, better), PlayFacts(view, worse)
    if best.wins:
        if not other.wins:
            yield Difference(paragraph("shuanglu.worse.misses-win"))
        return
    yield from _compare_tokens(best, other)
    yield from _compare_hits(best, other)
    more_shots = (other.shots - best.shots) / len(best.variant.throws)
    if more_shots >= _FAR_MORE_SHOTS:
        yield _compare_shots(best, other)
    yield from _compare_beams(best, other)
    if _MORE_SHOTS <= more_shots < _FAR_MORE_SHOTS:
        yield _compare_shots(best, other)
    compare_places = _compare_in_contact if best.is_in_contact else _compare_race
    yield from compare_places(best, other)


def _compare_tokens(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if other.lifts_head and not best.lifts_head:
        count = best.variant.lifting_tokens
        yield difference("shuanglu.worse.lifts", "shuanglu.better.lifts", count=count)
    for kind, count in (best.gains - other.gains).items():
        yield Difference(paragraph("shuanglu.worse.misses-gain", kind=kind, count=count))


def _compare_hits(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if best.hits and not other.hits:
        yield Difference(paragraph("shuanglu.worse.misses-hit"))
    elif best.sets_back >= other.sets_back + _A_DEEPER_HIT:
        figures = {"better": best.sets_back, "worse": other.sets_back}
        yield difference("shuanglu.worse.sets-back", "shuanglu.better.sets-back", **figures)


def _compare_shots(best: PlayFacts, other: PlayFacts) -> Difference:
    figures = {"better": best.shots, "worse": other.shots, "throws": len(best.variant.throws)}
    if not best.shots:
        return Difference(paragraph("shuanglu.worse.not-safe", **figures))
    return difference("shuanglu.worse.shots", "shuanglu.better.shots", **figures)


def _compare_beams(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if given_up := tuple(point for point in other.beams_lost if point in best.beams):
        values = {"points": given_up, "count": len(given_up)}
        yield difference("shuanglu.worse.breaks", "shuanglu.better.breaks", **values)
    if best.wall >= A_WALL and best.wall > other.wall:
        figures = {"better": best.wall, "worse": other.wall}
        yield Difference(paragraph("shuanglu.worse.wall", **figures))
    elif best.makes_palace_beam and not other.makes_palace_beam:
        yield Difference(paragraph("shuanglu.worse.misses-palace-beam"))
    elif len(best.beams_made) > len(other.beams_made):
        key = "misses-another-beam" if other.beams_made else "misses-beam"
        yield Difference(paragraph(f"shuanglu.worse.{key}"))


def _compare_in_contact(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    """Compare where the horses stand, while the two sides have yet to pass each other."""
    if other.buried > best.buried and other.borne_off == best.borne_off:
        figures = {"count": other.buried - best.buried, "worse": other.buried}
        yield difference("shuanglu.worse.buries", "shuanglu.better.buries", **figures)
    if rearmost(other.own) > rearmost(best.own) and not other.on_the_bar:
        yield Difference(paragraph("shuanglu.worse.last-horse", point=rearmost(other.own)))
    yield from _compare_bearing_off(best, other)


def _compare_race(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if other.outside > best.outside:
        figures = {"better": best.outside, "worse": other.outside}
        yield difference("shuanglu.worse.outside", "shuanglu.better.outside", **figures)
    yield from _compare_bearing_off(best, other)
    if pips(other.own) > pips(best.own):
        figures = {"better": pips(best.own), "worse": pips(other.own)}
        yield difference("shuanglu.worse.pips", "shuanglu.better.pips", **figures)


def _compare_bearing_off(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if fewer := max(best.borne_off - other.borne_off, 0):
        yield Difference(paragraph("shuanglu.worse.bears-off", count=fewer))
