"""Shuanglu's action numbers and observations. A throw is played one die at a time."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from chaguan.core.action import PASS, Action
from chaguan.core.encoding import Encoding, Layout, NamedArrays, Part, own_seat, seat_rows
from chaguan.core.game import Game
from chaguan.games.shuanglu.rules.board import BAR, OFF, PALACE, write_place
from chaguan.games.shuanglu.rules.options import BLACK, rule_set
from chaguan.games.shuanglu.rules.scoring import LIFTED_HEAD, still_to_go
from chaguan.games.shuanglu.rules.turns import Stage, Turn
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.rules.view import ShuangluView

_SIDES = 2
_PLACES = BAR + 1
_HORSES = 15
_FACES = range(1, 7)
_HEIGHTS = np.arange(1, 7)
_MANY_TOKENS = 15


class _Move(NamedTuple):
    start: int
    die: int
    bears_off: bool


_MOVES = (
    *(_Move(start, die, start <= die) for start in range(1, BAR + 1) for die in _FACES),
    # Where any die may bear off any horse, a small die has two uses.
    *(_Move(start, die, True) for start in PALACE for die in range(1, start)),
)
_NUMBERS = {move: number for number, move in enumerate(_MOVES)}
_STOP = len(_MOVES)


class PartPlayed(NamedTuple):
    """The progress of a turn that is played one die at a time."""

    turn: Turn
    stage: Stage


class ShuangluEncoding(Encoding[ShuangluView, PartPlayed]):
    """One action number for each place and die, and one to pass or stop."""

    num_actions = _STOP + 1
    layout = Layout(
        Part("horses", (_SIDES, _PLACES), _HORSES),
        Part("at_least", (_SIDES, _PLACES, len(_HEIGHTS))),
        Part("began", (_SIDES, _PLACES), _HORSES),
        Part("pips", (_SIDES,), _HORSES * BAR),
        Part("turn", (_SIDES,)),
        Part("throw", (len(_FACES),), 3),
        Part("dice_left", (len(_FACES),), 4),
        Part("gates_open", (1,)),
        Part("tokens", (_SIDES,), _MANY_TOKENS),
        Part("made", (_SIDES,)),
        Part("lifted_head", (_SIDES,)),
        Part("one_horse", (_SIDES,)),
    )

    def texts(self, game: Game) -> Sequence[str]:
        variant = rule_set(game.options)
        return [*(_write(variant, move) for move in _MOVES), PASS.text]

    def steps(
        self, view: ShuangluView, progress: PartPlayed | None
    ) -> dict[int, Action | PartPlayed]:
        turn = progress.turn if progress else view.open_turn()
        stage = progress.stage if progress else turn.first
        steps: dict[int, Action | PartPlayed] = {}
        for step, following in turn.onward[stage].items():
            number = _NUMBERS[_Move(step.start, step.die, step.end == OFF)]
            if _can_go_on(turn, following):
                steps[number] = PartPlayed(turn, following)
            elif following in turn.ends:
                steps[number] = turn.ends[following].action
        # No die can be played, or the game is won with a die to spare.
        if stage in turn.ends:
            steps[_STOP] = turn.ends[stage].action
        return steps

    def fill(self, parts: NamedArrays, view: ShuangluView, progress: PartPlayed | None) -> None:
        variant, seat = rule_set(view.options), own_seat(view)
        began = (view.horses[seat], view.horses[1 - seat])
        sides = progress.stage.board if progress else began
        parts["horses"][:] = sides
        parts["at_least"][:] = parts["horses"][..., np.newaxis] >= _HEIGHTS
        parts["began"][:] = began
        parts["pips"][:] = [still_to_go(variant, side) for side in sides]
        for die in view.dice:
            parts["throw"][die - 1] += 1
        for die in progress.stage.dice if progress else variant.steps_for(view.dice):
            parts["dice_left"][die - 1] += 1
        rows = seat_rows(view)
        if view.turn is not None:
            parts["turn"][rows[view.turn]] = 1
        parts["gates_open"][0] = view.gates_open
        parts["tokens"][rows] = view.scores
        parts["made"][rows] = view.made
        for gain in view.gained:
            if gain.kind == LIFTED_HEAD:
                parts["lifted_head"][rows[1 - gain.seat]] = 1
        parts["one_horse"][rows[BLACK]] = view.one_horse


def _can_go_on(turn: Turn, stage: Stage) -> bool:
    """Tell whether a further step leads to a legal play. A legal step alone may strand a die."""
    return any(
        following in turn.ends or _can_go_on(turn, following)
        for following in turn.onward[stage].values()
    )


def _write(variant: Variant, move: _Move) -> str:
    start = write_place(move.start, variant.waiting_place)
    if move.bears_off:
        return f"{start}/{write_place(OFF)} with {move.die}"
    is_placed = variant.from_hand and move.start == BAR
    return f"{start}/{move.die if is_placed else move.start - move.die}"


ENCODING = ShuangluEncoding()
