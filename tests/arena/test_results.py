"""Who sits where, and the figures that come of it."""

import json
import statistics
import subprocess
import sys
from collections import Counter
from functools import partial
from itertools import count

import pytest

import chaguan
from chaguan.arena import run
from chaguan.arena.config import make_config
from chaguan.arena.result import bucket_of, student_95, summarise_times
from chaguan.games import GAMES
from tests.arena.players import FOUR_SEATS, QUICK_GAME, first, last, refusal_code

MILLISECOND = 1_000_000


def played_out(state, players):
    while not state.is_over:
        seat = state.to_act[0]
        state = state.play(seat, players[seat](state.view(seat)))
    return state


def test_the_figures_are_those_of_one_against_three_in_every_seat():
    config = make_config(FOUR_SEATS, [first, last], 5)
    means, wins = [], 0
    for deal in range(1, 7):
        dealt = FOUR_SEATS.deal(config.seed_for("tiles", deal))
        returns = []
        for seat in range(4):
            ended = played_out(dealt, [first if each == seat else last for each in range(4)])
            returns.append(ended.returns[seat])
            wins += ended.winner == seat
        means.append(statistics.mean(returns))
    mean, error = statistics.mean(means), statistics.stdev(means) / 6**0.5

    result = run(FOUR_SEATS, [first, last], deals=6, seed=5)
    one, three = result.bots
    assert (result.deals, result.plays, one.seats, three.seats) == (6, 24, 1, 3)
    assert (one.mean, one.standard_error) == pytest.approx((mean, error))
    assert one.interval == pytest.approx((mean - 2.57058 * error, mean + 2.57058 * error), abs=1e-4)
    assert (three.mean, three.standard_error) == pytest.approx((-mean / 3, error / 3))
    assert (one.wins, three.wins) == (wins, 24 - wins)


def test_partners_keep_their_places_as_the_table_turns():
    config = make_config(FOUR_SEATS, ["regular", "novice", "regular", "random"], 0)
    assert config.names == ("regular", "novice", "random")
    assert config.seatings() == [(0, 1, 0, 2), (2, 0, 1, 0), (0, 2, 0, 1), (1, 0, 2, 0)]


def test_rotation_leaves_no_luck_between_bots_that_play_alike():
    result = run(FOUR_SEATS, [first, partial(first)], deals=3)
    assert [score.name for score in result.bots] == ["first", "first#2"]
    assert [score.interval for score in result.bots] == [(0, 0), (0, 0)]


@pytest.mark.parametrize("name", GAMES)
def test_a_novice_is_ahead_of_random_in_every_game(name):
    novice, others = run(chaguan.load(name), ["novice", "random"], deals=2, seed=1).bots
    assert novice.mean > 0
    assert novice.mean == pytest.approx(-others.mean * others.seats)


def test_the_seed_decides_the_result():
    play = partial(run, FOUR_SEATS, ["novice", "random"], deals=3)
    assert play(seed=1) == play(seed=1)
    assert play(seed=1).bots != play(seed=2).bots
    fresh = play(seed=None)
    assert fresh == play(seed=fresh.seed)


def test_a_level_is_given_its_effort(monkeypatch):
    efforts = set()

    def choose(bot, view):
        efforts.add((bot.level, bot.effort))
        return first(view)

    monkeypatch.setattr(chaguan.Bot, "choose", choose)
    result = run(QUICK_GAME, [" Regular:２００", "novice"], deals=2)
    assert [score.name for score in result.bots] == ["regular:200", "novice"]
    assert efforts == {("regular", 200), ("novice", None)}


def test_json_is_plain_and_names_the_run():
    result = run(QUICK_GAME, ["novice", chaguan.bot("random", seed=1)], deals=4, seed=255)
    plain = result.to_json()
    assert json.loads(json.dumps(plain)) == plain
    assert list(plain) == ["game", "options", "seed", "deals", "plays", "bots"]
    assert (plain["seed"], plain["options"]["players"], plain["plays"]) == ("ff", 2, 8)
    assert list(plain["bots"][1]) == ["name", "seats", "mean", "standard_error", "interval", "wins"]


def test_progress_goes_from_none_to_all():
    told = []
    run(QUICK_GAME, ["novice", "random"], deals=9, progress=told.append)
    assert (told[0], told[-1]) == (0, 9)
    assert told == sorted(set(told))


@pytest.mark.parametrize(
    ("freedom", "published"), [(1, 12.706), (5, 2.571), (6, 2.447), (10, 2.228), (1000, 1.962)]
)
def test_intervals_use_students_t(freedom, published):
    assert student_95(freedom) == pytest.approx(published, abs=0.001)


def test_only_real_choices_are_timed(monkeypatch):
    sizes = []

    def counting(view):
        sizes.append(len(view.legal_actions))
        return first(view)

    monkeypatch.setattr("time.thread_time_ns", count(step=5 * MILLISECOND).__next__)
    thinking = run(FOUR_SEATS, [counting, "novice"], deals=2).thinking[0]
    assert 0 < thinking.decisions == len(sizes) - sizes.count(1) < len(sizes)
    assert 5 <= thinking.median_ms == thinking.p99_ms < 5.12


@pytest.mark.parametrize(("slow_moves", "p99_ms"), [(1, 1), (2, 900)])
def test_the_99th_percentile_forgives_one_move_in_a_hundred(slow_moves, p99_ms):
    times = [900 * MILLISECOND] * slow_moves + [MILLISECOND] * (100 - slow_moves)
    thinking = summarise_times("bot", Counter(map(bucket_of, times)))
    assert p99_ms <= thinking.p99_ms < p99_ms * 1.022
    assert 1 <= thinking.median_ms < 1.022


def test_a_game_with_no_decisions_has_no_thinking():
    result = run(chaguan.load("shuanglu", rules="fo"), ["novice", "random"], deals=2)
    assert [(each.decisions, each.p99_ms) for each in result.thinking] == [(0, 0), (0, 0)]


@pytest.mark.parametrize(
    ("wrong", "code"),
    [
        ({"game": "mahjong"}, "not-a-game"),
        ({"bots": "novice"}, "arena.not-a-list"),
        ({"bots": []}, "arena.bot-count"),
        ({"bots": ["novice"] * 3}, "arena.bot-count"),
        ({"bots": ["novise"]}, "arena.bad-bot"),
        ({"bots": ["novice:"]}, "arena.bad-bot"),
        ({"bots": ["novice:0"]}, "bad-number"),
        ({"bots": ["novice:-3"]}, "bad-number"),
        ({"bots": [3]}, "arena.not-callable"),
        ({"bots": [dict]}, "arena.bot-is-class"),
        ({"bots": [lambda view: None], "workers": 1}, "arena.cannot-send"),
        ({"deals": 1}, "bad-number"),
        ({"deals": 10**10}, "bad-number"),
        ({"seed": -1}, "bad-seed"),
        ({"workers": 0}, "bad-number"),
        ({"executor": "dask"}, "arena.not-an-executor"),
        ({"checkpoint": 3}, "not-text"),
    ],
)
def test_a_bad_argument_is_refused(wrong, code):
    given = {"game": QUICK_GAME, "bots": ["novice", "random"], "deals": 2} | wrong
    assert refusal_code(run, **given) == code


def test_importing_the_arena_loads_neither_numba_nor_dask():
    code = "import sys, chaguan.arena; print({'numba', 'distributed'} & sys.modules.keys())"
    assert (
        subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").strip() == "set()"
    )
