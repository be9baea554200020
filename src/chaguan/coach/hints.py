"""The legal actions, best first."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from chaguan.bots import bot
from chaguan.bots.warming import SITS_IN
from chaguan.coach.evaluation import evaluate
from chaguan.coach.reasons import Reason, reason_for, reason_without_search
from chaguan.core.action import Action
from chaguan.core.coach import Evaluation
from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.core.view import View, check_view
from chaguan.games import spec_of


@dataclass(frozen=True)
class Hint:
    action: Action
    value: float
    """The seat's expected returns for the deal, after this action."""
    noise: float
    """The standard error of its gap to the best hint's value."""
    _view: View = field(repr=False)
    _evaluation: Evaluation = field(repr=False)

    # A turn can have thousands of plays, and few of their reasons are ever read.
    @cached_property
    def reason(self) -> Reason:
        return reason_for(self._view, self.action, self._evaluation)


def hint(view: View) -> tuple[Hint, ...]:
    """A hint for each of the view's legal actions, the best first. One view gets one answer."""
    check_view(view)
    if not view.legal_actions:
        return ()
    evaluation = evaluate(view)
    actions, values, noises = view.legal_actions, evaluation.values, evaluation.noises
    return tuple(
        Hint(actions[choice], values[choice], noises[choice], view, evaluation)
        for choice in evaluation.best_first
    )


def quick_hint(view: View) -> tuple[Action, Reason]:
    """A sound action that needs no kernel, for when `hint` is compiling or cannot run."""
    action = bot(SITS_IN, seed=0).choose(view)
    return action, reason_without_search(view, action)


# What a careful player could count, by the `helps.py` of the view's game.
#
# That module's `HELPS` has a function for each help. It takes the view, and the part of a turn that
# has been chosen and not yet confirmed, which only a game of many steps has use for.


def helps(view: View, names: Iterable[str], so_far: str = "") -> dict[str, object]:
    offered = spec_of(view.game).coach().helps
    counted = {}
    for name in dict.fromkeys(names):
        if name not in offered:
            raise InvalidInput("no-such-help", name=quote(name))
        counted[name] = offered[name](view, so_far)
    return counted
