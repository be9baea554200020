"""How horses move: which steps are allowed, and every legal way to play a throw.

A step moves one horse by one die. `turn_for` tries the steps in every order. It is the reference
for `two_steps.py` and for the bots' kernels.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from chaguan.core.action import PASS, Action
from chaguan.core.frozen import Tiles
from chaguan.games.shuanglu.rules import board as boards
from chaguan.games.shuanglu.rules.board import BAR, HEAD, OFF, PALACE, Board, Side, rearmost
from chaguan.games.shuanglu.rules.variants import Throw, Variant


class Step(NamedTuple):
    """One horse moved by one die."""

    start: int
    end: int
    die: int
    hits: bool


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Movement(Action):
    """Any action but a pass. It carries its steps, so that playing it needs no search."""

    verb: str = field(default="move", init=False)
    tiles: Tiles = field(default=(), init=False)
    steps: tuple[Step, ...]


def write_step(step: Step, waiting: str) -> str:
    start, end = boards.write_place(step.start, waiting), boards.write_place(step.end)
    return f"{start}/{end}{'*' if step.hits else ''}"


def landings(variant: Variant, start: int, die: int) -> tuple[int, ...]:
    """Return the places to which a die could bring a horse, if nothing stood in the way."""
    if variant.from_hand and start == BAR:
        return (die,)
    if start <= die:
        return (OFF,)
    return (OFF, start - die) if variant.bear_off == "any" and start in PALACE else (start - die,)


def obstacle(variant: Variant, board: Board, start: int, end: int, die: int) -> str | None:
    """Return the error code of the rule that forbids this step, or None if it is allowed."""
    if board.own[BAR] and start != BAR:
        return "shuanglu.place-first" if variant.from_hand else "shuanglu.enter-first"
    if end == OFF:
        return _against_bearing_off(variant, board, start, die)
    if variant.from_hand and start != BAR:
        return "shuanglu.nothing-moves"
    if variant.is_shut_between(start, end):
        return "shuanglu.gates-shut"
    enemies = board.enemies_on(end)
    if enemies >= 2:
        return "shuanglu.beam"
    if enemies and not variant.hits:
        return "shuanglu.lone-horse-blocks"
    if start == BAR and variant.entry == "empty" and (enemies or board.own[end]):
        return "shuanglu.entry-not-empty"
    return "shuanglu.point-full" if board.own[end] == variant.stack_limit else None


def _against_bearing_off(variant: Variant, board: Board, start: int, die: int) -> str | None:
    if variant.bear_off == "never":
        return "shuanglu.no-bearing-off"
    highest = rearmost(board.own)
    if highest not in PALACE:
        return "shuanglu.not-all-home"
    if die == start or variant.bear_off in ("any", "any-lower"):
        return None
    if variant.bear_off == "exact":
        return "shuanglu.exact-die"
    return None if start == highest else "shuanglu.higher-first"


def steps_with(variant: Variant, board: Board, dice: Iterable[int]) -> Iterator[Step]:
    """Yield every step that one of the dice allows, the rearmost horse and larger die first."""
    faces = sorted(set(dice), reverse=True)
    for start in range(BAR, OFF, -1):
        if not board.own[start]:
            continue
        for die in faces:
            for end in landings(variant, start, die):
                if obstacle(variant, board, start, end, die) is None:
                    yield Step(start, end, die, end != OFF and board.enemies_on(end) == 1)


def after_steps(board: Board, steps: Iterable[Step]) -> Board:
    own, enemy = list(board.own), board.enemy
    for start, end, _, hits in steps:
        own[start] -= 1
        own[end] += 1
        if hits:
            struck = list(enemy)
            struck[25 - end] = 0
            struck[BAR] += 1
            enemy = tuple(struck)
    return Board(tuple(own), enemy)


def is_deadlocked(variant: Variant, board: Board) -> bool:
    """Tell whether neither side could make a step with any throw."""
    # The rearmost horse can nearly always move, which saves the search.
    start = rearmost(board.own)
    for die in variant.numbers:
        lands_on_a_point = die < start and not variant.from_hand
        if lands_on_a_point and obstacle(variant, board, start, start - die, die) is None:
            return False
    return not any(
        any(steps_with(variant.during(throw), side, throw))
        for side in (board, board.turned())
        for throw in variant.throws
    )


class Stage(NamedTuple):
    """A part-played turn: the board so far, and the dice still to play."""

    board: Board
    dice: tuple[int, ...]


class Play(NamedTuple):
    """One legal way to play a throw, and the board that it leaves."""

    action: Action
    steps: tuple[Step, ...]
    board: Board


@dataclass(frozen=True)
class Turn:
    """All the ways to play one throw, as a graph of stages joined by steps."""

    variant: Variant
    """The rules during this throw."""
    throw: Throw
    first: Stage
    onward: dict[Stage, dict[Step, Stage]]
    """Each stage that can be reached, the earlier ones first, with the steps from it."""
    ends: dict[Stage, Play]
    """The stages at which the turn may stop."""
    barred: dict[Stage, str]
    """The stages at which it could stop but for `open_gai`, each with the error's code."""
    plays: dict[str, Play]
    """By its text, one play for each position that can be reached."""


def wins_at_once(variant: Variant, side: Side) -> bool:
    """Tell whether the side has won even in mid-turn, so that it takes no further step."""
    pattern = variant.pattern
    if pattern and pattern.reward == "win" and pattern.standing(side):
        return True
    return side[OFF] == variant.horses


def wins(variant: Variant, side: Side) -> bool:
    """Tell whether the side wins if its turn ends like this."""
    pattern = variant.pattern
    return side[OFF] == variant.horses or bool(pattern and pattern.wins and pattern.standing(side))


@lru_cache(maxsize=32)
def turn_for(variant: Variant, board: Board, throw: Throw) -> Turn:
    """Search breadth first for every stage of a turn, and find those at which it may stop."""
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
    """Find the stops that leave a hit horse no way in. Each demand holds only if it can be met."""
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
