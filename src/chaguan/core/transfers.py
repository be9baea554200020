"""Who pays whom to settle a list of balances, in few transfers.

A group of N people whose balances sum to zero can settle among themselves in N - 1 transfers. So
the fewest transfers come from splitting everybody into the most such groups. That problem is
NP-hard, and is solved exactly only for a table's worth of people.
"""

from bisect import bisect_left, insort
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Generic, NamedTuple, TypeVar

from chaguan.core.money import exactly

MOST_SOLVED_EXACTLY = 12
"""With more people to settle than this, the transfers are few but perhaps not the fewest."""

Amount = TypeVar("Amount", int, Decimal)


class Transfer(NamedTuple, Generic[Amount]):
    """The payer and the payee are places in the list of balances."""

    payer: int
    payee: int
    amount: Amount


def transfers(balances: Sequence[Amount]) -> list[Transfer[Amount]]:
    """Return transfers that settle balances which sum to zero. Nobody both pays and is paid."""
    with exactly():
        if sum(balances):
            raise ValueError("The balances do not sum to zero.")
        everybody = _Ledger(enumerate(balances))
        everybody.settle(leaving=MOST_SOLVED_EXACTLY)
        settling = everybody.transfers
        for group in _most_groups(everybody.unsettled()):
            ledger = _Ledger(group)
            ledger.settle(leaving=0)
            settling += ledger.transfers
        return settling


class _Ledger(Generic[Amount]):
    """Balances that are being settled. A debt that equals a credit is paid off at once."""

    def __init__(self, balances: Iterable[tuple[int, Amount]]) -> None:
        self.transfers: list[Transfer[Amount]] = []
        # Each has minus the amount and the person, in order, so that the largest comes first.
        self._debts: list[tuple[Amount, int]] = []
        self._credits: list[tuple[Amount, int]] = []
        for person, balance in balances:
            self._enter(person, balance)

    def settle(self, leaving: int) -> None:
        """Have the largest debtor pay the largest creditor, until at most `leaving` are left."""
        while len(self._debts) + len(self._credits) > leaving:
            (debt, payer), (credit, payee) = self._debts.pop(0), self._credits.pop(0)
            amount = min(-debt, -credit)
            self.transfers.append(Transfer(payer, payee, amount))
            self._enter(payer, debt + amount)
            self._enter(payee, -credit - amount)

    def unsettled(self) -> list[tuple[int, Amount]]:
        """Return each person who is left, with their balance."""
        debtors = [(person, debt) for debt, person in self._debts]
        return sorted(debtors + [(person, -credit) for credit, person in self._credits])

    def _enter(self, person: int, balance: Amount) -> None:
        if not balance:
            return
        amount = -balance if balance < 0 else balance
        own, others = (self._debts, self._credits) if balance < 0 else (self._credits, self._debts)
        place = bisect_left(others, (-amount, 0))
        if place < len(others) and others[place][0] == -amount:
            _, other = others.pop(place)
            payer, payee = (person, other) if balance < 0 else (other, person)
            self.transfers.append(Transfer(payer, payee, amount))
        else:
            insort(own, (-amount, person))


def _most_groups(people: Sequence[tuple[int, Amount]]) -> list[list[tuple[int, Amount]]]:
    """Split people, given with their balances, into the most groups that each sum to zero."""
    # A set of people is a number with one bit for each, which is also its place in `sums`.
    sums: list[Amount | int] = [0]
    for _, balance in people:
        sums += [total + balance for total in sums]
    balanced = [bits for bits, total in enumerate(sums) if not total]
    return [
        [person for bit, person in enumerate(people) if group >> bit & 1]
        for group in _best_split(balanced)
    ]


def _best_split(balanced: Sequence[int]) -> list[int]:
    """Split everybody into the most of these sets, which run in order from nobody to everybody."""
    # The best split of a set is one group that cannot be split, and the best split of the rest.
    # A set's subsets are smaller numbers, so they have all been split by the time it is reached.
    splits: dict[int, list[int]] = {0: []}
    unsplittable: list[int] = []
    for whole in balanced[1:]:
        ways = [[part, *splits[whole - part]] for part in unsplittable if part & whole == part]
        splits[whole] = max(ways, key=len, default=[whole])
        if not ways:
            unsplittable.append(whole)
    return splits[balanced[-1]]
