"""The `majiang` rule set."""

from chaguan.games.mahjong.rule_sets.base import RuleSet


class Majiang(RuleSet):
    """The base class's rules as they stand, with two dice to break the wall."""

    name = "majiang"
    dice = 2
