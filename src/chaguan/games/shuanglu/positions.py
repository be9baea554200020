"""Chosen positions, from keywords or from a line of text."""

from collections.abc import Sequence
from dataclasses import replace

from chaguan.core.chance import read_seed
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game
from chaguan.core.position import Position
from chaguan.core.text import fold, read_list, read_number
from chaguan.core.throws import read_throw
from chaguan.games.shuanglu.options import SIDES, Variant, rule_set
from chaguan.games.shuanglu.rules import Cup, ShuangluState
from chaguan.games.shuanglu.scoring import has_won
from chaguan.games.shuanglu.tiles import Side, read_side


def setup(
    game: Game, horses: Sequence[str], turn: int = 0, dice: Sequence[str] = (), seed: int = 0
) -> ShuangluState:
    variant = rule_set(game.options)
    sides = tuple(read_side(text, variant.horses) for text in read_list(horses, "horses", 2))
    _check(variant, *sides)
    throws = dice if isinstance(dice, list | tuple) else fold(dice).split()
    chosen = tuple(read_throw(throw, variant.dice, variant.faces) for throw in throws)
    turn = read_number(turn, "turn", 0, 1)
    return ShuangluState(
        game=game, horses=sides, turn=turn, cup=Cup(read_seed(seed), chosen)
    ).begin_turn()


def read_position(game: Game, position: Position) -> ShuangluState:
    horses = position.by_seat("horses", len(SIDES))
    dice = position.text("dice")
    state = setup(game, horses, position.number("turn", 1), [dice] if dice else [])
    return replace(state, history=())


def _check(variant: Variant, white: Side, black: Side) -> None:
    if has_won(white) and has_won(black):
        raise InvalidInput("shuanglu.no-horses")
    for point in range(1, 25):
        if white[point] and black[25 - point]:
            raise InvalidInput("shuanglu.shared-point", white=point, black=25 - point)
        tallest = max(white[point], black[point])
        if variant.stack_limit is not None and tallest > variant.stack_limit:
            raise InvalidInput(
                "shuanglu.over-limit", point=point, found=tallest, limit=variant.stack_limit
            )
