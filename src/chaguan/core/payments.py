"""Who pays whom, and how each amount was reached."""

from collections.abc import Iterable
from dataclasses import dataclass

from chaguan.core.events import Event, event


@dataclass(frozen=True, slots=True)
class Payment:
    """An amount that one seat pays to another. `working` explains it, line by line."""

    payer: int | None
    """None when the amount comes from a common pile of tokens."""
    payee: int
    amount: int
    working: tuple[Event, ...]


def scores_from(payments: Iterable[Payment], num_seats: int) -> tuple[int, ...]:
    scores = [0] * num_seats
    for payment in payments:
        scores[payment.payee] += payment.amount
        if payment.payer is not None:
            scores[payment.payer] -= payment.amount
    return tuple(scores)


def one_from_each(winner: int | None, num_seats: int) -> tuple[Payment, ...]:
    """Return the plainest payments: each other player pays the winner 1."""
    if winner is None:
        return ()
    working = (event("payment.one-from-each"),)
    return tuple(Payment(seat, winner, 1, working) for seat in range(num_seats) if seat != winner)


def minus_mean(scores: tuple[int, ...]) -> tuple[float, ...]:
    mean = sum(scores) / len(scores)
    return tuple(score - mean for score in scores)
