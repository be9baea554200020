"""High Tile: the smallest whole game, to copy when adding one. See docs/adding-a-game.md.

Its parts are light, so it imports them at once, but for `env`: the pocket starts without NumPy.
A real game imports each in its method.
"""

from typing import TYPE_CHECKING, Any

from chaguan.core.coach import Coach, Evaluator
from chaguan.core.figures import WINS, Count, FigureRules
from chaguan.core.game import Game
from chaguan.core.payments import one_from_each
from chaguan.core.score_sheet import WINNER, EntryKind, SheetRules
from chaguan.core.spec import Bots, GameSpec, Master, Playouts

from . import bots, coach, rules
from .rules import HighTileView

if TYPE_CHECKING:
    from .env import HighTileEncoding


class HighTileSpec(GameSpec[HighTileView]):
    def bots(self) -> Bots[HighTileView]:
        return Bots(bots.novice, bots.regular)

    def master(self) -> Master[HighTileView]:
        return Master(bots.master, default_effort=4)

    def playouts(self) -> Playouts:
        return bots.play_at_random

    def coach(self) -> Coach[HighTileView]:
        return Coach(coach.explain, drawbacks=(), differences=lambda view, better, worse: ())

    def evaluator(self) -> Evaluator[HighTileView]:
        return Evaluator(coach.evaluate, smallest_mistake=lambda view: 0.1)

    def encoding(self) -> "HighTileEncoding":
        from .env import ENCODING

        return ENCODING

    def sheet_rules(self, game: Game) -> SheetRules:
        win = EntryKind("win", (WINNER,), lambda _, entry, __: one_from_each(entry["winner"], 2))
        return SheetRules(kinds=(win,))

    def figures(self) -> FigureRules:
        return FigureRules(
            figures=(WINS,),
            in_deal=lambda state: [Count(state.winner, WINS)],
            in_entry=lambda game, entry, conditions: [Count(entry["winner"], WINS)],
        )


def read_picture(notation: str) -> dict[str, Any]:
    return {"groups": [rules.read_tiles(notation)]}


SPEC = HighTileSpec(rules.RULEBOOK, read_picture)
