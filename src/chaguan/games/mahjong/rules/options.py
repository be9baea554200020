"""An old path, kept until its last importers have moved."""

from chaguan.games.mahjong.hands.tiles import SEATS, WINDS
from chaguan.games.mahjong.rule_sets import RULE_SETS

__all__ = ["RULE_SETS", "SEATS", "WINDS"]
