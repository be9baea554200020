"""Heaven-Nine's figures: last tricks, tiles won, the special endings and the sets that are paid."""

from collections.abc import Iterator

from chaguan.core.figures import DEALS, WINS, Count, Figure, FigureRules
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.score_sheet import SheetEntry
from chaguan.games.heaven_nine.rules.scoring import STRAIGHTS, Outcome
from chaguan.games.heaven_nine.rules.state import HeavenNineState
from chaguan.games.heaven_nine.score_sheet import outcome_in

TILES_WON = Figure("tiles-won", "average", DEALS)
NO_TILES = Figure("no-tiles", "share", DEALS, is_credit=False)
DEALER_WINS = Figure("dealer-wins")
BIG_ENDINGS = Figure("big-endings", "share", WINS.name)
STRAIGHT_WINS = Figure("straight-wins")
BONUS_SETS = Figure("bonus-sets")
CATCHES = Figure("catches")
CAUGHT = Figure("caught", is_credit=False)


def _in_deal(state: HeavenNineState) -> Iterator[Count]:
    for bonus in state.bonuses:
        yield Count(bonus.seat, BONUS_SETS)
    if state.outcome is not None:
        yield from _in_outcome(state.outcome, state.dealer.seat)


def _in_entry(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterator[Count]:
    if entry["kind"] == "bonus":
        yield Count(entry["seat"], BONUS_SETS)
    else:
        yield from _in_outcome(outcome_in(entry), conditions["dealer"])


def _in_outcome(outcome: Outcome, dealer: int) -> Iterator[Count]:
    winner = outcome.winner
    yield Count(winner, WINS)
    for seat, won in enumerate(outcome.won):
        yield Count(seat, TILES_WON, won) if won else Count(seat, NO_TILES)
    if winner == dealer:
        yield Count(winner, DEALER_WINS)
    if outcome.endings:
        yield Count(winner, BIG_ENDINGS)
    if any(ending in STRAIGHTS for ending in outcome.endings):
        yield Count(winner, STRAIGHT_WINS)
    if outcome.caught_seat is not None:
        yield Count(winner, CATCHES)
        yield Count(outcome.caught_seat, CAUGHT)


FIGURES = FigureRules(
    figures=(
        WINS,
        TILES_WON,
        NO_TILES,
        DEALER_WINS,
        BIG_ENDINGS,
        STRAIGHT_WINS,
        BONUS_SETS,
        CATCHES,
        CAUGHT,
    ),
    in_deal=_in_deal,
    in_entry=_in_entry,
)
