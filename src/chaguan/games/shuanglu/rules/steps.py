"""One die, one horse: when a step is allowed, and what it does."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles
from chaguan.games.shuanglu.rules.tiles import BAR, OFF, PALACE, Board, rearmost, write_place
from chaguan.games.shuanglu.rules.variants import Variant


class Step(NamedTuple):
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
    start = write_place(step.start, waiting)
    return f"{start}/{write_place(step.end)}{'*' if step.hits else ''}"


def landings(variant: Variant, start: int, die: int) -> tuple[int, ...]:
    """Where a die could bring a horse, if nothing stood in the way."""
    if variant.from_hand and start == BAR:
        return (die,)
    if start <= die:
        return (OFF,)
    return (OFF, start - die) if variant.bear_off == "any" and start in PALACE else (start - die,)


def obstacle(variant: Variant, board: Board, start: int, end: int, die: int) -> str | None:
    """Why a horse cannot make this step, as an error code, or None if it can."""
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
    """Every step that one of the dice allows, the rearmost horse and the larger die first."""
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
    """Neither side could make a step with any throw."""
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
