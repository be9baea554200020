"""Who owes whom over a season: what was won at every game and stake, less what has been paid."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from chaguan.club.room.state import MadePayment
from chaguan.club.season.history import History
from chaguan.core.money import exactly, worth
from chaguan.core.transfers import transfers

_Plan = defaultdict[tuple[int, int], Decimal]
"""The amounts still to pay, by payer and payee."""


class Account(NamedTuple):
    """One person's money in a season."""

    won: Decimal
    """It is negative for one who lost."""
    paid: Decimal
    received: Decimal
    balance: Decimal
    """What they are still owed, which is negative for one who owes."""


class Debt(NamedTuple):
    payer: int
    payee: int
    amount: Decimal


def accounts(history: History, season: int) -> dict[int, Account]:
    """Return, by member, the account of each who played for a stake or is in a payment."""
    with exactly():
        won = _winnings(history, season)
        paid: dict[int, Decimal] = defaultdict(Decimal)
        received: dict[int, Decimal] = defaultdict(Decimal)
        for payment in _payments(history, season):
            paid[payment.payer] += payment.amount
            received[payment.payee] += payment.amount

        def account(member: int) -> Account:
            balance = won[member] + paid[member] - received[member]
            return Account(won[member], paid[member], received[member], balance)

        return {member: account(member) for member in sorted({*won, *paid, *received})}


def debts(history: History, season: int) -> list[Debt]:
    """Return transfers that would settle a season. Nobody both pays and is paid.

    They are planned as of the last match that had a stake. People act on what they were shown,
    so a later payment changes only the transfers of its own payer and payee.
    """
    staked = (result.at for result in reversed(history.counted(season)) if result.stake)
    planned_at = next(staked, 0.0)
    with exactly():
        balances, later = _winnings(history, season), []
        for payment in _payments(history, season):
            if payment.at < planned_at:
                balances[payment.payer] += payment.amount
                balances[payment.payee] -= payment.amount
            else:
                later.append(payment)
        plan = _plan(balances)
        for payment in later:
            _take_payment(plan, payment.payer, payment.payee, payment.amount)
    return [Debt(*pair, amount) for pair, amount in sorted(plan.items()) if amount]


def _winnings(history: History, season: int) -> defaultdict[int, Decimal]:
    # Adding whole points first leaves one multiplication for each member and stake.
    points: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for result in history.counted(season):
        if result.stake:
            at_this_stake = points[result.stake]
            for player in result.players:
                at_this_stake[player.member] += player.balance
    won: defaultdict[int, Decimal] = defaultdict(Decimal)
    for stake, by_member in points.items():
        for member, balance in by_member.items():
            won[member] += worth(balance, stake)
    return won


def _payments(history: History, season: int) -> Iterator[MadePayment]:
    """Yield the payments as they stand after merges, but none between two who became one."""
    room = history.room
    for payment in room.season(season).payments:
        payer, payee = room.person(payment.payer).id, room.person(payment.payee).id
        if payer != payee:
            yield payment._replace(payer=payer, payee=payee)


def _plan(balances: Mapping[int, Decimal]) -> _Plan:
    people = sorted(balances)
    plan: _Plan = defaultdict(Decimal)
    for transfer in transfers([balances[member] for member in people]):
        plan[people[transfer.payer], people[transfer.payee]] += transfer.amount
    return plan


def _take_payment(plan: _Plan, payer: int, payee: int, amount: Decimal) -> None:
    """Take a payment off its transfer. If it has none so large, plan those two people's afresh."""
    if amount <= plan[payer, payee]:
        plan[payer, payee] -= amount
        return
    balances = defaultdict(Decimal, {payer: amount, payee: -amount})
    for debtor, creditor in [pair for pair in plan if payer in pair or payee in pair]:
        owed = plan.pop((debtor, creditor))
        balances[debtor] -= owed
        balances[creditor] += owed
    for pair, owed in _plan(balances).items():
        plan[pair] += owed
