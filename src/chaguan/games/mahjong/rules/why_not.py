"""The answers to "Why can't I…?": why a hand does not win, or a tile could not be claimed."""

from collections.abc import Iterator

from chaguan.core.action import PASS, WIN
from chaguan.core.why_not import Question, answer_to, as_answer
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.hands.tiles import RUNS
from chaguan.games.mahjong.rules.parsing import tiles_short
from chaguan.games.mahjong.rules.view import MahjongView


def why_not(view: MahjongView) -> Iterator[Question]:
    """Yield each question that the seat may have now, with its answer."""
    has_a_choice = view.legal_actions not in ((), (PASS,))
    why_no_win = _why_no_win(view, has_a_choice=has_a_choice)
    yield Question(paragraph("question.win"), _with_distance_from_ready(why_no_win))
    for tile in dict.fromkeys(view.passed_wins):
        if tile != view.offered:
            question = paragraph("question.mahjong.win-on", tile=tile)
            yield Question(question, paragraph("error.mahjong.passed-win", tile=tile))

    verbs = {action.verb for action in view.legal_actions}
    if has_a_choice and view.offered and "chow" not in verbs and _makes_a_run(view, view.offered):
        question = paragraph("question.mahjong.chow", tile=view.offered)
        yield Question(question, answer_to(view, "chow"))
    pungs = [group.tiles[0] for group in view.own_groups if group.kind == "pung"]
    holds_a_kong = any(tile in pungs or view.hand.count(tile) == 4 for tile in view.hand)
    if "discard" in verbs and "kong" not in verbs and holds_a_kong:
        yield Question(paragraph("question.mahjong.kong"), answer_to(view, "kong"))


def why_passed(view: MahjongView) -> Iterator[Question]:
    """Explain why the seat could only pass.

    The answer may be read after the next draw, so it does not speak of the hand as it is.
    """
    if view.offered is None:
        return
    if view.phase == "asking" and view.win_in_sight and view.offered in view.passed_wins:
        answer = answer_to(view, "win")
    elif win := view.win_in_sight:
        least = view.rules.min_faan
        answer = paragraph("answer.mahjong.was-too-small", faan=win.faan, min_faan=least)
    elif view.phase == "robbing" or not view.wall_size:
        answer = answer_to(view, "pung")
    elif _makes_a_run(view, view.offered):
        answer = answer_to(view, "chow")
    else:
        answer = paragraph("answer.mahjong.no-use")
    yield Question(paragraph("question.mahjong.claim", seat=view.turn, tile=view.offered), answer)


def _why_no_win(view: MahjongView, *, has_a_choice: bool) -> Paragraph:
    if view.answer == WIN.text:
        return paragraph("answer.mahjong.win-called")
    waiting_for = () if has_a_choice else view.rules.waits(view.hand)
    if has_a_choice or (view.legal_actions and view.offered in waiting_for):
        return answer_to(view, "win")
    if not waiting_for:
        return as_answer(tiles_short(view.rules, view.hand))
    if min_faan := view.rules.min_faan:
        return paragraph("answer.mahjong.waiting-with-faan", waits=waiting_for, min_faan=min_faan)
    return paragraph("answer.mahjong.waiting", waits=waiting_for)


def _with_distance_from_ready(answer: Paragraph) -> Paragraph:
    """Add the count to a ready hand, which is one fewer, since that is what hints give."""
    if answer.key != "error.mahjong.not-complete" or answer.values["count"] == 1:
        return answer
    count = answer.values["count"]
    return paragraph("answer.mahjong.not-ready", count=count, from_ready=count - 1)


def _makes_a_run(view: MahjongView, offered: str) -> bool:
    return any(offered in run and set(run) <= {*view.hand, offered} for run in RUNS)
