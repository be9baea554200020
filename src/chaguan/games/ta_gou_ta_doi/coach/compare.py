"""Compare two Ta Gou Ta Doi actions, by facts that a player could count."""

from collections.abc import Iterator

from chaguan.core.action import WIN, Action
from chaguan.core.coach import Difference, difference
from chaguan.core.words import paragraph
from chaguan.games.ta_gou_ta_doi.coach.reasons import HandFacts, explain
from chaguan.games.ta_gou_ta_doi.rules.state import TAKE
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView


def differences(view: TaGouTaDoiView, better: Action, worse: Action) -> Iterator[Difference]:
    """Yield the ways in which `better` is ahead of `worse`, the most important first."""
    if better == WIN:
        yield from map(Difference, explain(view, worse))
    elif view.offered:
        yield from _picking(HandFacts(view), view.offered, worse)
    elif worse != WIN:
        yield from _discarding(HandFacts(view), better.tiles[0], worse.tiles[0])


def _picking(facts: HandFacts, offered: str, worse: Action) -> Iterator[Difference]:
    makes_a_set = facts.partner_held(offered) is not None
    if worse != TAKE and makes_a_set:
        yield Difference(facts.passing_up(offered))
    elif worse == TAKE and not makes_a_set:
        key = "ta-gou-ta-doi.worse.no-set" if facts.useful else "ta-gou-ta-doi.reason.no-set"
        yield Difference(paragraph(key, count=facts.useful, total=facts.unseen.total()))


def _discarding(facts: HandFacts, better: str, worse: str) -> Iterator[Difference]:
    kept, other = facts.singles_without(better), facts.singles_without(worse)
    figures = {"better": facts.outs(kept), "worse": facts.outs(other)}
    if len(other) > len(kept):
        yield Difference(paragraph("ta-gou-ta-doi.worse.breaks-set"))
    elif len(other) == len(kept) and figures["better"] > figures["worse"]:
        yield difference("ta-gou-ta-doi.worse.outs", "ta-gou-ta-doi.better.outs", **figures)
    if (risk := facts.risk(worse)) and not facts.risk(better):
        yield Difference(risk)
