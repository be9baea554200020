"""Who owes whom at the end of a table's match. Bots owe nothing, and are owed nothing.

A deal's scores do not say who paid whom. So where several people sit with bots, each `finished`
entry also has the deal's balances, and a match need not be played again to be settled.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from chaguan.core.balances import (
    balances_of_opening,
    balances_of_payments,
    balances_of_totals,
    sum_balances,
)
from chaguan.core.game import Game
from chaguan.core.match import Match
from chaguan.core.record import read_deal
from chaguan.core.replay import payments_of
from chaguan.games import sheet_rules_of


def balances_to_store(match: Match, people: Sequence[int]) -> dict[str, list[int]]:
    """Return the fields to add to the `finished` entry of the deal that has just ended."""
    if not _is_mixed(match.game, people):
        return {}
    balances = balances_of_payments(match.state.payments, people, match.game.num_seats)
    return {"balances": list(balances)}


def with_finished_deal(
    so_far: tuple[int, ...], finished: Mapping[str, Any], game: Game, people: Sequence[int]
) -> tuple[int, ...]:
    """Add a `finished` entry to `Table.balances`. One from an older log is played again."""
    if not _is_mixed(game, people):
        return so_far
    balances = finished.get("balances")
    if balances is None:
        payments = payments_of(game, read_deal(finished, game.num_seats))
        balances = balances_of_payments(payments, people, game.num_seats)
    return sum_balances([so_far or (0,) * game.num_seats, balances])


def final_balances(match: Match, people: Sequence[int], summed: tuple[int, ...]) -> tuple[int, ...]:
    """Return each seat's balance in a match that is over. `summed` is `Table.balances`."""
    game = match.game
    if len(people) == game.num_seats:
        return balances_of_totals(match.totals, sheet_rules_of(game).has_pile)
    opening = balances_of_opening(game.rulebook.opening_totals(game, match.options), people)
    return sum_balances([opening, summed]) if summed else opening


def _is_mixed(game: Game, people: Sequence[int]) -> bool:
    return 1 < len(people) < game.num_seats
