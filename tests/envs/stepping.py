"""Ways to put an environment in a position, and to step it."""

import numpy as np

import chaguan.envs
from chaguan.core.action import Action
from chaguan.envs.decision import Decision
from chaguan.games import spec_of


def env_for(game, **more):
    return chaguan.envs.env(game.name, **game.options, **more)


def env_at(state, **more):
    env = env_for(state.game, **more)
    env._begin(state)
    return env


def open_numbers(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def open_texts(env):
    return [env.action_text(number) for number in open_numbers(env)]


def step_all(env, *texts):
    for text in texts:
        env.step(open_numbers(env)[open_texts(env).index(text)])


def all_shown_to(env, agent):
    """Return everything that the environment tells one agent, in a comparable form."""
    seen = env.observe(agent)
    return (
        seen["observation"].tobytes(),
        seen["action_mask"].tobytes(),
        env.infos[agent],
        env.rewards[agent],
        env.terminations[agent],
    )


def counts(env, seat, name):
    """Return one part of a seat's observation, in its own shape and as plain counts."""
    part = next(
        part for part in spec_of(env.game.name).encoding().layout.parts if part.name == name
    )
    shares = env.observe(f"player_{seat}")["observation"][env.observation_parts[name]]
    return np.rint(shares * part.scale).astype(int).reshape(part.shape)


def marked(env, seat, name):
    """Return the places of a part that are not zero, each with its count."""
    part = counts(env, seat, name)
    places = map(tuple, np.argwhere(part).tolist())
    return {place[0] if part.ndim == 1 else place: part[place] for place in places}


def reachable(view):
    """Return every action that allowed steps can complete, and assert that none is a dead end."""
    actions = set()
    waiting = [Decision(spec_of(view.game).encoding(), view)]
    while waiting:
        decision = waiting.pop()
        assert decision.steps
        for result in map(decision.after, decision.steps):
            if isinstance(result, Action):
                actions.add(result)
            else:
                waiting.append(result)
    return actions
