"""Heaven-Nine 天九: `settle`, and the `GameSpec` that loads its parts. See docs/heaven-nine.md."""

from typing import TYPE_CHECKING, Any

from chaguan.core.coach import Coach, Evaluator
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.spec import Bots, GameSpec, KernelUse, Master, Playouts
from chaguan.games.heaven_nine.book import read_picture
from chaguan.games.heaven_nine.rules.rulebook import RULEBOOK
from chaguan.games.heaven_nine.rules.scoring import settle
from chaguan.games.heaven_nine.rules.view import HeavenNineView

if TYPE_CHECKING:
    from chaguan.core.calculator import ScoreCommand
    from chaguan.core.encoding import Encoding
    from chaguan.core.figures import FigureRules
    from chaguan.core.score_sheet import SheetRules

__all__ = ["settle"]


class HeavenNineSpec(GameSpec[HeavenNineView]):
    def bots(self) -> Bots[HeavenNineView]:
        from chaguan.games.heaven_nine.bots import novice, regular

        return Bots(novice.choose, regular.choose)

    def master(self) -> Master[HeavenNineView]:
        from chaguan.games.heaven_nine.bots import master

        return Master(master.choose, master.EFFORT)

    def playouts(self) -> Playouts:
        from chaguan.games.heaven_nine.bots import playouts

        return playouts.play

    def coach(self) -> Coach[HeavenNineView]:
        from chaguan.games.heaven_nine.coach import reasons

        by_name = {"unshown": reasons.unshown}
        return Coach(reasons.explain, reasons.DRAWBACKS, reasons.differences, by_name)

    def evaluator(self) -> Evaluator[HeavenNineView]:
        from chaguan.games.heaven_nine.coach import evaluation

        return Evaluator(evaluation.evaluate, evaluation.smallest_mistake)

    def quick_without_numba(self, options: FrozenDict) -> set[KernelUse]:
        return {KernelUse.MASTER}

    def encoding(self) -> "Encoding[HeavenNineView, Any]":
        from chaguan.games.heaven_nine.env import ENCODING

        return ENCODING

    def sheet_rules(self, game: Game) -> "SheetRules":
        from chaguan.games.heaven_nine.score_sheet import sheet_rules

        return sheet_rules(game)

    def figures(self) -> "FigureRules":
        from chaguan.games.heaven_nine.figures import FIGURES

        return FIGURES

    def score_command(self) -> "ScoreCommand":
        from chaguan.games.heaven_nine.score_command import SCORE_COMMAND

        return SCORE_COMMAND


SPEC = HeavenNineSpec(RULEBOOK, read_picture)
