"""Answer "Why can't I…?" about playing a die and bearing off."""

from collections.abc import Iterator

from chaguan.core.action import PASS
from chaguan.core.why_not import Question
from chaguan.core.words import paragraph
from chaguan.games.shuanglu.rules.board import BAR, PALACE, rearmost
from chaguan.games.shuanglu.rules.turns import landings, obstacle
from chaguan.games.shuanglu.rules.view import ShuangluView

_IN_THE_PAST = {
    "shuanglu.beam": "answer.shuanglu.was-beam",
    "shuanglu.lone-horse-blocks": "answer.shuanglu.was-lone-horse",
    "shuanglu.entry-not-empty": "answer.shuanglu.was-not-empty",
}


def why_not(view: ShuangluView) -> Iterator[Question]:
    own = view.horses[view.seat or 0]
    if not view.legal_actions:
        yield Question(paragraph("question.play"), paragraph("error.not-your-turn"))
    elif view.legal_actions != (PASS,):
        if own[BAR] and not view.layout.from_hand:
            question = paragraph("question.shuanglu.move-others")
            yield Question(question, paragraph("error.shuanglu.enter-first"))
        if view.layout.gate is not None and not view.gates_open:
            question = paragraph("question.shuanglu.gates", above=view.layout.gate + 1)
            yield Question(question, paragraph("error.shuanglu.gates-shut"))
        for die, code, values in _blocked_dice(view):
            question = paragraph("question.shuanglu.die", die=die)
            yield Question(question, paragraph(f"error.{code}", **values))

    outside = sum(own[max(PALACE) + 1 :])
    if view.layout.from_hand:
        answer = paragraph("error.shuanglu.place-first" if outside else "error.shuanglu.exact-die")
    elif not view.layout.bears_off:
        answer = paragraph("error.shuanglu.no-bearing-off")
    elif outside:
        answer = paragraph("answer.shuanglu.not-home", count=outside)
    else:
        answer = paragraph("answer.shuanglu.all-home")
    yield Question(paragraph("question.shuanglu.bear-off"), answer)


def why_passed(view: ShuangluView) -> Iterator[Question]:
    """Explain an earlier pass. The other side has moved since, so the answers are in the past."""
    for die, code, values in _blocked_dice(view):
        answer = paragraph(_IN_THE_PAST.get(code, f"error.{code}"), **values)
        yield Question(paragraph("question.shuanglu.past-die", die=die), answer)


def _blocked_dice(view: ShuangluView) -> Iterator[tuple[int, str, dict[str, int | None]]]:
    """Yield each die that no horse can use, with the code and values of what stops the rearmost."""
    turn = view.open_turn()
    variant, board = turn.variant, turn.first.board
    start = rearmost(board.own)
    for die in sorted(set(view.dice) - {step.die for step in turn.onward[turn.first]}):
        end = landings(variant, start, die)[-1]
        if code := obstacle(variant, board, start, end, die):
            yield die, code, {"point": end, "limit": variant.stack_limit}
