"""Chaguan 茶館: mahjong, Heaven-Nine, Shuanglu and Ta Gou Ta Doi. See docs/api.md."""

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
    """`chaguan.coach.hint` needs no import of its own, and costs nothing until it is used."""
    if name not in _LOADED_WHEN_USED:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return import_module(f"{__name__}.{name}")
