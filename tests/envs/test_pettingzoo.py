"""PettingZoo's own checks, with its warnings taken as failures."""

from functools import partial

import pytest
from pettingzoo.test import api_test, render_test, seed_test

from chaguan.envs import env
from chaguan.games import GAMES
from tests.envs.stepping import env_for
from tests.playing import every_game, label

pytestmark = [
    pytest.mark.filterwarnings("error::UserWarning"),
    # It looks at the last observation of a deal too, where nothing is left to do.
    pytest.mark.filterwarnings("ignore:Action mask numpy array is all zeros"),
]
EVERY_GAME = list(every_game())
CYCLES = 15


@pytest.mark.parametrize("game", EVERY_GAME, ids=label)
def test_api(game):
    table = env_for(game)
    for seed, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seed)
    api_test(table, num_cycles=CYCLES)


@pytest.mark.parametrize("game", EVERY_GAME, ids=label)
def test_seed(game):
    seed_test(partial(env_for, game), num_cycles=CYCLES)


@pytest.mark.parametrize("name", GAMES)
def test_api_to_the_end_of_a_deal(name):
    table = env(name)
    for seed, agent in enumerate(table.possible_agents):
        table.action_space(agent).seed(seed)
    api_test(table, num_cycles=1000)


@pytest.mark.parametrize("name", GAMES)
def test_render(name):
    render_test(partial(env, name))
