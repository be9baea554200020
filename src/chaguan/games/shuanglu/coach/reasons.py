"""Explain a play: what it wins, hits and builds, and what it leaves open to a hit."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, islice

from chaguan.core.action import Action
from chaguan.core.coach import MOST_POINTS
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.shuanglu.coach.helps import hitting_throws
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.tiles import BAR, OFF, PALACE, Board, Side, pips, rearmost
from chaguan.games.shuanglu.rules.turns import wins
from chaguan.games.shuanglu.rules.variants import Throw, has_alike
from chaguan.games.shuanglu.rules.view import ShuangluView

A_WALL = 4
"""So many beams in a row are hard to pass."""
_DEEPEST = (1, 2)
"""A horse on these points has passed nearly every point that it could help to hold."""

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
        self.beams_lost = tuple(point for point in in_the_way if own[point] < 2 <= began[point])
        self.wall = _longest_wall(own, in_the_way)
        self.wall_before = _longest_wall(began, in_the_way)

        self.borne_off = own[OFF] - began[OFF]
        self.outside = _outside(own)
        self.come_home = _outside(began) - self.outside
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


def _outside(side: Side) -> int:
    return sum(side[PALACE.stop :])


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
    if play.variant.hits and play.is_in_contact:
        return _risk(play)
    race = {"own": pips(play.own), "enemy": pips(play.board.enemy)}
    has_just_passed = are_in_contact(play.before) and not play.is_in_contact
    return paragraph(f"shuanglu.reason.{'passes' if has_just_passed else 'race'}", **race)


def _risk(play: PlayFacts) -> Paragraph:
    if not play.exposed:
        return paragraph("shuanglu.reason.safe")
    return paragraph(
        "shuanglu.reason.lone-horse" if len(play.exposed) == 1 else "shuanglu.reason.lone-horses",
        points=tuple(sorted(play.exposed, reverse=True)),
        count=play.shots,
        throws=len(play.variant.throws),
    )
