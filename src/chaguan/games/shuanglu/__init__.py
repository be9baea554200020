"""Shuanglu 雙陸, and the `GameSpec` that loads its parts. See docs/shuanglu.md."""

from typing import TYPE_CHECKING, Any

from chaguan.core.coach import Coach, Evaluator
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.spec import Bots, GameSpec, KernelUse, Master, Playouts
from chaguan.games.shuanglu.book import read_picture
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.rulebook import RULEBOOK
from chaguan.games.shuanglu.rules.view import ShuangluView

if TYPE_CHECKING:
    from chaguan.core.encoding import Encoding
    from chaguan.core.figures import FigureRules
    from chaguan.core.score_sheet import SheetRules

__all__: list[str] = []


class ShuangluSpec(GameSpec[ShuangluView]):
    def bots(self) -> Bots[ShuangluView]:
        from chaguan.games.shuanglu.bots import novice, regular

        return Bots(novice.choose, regular.choose)

    def master(self) -> Master[ShuangluView]:
        from chaguan.games.shuanglu.bots import master

        return Master(master.choose, master.EFFORT)

    def playouts(self) -> Playouts:
        from chaguan.games.shuanglu.bots import playouts

        return playouts.play

    def coach(self) -> Coach[ShuangluView]:
        from chaguan.games.shuanglu.coach import helps, reasons

        by_name = {"shots": helps.shots}
        return Coach(reasons.explain, reasons.DRAWBACKS, reasons.differences, by_name)

    def evaluator(self) -> Evaluator[ShuangluView]:
        from chaguan.games.shuanglu.coach import evaluation

        return Evaluator(evaluation.evaluate, evaluation.smallest_mistake)

    def quick_without_numba(self, options: FrozenDict) -> set[KernelUse]:
        variant = rule_set(options)
        if variant.dice > 2:
            return set()
        if variant.steps_for_a_double > 2:
            return {KernelUse.MASTER}
        return {KernelUse.MASTER, KernelUse.COACH}

    def encoding(self) -> "Encoding[ShuangluView, Any]":
        from chaguan.games.shuanglu.env import ENCODING

        return ENCODING

    def sheet_rules(self, game: Game) -> "SheetRules":
        from chaguan.games.shuanglu.score_sheet import sheet_rules

        return sheet_rules(game)

    def figures(self) -> "FigureRules":
        from chaguan.games.shuanglu.figures import FIGURES

        return FIGURES


SPEC = ShuangluSpec(RULEBOOK, read_picture, aliases={"pushuang": {}})
