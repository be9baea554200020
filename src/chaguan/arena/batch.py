"""Playing a batch of deals, each once in every rotation of the seats."""

import time
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple

from chaguan.arena.contest import Contest
from chaguan.arena.entrants import Given, Imported, Level, Player
from chaguan.arena.errors import BotFailed, cause_of, frames_of
from chaguan.arena.global_luck import borrowed_generators, seed_generators
from chaguan.arena.tally import Tally, Totals
from chaguan.arena.thinking import bucket_of
from chaguan.bots import Bot, bot
from chaguan.core.action import Action
from chaguan.core.errors import IllegalAction
from chaguan.core.game import State
from chaguan.core.record import MAX_ACTIONS
from chaguan.core.text import quote

# A run's first deals are its sample: they are played again when it resumes.
SAMPLE_DEALS = 4


class Batch(NamedTuple):
    totals: Totals
    seconds: float


class _Turn(NamedTuple):
    """A bot that is about to choose."""

    bot: str
    deal: int
    seat: int
    state: State

    def to_values(self) -> dict[str, Any]:
        position = self.state.to_text()
        return {"bot": self.bot, "deal": self.deal, "seat": self.seat, "position": position}


def play_deals(contest: Contest, deals: range) -> Batch:
    if not contest.has_users_bot:
        return _Table(contest).play(deals)
    with borrowed_generators():
        return _Table(contest).play(deals)


class _Table:
    def __init__(self, contest: Contest) -> None:
        self._contest = contest
        self._entrants = [
            Given(each.load(contest.seed, contest.ticket)) if isinstance(each, Imported) else each
            for each in contest.entrants
        ]
        self._tallies = tuple(Tally() for _ in contest.entrants)
        self._choices: list[str] = []

    def play(self, deals: range) -> Batch:
        began = time.perf_counter()
        sample = 0
        for deal in deals:
            self._choices.clear()
            self._play_every_rotation(deal)
            if deal <= SAMPLE_DEALS:
                sample += zlib.crc32("\n".join(self._choices).encode())
        return Batch(Totals(len(deals), self._tallies, sample), time.perf_counter() - began)

    def _play_every_rotation(self, deal: int) -> None:
        contest = self._contest
        dealt = contest.game.deal(contest.seed_for("tiles", deal))
        # The bots' luck is the same in every rotation too, so that less of it is left in the mean.
        luck = contest.seed_for("bots", deal)
        players = [
            bot(each.level, luck, each.effort) if isinstance(each, Level) else each.player
            for each in self._entrants
        ]
        gains = [0] * len(players)
        for seating in contest.seatings():
            if contest.has_users_bot:
                seed_generators(luck)
            ended = self._play_out(dealt, deal, seating, players)
            scores = ended.scores
            for seat, place in enumerate(seating):
                gains[place] += len(scores) * scores[seat] - sum(scores)
            if ended.winner is not None:
                self._tallies[seating[ended.winner]].wins += 1
        for tally, gain in zip(self._tallies, gains, strict=True):
            tally.add_deal(gain)

    def _play_out(
        self, state: State, deal: int, seating: Sequence[int], players: Sequence[Player]
    ) -> State:
        actions = 0
        while to_act := state.to_act:
            seat = to_act[0]
            place = seating[seat]
            turn = _Turn(self._contest.names[place], deal, seat, state)
            if actions == MAX_ACTIONS:
                raise BotFailed("arena.endless", **turn.to_values(), limit=MAX_ACTIONS)
            state = state.play(seat, self._decide(turn, players[place], self._tallies[place]))
            actions += 1
        return state

    def _decide(self, turn: _Turn, player: Player, tally: Tally) -> Action:
        # Listing the actions is a part of building the view, so it is timed too.
        began = time.thread_time_ns()
        legal = turn.state.legal_actions(turn.seat)
        if len(legal) == 1 and isinstance(player, Bot):
            return legal[0]
        answer = _ask(turn, player)
        if len(legal) > 1:
            tally.times[bucket_of(time.thread_time_ns() - began)] += 1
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
    try:
        return turn.state.read_action(turn.seat, answer)
    except IllegalAction as illegal:
        action = quote(str(answer) if isinstance(answer, Action) else answer)
        refusal = {"code": illegal.code, "values": illegal.values}
        values = turn.to_values() | {"action": action, "refusal": refusal}
        raise BotFailed("arena.bot-illegal", **values) from None
