"""One seat's choice of one action, made in masked steps from its view alone."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, SupportsIndex, TypedDict

import numpy as np
from numpy.typing import NDArray

from chaguan.core.action import Action
from chaguan.core.encoding import Encoding, Floats
from chaguan.core.errors import IllegalAction
from chaguan.core.text import as_integer, quote
from chaguan.core.view import View, check_is_to_act
from chaguan.games import load, spec_of


class Observation(TypedDict):
    """What an agent is given: a flat array, and a 1 for each action number that it may use."""

    observation: Floats
    action_mask: NDArray[np.int8]


Policy = Callable[[Observation], SupportsIndex]


@dataclass(frozen=True)
class Decision:
    """An action that is being chosen, after the action numbers in `taken`."""

    encoding: Encoding[Any, Any]
    view: View
    taken: tuple[int, ...] = ()
    progress: Any = None

    @cached_property
    def steps(self) -> dict[int, Any]:
        return self.encoding.steps(self.view, self.progress)

    def observation(self) -> Observation:
        observation = observe(self.encoding, self.view, self.progress)
        observation["action_mask"][list(self.steps)] = 1
        return observation

    def after(self, step: object) -> "Action | Decision":
        """Return the action that this step completes, or else the decision that remains."""
        number = read_action_number(self.encoding, step)
        if number not in self.steps:
            text = self.encoding.texts(load(self.view.game, **self.view.options))[number]
            raise IllegalAction("envs.masked", number=number, text=text, choices=sorted(self.steps))
        result = self.steps[number]
        if isinstance(result, Action):
            return result
        return Decision(self.encoding, self.view, (*self.taken, number), result)

    def step_towards(self, action: Action) -> int | None:
        """Return a next step towards this action, or None if earlier steps have ruled it out."""
        for number in self.steps:
            result = self.after(number)
            if isinstance(result, Action):
                if result == action:
                    return number
            elif result.step_towards(action) is not None:
                return number
        return None


def observe(encoding: Encoding[Any, Any], view: View, progress: Any = None) -> Observation:
    """Return what a seat sees, with every action masked."""
    counts, parts = encoding.layout.blank()
    encoding.fill(parts, view, progress)
    return Observation(
        observation=encoding.layout.scaled(counts),
        action_mask=np.zeros(encoding.num_actions, np.int8),
    )


def read_action_number(encoding: Encoding[Any, Any], value: object) -> int:
    number = as_integer(value)
    if number is None or not 0 <= number < encoding.num_actions:
        raise IllegalAction("envs.bad-action", value=quote(value), last=encoding.num_actions - 1)
    return number


def decide(view: View, policy: Policy) -> Action:
    """Ask the policy for steps until they make a whole action."""
    check_is_to_act(view)
    result: Action | Decision = Decision(spec_of(view.game).encoding(), view)
    while isinstance(result, Decision):
        result = result.after(policy(result.observation()))
    return result
