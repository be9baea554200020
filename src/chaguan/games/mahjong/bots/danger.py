"""How likely a discard is to feed a player who is plainly collecting one suit."""

from collections import Counter

from chaguan.games.mahjong.rules.tiles import HONOURS
from chaguan.games.mahjong.rules.view import MahjongView

# By the groups that such a player has laid down.
_NEARNESS = (0.0, 0.1, 0.4, 1.0, 1.0)


def danger(view: MahjongView, tile: str, unseen: Counter[str]) -> float:
    """From 0 for a safe tile, to 1 for each player who may well win on it."""
    total = 0.0
    for seat, groups in enumerate(view.exposed):
        suits = {group.tiles[0][1] for group in groups} - {HONOURS}
        if seat == view.seat or len(suits) != 1 or tile in view.discards[seat]:
            continue
        if tile[1] in suits:
            total += _NEARNESS[len(groups)]
        elif tile[1] == HONOURS:
            # An honour wins only for someone who holds one or two of it.
            total += _NEARNESS[len(groups)] * unseen[tile] / 4
    return total
