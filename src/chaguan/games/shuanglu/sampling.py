"""A state that fits a view. Nothing is hidden but the coming throws."""

from chaguan.core.chance import Chance
from chaguan.core.events import Event, Told
from chaguan.core.game import Game
from chaguan.games.shuanglu.rules import Cup, ShuangluState, moved
from chaguan.games.shuanglu.view import ShuangluView


def sample(game: Game, view: ShuangluView, chance: Chance) -> ShuangluState:
    return ShuangluState(
        game=game,
        horses=view.horses,
        turn=view.leading_seat,
        dice=view.dice,
        cup=Cup(chance.seed()),
        history=tuple(map(_retold, view.history)),
    )


def _retold(event: Event) -> Told:
    if "steps" not in event.values:
        return Told(event)
    return moved(event.values["seat"], event.values["action"], event.values["steps"])
