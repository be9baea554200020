"""Play a batch of deals, each once in every rotation of the seats."""

import time
import zlib
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any, NamedTuple

from chaguan.arena.config import ImportedBot, LevelBot, Player, RunConfig
from chaguan.arena.errors import BotFailed, cause_of, frames_of
from chaguan.arena.result import BotTotals, RunTotals, bucket_of
from chaguan.arena.user_bots import global_generators, seed_generators
from chaguan.bots import Bot, bot
from chaguan.core.action import Action
from chaguan.core.errors import IllegalAction
from chaguan.core.game import State
from chaguan.core.record import MAX_ACTIONS
from chaguan.core.text import quote

# A run's first deals are its sample: they are played again when it resumes.
SAMPLE_DEALS = 4


class Batch(NamedTuple):
    totals: RunTotals
    seconds: float


class _Turn(NamedTuple):
    """A bot that is about to choose, as a `BotFailed` would report it."""

    bot: str
    deal: int
    seat: int
    state: State

    def to_values(self) -> dict[str, Any]:
        position = self.state.to_text()
        return {"bot": self.bot, "deal": self.deal, "seat": self.seat, "position": position}


def play_deals(config: RunConfig, deals: range) -> Batch:
    with global_generators() if config.has_users_bot else nullcontext():
        return _BatchPlayer(config).play(deals)


class _BatchPlayer:
    """Plays one batch, and adds up each bot's returns, wins and thinking times."""

    def __init__(self, config: RunConfig) -> None:
        self._config = config
        self._bots = [
            each.load(config.seed, config.run_id) if isinstance(each, ImportedBot) else each
            for each in config.bots
        ]
        self._totals = tuple(BotTotals() for _ in config.bots)
        self._choices: list[str] = []

    def play(self, deals: range) -> Batch:
        began = time.perf_counter()
        sample = 0
        for deal in deals:
            self._choices.clear()
            self._play_every_rotation(deal)
            if deal <= SAMPLE_DEALS:
                sample += zlib.crc32("\n".join(self._choices).encode())
        return Batch(RunTotals(len(deals), self._totals, sample), time.perf_counter() - began)

    def _play_every_rotation(self, deal: int) -> None:
        config = self._config
        dealt = config.game.deal(config.seed_for("tiles", deal))
        # The bots' seed is the same in every rotation too, which leaves less luck in the mean.
        bots_seed = config.seed_for("bots", deal)
        players = [
            bot(each.level, bots_seed, each.effort) if isinstance(each, LevelBot) else each.player
            for each in self._bots
        ]
        gains = [0] * len(players)
        for seating in config.seatings():
            if config.has_users_bot:
                seed_generators(bots_seed)
            ended = self._play_out(dealt, deal, seating, players)
            scores = ended.scores
            for seat, place in enumerate(seating):
                gains[place] += len(scores) * scores[seat] - sum(scores)
            if ended.winner is not None:
                self._totals[seating[ended.winner]].wins += 1
        for bot_totals, gain in zip(self._totals, gains, strict=True):
            bot_totals.gains += gain
            bot_totals.squared_gains += gain * gain

    def _play_out(
        self, state: State, deal: int, seating: Sequence[int], players: Sequence[Player]
    ) -> State:
        actions = 0
        while to_act := state.to_act:
            seat = to_act[0]
            place = seating[seat]
            turn = _Turn(self._config.names[place], deal, seat, state)
            if actions == MAX_ACTIONS:
                raise BotFailed("arena.endless", **turn.to_values(), limit=MAX_ACTIONS)
            state = state.play(seat, self._decide(turn, players[place], self._totals[place]))
            actions += 1
        return state

    def _decide(self, turn: _Turn, player: Player, bot_totals: BotTotals) -> Action:
        # Listing the actions is a part of building the view, so it is timed too.
        began = time.thread_time_ns()
        legal = turn.state.legal_actions(turn.seat)
        if len(legal) == 1 and isinstance(player, Bot):
            return legal[0]
        answer = _ask(turn, player)
        if len(legal) > 1:
            bot_totals.times[bucket_of(time.thread_time_ns() - began)] += 1
        action = _checked(turn, answer)
        self._choices.append(action.text)
        return action


def _ask(turn: _Turn, player: Player) -> Action | str:
    view = turn.state.view(turn.seat)
    try:
        return player.choose(view) if isinstance(player, Bot) else player(view)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        code = "arena.bot-exited" if isinstance(error, SystemExit) else "arena.bot-raised"
        details = {"cause": cause_of(error), "frames": frames_of(error)}
        raise BotFailed(code, **turn.to_values(), **details) from error


def _checked(turn: _Turn, answer: Action | str) -> Action:
    """Return the legal action that the answer means, or raise BotFailed."""
    try:
        return turn.state.read_action(turn.seat, answer)
    except IllegalAction as illegal:
        action = quote(str(answer) if isinstance(answer, Action) else answer)
        refusal = {"code": illegal.code, "values": illegal.values}
        values = turn.to_values() | {"action": action, "refusal": refusal}
        raise BotFailed("arena.bot-illegal", **values) from None
