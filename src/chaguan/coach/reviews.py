"""A seat's decisions in a record, each judged by what that seat could know when it chose."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from chaguan.coach.evaluation import evaluate, smallest_mistake
from chaguan.coach.reasons import Reason, reason_for
from chaguan.core.action import Action
from chaguan.core.coach import Evaluation
from chaguan.core.match import Match, finished_deals
from chaguan.core.replay import match_at_each_move
from chaguan.core.text import read_number
from chaguan.core.view import View
from chaguan.games import replay

MOST_MARKED = 3
"""Of one deal's mistakes."""


class Decision(NamedTuple):
    deal: int
    move: int
    view: View
    played: Action


@dataclass(frozen=True)
class Note:
    deal: int
    """From 1, as a match counts its deals."""
    move: int
    """The played action's place in its deal's `actions`, from 1."""
    played: Action
    best: Action
    value: float
    """The seat's expected returns for the deal, had it played the best."""
    loss: float
    """How much of that the played action gave away."""
    noise: float
    """The standard error of the loss."""
    is_mistake: bool
    """The loss is well beyond its noise, and large enough to matter."""
    view: View = field(repr=False)
    _evaluation: Evaluation = field(repr=False)

    @cached_property
    def reason(self) -> Reason:
        """For the best action."""
        return reason_for(self.view, self.best, self._evaluation)

    @cached_property
    def played_reason(self) -> Reason:
        """For the played action. If that was worse, it says what was given up."""
        return reason_for(self.view, self.played, self._evaluation)


def review(record: Mapping[str, Any], seat: int) -> tuple[Note, ...]:
    """A note for each time that the seat had more than one legal action."""
    match = replay(record)
    seat = read_number(seat, "seat", 0, match.game.num_seats - 1)
    deals = range(1, len(finished_deals(match)) + 1)
    return tuple(judge(each) for deal in deals for each in decisions(match, deal, seat))


def decisions(match: Match, deal: int, seat: int) -> Iterator[Decision]:
    """Those of one finished deal. One from older rules has them as far as it still plays."""
    course = match_at_each_move(match, deal)
    moves = finished_deals(match)[deal - 1].moves
    for number, (before, move) in enumerate(zip(course[:-1], moves, strict=False), 1):
        if move.seat == seat and len(before.state.legal_actions(seat)) > 1:
            played = before.state.read_action(seat, move.action)
            yield Decision(deal, number, before.state.view(seat), played)


def judge(decision: Decision) -> Note:
    deal, move, view, played = decision
    evaluation = evaluate(view)
    choice = view.legal_actions.index(played)
    loss = evaluation.loss(choice)
    return Note(
        deal=deal,
        move=move,
        played=played,
        best=view.legal_actions[evaluation.best_first[0]] if loss else played,
        value=max(evaluation.values),
        loss=loss,
        noise=evaluation.noises[choice],
        is_mistake=evaluation.is_clearly_worse(choice, smallest_mistake(view)),
        view=view,
        _evaluation=evaluation,
    )


def marked(notes: list[Note]) -> list[Note]:
    """The costliest few of one deal's mistakes, in the order in which they were made."""
    mistakes = sorted((note for note in notes if note.is_mistake), key=lambda note: -note.loss)
    return sorted(mistakes[:MOST_MARKED], key=lambda note: note.move)
