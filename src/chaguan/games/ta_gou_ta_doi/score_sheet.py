"""Ta Gou Ta Doi on a score sheet."""

from collections.abc import Iterable

from chaguan.club.fields import Field
from chaguan.club.tallies import DRAW, WINNER, Entry, Kind, Tally
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.payments import Payment, one_from_each


def tally(game: Game) -> Tally:
    return Tally(
        kinds=(Kind("win", (WINNER,), _pay_for_win), DRAW),
        first_fields=(Field("turner", "seat", default=0),),
    )


def _pay_for_win(game: Game, entry: Entry, conditions: FrozenDict) -> Iterable[Payment]:
    return one_from_each(entry["winner"], game.num_seats)
