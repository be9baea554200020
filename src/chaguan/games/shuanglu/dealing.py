"""The start of a game: the lot for the first throw, and the horses set out."""

from collections.abc import Mapping
from typing import Any

from chaguan.core.chance import Chance
from chaguan.core.deal import Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import read_options
from chaguan.core.text import as_integer
from chaguan.core.throws import read_throw
from chaguan.games.shuanglu.options import FIRST, SIDES, rule_set
from chaguan.games.shuanglu.rules import Cup, ShuangluState
from chaguan.games.shuanglu.tiles import read_side


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    if as_integer(given.get("first")) in (0, 1):
        given = {**given, "first": SIDES[given["first"]]}
    first = read_options([FIRST], given)["first"]
    return FrozenDict(first=Chance(seed, "lot").choice(SIDES) if first == "lot" else first)


def luck(game: Game, seed: int) -> Luck:
    return Luck(seed)


def start(game: Game, luck: Luck, conditions: FrozenDict) -> ShuangluState:
    if luck.tiles:
        raise InvalidInput("wrong-total", found=len(luck.tiles), expected=0)
    variant = rule_set(game.options)
    side = read_side(variant.start, variant.horses)
    chosen = tuple(read_throw(throw, variant.dice, variant.faces) for throw in luck.throws)
    turn = SIDES.index(conditions["first"])
    return ShuangluState(
        game=game, horses=(side, side), turn=turn, cup=Cup(luck.seed, chosen)
    ).begin_turn()
