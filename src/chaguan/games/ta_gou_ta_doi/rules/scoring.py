"""How a match goes on."""

from collections.abc import Sequence
from typing import Any

from chaguan.core.deal import Deal
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game


def next_conditions(game: Game, options: FrozenDict, deals: Sequence[Deal]) -> dict[str, Any]:
    if not deals:
        return {"turner": 0}
    last = deals[-1]
    return {"turner": last.conditions["turner"] if last.winner is None else last.winner}
