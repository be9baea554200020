"""The legal actions, best first."""

from dataclasses import dataclass, field
from functools import cached_property

from chaguan.bots import bot
from chaguan.bots.warming import SITS_IN
from chaguan.coach.reasons import Reason, reason_for, unweighed_reason
from chaguan.coach.weighing import Weighing, weigh
from chaguan.core.action import Action
from chaguan.core.view import View, check_view


@dataclass(frozen=True)
class Hint:
    action: Action
    value: float
    """The seat's expected returns for the deal, after this action."""
    noise: float
    """The standard error of its gap to the best hint's value."""
    _view: View = field(repr=False)
    _weighing: Weighing = field(repr=False)

    # A turn can have thousands of plays, and few of their reasons are ever read.
    @cached_property
    def reason(self) -> Reason:
        return reason_for(self._view, self.action, self._weighing)


def hint(view: View) -> tuple[Hint, ...]:
    """A hint for each of the view's legal actions, the best first. One view gets one answer."""
    check_view(view)
    if not view.legal_actions:
        return ()
    weighing = weigh(view)
    actions, values, noises = view.legal_actions, weighing.values, weighing.noises
    return tuple(
        Hint(actions[choice], values[choice], noises[choice], view, weighing)
        for choice in weighing.best_first
    )


def first_thought(view: View) -> tuple[Action, Reason]:
    """A sound action that needs no kernel, for when `hint` is compiling or cannot run."""
    action = bot(SITS_IN, seed=0).choose(view)
    return action, unweighed_reason(view, action)
