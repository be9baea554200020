"""An old path, kept until its last importers have moved."""

from chaguan.games.mahjong.rule_sets.base import CLAIM_RANKS

__all__ = ["CLAIM_RANKS"]
