"""Ta Gou Ta Doi 搭九搭对, and the `GameSpec` that loads its parts. See docs/ta-gou-ta-doi.md."""

from typing import TYPE_CHECKING

from chaguan.core.coach import Coach, Evaluator
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.spec import Bots, GameSpec, KernelUse, Master, Playouts
from chaguan.games.ta_gou_ta_doi.book import read_picture
from chaguan.games.ta_gou_ta_doi.rules.rulebook import RULEBOOK
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

if TYPE_CHECKING:
    from chaguan.core.encoding import Encoding
    from chaguan.core.figures import FigureRules
    from chaguan.core.score_sheet import SheetRules

__all__: list[str] = []


class TaGouTaDoiSpec(GameSpec[TaGouTaDoiView]):
    def bots(self) -> Bots[TaGouTaDoiView]:
        from chaguan.games.ta_gou_ta_doi.bots import novice, regular

        return Bots(novice.choose, regular.choose)

    def master(self) -> Master[TaGouTaDoiView]:
        from chaguan.games.ta_gou_ta_doi.bots import master

        return Master(master.choose, master.EFFORT)

    def playouts(self) -> Playouts:
        from chaguan.games.ta_gou_ta_doi.bots import playouts

        return playouts.play

    def coach(self) -> Coach[TaGouTaDoiView]:
        from chaguan.games.ta_gou_ta_doi.coach import reasons

        return Coach(reasons.explain, reasons.DRAWBACKS, reasons.differences)

    def evaluator(self) -> Evaluator[TaGouTaDoiView]:
        from chaguan.games.ta_gou_ta_doi.coach import evaluation

        return Evaluator(evaluation.evaluate, evaluation.smallest_mistake)

    def quick_without_numba(self, options: FrozenDict) -> set[KernelUse]:
        # Under `hard` rules a deal takes several times as long to play out.
        is_short = options["rules"] == "easy"
        return {KernelUse.MASTER, KernelUse.COACH} if is_short else {KernelUse.MASTER}

    def encoding(self) -> "Encoding[TaGouTaDoiView, None]":
        from chaguan.games.ta_gou_ta_doi.env import ENCODING

        return ENCODING

    def sheet_rules(self, game: Game) -> "SheetRules":
        from chaguan.games.ta_gou_ta_doi.score_sheet import sheet_rules

        return sheet_rules(game)

    def figures(self) -> "FigureRules":
        from chaguan.games.ta_gou_ta_doi.figures import FIGURES

        return FIGURES


SPEC = TaGouTaDoiSpec(RULEBOOK, read_picture)
