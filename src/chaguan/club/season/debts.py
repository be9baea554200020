"""Who owes whom over a season: what was won at every game and stake, less what has been paid."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from chaguan.club.room.state import MadePayment, Room
from chaguan.club.season.history import History
from chaguan.club.season.results import MatchResult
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


class SeasonMoney:
    """The money of one season."""

    def __init__(self, history: History, season: int) -> None:
        staked = [result for result in history.counted(season) if result.stake]
        self._won = _winnings(staked)
        self._last_staked_at = staked[-1].at if staked else 0.0
        self._payments = list(_payments(history.room, season))

    def accounts(self) -> dict[int, Account]:
        """Return, by member, the account of each who played for a stake or is in a payment."""
        paid: dict[int, Decimal] = defaultdict(Decimal)
        received: dict[int, Decimal] = defaultdict(Decimal)

        def account(member: int) -> Account:
            won = self._won.get(member, Decimal())
            return Account(
                won, paid[member], received[member], won + paid[member] - received[member]
            )

        with exactly():
            for payment in self._payments:
                paid[payment.payer] += payment.amount
                received[payment.payee] += payment.amount
            return {member: account(member) for member in sorted({*self._won, *paid, *received})}

    def debts(self) -> list[Debt]:
        """Return transfers that would settle the season. Nobody both pays and is paid.

        They are planned as of the last match that had a stake. People act on what they were shown,
        so a later payment changes only the transfers of its own payer and payee.
        """
        balances, later = defaultdict(Decimal, self._won), []
        with exactly():
            for payment in self._payments:
                if payment.at < self._last_staked_at:
                    balances[payment.payer] += payment.amount
                    balances[payment.payee] -= payment.amount
                else:
                    later.append(payment)
            plan = _plan(balances)
            for payment in later:
                _take_payment(plan, payment.payer, payment.payee, payment.amount)
        return [Debt(*pair, amount) for pair, amount in sorted(plan.items()) if amount]


def _winnings(staked: Iterable[MatchResult]) -> Mapping[int, Decimal]:
    # Adding whole points first leaves one multiplication for each member and stake.
    points: dict[str, dict[int, int]] = defaultdict(lambda: defaultdict(int))
    for result in staked:
        at_this_stake = points[result.stake or "0"]
        for player in result.players:
            at_this_stake[player.member] += player.balance
    won: dict[int, Decimal] = defaultdict(Decimal)
    with exactly():
        for stake, by_member in points.items():
            for member, balance in by_member.items():
                won[member] += worth(balance, stake)
    return won


def _payments(room: Room, season: int) -> Iterator[MadePayment]:
    """Yield the payments as they stand after merges, but none between two who became one."""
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
