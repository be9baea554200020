"""The win, its tokens, and how a match goes on."""

from collections.abc import Sequence
from typing import Any

from chaguan.core.deal import Deal
from chaguan.core.events import event
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment
from chaguan.core.standing import Progress, deals_won
from chaguan.games.shuanglu.options import SIDES, Variant
from chaguan.games.shuanglu.tiles import OFF, Side


def has_won(side: Side) -> bool:
    return side[OFF] == sum(side)


def tokens_for_win(variant: Variant, winner: int, loser_side: Side) -> Payment:
    if loser_side[OFF]:
        tokens, code = variant.win_tokens, "shuanglu.single-win"
    else:
        tokens, code = variant.double_tokens, "shuanglu.double-win"
    return Payment(None, winner, tokens, (event(code, count=tokens),))


def next_conditions(game: Game, options: FrozenDict, deals: Sequence[Deal]) -> dict[str, Any]:
    return {} if options["first"] == "lot" else {"first": options["first"]}


def progress(options: FrozenDict, deals: Sequence[Deal], totals: tuple[int, ...]) -> Progress:
    if "tokens" in options:
        return Progress(options["tokens"] - max(totals), "tokens", totals)
    wins = deals_won(deals, len(SIDES))
    return Progress(options["games"] // 2 + 1 - max(wins), "wins", wins)
