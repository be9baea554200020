import numpy as np
import pytest

import chaguan
from chaguan.arena import random_playouts
from chaguan.games import GAMES
from tests.playing import every_game, label


@pytest.mark.parametrize("game", list(every_game()), ids=label)
def test_every_rule_set_gives_returns_that_sum_to_nothing(game):
    returns, lengths = random_playouts(game, deals=400, seed=1)
    assert returns.shape == (400, game.num_seats)
    assert not returns.sum(axis=1).any()
    assert lengths.shape == (400,)
    assert lengths.min() > 0
    assert len(set(lengths)) > 1


@pytest.mark.parametrize("name", GAMES)
def test_results_depend_on_the_seed_and_not_on_the_threads(name):
    game = chaguan.load(name)
    alone, shared = (random_playouts(game, deals=1234, seed=5, threads=n) for n in (1, 3))
    assert all(map(np.array_equal, alone, shared))
    assert not np.array_equal(alone.lengths, random_playouts(game, deals=1234, seed=6).lengths)
    assert not np.array_equal(alone.lengths[:500], alone.lengths[500:1000])


@pytest.mark.parametrize(
    ("game", "arguments", "words"),
    [
        ("mahjong", {"deals": 1}, "mahjong"),
        (chaguan.load("mahjong"), {"deals": -1}, "deals"),
        (chaguan.load("mahjong"), {"deals": 10**9}, "deals"),
        (chaguan.load("mahjong"), {"deals": 1, "threads": 0}, "threads"),
        (chaguan.load("mahjong"), {"deals": 1, "seed": -1}, "seed"),
    ],
)
def test_bad_arguments_are_named(game, arguments, words):
    with pytest.raises(chaguan.InvalidInput, match=words):
        random_playouts(game, **arguments)
