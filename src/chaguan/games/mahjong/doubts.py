"""Why a hand does not win yet, and why a tile could not be claimed."""

from collections.abc import Iterator

from chaguan.core.action import PASS
from chaguan.core.brief import Paragraph, paragraph
from chaguan.core.doubts import Doubt, answer_to
from chaguan.games.mahjong.distance import count_kinds, shanten_of
from chaguan.games.mahjong.reading import waits_of
from chaguan.games.mahjong.tiles import RUNS
from chaguan.games.mahjong.view import MahjongView


def doubts(view: MahjongView) -> Iterator[Doubt]:
    has_a_choice = view.legal_actions not in ((), (PASS,))
    win = answer_to(view, "win") if has_a_choice else _what_is_lacking(view)
    yield Doubt(paragraph("question.win"), win)

    verbs = {action.verb for action in view.legal_actions}
    if has_a_choice and view.offered and "chow" not in verbs and _makes_a_run(view, view.offered):
        yield Doubt(paragraph("question.mahjong.chow", tile=view.offered), answer_to(view, "chow"))
    if "discard" in verbs and "kong" not in verbs and _holds_a_kong(view):
        yield Doubt(paragraph("question.mahjong.kong"), answer_to(view, "kong"))


def why_passed(view: MahjongView) -> Iterator[Doubt]:
    if view.offered is None:
        return
    if view.win_in_sight or view.phase == "robbing" or not view.wall_size:
        answer = answer_to(view, "win" if view.win_in_sight else "pung")
    elif _makes_a_run(view, view.offered):
        answer = answer_to(view, "chow")
    else:
        answer = paragraph("answer.mahjong.no-use")
    yield Doubt(paragraph("question.mahjong.claim", seat=view.turn, tile=view.offered), answer)


def _what_is_lacking(view: MahjongView) -> Paragraph:
    """For a hand that is between its turns."""
    waiting_for = waits_of(view)
    if not waiting_for:
        missing = shanten_of(count_kinds(view.hand)) + 1
        return paragraph("error.mahjong.not-complete", count=missing)
    if min_faan := view.options.get("min_faan"):
        return paragraph("answer.mahjong.waiting-with-faan", waits=waiting_for, min_faan=min_faan)
    return paragraph("answer.mahjong.waiting", waits=waiting_for)


def _makes_a_run(view: MahjongView, offered: str) -> bool:
    return any(offered in run and set(run) <= {*view.hand, offered} for run in RUNS)


def _holds_a_kong(view: MahjongView) -> bool:
    groups = view.exposed[view.leading_seat]
    pungs = [group.tiles[0] for group in groups if group.kind == "pung"]
    return any(tile in pungs or view.hand.count(tile) == 4 for tile in view.hand)
