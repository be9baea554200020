"""Shuffling and dealing."""

from collections.abc import Mapping
from typing import Any

from chaguan.core.chance import Chance, shuffled_set
from chaguan.core.deal import Luck
from chaguan.core.events import announce
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import read_options
from chaguan.core.text import check_whole_set
from chaguan.games.heaven_nine.rules.options import CONDITIONS, HAND_SIZE, SEATS, rule_set
from chaguan.games.heaven_nine.rules.scoring import Dealer
from chaguan.games.heaven_nine.rules.state import HeavenNineState
from chaguan.games.heaven_nine.rules.tiles import COPIES, in_order, read_tiles


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    first_deal = {
        "dealer": Chance(seed, "lot").below(SEATS),
        "streak": rule_set(game.options).first_streak,
    }
    return FrozenDict(first_deal | read_options(CONDITIONS, given))


def luck(game: Game, seed: int) -> Luck:
    """Eight tiles for each seat in turn, from seat 0."""
    return Luck(seed, shuffled_set(seed, COPIES))


def start(game: Game, luck: Luck, conditions: FrozenDict) -> HeavenNineState:
    tiles = read_tiles(luck.tiles)
    check_whole_set(tiles, COPIES)
    dealer = Dealer(conditions["dealer"], conditions["streak"])
    hands = (tiles[seat * HAND_SIZE : (seat + 1) * HAND_SIZE] for seat in range(SEATS))
    return HeavenNineState(
        game=game,
        dealer=dealer,
        leader=dealer.seat,
        hands=tuple(map(in_order, hands)),
        history=(announce("heaven-nine.dealt", seat=dealer.seat, times=dealer.streak + 1),),
    )
