"""Who owes whom over a season, from results made by hand."""

import random
from collections import Counter
from decimal import Decimal

import pytest

from chaguan.club.season.debts import Debt, SeasonMoney
from tests.rooms.results import history_of, result, room_of


def pay(payer, payee, amount, **others):
    parties = {"payer": payer, "payee": payee}
    return {"do": "pay", "season": 1, **parties, "amount": str(amount), **others}


def owed(members, results, *changes):
    return SeasonMoney(history_of(room_of(members, *changes), *results), 1).debts()


def a_clubs_results(luck):
    for _ in range(30):
        one, other = luck.sample(range(1, 17), 2)
        points = luck.randint(1, 99)
        yield result({one: points, other: -points}, stake=luck.choice(["0.1", "2.5", None]))


def test_debts_are_exact_over_all_games_and_stakes():
    results = [
        result({1: 3, 2: -3}, stake="0.1"),
        result({1: -1, 2: 1}, stake="0.0001", game="shuanglu"),
        result({1: 500, 2: -500}),
        result({1: 10**25, 2: -(10**25)}, stake="1000000"),
    ]
    assert owed(2, results) == [Debt(2, 1, Decimal(f"{10**31}.2999"))]


def test_help_changes_no_debt():
    match = result({1: 8, 2: -8}, stake="1", helped=[1])
    winner, loser = match.players
    assert owed(2, [match._replace(players=(winner._replace(score=0), loser))]) == [Debt(2, 1, 8)]


def test_a_part_leaves_the_rest_and_too_much_is_owed_back():
    results = [result({1: 10, 2: -10}, stake="1")]
    assert owed(2, results, pay(2, 1, "2.5")) == [Debt(2, 1, Decimal("7.5"))]
    assert owed(2, results, pay(2, 1, 10)) == []
    assert owed(2, results, pay(2, 1, 12)) == [Debt(1, 2, 2)]
    assert owed(2, [], pay(2, 1, 10)) == [Debt(1, 2, 10)]


def test_earlier_payments_are_netted_with_later_matches():
    results = [result({1: 5, 2: -5}, stake="1"), result({2: 4, 3: -4}, at=200.0, stake="1")]
    assert owed(3, results, pay(2, 1, 5)) == [Debt(3, 2, 4)]


def test_a_payment_between_two_who_were_then_merged_is_nothing():
    merging = {"do": "merge", "member": 3, "into": 2, "link_of": 2, "role": "member"}
    results = [result({1: 5, 3: -5}, stake="1")]
    assert owed(3, results, pay(3, 2, 7), pay(3, 1, 1), merging) == [Debt(2, 1, 4)]


@pytest.mark.parametrize("seed", range(5))
def test_paying_what_is_suggested_leaves_every_other_transfer_as_it_was(seed):
    luck = random.Random(seed)
    results, payments = list(a_clubs_results(luck)), []
    left = owed(16, results)
    assert len(left) > 5
    while left:
        payments.append(pay(*left.pop(luck.randrange(len(left)))))
        assert owed(16, results, *payments) == left


@pytest.mark.parametrize("seed", range(5))
def test_any_payment_spares_the_others_transfers_and_the_rest_still_settle(seed):
    luck = random.Random(seed)
    results, payments = list(a_clubs_results(luck)), []
    for _ in range(10):
        before, parties = owed(16, results, *payments), luck.sample(range(1, 17), 2)
        payments.append(pay(*parties, luck.randint(1, 50)))
        money = SeasonMoney(history_of(room_of(16, *payments), *results), 1)
        after = {(payer, payee): amount for payer, payee, amount in money.debts()}
        for payer, payee, amount in before:
            assert payer in parties or payee in parties or after[payer, payee] >= amount
        assert {payer for payer, _ in after}.isdisjoint(payee for _, payee in after)
        balances = Counter({member: each.balance for member, each in money.accounts().items()})
        for (payer, payee), amount in after.items():
            balances.update({payer: amount, payee: -amount})
        assert not any(balances.values())
