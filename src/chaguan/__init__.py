"""Chaguan 茶館: mahjong, Heaven-Nine, Shuanglu and Ta Gou Ta Doi. See docs/api.md."""

from chaguan.bots import Bot, bot
from chaguan.core.action import Action
from chaguan.core.errors import IllegalAction, InvalidInput
from chaguan.core.game import Game
from chaguan.core.match import Match
from chaguan.core.state import State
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
