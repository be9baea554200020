"""Shuanglu's figures: wins, double wins, tokens and patterns."""

from collections.abc import Iterator

from chaguan.core.figures import DEALS, WINS, Count, Figure, FigureRules
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.score_sheet import SheetEntry
from chaguan.games.shuanglu.rules import scoring
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.scoring import LIFTED_HEAD, TRIPLE, Gain
from chaguan.games.shuanglu.rules.state import ShuangluState
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.score_sheet import way_in

DOUBLE_WINS = Figure("double-wins", "share", WINS.name)
DOUBLE_LOSSES = Figure("double-losses", "share", DEALS, is_credit=False)
TOKENS = Figure("tokens", "average", DEALS)
PATTERNS = Figure("patterns")
TRIPLES = Figure("triples")
LIFTED_HEADS = Figure("lifted-heads", is_credit=False)


def _in_deal(state: ShuangluState) -> Iterator[Count]:
    variant = rule_set(state.game.options)
    for gain in state.gained:
        yield from _in_gain(variant, gain)
    if state.winner is not None:
        yield from _in_win(variant, state.winner, state.way_of_winning(state.winner))


def _in_entry(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterator[Count]:
    variant = rule_set(game.options)
    if entry["kind"] == "gain":
        yield from _in_gain(variant, Gain(entry["seat"], entry["gain"]))
    else:
        yield from _in_win(variant, entry["winner"], way_in(variant, entry))


def _in_gain(variant: Variant, gain: Gain) -> Iterator[Count]:
    yield Count(gain.seat, TOKENS, scoring.tokens_for_gain(variant, gain).amount)
    if gain.kind == LIFTED_HEAD:
        yield Count(1 - gain.seat, LIFTED_HEADS)
    else:
        yield Count(gain.seat, TRIPLES if gain.kind == TRIPLE else PATTERNS)


def _in_win(variant: Variant, winner: int, way: str) -> Iterator[Count]:
    yield Count(winner, WINS)
    yield Count(winner, TOKENS, scoring.tokens_for_win(variant, winner, way).amount)
    if _is_double(variant, way):
        yield Count(winner, DOUBLE_WINS)
        yield Count(1 - winner, DOUBLE_LOSSES)
    if variant.pattern and way == variant.pattern.name:
        yield Count(winner, PATTERNS)


def _is_double(variant: Variant, way: str) -> bool:
    return scoring.tokens_for_win(variant, 0, way).amount > variant.win_tokens


def _unknown(game: Game, is_sheet: bool) -> list[Figure]:
    variant = rule_set(game.options)
    has_doubles = any(_is_double(variant, way) for way in scoring.ways_to_win(variant))
    can_happen = {
        DOUBLE_WINS: has_doubles,
        DOUBLE_LOSSES: has_doubles,
        PATTERNS: variant.pattern is not None,
        TRIPLES: variant.triple_tokens > 0,
        LIFTED_HEADS: variant.lifting_tokens > 0,
    }
    return [figure for figure, is_possible in can_happen.items() if not is_possible]


FIGURES = FigureRules(
    figures=(WINS, DOUBLE_WINS, DOUBLE_LOSSES, TOKENS, PATTERNS, TRIPLES, LIFTED_HEADS),
    in_deal=_in_deal,
    in_entry=_in_entry,
    unknown=_unknown,
)
