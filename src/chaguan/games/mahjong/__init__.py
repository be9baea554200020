"""Mahjong 麻將. See docs/mahjong.md."""

from chaguan.games.mahjong.hands import shanten, waits

__all__ = ["shanten", "waits"]
