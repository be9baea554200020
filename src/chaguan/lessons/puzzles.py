"""Positions from bots' games with one clearly best action. `scripts/mine_puzzles.py` finds them."""

import json
from dataclasses import dataclass, field
from functools import cache, cached_property

from chaguan.coach.reasons import Reason, reason_for
from chaguan.core.action import Action
from chaguan.core.coach import Estimate, Evaluation
from chaguan.core.game import State
from chaguan.games import folder_of, load


@dataclass(frozen=True)
class Puzzle:
    """A position with one clearly best action, and the stored evaluation that shows it."""

    game: str
    rules: str
    seed: int
    actions: tuple[str, ...]
    """The actions that lead to it from the deal, as a record has them."""
    seat: int
    best: str
    margin: float
    """By how much the best action's expected returns are above the next best's."""
    estimates: dict[str, str] = field(compare=False)
    """By name, the weight and the decimals of each estimate that the search made."""
    weighed: dict[str, str] = field(compare=False)
    """By action, its value and its figure in each estimate.

    They are stored so that a try is answered at once, and on a machine that cannot search.
    """

    @property
    def id(self) -> str:
        """A name that stays the same when other puzzles come or go, so stored progress holds."""
        return f"{self.rules}-{self.seed}-{len(self.actions)}"

    @cached_property
    def state(self) -> State:
        state = load(self.game, rules=self.rules).deal(self.seed)
        for move in self.actions:
            seat, action = move.split(": ")
            state = state.play(int(seat), action)
        return state

    @cached_property
    def evaluation(self) -> Evaluation:
        rows = (self.weighed[action.text].split() for action in self.state.legal_actions(self.seat))
        values, *columns = (tuple(map(float, each)) for each in zip(*rows, strict=True))
        estimates = []
        for (name, written), figures in zip(self.estimates.items(), columns, strict=True):
            weight, decimals = written.split()
            estimates.append(Estimate(name, figures, float(weight), int(decimals)))
        # Mining has shown that every other action is worse, so no noise need be allowed for.
        return Evaluation(values, (0.0,) * len(values), tuple(estimates))

    def reason_for(self, action: Action) -> Reason:
        return reason_for(self.state.view(self.seat), action, self.evaluation)


@cache
def puzzles_of(game: str) -> tuple[Puzzle, ...]:
    """Load a game's puzzles, the easiest first. A game need not have any."""
    file = folder_of(game) / "lessons" / "puzzles.json"
    if not file.is_file():
        return ()
    rows = json.loads(file.read_text(encoding="utf-8"))
    for row in rows:
        row["actions"] = tuple(row["actions"].split(", ")) if row["actions"] else ()
    return tuple(Puzzle(game=game, **row) for row in rows)
