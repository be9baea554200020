"""Amounts of money, and the match option `stake`."""

import json
from decimal import Decimal, localcontext
from pathlib import Path

import numpy as np
import pytest

import chaguan
from chaguan.core.money import exactly, read_amount, worth, write_amount
from chaguan.core.options import STAKE
from chaguan.games import GAMES
from tests.playing import finish_deal, short_match

# tests/client/amounts.test.js holds the pages to the same cases.
TYPED = json.loads(Path(__file__).with_name("typed_amounts.json").read_text("utf-8"))
NUMBERS = [
    (2, "2"),
    (0.1, "0.1"),
    (0.0001, "0.0001"),
    (20.0, "20"),
    (Decimal("0.50"), "0.5"),
    (Decimal(100).normalize(), "100"),
    (np.int64(3), "3"),
    (np.float32(0.1), "0.1"),
    (0, None),
    ("None", None),
]
NO_AMOUNTS = [True, -1, 0.1 + 0.2, float("nan"), float("inf"), 10**5000, [1], b"1"]
NO_AMOUNTS += map(Decimal, ["NaN", "-0.5", "1e999999999", "1e-999999999"])


@pytest.mark.parametrize(("given", "stake"), [*TYPED["read"].items(), *NUMBERS])
def test_a_stake_is_read_as_exact_text(given, stake):
    assert STAKE.read(given) == stake


def test_what_is_no_stake_is_refused_by_name():
    for given in [*TYPED["refused"], *NO_AMOUNTS]:
        with pytest.raises(chaguan.InvalidInput, match="stake") as refused:
            STAKE.read(given)
        assert refused.value.code == ("amount-unclear" if given == "1,000" else "bad-amount")


def test_a_payment_cannot_be_zero():
    with pytest.raises(chaguan.InvalidInput, match="above 0"):
        read_amount("0", "amount", 100)


def test_nothing_is_rounded_whatever_the_callers_precision():
    points = 10**24 + 1
    with localcontext(prec=3):
        amount = worth(points, "999999.9999")
        with exactly():
            more = amount + Decimal("0.0002")
        assert write_amount(more) == "999999999900000000000001000000.0001"


def test_an_amount_is_written_plainly():
    amounts = [Decimal("1E+3"), Decimal("-2.500"), Decimal("-0.0"), worth(0, "0.5"), 120]
    assert list(map(write_amount, amounts)) == ["1000", "-2.5", "0", "0", "120"]


@pytest.mark.parametrize("name", GAMES)
def test_a_stake_is_in_the_record_and_changes_no_play(name):
    game = chaguan.load(name)
    match = finish_deal(chaguan.Match(game, seed=11, stake=0.5))
    plain, record = short_match(game).to_record(), json.loads(json.dumps(match.to_record()))
    assert "stake" not in plain["options"]
    assert record == plain | {"options": plain["options"] | {"stake": "0.5"}}
    assert chaguan.replay(record) == match


@pytest.mark.parametrize("nothing", [None, 0, ""])
def test_a_stake_of_nothing_is_no_option_at_all(nothing):
    game = chaguan.load("mahjong")
    assert chaguan.Match(game, seed=1, stake=nothing) == chaguan.Match(game, seed=1)
