"""The answers to "Why can't I…?", from what one seat sees now and saw when it had to pass."""

from collections.abc import Sequence

from chaguan.core.action import PASS
from chaguan.core.game import Rulebook
from chaguan.core.view import View
from chaguan.core.why_not import Question
from chaguan.core.words import paragraph
from chaguan.service.tables.seat import PASSES_KEPT


def doubts_of(rulebook: Rulebook, view: View, passed: Sequence[View]) -> list[Question]:
    if view.is_over:
        return [Question(paragraph("question.play"), paragraph("error.deal-over"))]
    # A pass counts the same whether or not the table has answered it yet, or that would show.
    owed = [view] if view.legal_actions == (PASS,) else []
    passes = list(dict.fromkeys([*passed, *owed]))[-PASSES_KEPT:]
    earlier = (doubt for each in reversed(passes) for doubt in rulebook.why_passed(each))
    return list(dict.fromkeys([*rulebook.why_not(view), *earlier]))
