"""Seating, tested only through the rounds that it returns."""

import itertools
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict

import numpy as np
import pytest

from chaguan import InvalidInput
from chaguan.club import seat
from chaguan.club.seating import reseat
from chaguan.core.words import LANGUAGES, in_language


def names(count):
    return [f"P{number}" for number in range(count)]


def meetings(rounds):
    tables = (table for one in rounds for table in one.tables)
    return Counter(frozenset(two) for table in tables for two in itertools.combinations(table, 2))


def repeats(rounds):
    return sum(times - 1 for times in meetings(rounds).values())


def spread(counts):
    return max(counts) - min(counts)


def byes_of(players, rounds):
    return [sum(player in one.byes for one in rounds) for player in players]


def widest_spread_of_seats(rounds):
    had = defaultdict(lambda: [0] * len(rounds[0].tables[0]))
    for table in (table for one in rounds for table in one.tables):
        for place, player in enumerate(table):
            had[player][place] += 1
    return max(map(spread, had.values()))


def assert_all_have_one_place(players, size, rounds):
    for one in rounds:
        assert [len(table) for table in one.tables] == [size] * (len(players) // size)
        assert Counter(itertools.chain(*one.tables, one.byes)) == Counter(players)


def assert_fair_after_each_round(players, size, rounds):
    assert_all_have_one_place(players, size, rounds)
    for played in range(1, len(rounds) + 1):
        assert spread(byes_of(players, rounds[:played])) <= 1
        assert widest_spread_of_seats(rounds[:played]) <= 1


@pytest.mark.parametrize(("count", "length"), [(16, 5), (20, 4), (28, 5), (64, 8)])
def test_no_two_meet_twice_whatever_the_seed(count, length):
    for seed in [*range(20), 2**200, None]:
        rounds = seat(names(count), rounds=length, table_size=4, seed=seed)
        assert (len(rounds), repeats(rounds)) == (length, 0)
        assert_fair_after_each_round(names(count), 4, rounds)


@pytest.mark.parametrize(
    ("size", "lengths"),
    [
        (2, {2: 1, 5: 5, 6: 5, 13: 13, 30: 29}),
        (3, {9: 4, 12: 4, 15: 7, 18: 8, 21: 10, 27: 13}),
        (4, {15: 5, 17: 4, 18: 5, 19: 5, 20: 5, 21: 5, 23: 6, 24: 7, 28: 9, 32: 9, 40: 13}),
        (4, {36: 11, 48: 10, 64: 21, 200: 10, 203: 10}),
        (5, {25: 6}),
    ],
)
def test_other_sizes_have_no_repeats(size, lengths):
    for count, length in lengths.items():
        rounds = seat(count, length, size)
        assert repeats(rounds) == 0, f"{count} players in {length} rounds"
        assert_fair_after_each_round(range(count), size, rounds)


@pytest.mark.parametrize(
    ("count", "length", "size", "most", "fewest"),
    [
        # Any two rounds at two tables share four pairs, and at three tables three.
        (8, 3, 4, 2, 12),
        (12, 3, 4, 2, 9),
        (12, 4, 4, 2, 18),
        # Here everybody meets everybody, and only the meetings beyond that are repeats.
        (4, 3, 4, 3, 12),
        (8, 7, 4, 3, 56),
        (16, 8, 4, 2, 72),
        (9, 5, 3, 2, 9),
        (6, 7, 2, 2, 6),
    ],
)
def test_repeats_that_must_be_are_few_and_shared_out(count, length, size, most, fewest):
    rounds = seat(count, length, size)
    assert (max(meetings(rounds).values()), repeats(rounds)) == (most, fewest)


@pytest.mark.parametrize("size", [2, 3, 4, 6])
def test_byes_and_seats_go_round(size):
    for count in range(size, 2 * size + 2):
        rounds = seat(count, 7, size, seed=count)
        assert_fair_after_each_round(range(count), size, rounds)
        if count >= 3 * (count % size):
            assert not any(set(one.byes) & set(two.byes) for one, two in itertools.pairwise(rounds))


def test_the_seed_draws_who_meets_and_who_sits_out():
    firsts = [seat(names(9), rounds=1, seed=seed)[0] for seed in range(60)]
    assert {one.byes[0] for one in firsts} == set(names(9))
    assert len(meetings(firsts)) == 36
    assert seat(16, seed=None) != seat(16, seed=None)


def test_a_bare_import_gives_the_same_rounds_in_another_process():
    players = set(names(14))
    code = f"import chaguan; print(chaguan.club.seat({players}))"
    environment = os.environ | {"PYTHONHASHSEED": "7"}
    printed = subprocess.check_output(
        [sys.executable, "-c", code], env=environment, encoding="utf-8"
    )
    assert printed.strip() == repr(seat(players, rounds=5, table_size=4, seed=1))


def test_players_may_come_in_any_form():
    expected = seat(list(range(16)))
    for players in (16, np.int64(16), range(16), iter(range(16)), np.arange(16)):
        assert seat(players) == expected
    mixed = ["陳大文", 7, None, ("Mei", "Wen"), 2.5]
    assert_all_have_one_place(mixed, 4, seat(mixed))
    assert mixed == ["陳大文", 7, None, ("Mei", "Wen"), 2.5]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ({"players": "Mei Wen Bo Lan"}, "seating.not-a-list", "Mei Wen"),
        ({"players": None}, "seating.not-a-list", "None"),
        ({"players": ["Mei", ["Wen"]]}, "seating.not-a-player", "Player 2"),
        ({"players": ["Mei", "Wen", "Bo", "Mei"]}, "seating.twice", "players 1 and 4"),
        ({"players": names(3)}, "seating.too-few", "has 3"),
        ({"players": []}, "seating.too-few", "has 0"),
        ({"players": itertools.count()}, "seating.too-many", "1000"),
        ({"players": 10**30}, "bad-number", "players"),
        ({"rounds": 0}, "bad-number", "rounds"),
        ({"rounds": 51}, "bad-number", "50"),
        ({"rounds": 2.5}, "bad-number", "2.5"),
        ({"table_size": 1}, "bad-number", "table_size"),
        ({"table_size": 13}, "bad-number", "12"),
        ({"seed": -1}, "bad-seed", "-1"),
    ],
)
def test_a_refusal_names_its_cause(arguments, code, words):
    with pytest.raises(InvalidInput, match=words) as raised:
        seat(**{"players": 16} | arguments)
    assert raised.value.code == code
    for language in LANGUAGES:
        with in_language(language):
            assert "{" not in str(raised.value)


def test_eight_players_and_then_four_more_give_three_tables():
    planned = seat(names(8))
    later = reseat(names(12), planned[:2], 3, planned=planned[2:])
    assert [len(one.tables) for one in later] == [3, 3, 3]
    assert_all_have_one_place(names(12), 4, later)
    assert repeats(planned[:2] + later) < repeats(planned)


@pytest.mark.parametrize(("before", "after"), [(16, 15), (16, 17), (20, 19), (28, 27), (28, 32)])
def test_a_small_change_brings_no_repeats(before, after):
    planned = seat(names(before))
    later = reseat(names(after), planned[:2], 3, planned=planned[2:])
    assert_all_have_one_place(names(after), 4, later)
    assert repeats(planned[:2] + later) == 0
    assert widest_spread_of_seats(planned[:2] + later) <= 1


def test_whoever_comes_late_plays_at_once_and_owes_no_byes():
    played = seat(names(5), rounds=7)
    later = reseat([*names(5), "Late"], played, 3)
    assert "Late" not in later[0].byes
    assert byes_of(["Late"], later) == [1]
    assert spread(byes_of(names(5), played + later)) <= 1


@pytest.mark.parametrize("size", [2, 3, 4])
def test_byes_stay_even_while_others_come_and_go(size):
    luck = random.Random(size)
    regulars, visitors = names(5), ["Mei", "Wen", "Bo", "Lan", "Kit"]
    played, planned = [], []
    for left in range(9, 0, -1):
        present = regulars + luck.sample(visitors, luck.randint(0, 5))
        now, *planned = reseat(present, played, left, size, planned=planned)
        assert_all_have_one_place(present, size, [now, *planned])
        played.append(now)
        assert spread(byes_of(regulars, played)) <= 1


def test_the_limit_on_rounds_counts_those_played():
    played = seat(4, rounds=49)
    assert [len(reseat(4, played, more)) for more in (0, 1)] == [0, 1]
    with pytest.raises(InvalidInput, match="rounds"):
        reseat(4, played, 2)
