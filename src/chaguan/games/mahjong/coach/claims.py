"""What a claim, a kong or a pass gains, and what it gives up."""

from chaguan.core.action import PASS, Action
from chaguan.core.frozen import Tiles
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.coach.choices import Choices
from chaguan.games.mahjong.coach.outlook import THIN_WAIT, Outlook, the_best
from chaguan.games.mahjong.coach.progress import (
    FLUSHES,
    aims_of,
    little_hope,
    progress,
    pung_patterns,
    too_small,
)
from chaguan.games.mahjong.rules.view import MahjongView

_FAR_NARROWER = 2.5
"""A step nearer tends to halve a hand's outs. This is well beyond that."""


def passing(choices: Choices) -> list[Paragraph | None]:
    now = choices.passing
    claims = {each: choices.after(each) for each in choices.view.legal_actions if each != PASS}
    if not claims:
        return [paragraph("mahjong.reason.no-claim"), *progress(choices, now)]
    after = the_best(claims.values())
    claim = next(claim for claim in claims if claims[claim] is after)
    lost, verb = ruled_out(choices.open_to(now), claim, after), claim.verb
    is_nearer = after.from_ready < now.from_ready

    if lost and is_nearer:
        why = paragraph("mahjong.reason.nearer-but-loses", verb=verb, aim=lost)
    elif lost:
        why = paragraph("mahjong.reason.claim-loses", verb=verb, aim=lost)
    elif is_nearer and _is_thin(after, now):
        why = paragraph("mahjong.reason.nearer-but-thin", verb=verb, count=after.outs)
    elif is_nearer:
        why = paragraph("mahjong.reason.passes-step", verb=verb)
    elif verb == "kong" and after.from_ready == now.from_ready:
        why = paragraph("mahjong.reason.passes-kong")
    else:
        why = paragraph("mahjong.reason.claim-no-nearer", verb=verb)
    return [why, *progress(choices, now), little_hope(now)]


def laying_down(choices: Choices, action: Action) -> list[Paragraph | None]:
    """A chow, a pung or any kong."""
    view, after = choices.view, choices.after(action)
    now = choices.passing if view.offered else the_best(choices.discards.values())
    scored = scored_by(view, action)
    lost = ruled_out(choices.open_to(now), action, after)

    if lost and after.promise < now.promise:
        why = paragraph("mahjong.reason.rules-out", aim=lost)
    elif scored:
        why = paragraph("mahjong.reason.scores", faan=len(scored), aims=scored)
    elif after.from_ready < now.from_ready and view.offered:
        why = paragraph("mahjong.reason.nearer")
    elif action.verb == "kong" and after.from_ready <= now.from_ready:
        why = paragraph("mahjong.reason.free-draw")
    elif after.plan.prize > now.plan.prize and not after.is_ready:
        why = paragraph("mahjong.reason.bigger")
    elif after.from_ready > now.from_ready:
        why = paragraph("mahjong.reason.sets-back")
    elif after.outs > now.outs:
        why = paragraph("mahjong.reason.wider", count=now.outs)
    else:
        why = paragraph("mahjong.reason.no-nearer")
    return [why, too_small(after), *progress(choices, after), little_hope(after)]


def scored_by(view: MahjongView, action: Action) -> Tiles:
    """The patterns that a pung makes sure of, if the hand did not hold all three already."""
    is_new_pung = action.verb == "pung" and view.hand.count(action.tiles[0]) == 2
    return pung_patterns(view, action.tiles[0]) if is_new_pung else ()


def _is_thin(after: Outlook, now: Outlook) -> bool:
    if after.is_ready:
        return after.outs <= THIN_WAIT
    return after.outs * _FAR_NARROWER <= now.outs


def ruled_out(in_view: list[Outlook], action: Action, after: Outlook) -> str | None:
    """A pattern that the hand has in view, and cannot have with this group laid down."""
    for outlook in in_view:
        lost = ["concealed", "thirteen-orphans"]
        lost.append("all-pungs" if action.verb == "chow" else "all-chows")
        has_a_flush = any(aim in FLUSHES for aim in aims_of(after))
        if action.tiles[0][1] not in outlook.plan.suits and not has_a_flush:
            lost += FLUSHES
        if aim := next((aim for aim in aims_of(outlook) if aim in lost), None):
            return aim
    return None
