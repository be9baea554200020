"""Make a whole state from a view. Nothing is hidden but the coming throws."""

from chaguan.core.chance import Chance
from chaguan.core.events import Event, HistoryEntry
from chaguan.core.game import Game
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.state import ShuangluState, ThrowStream, moved
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.rules.view import ShuangluView


def sample(game: Game, view: ShuangluView, chance: Chance) -> ShuangluState:
    variant = rule_set(game.options)
    return ShuangluState(
        game=game,
        horses=view.horses,
        turn=view.leading_seat,
        dice=view.dice,
        stream=ThrowStream(chance.seed()),
        won_by=view.winner,
        gained=view.gained,
        made=view.made,
        one_horse=view.one_horse,
        history=tuple(_history_entry(variant, event) for event in view.history),
    )


def _history_entry(variant: Variant, event: Event) -> HistoryEntry:
    if "steps" not in event.values:
        return HistoryEntry(event)
    return moved(variant, event.values["seat"], event.values["action"], event.values["steps"])
