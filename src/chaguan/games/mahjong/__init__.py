"""Mahjong 麻將. See docs/mahjong.md."""

from chaguan.games.mahjong.calculator import score
from chaguan.games.mahjong.hands import shanten, waits

__all__ = ["score", "shanten", "waits"]
