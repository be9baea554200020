"""Ta Gou Ta Doi on a score sheet: a deal has a winner or none."""

from collections.abc import Iterable

from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment, one_from_each
from chaguan.core.score_sheet import DRAW, WINNER, EntryKind, Field, SheetEntry, SheetRules


def sheet_rules(game: Game) -> SheetRules:
    return SheetRules(
        kinds=(EntryKind("win", (WINNER,), _pay_for_win), DRAW),
        first_fields=(Field("turner", "seat", default=0),),
    )


def _pay_for_win(game: Game, entry: SheetEntry, conditions: FrozenDict) -> Iterable[Payment]:
    return one_from_each(entry["winner"], game.num_seats)
