"""The win, its tokens, and how a match goes on."""

from collections.abc import Sequence
from typing import Any

from chaguan.core.deal import Deal, Progress, deals_won
from chaguan.core.events import event
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment
from chaguan.games.shuanglu.rules.options import CONDITIONS, SIDES
from chaguan.games.shuanglu.rules.tiles import BAR, HEAD, OFF, Side, pips
from chaguan.games.shuanglu.rules.tokens import Gain, tokens_by_kind
from chaguan.games.shuanglu.rules.variants import Variant

SINGLE = "single"
DOUBLE = "double"
NO_PATTERN = "no-pattern"


def still_to_go(variant: Variant, side: Side) -> int:
    """How far a side is from winning the race: in pips, or in dice where horses do not move."""
    if variant.from_hand:
        return sum(side) - side[OFF] + side[BAR]
    if variant.bear_off == "never":
        return sum((place - HEAD) * side[place] for place in range(HEAD, BAR + 1))
    return pips(side)


def tokens_for_gain(variant: Variant, gain: Gain) -> Payment:
    working = event("shuanglu.gain", kind=gain.kind)
    return Payment(None, gain.seat, tokens_by_kind(variant)[gain.kind], (working,))


def way_of_winning(
    variant: Variant, side: Side, *, loser_bore_off: bool, loser_made_pattern: bool
) -> str:
    if variant.pattern and side[OFF] < variant.horses:
        return variant.pattern.name
    if not loser_bore_off and variant.double_tokens > variant.win_tokens:
        return DOUBLE
    if variant.double_without_pattern and not loser_made_pattern:
        return NO_PATTERN
    return SINGLE


def ways_to_win(variant: Variant) -> tuple[str, ...]:
    """All that `way_of_winning` can say of this variant."""
    bears_off = variant.bear_off != "never"
    is_possible = {
        SINGLE: bears_off,
        DOUBLE: bears_off and variant.double_tokens > variant.win_tokens,
        NO_PATTERN: variant.double_without_pattern,
    }
    if variant.pattern:
        is_possible[variant.pattern.name] = variant.pattern.wins
    return tuple(way for way in is_possible if is_possible[way])


def tokens_for_win(variant: Variant, winner: int, way: str) -> Payment:
    pattern = variant.pattern
    if pattern and way == pattern.name:
        is_double, working = pattern.reward == "double-win", event("shuanglu.gain", kind=way)
    elif pattern and way == NO_PATTERN:
        is_double, working = True, event("shuanglu.double-win-no-pattern", kind=pattern.name)
    elif way == DOUBLE:
        is_double, working = True, event("shuanglu.double-win")
    else:
        is_double, working = False, event("shuanglu.single-win")
    tokens = variant.double_tokens if is_double else variant.win_tokens
    return Payment(None, winner, tokens, (working,))


def opening_totals(game: Game, options: FrozenDict) -> tuple[int, ...]:
    return (0, options.get("head_start", 0))


def next_conditions(game: Game, options: FrozenDict, deals: Sequence[Deal]) -> dict[str, Any]:
    """The handicaps hold in every game."""
    agreed = {option.name: options.get(option.name) for option in CONDITIONS}
    return {name: value or None for name, value in agreed.items()}


def progress(options: FrozenDict, deals: Sequence[Deal], totals: tuple[int, ...]) -> Progress:
    if "tokens" in options:
        return Progress(options["tokens"] - max(totals), "tokens", totals)
    wins = deals_won(deals, len(SIDES))
    return Progress(options["games"] // 2 + 1 - max(wins), "wins", wins)
