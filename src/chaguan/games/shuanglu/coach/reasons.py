"""What a play wins, hits and builds, and what it leaves open to a hit."""

from collections.abc import Iterator
from itertools import islice

from chaguan.core.action import Action
from chaguan.core.coach import MOST_POINTS
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.shuanglu.coach.plays import A_WALL, PlayFacts, are_in_contact
from chaguan.games.shuanglu.rules.tiles import BAR, pips, rearmost
from chaguan.games.shuanglu.rules.view import ShuangluView

DRAWBACKS = {f"shuanglu.reason.{name}" for name in ("lifts", "breaks", "lone-horse", "lone-horses")}


def explain(view: ShuangluView, action: Action) -> list[Paragraph]:
    play = PlayFacts(view, action)
    if not play.steps:
        return [paragraph("shuanglu.reason.blocked")]
    if play.wins:
        return [paragraph("shuanglu.reason.wins")]
    changes = (*_tokens(play), *_fighting(play), *_racing(play))
    return [*islice(changes, MOST_POINTS - 1), _outlook(play)]


def _tokens(play: PlayFacts) -> Iterator[Paragraph]:
    for kind, count in play.gains.items():
        yield paragraph("shuanglu.reason.gains", kind=kind, count=count)
    if play.lifts_head:
        yield paragraph("shuanglu.reason.lifts", count=play.variant.lifting_tokens)


def _fighting(play: PlayFacts) -> Iterator[Paragraph]:
    hits, made, lost = play.hits, play.beams_made, play.beams_lost
    if hits:
        yield paragraph("shuanglu.reason.hits", points=hits, count=len(hits), pips=play.sets_back)
    if play.wall >= A_WALL and play.wall > play.wall_before:
        yield paragraph("shuanglu.reason.wall", count=play.wall)
    elif made:
        yield paragraph("shuanglu.reason.beams", points=made, count=len(made))
    if lost:
        yield paragraph("shuanglu.reason.breaks", points=lost, count=len(lost))


def _racing(play: PlayFacts) -> Iterator[Paragraph]:
    if play.borne_off:
        yield paragraph("shuanglu.reason.bears-off", count=play.borne_off)
    if play.come_home:
        key = "comes-home" if play.outside else "all-home"
        yield paragraph(f"shuanglu.reason.{key}", count=play.come_home)
    elif play.is_in_contact and rearmost(play.own) < rearmost(play.before.own) < BAR:
        yield paragraph("shuanglu.reason.last-horse", point=rearmost(play.own))


def _outlook(play: PlayFacts) -> Paragraph:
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
