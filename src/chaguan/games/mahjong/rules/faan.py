"""An old path, kept until its last importers have moved."""

from chaguan.games.mahjong.rule_sets.hong_kong_faan import FAAN

__all__ = ["FAAN"]
