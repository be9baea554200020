"""Quick measures of a hand and its tiles, which the bots and the coach share."""

from collections import Counter

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles, without
from chaguan.games.mahjong.hands.shanten import shanten_of
from chaguan.games.mahjong.hands.tiles import HONOURS, INDEX, KINDS, RUNS_WITH, Group, count_kinds
from chaguan.games.mahjong.rules.view import MahjongView

# The tiles that could share a group with each tile.
_NEIGHBOURS = {tile: {tile}.union(*RUNS_WITH[tile]) for tile in KINDS}


def distance(hand: Tiles) -> int:
    return shanten_of(count_kinds(hand))


def after_laying_down(view: MahjongView, action: Action) -> tuple[Tiles, tuple[Group, ...]]:
    """Return the seat's concealed tiles and groups, were it to make this chow, pung or kong."""
    exposed, tiles = view.own_groups, action.tiles
    if view.offered:
        claimed = Group(action.verb, tiles, view.turn)
        return without((*view.hand, view.offered), tiles), (*exposed, claimed)
    for pung in exposed:
        if pung.tiles == tiles[:3]:
            others = (group for group in exposed if group != pung)
            return without(view.hand, tiles[3:]), (*others, Group("kong", tiles, pung.fed_by))
    return without(view.hand, tiles), (*exposed, Group("kong", tiles, None))


def room_to_grow(tile: str, unseen: Counter[str]) -> int:
    """Count the unseen tiles that could join this one."""
    return sum(unseen[neighbour] for neighbour in _NEIGHBOURS[tile])


def connectedness(tile: str, hand: Tiles) -> int:
    """Rate roughly how well a tile goes with the rest of the hand. A lone tile rates 0."""
    alike = hand.count(tile) - 1
    if tile[1] == HONOURS:
        return 3 * alike
    gaps = [abs(INDEX[other] - INDEX[tile]) for other in set(hand) & _NEIGHBOURS[tile]]
    return 3 * alike + 2 * gaps.count(1) + gaps.count(2)
