"""A new deal: its dealer, the shuffled wall, the throw that breaks it, and the hands."""

from collections.abc import Mapping
from typing import Any

from chaguan.core.chance import Chance, read_throw, shuffled_set, write_throw
from chaguan.core.deal import Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.events import announce
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import read_options
from chaguan.core.text import check_whole_set
from chaguan.games.mahjong.hands.tiles import SEATS, in_order, read_tiles
from chaguan.games.mahjong.rule_sets import CONDITIONS, rule_set
from chaguan.games.mahjong.rules.state import MahjongState


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    """Check the given conditions, and choose the dealer by lot if they name none."""
    by_lot = {"dealer": Chance(seed, "lot").below(SEATS)}
    return FrozenDict(by_lot | read_options(CONDITIONS, given, game.options))


def luck(game: Game, seed: int) -> Luck:
    """Shuffle and throw. Tiles run clockwise from the right end of the dealer's wall, top first."""
    rules, dice = rule_set(game.options), Chance(seed, "throw 1")
    throw = write_throw(dice.below(6) + 1 for _ in range(rules.dice))
    return Luck(seed, shuffled_set(seed, rules.copies), (throw,))


def start(game: Game, luck: Luck, conditions: FrozenDict) -> MahjongState:
    """Deal the hands. The luck is checked, since it may come from a record."""
    rules, dealer = rule_set(game.options), conditions["dealer"]
    ring = read_tiles(luck.tiles, flowers=rules.flowers)
    check_whole_set(ring, rules.copies)
    if len(luck.throws) != 1:
        raise InvalidInput("record.wrong-throws", found=len(luck.throws), expected=1)
    dice = read_throw(luck.throws[0], rules.dice)

    counted, takers = rules.wall_break(dice), rules.deal_order
    wall = ring[counted:] + ring[:counted]
    hands: list[list[str]] = [[] for _ in range(SEATS)]
    for place, tile in zip(takers, wall, strict=False):
        hands[(dealer + place) % SEATS].append(tile)

    state = MahjongState(
        game=game,
        dealer=dealer,
        round_wind=conditions.get("round_wind"),
        turn=dealer,
        hands=tuple(map(in_order, hands)),
        wall=wall[len(takers) :],
        # Seats run anticlockwise, and the wall is drawn clockwise.
        wall_start=(counted + len(takers) - dealer * len(ring) // SEATS) % len(ring),
        dice=dice,
        history=(announce("mahjong.dealt", seat=dealer, dice=dice, total=sum(dice)),),
    )
    return state.with_dealt_flowers_replaced()
