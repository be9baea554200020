"""The start of a game: the lot for the first throw, and the horses set out, with any handicap."""

from collections.abc import Mapping
from typing import Any

from chaguan.core.chance import Chance
from chaguan.core.deal import BY_LOT, Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import read_options
from chaguan.games.shuanglu.rules.cup import filled_cup
from chaguan.games.shuanglu.rules.options import CONDITIONS, SIDES, check_options, rule_set
from chaguan.games.shuanglu.rules.state import ShuangluState
from chaguan.games.shuanglu.rules.steps import Step, after_steps
from chaguan.games.shuanglu.rules.tiles import OFF, Board, Side


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    chosen = read_options(CONDITIONS, given, game.options)
    check_options(chosen)
    settled = {name: value for name, value in chosen.items() if value}
    if settled["first"] == BY_LOT:
        settled["first"] = Chance(seed, "lot").choice(SIDES)
    return FrozenDict(settled)


def luck(game: Game, seed: int) -> Luck:
    return Luck(seed)


def start(game: Game, luck: Luck, conditions: FrozenDict) -> ShuangluState:
    if luck.tiles:
        raise InvalidInput("wrong-total", found=len(luck.tiles), expected=0)
    variant = rule_set(game.options)
    white = variant.starting_side
    return ShuangluState(
        game=game,
        horses=(white, _with_handicaps(white, conditions)),
        turn=SIDES.index(conditions["first"]),
        cup=filled_cup(variant, luck.seed, luck.throws),
        one_horse="one_horse" in conditions,
    ).begin_turn()


def _with_handicaps(side: Side, conditions: FrozenDict) -> Side:
    board = Board(side, side)
    moves = []
    if "third_beam" in conditions:
        moves.append((24, 22))
    if pips := conditions.get("pips"):
        is_free = not board.enemies_on(13 - pips)
        point = 13 if is_free else 8 if side[8] else 6
        moves.append((point, point - pips))
    if "one_horse" in conditions:
        moves.append((13, OFF))
    for point, end in moves:
        board = after_steps(board, [Step(point, end, point - end, hits=False)])
    return board.own
