"""Balances: what each player has won from the others, or lost to them. They sum to zero.

Where gains come from a common pile, each token is owed by every other player. So two players
settle the difference between their totals.
"""

from collections.abc import Collection, Iterable, Sequence

from chaguan.core.payments import Payment, scores_from
from chaguan.core.transfers import transfers


def balances_of_totals(totals: Sequence[int], has_pile: bool) -> tuple[int, ...]:
    """Return the balances when every seat counts. With no pile, all must have begun level."""
    if has_pile:
        return balances_from_pile(totals, range(len(totals)))
    mean = sum(totals) // len(totals)
    return tuple(total - mean for total in totals)


def balances_of_payments(
    payments: Iterable[Payment], people: Collection[int], num_seats: int
) -> tuple[int, ...]:
    """Return each seat's balance from the payments between `people`. A bot's is zero."""
    received = [payment for payment in payments if payment.payee in people]
    paid = scores_from((each for each in received if each.payer in people), num_seats)
    piled = scores_from((each for each in received if each.payer is None), num_seats)
    return sum_balances([paid, balances_from_pile(piled, people)])


def balances_of_opening(opening: Sequence[int], people: Collection[int]) -> tuple[int, ...]:
    """Return each seat's balance before the first deal. Only a head start makes it other than 0."""
    return balances_from_pile(opening, people)


def payments_for_scores(scores: Sequence[int]) -> tuple[Payment, ...]:
    """Return the simplest payments that give a deal's scores, for when its own are not known."""
    if sum(scores):
        return tuple(Payment(None, seat, score, ()) for seat, score in enumerate(scores))
    return tuple(Payment(*transfer, working=()) for transfer in transfers(scores))


def sum_balances(parts: Iterable[Sequence[int]]) -> tuple[int, ...]:
    """Add up balances seat by seat, such as those of the opening and of each deal."""
    return tuple(map(sum, zip(*parts, strict=True)))


def balances_from_pile(gains: Sequence[int], people: Collection[int]) -> tuple[int, ...]:
    """Return the balances when these people owe each other for their gains from the pile."""
    in_all = sum(gains[seat] for seat in people)
    return tuple(
        len(people) * gain - in_all if seat in people else 0 for seat, gain in enumerate(gains)
    )
