"""The counted facts in which one Ta Gou Ta Doi action is ahead of another."""

from collections.abc import Iterator

from chaguan.core.action import WIN, Action
from chaguan.core.coach import Difference, difference
from chaguan.core.words import paragraph
from chaguan.games.ta_gou_ta_doi.coach.reasons import Seat, explain
from chaguan.games.ta_gou_ta_doi.rules.state import TAKE
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView


def differences(view: TaGouTaDoiView, better: Action, worse: Action) -> Iterator[Difference]:
    if better == WIN:
        yield from map(Difference, explain(view, worse))
    elif view.offered:
        yield from _picking(Seat(view), view.offered, worse)
    elif worse != WIN:
        yield from _discarding(Seat(view), better.tiles[0], worse.tiles[0])


def _picking(seat: Seat, offered: str, worse: Action) -> Iterator[Difference]:
    makes_a_set = seat.partner_held(offered) is not None
    if worse != TAKE and makes_a_set:
        yield Difference(seat.passing_up(offered))
    elif worse == TAKE and not makes_a_set:
        key = "ta-gou-ta-doi.worse.no-set" if seat.useful else "ta-gou-ta-doi.reason.no-set"
        yield Difference(paragraph(key, count=seat.useful, total=seat.unseen.total()))


def _discarding(seat: Seat, better: str, worse: str) -> Iterator[Difference]:
    kept, other = seat.singles_without(better), seat.singles_without(worse)
    figures = {"better": seat.outs(kept), "worse": seat.outs(other)}
    if len(other) > len(kept):
        yield Difference(paragraph("ta-gou-ta-doi.worse.breaks-set"))
    elif len(other) == len(kept) and figures["better"] > figures["worse"]:
        yield difference("ta-gou-ta-doi.worse.outs", "ta-gou-ta-doi.better.outs", **figures)
    if (risk := seat.risk(worse)) and not seat.risk(better):
        yield Difference(risk)
