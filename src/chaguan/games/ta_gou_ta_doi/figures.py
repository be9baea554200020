"""Ta Gou Ta Doi's figures: wins, and where the winning piece came from."""

from collections.abc import Iterator

from chaguan.core.figures import DEALS, WINS, Count, Figure, FigureRules
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.score_sheet import SheetEntry
from chaguan.games.ta_gou_ta_doi.rules.state import TaGouTaDoiState

SELF_DRAWS = Figure("self-draws", "share", WINS.name)
DEALT_IN = Figure("dealt-in", "share", DEALS, is_credit=False)


def _in_deal(state: TaGouTaDoiState) -> Iterator[Count]:
    if state.winner is None:
        return
    yield Count(state.winner, WINS)
    fed_by = state.latest_taken_from
    yield Count(state.winner, SELF_DRAWS) if fed_by is None else Count(fed_by, DEALT_IN)


def _in_entry(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterator[Count]:
    if entry["kind"] == "win":
        yield Count(entry["winner"], WINS)


def _unknown(game: Game, is_sheet: bool) -> list[Figure]:
    """A sheet is told only who won."""
    return [SELF_DRAWS, DEALT_IN] if is_sheet else []


FIGURES = FigureRules(
    figures=(WINS, SELF_DRAWS, DEALT_IN), in_deal=_in_deal, in_entry=_in_entry, unknown=_unknown
)
