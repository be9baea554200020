"""A whole turn: every order in which a throw can be played, and the plays that result."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from chaguan.core.action import PASS, Action
from chaguan.games.shuanglu.options import Variant
from chaguan.games.shuanglu.scoring import has_won
from chaguan.games.shuanglu.steps import Step, after_step, steps_with
from chaguan.games.shuanglu.tiles import Board, pips


class Stage(NamedTuple):
    """A part-played turn: the board so far, and the dice still to play."""

    board: Board
    dice: tuple[int, ...]


class Play(NamedTuple):
    action: Action
    steps: tuple[Step, ...]
    board: Board


@dataclass(frozen=True)
class Turn:
    first: Stage
    onward: dict[Stage, dict[Step, Stage]]
    """Each stage that can be reached, the earlier ones first, with the steps from it."""
    ends: dict[Stage, Play]
    """The stages at which the turn may stop."""
    plays: dict[str, Play]
    """By its text, one play for each position that can be reached."""


@lru_cache(maxsize=256)
def turn_for(variant: Variant, board: Board, throw: tuple[int, ...]) -> Turn:
    first = Stage(board, throw)
    routes: dict[Stage, tuple[Step, ...]] = {first: ()}
    onward: dict[Stage, dict[Step, Stage]] = {}
    queue = [first]
    for stage in queue:
        onward[stage] = {} if has_won(stage.board.own) else _steps_from(variant, stage)
        for step, following in onward[stage].items():
            if following not in routes:
                routes[following] = (*routes[stage], step)
                queue.append(following)

    # As many dice as possible must be played, but a play that ends the game is always legal.
    fewest_left = len(queue[-1].dice)
    by_board: dict[Board, Play] = {}
    ends = {
        stage: by_board.setdefault(stage.board, _play(routes[stage], stage.board))
        for stage in queue
        if len(stage.dice) == fewest_left or has_won(stage.board.own)
    }
    return Turn(first, onward, ends, {play.action.text: play for play in by_board.values()})


def _steps_from(variant: Variant, stage: Stage) -> dict[Step, Stage]:
    steps = {}
    for step in steps_with(variant, stage.board, stage.dice):
        used = stage.dice.index(step.die)
        steps[step] = Stage(
            after_step(stage.board, step), stage.dice[:used] + stage.dice[used + 1 :]
        )
    return steps


def _play(steps: tuple[Step, ...], board: Board) -> Play:
    action = Action(" ".join(map(str, steps)), "move") if steps else PASS
    return Play(action, steps, board)


def stages_for_page(turn: Turn) -> list[dict[str, Any]]:
    """The stages that lie on the way to a legal play. The first is the turn's start."""
    useful = set(turn.ends)
    for stage in reversed(turn.onward):
        if useful.intersection(turn.onward[stage].values()):
            useful.add(stage)
    numbers = {
        stage: number for number, stage in enumerate(filter(useful.__contains__, turn.onward))
    }
    return [
        {
            "dice": list(stage.dice),
            "pips": [pips(side) for side in stage.board],
            "steps": [
                step._asdict() | {"stage": numbers[following]}
                for step, following in turn.onward[stage].items()
                if following in useful
            ],
            "action": turn.ends[stage].action.text if stage in turn.ends else None,
        }
        for stage in numbers
    ]
