"""Answer "Why can't I…?" about leading, beating, putting tiles down and winning."""

from collections.abc import Iterator
from itertools import combinations

from chaguan.core.frozen import Tiles
from chaguan.core.why_not import Question, answer_to, as_answer, refusal_of
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.heaven_nine.rules.tricks import best_play, shape
from chaguan.games.heaven_nine.rules.view import HeavenNineView


def why_not(view: HeavenNineView) -> Iterator[Question]:
    if not view.legal_actions:
        yield Question(paragraph("question.play"), paragraph("error.not-your-turn"))
    elif view.trick:
        yield from _on_following(view, best_play(view.trick).tiles)
    else:
        yield from _on_leading(view)

    has_won_none = view.seat is not None and not view.won[view.seat]
    answer = "answer.heaven-nine.win-one-first" if has_won_none else "answer.heaven-nine.last-trick"
    yield Question(paragraph("question.win"), paragraph(answer))


def _on_leading(view: HeavenNineView) -> Iterator[Question]:
    question = paragraph("question.heaven-nine.mix")
    yield Question(question, paragraph("answer.heaven-nine.one-family"))
    for family in view.families:
        if refusal := refusal_of(view, f"play {family[0]}"):
            question = paragraph("question.heaven-nine.lead-alone", tile=family[0])
            yield Question(question, as_answer(refusal))
            return


def _on_following(view: HeavenNineView, best: Tiles) -> Iterator[Question]:
    yield Question(paragraph("question.heaven-nine.beat", best=best), _why_no_beat(view, best))
    if all(action.verb == "play" for action in view.legal_actions):
        duck = " ".join(("discard", *view.hand[: len(best)]))
        yield Question(paragraph("question.heaven-nine.put-down"), answer_to(view, duck))


def _why_no_beat(view: HeavenNineView, best: Tiles) -> Paragraph:
    for action in view.legal_actions:
        if action.verb == "play":
            return paragraph("answer.heaven-nine.you-can", tiles=action.tiles)
    if refusal := view.parser().why_unbeatable():
        return as_answer(refusal)
    sets = [tiles for family in view.families for tiles in combinations(family, len(best))]
    if not sets:
        return paragraph("answer.heaven-nine.no-set", count=len(best))
    # The hand has its strongest first, and a set of the right shape comes nearest.
    nearest = min(sets, key=lambda tiles: shape(tiles) != shape(best))
    return answer_to(view, " ".join(("play", *nearest)))
