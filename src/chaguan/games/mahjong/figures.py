"""Mahjong's figures: wins, how they came, how big they were, and who paid for them."""

from collections.abc import Iterator

from chaguan.core.figures import DEALS, WINS, Count, Figure, FigureRules
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.score_sheet import SheetEntry
from chaguan.games.mahjong.hands.wins import Win
from chaguan.games.mahjong.rule_sets import rule_set
from chaguan.games.mahjong.rules.state import MahjongState

SELF_DRAWS = Figure("self-draws", "share", WINS.name)
DEALT_IN = Figure("dealt-in", "share", DEALS, is_credit=False)
BIGGEST_HAND = Figure("biggest-hand", "best")
FAAN = Figure("faan", "average", WINS.name)
LIMIT_HANDS = Figure("limit-hands")
LIABLE = Figure("liable", is_credit=False)
FALSE_WINS = Figure("false-wins", is_credit=False)


def _in_deal(state: MahjongState) -> Iterator[Count]:
    if state.win is not None:
        yield from _in_win(state.game, state.win)


def _in_entry(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterator[Count]:
    if entry["kind"] == "false-win":
        yield Count(entry["seat"], FALSE_WINS)
    elif entry["kind"] == "win":
        fed_by, faan, liable = entry.get("fed_by"), entry.get("faan"), entry.get("liable")
        yield from _in_win(game, Win(entry["winner"], None, fed_by, (), faan, liable=liable))


def _in_win(game: Game, win: Win) -> Iterator[Count]:
    """Count a win. A robbed kong is dealt in, and faan count beyond the limit."""
    yield Count(win.seat, WINS)
    yield Count(win.seat, SELF_DRAWS) if win.fed_by is None else Count(win.fed_by, DEALT_IN)
    if win.faan is not None:
        yield Count(win.seat, BIGGEST_HAND, win.faan)
        yield Count(win.seat, FAAN, win.faan)
        if win.faan >= rule_set(game.options).limit:
            yield Count(win.seat, LIMIT_HANDS)
    if win.liable is not None:
        yield Count(win.liable, LIABLE)


def _unknown(game: Game, is_sheet: bool) -> list[Figure]:
    # A sheet asks only for what a win's payments depend on.
    facts = rule_set(game.options).payment_facts
    unknown = []
    if "faan" not in facts:
        unknown += [BIGGEST_HAND, FAAN, LIMIT_HANDS]
    if "liable" not in facts:
        unknown.append(LIABLE)
    if is_sheet and "fed_by" not in facts:
        unknown += [SELF_DRAWS, DEALT_IN]
    if not is_sheet:
        unknown.append(FALSE_WINS)
    return unknown


FIGURES = FigureRules(
    figures=(WINS, SELF_DRAWS, DEALT_IN, BIGGEST_HAND, FAAN, LIMIT_HANDS, LIABLE, FALSE_WINS),
    in_deal=_in_deal,
    in_entry=_in_entry,
    unknown=_unknown,
)
