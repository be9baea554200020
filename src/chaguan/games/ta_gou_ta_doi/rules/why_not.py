"""Answer "Why can't I win?"."""

from collections.abc import Iterator

from chaguan.core.why_not import Question, answer_to
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.ta_gou_ta_doi.rules.options import is_complete, rule_set, split
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView


def why_not(view: TaGouTaDoiView) -> Iterator[Question]:
    holds_six = view.phase == "holding" and view.turn == view.seat
    answer = answer_to(view, "win") if holds_six else _what_is_lacking(view)
    yield Question(paragraph("question.win"), answer)


def _what_is_lacking(view: TaGouTaDoiView) -> Paragraph:
    """Name the pieces that would complete the hand, or else those that have no partner."""
    rules = rule_set(view.options)
    waits = [
        piece
        for piece, copies in COPIES.items()
        if view.hand.count(piece) < copies and is_complete(rules, (*view.hand, piece))
    ]
    if waits:
        return paragraph("answer.ta-gou-ta-doi.waiting", pieces=tuple(waits))
    _, left_over = split(rules, view.hand)
    return paragraph("answer.ta-gou-ta-doi.unpaired", pieces=left_over)
