"""Building the wall, breaking it and dealing."""

from collections.abc import Mapping
from typing import Any

from chaguan.core.chance import Chance, shuffled_set
from chaguan.core.deal import Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.events import announce
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import read_options
from chaguan.core.text import check_whole_set
from chaguan.core.throws import read_throw
from chaguan.games.mahjong.options import CONDITIONS, SEATS, rule_set
from chaguan.games.mahjong.rules import MahjongState
from chaguan.games.mahjong.tiles import COPIES, FULL_WALL, in_order, read_tiles


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    by_lot = {"dealer": Chance(seed, "lot").below(SEATS)}
    return FrozenDict(by_lot | read_options(CONDITIONS, given))


def luck(game: Game, seed: int) -> Luck:
    """The tiles run clockwise from the right end of the dealer's wall, the upper one first."""
    dice = Chance(seed, "throw 1")
    throw = "".join(str(dice.below(6) + 1) for _ in range(rule_set(game.options).dice))
    return Luck(seed, shuffled_set(seed, COPIES), (throw,))


def start(game: Game, luck: Luck, conditions: FrozenDict) -> MahjongState:
    rules, dealer = rule_set(game.options), conditions["dealer"]
    ring = read_tiles(luck.tiles)
    check_whole_set(ring, COPIES)
    if len(luck.throws) != 1:
        raise InvalidInput("record.wrong-throws", found=len(luck.throws), expected=1)
    dice = read_throw(luck.throws[0], rules.dice)

    counted = 2 * sum(dice)
    wall = ring[counted:] + ring[:counted]
    takers = [place for _ in range(3) for place in range(SEATS) for _ in range(4)]
    takers += rules.last_tiles
    hands: list[list[str]] = [[] for _ in range(SEATS)]
    for place, tile in zip(takers, wall, strict=False):
        hands[(dealer + place) % SEATS].append(tile)

    # Seats run anticlockwise, and the wall is drawn clockwise.
    dealers_wall = -dealer * FULL_WALL // SEATS
    return MahjongState(
        game=game,
        dealer=dealer,
        turn=dealer,
        hands=tuple(map(in_order, hands)),
        wall=wall[len(takers) :],
        wall_start=(dealers_wall + counted + len(takers)) % FULL_WALL,
        dice=dice,
        history=(announce("mahjong.dealt", seat=dealer, dice=dice, total=sum(dice)),),
    )
