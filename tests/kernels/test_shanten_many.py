"""`shanten_many`, beside the plain count."""

import random

import numpy as np
import pytest

import chaguan
from chaguan.games.mahjong import shanten, shanten_many
from chaguan.games.mahjong.hands.shanten import shanten_of
from chaguan.games.mahjong.hands.tiles import (
    HAND_SIZES,
    KINDS,
    count_kinds,
    in_order,
    read_tiles,
    write_tiles,
)

READY = count_kinds(read_tiles("123m456p789s1122z"))


def test_the_tables_agree_with_the_plain_count_at_every_size():
    rng = random.Random(1)
    choices = [KINDS, KINDS[:9], KINDS[18:], KINDS[27:], KINDS[7:11]]
    hands = [rng.sample(rng.choice(choices) * 4, rng.choice(HAND_SIZES)) for _ in range(3000)]
    counts = [count_kinds(hand) for hand in hands]
    plain = [shanten_of(row) for row in counts]
    assert shanten_many(counts).tolist() == plain
    assert [shanten(write_tiles(in_order(hand))) for hand in hands] == plain
    assert set(plain) >= set(range(-1, 6))


@pytest.mark.parametrize("kind", [np.uint8, np.float32, ">i4"])
def test_counts_may_be_of_any_kind_of_number_and_in_any_layout(kind):
    assert shanten_many(np.array([READY, READY], kind, order="F")).tolist() == [0, 0]


def test_no_hands_have_no_results():
    assert shanten_many([]).shape == shanten_many(np.zeros((0, 34), int)).shape == (0,)


@pytest.mark.parametrize(
    ("counts", "words"),
    [
        ([READY, [5, *READY[1:]]], "Row 1 has 5 of 1m"),
        ([[-1, *READY[1:]]], "Row 0 has -1 of 1m"),
        ([[*READY[:-1], 257]], "Row 0 has 257 of 7z"),
        ([[0.5, *READY[1:]]], "Row 0 has 0.5 of 1m"),
        ([[np.nan, *READY[1:]]], "Row 0 has nan of 1m"),
        ([[0, *READY[1:]]], "in row 0 is 12,"),
        ([[4] * 34], "in row 0 is 136,"),
        (READY, r"shape is \(34,\)"),
        ([READY[:33]], r"shape is \(1, 33\)"),
        ([READY, [1]], "not an array of numbers"),
        (["123m"], "not an array of numbers"),
        (None, "not an array of numbers"),
    ],
)
def test_what_is_no_array_of_hands_is_refused_with_its_cause(counts, words):
    with pytest.raises(chaguan.InvalidInput, match=words):
        shanten_many(counts)
