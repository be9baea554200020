"""Chaguan 茶館: traditional Chinese table games. docs/api.md describes this library."""

from importlib import import_module
from types import ModuleType

from chaguan.bots import Bot, bot
from chaguan.core.action import Action
from chaguan.core.errors import IllegalAction, InvalidInput
from chaguan.core.game import Game, State
from chaguan.core.match import Match
from chaguan.core.view import View
from chaguan.games import load, replay

__all__ = [
    "Action",
    "Bot",
    "Game",
    "IllegalAction",
    "InvalidInput",
    "Match",
    "State",
    "View",
    "bot",
    "load",
    "replay",
]

_LOADED_WHEN_USED = ("arena", "club", "coach", "envs")


def __getattr__(name: str) -> ModuleType:
    """Import `chaguan.coach` and the like on first use, so that `import chaguan` stays quick."""
    if name not in _LOADED_WHEN_USED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
