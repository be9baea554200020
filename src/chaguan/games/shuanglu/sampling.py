"""A state that fits a view. Nothing is hidden but the coming throws."""

from chaguan.core.chance import Chance
from chaguan.core.events import Told
from chaguan.core.game import Game
from chaguan.games.shuanglu.rules import Cup, ShuangluState
from chaguan.games.shuanglu.view import ShuangluView


def sample(game: Game, view: ShuangluView, chance: Chance) -> ShuangluState:
    return ShuangluState(
        game=game,
        horses=view.horses,
        turn=view.leading_seat,
        dice=view.dice,
        cup=Cup(chance.seed()),
        history=tuple(map(Told, view.history)),
    )
