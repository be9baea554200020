"""Balances, and the transfers that settle them."""

import random
from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from chaguan.core.balances import balances_of_opening, balances_of_payments, balances_of_totals
from chaguan.core.money import worth
from chaguan.core.payments import Payment
from chaguan.core.transfers import MOST_SOLVED_EXACTLY, transfers


def settled(balances):
    """Return the transfers, after checking that they settle all and nobody passes money on."""
    left, settling = list(map(Fraction, balances)), transfers(balances)
    for payer, payee, amount in settling:
        assert balances[payer] < 0 < balances[payee]
        assert amount > 0
        left[payer] += Fraction(amount)
        left[payee] -= Fraction(amount)
    assert not any(left)
    return settling


@cache
def fewest(balances):
    """By brute force: the first person hands their whole balance to each other person in turn."""
    if not any(balances):
        return 0
    first, *rest = filter(None, balances)
    ways = ([*rest[:seat], other + first, *rest[seat + 1 :]] for seat, other in enumerate(rest))
    return 1 + min(fewest(tuple(sorted(way))) for way in ways)


def random_balances(luck, count, most):
    some = [luck.randint(-most, most) for _ in range(count - 1)]
    return (*some, -sum(some))


def test_four_people_settle_in_the_fewest_transfers():
    for three in product(range(-4, 5), repeat=3):
        balances = (*three, -sum(three))
        assert len(settled(balances)) == fewest(balances)


@pytest.mark.parametrize("count", range(5, MOST_SOLVED_EXACTLY + 1))
def test_a_sheets_worth_of_people_settle_in_the_fewest_transfers(count):
    luck = random.Random(count)
    for _ in range(15):
        balances = random_balances(luck, count, most=7)
        assert len(settled(balances)) == fewest(balances)


def test_the_largest_debtor_need_not_pay_the_largest_creditor():
    assert sorted(settled([6, 5, -4, -1, -3, -3])) == [(2, 1, 4), (3, 1, 1), (4, 0, 3), (5, 0, 3)]


def test_a_thousand_people_settle_to_the_last_digit():
    points = random_balances(random.Random(1), 1000, most=10**24)
    balances = [worth(each, "999999.9999") for each in points]
    with localcontext(prec=3):
        settling = settled(balances)
    assert len(settling) < 1000
    assert {type(each.amount) for each in settling} == {Decimal}


def test_in_a_crowd_a_debt_that_equals_a_credit_takes_one_transfer():
    balances = [*range(1, 51), *range(-50, 0), 1000, -600, -400]
    assert len(settled(balances)) == 52


def test_nobody_has_nothing_to_settle_and_a_surplus_is_a_bug():
    assert transfers([]) == transfers([0, 0]) == []
    with pytest.raises(ValueError, match="sum to zero"):
        transfers([2, -1])


def test_only_payments_between_people_count():
    paid = [Payment(0, 1, 8, ()), Payment(2, 1, 4, ()), Payment(1, 3, 2, ()), Payment(2, 3, 1, ())]
    assert balances_of_payments(paid, [0, 1], 4) == (-8, 8, 0, 0)
    assert balances_of_payments(paid, [1], 4) == (0, 0, 0, 0)


def test_a_token_from_the_pile_is_owed_by_each_other_person():
    gains = [Payment(None, 0, 3, ()), Payment(None, 1, 1, ())]
    assert balances_of_payments(gains, [0, 1], 2) == balances_of_totals([3, 1], True) == (2, -2)
    assert balances_of_payments(gains, [0], 2) == (0, 0)
    assert balances_of_payments(gains, [0, 2], 3) == (3, 0, -3)


def test_a_head_start_is_owed_and_a_bank_is_not():
    assert balances_of_opening([0, 3], [0, 1]) == (-3, 3)
    assert balances_of_opening([200] * 4, [0, 1]) == (0, 0, 0, 0)
    assert balances_of_totals([190, 210, 200, 200], has_pile=False) == (-10, 10, 0, 0)
