"""An old path, kept until its last importers have moved."""

from chaguan.games.mahjong.hands.tiles import count_kinds

__all__ = ["count_kinds"]
