"""What the environment of every game, rule set and house rule must do."""

import random
from functools import cache

import pytest

import chaguan
from chaguan.envs import choose
from tests.envs.stepping import all_shown_to, env_at, env_for, open_numbers, reachable
from tests.playing import every_game, label

SEED = 3
POSITIONS = 8

pytestmark = pytest.mark.parametrize("game", list(every_game()), ids=label)


@cache
def stepped_deal(game):
    """Have a novice play a deal by steps. Return its states, and the rewards from `last`."""
    env, bot = env_for(game), chaguan.bot("novice", seed=SEED)
    env.reset(seed=SEED)
    states = [env._state]
    rewards = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        _, reward, is_over, _, _ = env.last(observe=False)
        rewards[agent] += reward
        env.step(None if is_over else env.bot_action(bot))
        if env._state is not states[-1]:
            states.append(env._state)
    return states, tuple(rewards.values())


def some_states(game):
    """Return positions from all through the deal, with the last before its end."""
    *in_play, _ = stepped_deal(game)[0]
    chosen = random.Random(SEED).sample(in_play, min(POSITIONS, len(in_play)))
    return [*chosen, in_play[-1]]


def test_rewards_sum_to_the_returns(game):
    states, rewards = stepped_deal(game)
    assert states[-1].is_over
    assert rewards == states[-1].returns


def test_a_bots_steps_make_the_action_that_it_chose(game):
    bot = chaguan.bot("novice", seed=SEED)
    states, _ = stepped_deal(game)
    assert states[0] == game.deal(SEED)
    for state in some_states(game):
        seat = state.to_act[0]
        assert state.play(seat, bot.choose(state.view(seat))) == states[states.index(state) + 1]


def test_exactly_the_legal_actions_can_be_reached(game):
    for state in some_states(game):
        for seat in state.to_act:
            assert reachable(state.view(seat)) == set(state.legal_actions(seat))


def test_hidden_tiles_change_nothing_that_the_selected_agent_is_shown(game):
    luck = random.Random(SEED)
    real, imagined = env_for(game), env_for(game)
    for state in some_states(game):
        seat = state.to_act[0]
        agent = real.possible_agents[seat]
        twin = game.sample_state(state.view(seat), seed=SEED)
        # A sampled state has nobody's answer to a discard yet.
        while twin.to_act[0] != seat:
            twin = twin.play(twin.to_act[0], "pass")
        real._begin(state)
        imagined._begin(twin)
        while real._state is state:
            assert all_shown_to(real, agent) == all_shown_to(imagined, agent)
            number = luck.choice(open_numbers(real))
            real.step(number)
            imagined.step(number)


def test_hidden_tiles_change_nothing_that_a_waiting_agent_is_shown(game):
    luck = random.Random(SEED)
    real, imagined = env_for(game), env_for(game)
    for state in some_states(game):
        seat = luck.choice([seat for seat in range(game.num_seats) if seat != state.to_act[0]])
        agent = real.possible_agents[seat]
        real._begin(state)
        imagined._begin(game.sample_state(state.view(seat), seed=SEED))
        expected = all_shown_to(imagined, agent)
        while real._state is state:
            assert all_shown_to(real, agent) == expected
            real.step(luck.choice(open_numbers(real)))


def test_observations_fit_their_space_to_the_end(game):
    env = env_for(game)
    for state in (*some_states(game), stepped_deal(game)[0][-1]):
        env._begin(state)
        for agent in env.agents:
            seen = env.observe(agent)
            assert seen in env.observation_space(agent)
            assert seen["action_mask"].any() == (agent == env.agent_selection and not state.is_over)


def test_a_policy_sees_and_does_the_same_from_a_view(game):
    state = some_states(game)[0]
    env, seat = env_at(state), state.to_act[0]

    def policy(seen):
        assert all((seen[key] == env.last()[0][key]).all() for key in seen)
        number = seen["action_mask"].argmax()
        env.step(number)
        return number

    assert state.play(seat, choose(state.view(seat), policy)) == env._state
