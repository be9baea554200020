"""Mahjong 麻將. See docs/mahjong.md.

Each of these imports only those before it: `hands/`, `rule_sets/`, `rules/`, `bots/`, `coach/`.
"""

from typing import TYPE_CHECKING, Any

from chaguan.core.coach import Coach, Evaluator
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.spec import Bots, GameSpec, KernelUse, Master, Playouts
from chaguan.games.mahjong.book import read_picture
from chaguan.games.mahjong.calculator import score
from chaguan.games.mahjong.hands.shanten import shanten, shanten_many
from chaguan.games.mahjong.hands.shapes import waits
from chaguan.games.mahjong.rules.rulebook import RULEBOOK
from chaguan.games.mahjong.rules.view import MahjongView

if TYPE_CHECKING:
    from chaguan.core.calculator import Calculator, ScoreCommand
    from chaguan.core.encoding import Encoding
    from chaguan.core.figures import FigureRules
    from chaguan.core.score_sheet import SheetRules

__all__ = ["score", "shanten", "shanten_many", "waits"]


class MahjongSpec(GameSpec[MahjongView]):
    def bots(self) -> Bots[MahjongView]:
        from chaguan.games.mahjong.bots import novice, regular

        return Bots(novice.choose, regular.choose)

    def master(self) -> Master[MahjongView]:
        from chaguan.games.mahjong.bots import master

        return Master(master.choose, master.EFFORT)

    def playouts(self) -> Playouts:
        from chaguan.games.mahjong.bots import playouts

        return playouts.play

    def coach(self) -> Coach[MahjongView]:
        from chaguan.games.mahjong.coach import helps, reasons
        from chaguan.games.mahjong.coach.compare import differences, quicker_than

        return Coach(reasons.explain, reasons.DRAWBACKS, differences, helps.HELPS, quicker_than)

    def evaluator(self) -> Evaluator[MahjongView]:
        from chaguan.games.mahjong.coach import evaluation

        return Evaluator(evaluation.evaluate, evaluation.smallest_mistake)

    def quick_without_numba(self, options: FrozenDict) -> set[KernelUse]:
        return {KernelUse.MASTER, KernelUse.COACH}

    def encoding(self) -> "Encoding[MahjongView, Any]":
        from chaguan.games.mahjong.env import ENCODING

        return ENCODING

    def sheet_rules(self, game: Game) -> "SheetRules":
        from chaguan.games.mahjong.score_sheet import sheet_rules

        return sheet_rules(game)

    def figures(self) -> "FigureRules":
        from chaguan.games.mahjong.figures import FIGURES

        return FIGURES

    def calculator(self) -> "Calculator[Any]":
        from chaguan.games.mahjong.calculator.page import CALCULATOR

        return CALCULATOR

    def score_command(self) -> "ScoreCommand":
        from chaguan.games.mahjong.calculator.command import SCORE_COMMAND

        return SCORE_COMMAND


SPEC = MahjongSpec(RULEBOOK, read_picture, aliases={"majiang": {"rules": "majiang"}})
