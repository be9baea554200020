"""The one environment that every game shares. An episode is a deal."""

import warnings
from collections.abc import Mapping
from typing import Any, SupportsIndex

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv  # type: ignore[import-untyped]

from chaguan.bots import Bot
from chaguan.core.action import Action
from chaguan.core.chance import Chance, fresh_seed, read_seed
from chaguan.core.errors import IllegalAction, InvalidInput
from chaguan.core.game import Game, State
from chaguan.core.options import Option
from chaguan.core.text import quote
from chaguan.core.words import say
from chaguan.envs.decision import Decision, Observation, observe, read_action_number
from chaguan.games import spec_of

_RENDER_MODE = Option("render_mode", None, choices=("ansi", "human"))
# PettingZoo's `api_test` resets with an option of this name. Any other unknown one is a mistake.
_API_TEST_OPTION = "options"


class Environment(AECEnv):  # type: ignore[misc]
    """A PettingZoo AEC environment for one game. `chaguan.envs.env` makes one."""

    agent_selection: str
    _cumulative_rewards: dict[str, float]
    _decision: Decision | None
    """The selected agent's decision, or None once the deal is over."""

    def __init__(self, game: Game, render_mode: str | None = None) -> None:
        super().__init__()
        self.game = game
        self.render_mode = None if render_mode is None else _RENDER_MODE.read(render_mode)
        self.metadata = {
            "name": f"chaguan_{game.name.replace('-', '_')}_v0",
            "render_modes": list(_RENDER_MODE.choices),
            "is_parallelizable": False,
        }
        self._encoding = spec_of(game.name).encoding()
        self._texts = self._encoding.texts(game)
        self.observation_parts = dict(self._encoding.layout.slices)
        self.possible_agents = [f"player_{seat}" for seat in range(game.num_seats)]
        # Each agent has spaces of its own, since a space keeps the seed that it samples by.
        self.observation_spaces = {agent: self._new_space() for agent in self.possible_agents}
        self.action_spaces = {
            agent: spaces.Discrete(self._encoding.num_actions) for agent in self.possible_agents
        }
        # Deal at once, so that every method works even before the first `reset`.
        self._deal(fresh_seed(), {})

    def observation_space(self, agent: str) -> spaces.Dict:
        self._check_agent(agent)
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Discrete[np.int64]:
        self._check_agent(agent)
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal `game.deal(seed, **options)`. With no seed, one follows from the last deal's."""
        if not isinstance(options, Mapping | None):
            raise InvalidInput("envs.bad-options", value=quote(options))
        conditions = {
            name: value for name, value in (options or {}).items() if name != _API_TEST_OPTION
        }
        self._deal(self._next_seed if seed is None else read_seed(seed), conditions)
        self._render_if_human()

    def observe(self, agent: str) -> Observation:
        self._check_agent(agent)
        if self._decision and agent == self.agent_selection:
            return self._decision.observation()
        # Another seat learns nothing of a part-made action, which may be tiles put face down.
        return observe(self._encoding, self._state.view(self.possible_agents.index(agent)))

    def step(self, action: SupportsIndex | None) -> None:
        if self._decision is None:
            self._retire_agent(action)
            return
        result = self._decision.after(action)
        self._cumulative_rewards[self.agent_selection] = 0.0
        if isinstance(result, Action):
            self._play(result)
        else:
            self._decision = result
            self.rewards = dict.fromkeys(self.agents, 0.0)
        self._render_if_human()

    def action_text(self, action: SupportsIndex) -> str:
        """Return the meaning of an action number, whether or not it is allowed at present."""
        return self._texts[read_action_number(self._encoding, action)]

    def bot_action(self, bot: Bot) -> int:
        """Return the action number that a bot would use in the selected agent's place."""
        if not isinstance(bot, Bot):
            raise InvalidInput("envs.not-a-bot", value=quote(bot))
        if self._decision is None:
            raise InvalidInput("deal-over")
        # A bot chooses a whole action at once, and may think for long.
        if bot not in self._bot_choices:
            self._bot_choices[bot] = bot.choose(self._decision.view)
        number = self._decision.step_towards(self._bot_choices[bot])
        if number is None:
            raise InvalidInput("envs.bot-overruled", action=self._bot_choices[bot].text)
        return number

    def render(self) -> str | None:
        """Show the whole table with every hand open, and the steps of a part-made action."""
        if self.render_mode is None:
            warnings.warn(say("error.envs.no-render-mode"), stacklevel=2)
            return None
        text = str(self._state)
        if self._decision and self._decision.taken:
            steps = [self._texts[number] for number in self._decision.taken]
            text += "\n" + say("envs.steps-so-far", {"steps": steps})
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Do nothing: nothing is held open, but PettingZoo requires this beside `render`."""

    def _new_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, 1, (self._encoding.layout.size,), np.float32),
            action_mask=spaces.Box(0, 1, (self._encoding.num_actions,), np.int8),
        )

    def _check_agent(self, agent: object) -> None:
        if agent not in self.possible_agents:
            raise InvalidInput("envs.bad-agent", value=quote(agent), choices=self.possible_agents)

    def _deal(self, seed: int, conditions: Mapping[str, Any]) -> None:
        # Checked first, or a condition named "seed" would raise TypeError in the call below.
        self.game.rulebook.conditions(self.game, seed, conditions)
        self._begin(self.game.deal(seed, **conditions))
        self._next_seed = Chance(seed, "next deal").seed()

    def _begin(self, state: State) -> None:
        self.agents = list(self.possible_agents)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._returns = state.returns
        self._move_to(state)

    def _play(self, action: Action) -> None:
        state = self._state.play(self._state.to_act[0], action)
        before, self._returns = self._returns, state.returns
        self.rewards = {
            agent: self._returns[seat] - before[seat] for seat, agent in enumerate(self.agents)
        }
        self._accumulate_rewards()
        self._move_to(state)

    def _move_to(self, state: State) -> None:
        # When several seats are to act, as when a discard may be claimed, each is selected in turn.
        seat = 0 if state.is_over else state.to_act[0]
        self._state = state
        self._decision = None if state.is_over else Decision(self._encoding, state.view(seat))
        self._bot_choices: dict[Bot, Action] = {}
        self.agent_selection = self.possible_agents[seat]
        self.terminations = dict.fromkeys(self.agents, state.is_over)

    def _retire_agent(self, action: object) -> None:
        if not self.agents:
            raise IllegalAction("envs.needs-reset")
        if action is not None:
            raise IllegalAction("envs.needs-none", agent=self.agent_selection, value=quote(action))
        self._was_dead_step(None)

    def _render_if_human(self) -> None:
        if self.render_mode == "human":
            self.render()
