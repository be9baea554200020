"""The win, its tokens, and how a match goes on."""

from collections.abc import Sequence
from typing import Any

from chaguan.core.deal import Deal
from chaguan.core.events import event
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment
from chaguan.core.standing import Progress, deals_won
from chaguan.games.shuanglu.options import CONDITIONS, SIDES
from chaguan.games.shuanglu.tiles import BAR, HEAD, OFF, Side, pips
from chaguan.games.shuanglu.tokens import Gain, tokens_by_kind
from chaguan.games.shuanglu.variants import Variant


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


def tokens_for_win(
    variant: Variant, winner: int, side: Side, *, loser_bore_off: bool, loser_made_pattern: bool
) -> Payment:
    pattern = variant.pattern
    if pattern and side[OFF] < variant.horses:
        is_double = pattern.reward == "double-win"
        working = event("shuanglu.gain", kind=pattern.name)
    elif not loser_bore_off and variant.double_tokens > variant.win_tokens:
        is_double, working = True, event("shuanglu.double-win")
    elif pattern and variant.double_without_pattern and not loser_made_pattern:
        is_double, working = True, event("shuanglu.double-win-no-pattern", kind=pattern.name)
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
