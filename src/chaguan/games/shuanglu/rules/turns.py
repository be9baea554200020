"""A whole turn: every order in which a throw can be played, and the plays that result."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from chaguan.core.action import PASS, Action
from chaguan.games.shuanglu.rules.steps import Movement, Step, after_steps, steps_with, write_step
from chaguan.games.shuanglu.rules.tiles import BAR, HEAD, OFF, PALACE, Board, Side
from chaguan.games.shuanglu.rules.variants import Throw, Variant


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
    variant: Variant
    """As it is during this throw."""
    throw: Throw
    first: Stage
    onward: dict[Stage, dict[Step, Stage]]
    """Each stage that can be reached, the earlier ones first, with the steps from it."""
    ends: dict[Stage, Play]
    """The stages at which the turn may stop."""
    barred: dict[Stage, str]
    """Those at which it could stop but for `open_gai`, each with the error's code."""
    plays: dict[str, Play]
    """By its text, one play for each position that can be reached."""


def wins_at_once(variant: Variant, side: Side) -> bool:
    pattern = variant.pattern
    if pattern and pattern.reward == "win" and pattern.standing(side):
        return True
    return side[OFF] == variant.horses


def wins(variant: Variant, side: Side) -> bool:
    """Whether a turn that ends like this ends the game."""
    pattern = variant.pattern
    return side[OFF] == variant.horses or bool(pattern and pattern.wins and pattern.standing(side))


@lru_cache(maxsize=32)
def turn_for(variant: Variant, board: Board, throw: Throw) -> Turn:
    variant = variant.during(throw)
    first = Stage(board, variant.steps_for(throw))
    routes: dict[Stage, tuple[Step, ...]] = {first: ()}
    onward: dict[Stage, dict[Step, Stage]] = {}
    queue = [first]
    for stage in queue:
        onward[stage] = _steps_from(variant, stage)
        for step, following in onward[stage].items():
            if following not in routes:
                routes[following] = (*routes[stage], step)
                queue.append(following)

    # As many dice as possible must be played, but a play that ends the game is always legal.
    fewest_left = len(queue[-1].dice)
    stops = [
        stage
        for stage in queue
        if len(stage.dice) == fewest_left or (stage != first and wins(variant, stage.board.own))
    ]
    barred = _barred_by_open_gai(variant, board, stops) if variant.open_gai else {}
    by_board: dict[Board, Play] = {}
    ends = {
        stage: by_board.setdefault(stage.board, _play(variant, routes[stage], stage.board))
        for stage in stops
        if stage not in barred
    }
    plays = {play.action.text: play for play in by_board.values()}
    return Turn(variant, throw, first, onward, ends, barred, plays)


def _steps_from(variant: Variant, stage: Stage) -> dict[Step, Stage]:
    board, dice = stage
    if not dice or wins_at_once(variant, board.own):
        return {}
    left = {die: dice[:place] + dice[place + 1 :] for place, die in enumerate(dice)}
    return {
        step: Stage(after_steps(board, (step,)), left[step.die])
        for step in steps_with(variant, board, dice)
    }


def _play(variant: Variant, steps: tuple[Step, ...], board: Board) -> Play:
    text = " ".join(write_step(step, variant.waiting_place) for step in steps)
    return Play(Movement(text, steps) if steps else PASS, steps, board)


def _barred_by_open_gai(variant: Variant, began: Board, stops: list[Stage]) -> dict[Stage, str]:
    """A hit horse must be left a way in. Each demand holds only if some play can meet it."""
    demands: dict[str, Callable[[Side], bool]] = {}
    if _is_closed(began.own):
        demands["shuanglu.open-the-gai"] = lambda own: own[HEAD] < 2
    demands["shuanglu.palace-closed"] = lambda own: not _is_closed(own)

    barred: dict[Stage, str] = {}
    for code, is_met in demands.items():
        allowed = [stage for stage in stops if stage not in barred]
        failing = [
            stage for stage in allowed if stage.board.enemy[BAR] and not is_met(stage.board.own)
        ]
        if len(failing) < len(allowed):
            barred |= {stage: code for stage in failing if not wins(variant, stage.board.own)}
    return barred


def _is_closed(side: Side) -> bool:
    return all(side[point] >= 2 for point in PALACE)
