"""An old path, kept until its last importers have moved."""

from chaguan.games.mahjong.rule_sets.hong_kong import FLOWER_WINS

__all__ = ["FLOWER_WINS"]
