"""The `simple` rule set."""

from chaguan.games.mahjong.rule_sets.base import RuleSet


class Simple(RuleSet):
    """Chows and pungs only, and the dealer takes the fourteenth tile last."""

    name = "simple"
    dice = 3
    last_tiles = (0, 1, 2, 3, 0)
    kongs = False
