"""The games as PettingZoo environments. See docs/rl.md.

NumPy and PettingZoo are imported when first needed, so that this package loads without them.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from chaguan.core.action import Action
from chaguan.core.view import View
from chaguan.core.words import say
from chaguan.games import load

if TYPE_CHECKING:
    from chaguan.envs.decision import Observation, Policy
    from chaguan.envs.environment import Environment

__all__ = ["Environment", "Observation", "choose", "env"]

_EXTRA_PACKAGES = ("gymnasium", "pettingzoo")


def env(name: str, *, render_mode: str | None = None, **options: Any) -> "Environment":
    """Return an AEC environment whose episodes are deals of `chaguan.load(name, **options)`.

    >>> env("heaven-nine", rules="hong-kong").possible_agents
    ['player_0', 'player_1', 'player_2', 'player_3']
    """
    return _environment_class()(load(name, **options), render_mode)


def choose(view: View, policy: "Policy") -> Action:
    """Return the action that a policy takes in a view. A policy maps an observation to a number."""
    from chaguan.envs.decision import decide

    return decide(view, policy)


def _environment_class() -> "type[Environment]":
    """Import `Environment`, or say which extra to install if PettingZoo is missing."""
    try:
        from chaguan.envs.environment import Environment
    except ModuleNotFoundError as missing:
        if missing.name not in _EXTRA_PACKAGES:
            raise
        message = say("error.envs.needs-extra", {"package": missing.name})
        raise ModuleNotFoundError(message, name=missing.name) from None
    return Environment


if not TYPE_CHECKING:

    def __getattr__(name):
        """Import `Environment` or `Observation` when it is first asked for."""
        if name == "Environment":
            return _environment_class()
        if name == "Observation":
            return import_module("chaguan.envs.decision").Observation
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
