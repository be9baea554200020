"""Counting what is out: how likely a set is to stand, and so what a hand is worth."""

from functools import lru_cache
from math import comb, prod

from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.hidden_tiles import unseen
from chaguan.games.heaven_nine.rules.options import SEATS, rule_set
from chaguan.games.heaven_nine.rules.tiles import COPIES
from chaguan.games.heaven_nine.rules.tricks import ALL_SETS, Play, beats
from chaguan.games.heaven_nine.rules.view import HeavenNineView

# Players put their weak tiles down, so a strong one is seldom among those face down.
_FACE_DOWN_WEIGHT = 0.4


class Count:
    """What a seat can work out from the tiles that it has not seen."""

    def __init__(self, view: HeavenNineView) -> None:
        self._options = view.options
        self._out = unseen(COPIES, view.tiles_seen())
        in_hands = sum(view.hand_sizes) - len(view.hand)
        weighted = in_hands + _FACE_DOWN_WEIGHT * (self._out.total() - in_hands)
        self._in_one_hand = in_hands / weighted / (SEATS - 1) if in_hands else 0.0
        self._chances: dict[tuple[Tiles, int], float] = {}

    def stands(self, tiles: Tiles, rivals: int = SEATS - 1) -> float:
        """The rough chance that none of so many other players holds a set that beats this one."""
        if (tiles, rivals) not in self._chances:
            better = _sets_that_beat(self._options, tiles)
            self._chances[tiles, rivals] = prod(self._not_held(other, rivals) for other in better)
        return self._chances[tiles, rivals]

    def _not_held(self, tiles: Tiles, rivals: int) -> float:
        ways = prod(comb(self._out[tile], tiles.count(tile)) for tile in set(tiles))
        return float((1 - rivals * self._in_one_hand ** len(tiles)) ** ways)


@lru_cache(maxsize=1 << 12)
def _sets_that_beat(options: FrozenDict, tiles: Tiles) -> tuple[Tiles, ...]:
    rules, as_led = rule_set(options), (Play(0, True, len(tiles), tiles),)
    return tuple(other for other in ALL_SETS if beats(rules, other, as_led, is_last=False))
