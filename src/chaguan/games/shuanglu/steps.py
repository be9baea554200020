"""One die, one horse: when a step is allowed, and what it does."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from chaguan.core.frozen import put
from chaguan.games.shuanglu.options import Variant
from chaguan.games.shuanglu.tiles import BAR, OFF, PALACE, Board, rearmost, write_place


class Step(NamedTuple):
    start: int
    end: int
    die: int
    hits: bool

    def __str__(self) -> str:
        return f"{write_place(self.start)}/{write_place(self.end)}{'*' if self.hits else ''}"


def obstacle(variant: Variant, board: Board, start: int, die: int) -> str | None:
    """Why a horse on `start` cannot move by `die`, as an error code, or None if it can."""
    if board.own[BAR] and start != BAR:
        return "shuanglu.enter-first"
    end = start - die
    if end > OFF:
        if board.enemies_on(end) >= 2:
            return "shuanglu.beam"
        return "shuanglu.point-full" if board.own[end] == variant.stack_limit else None
    highest = rearmost(board.own)
    if highest not in PALACE:
        return "shuanglu.not-all-home"
    return "shuanglu.higher-first" if end < OFF and start != highest else None


def steps_with(variant: Variant, board: Board, dice: Iterable[int]) -> Iterator[Step]:
    """Every step that one of the dice allows, the rearmost horse and the larger die first."""
    faces = sorted(set(dice), reverse=True)
    for start in range(BAR, OFF, -1):
        if not board.own[start]:
            continue
        for die in faces:
            if obstacle(variant, board, start, die) is None:
                end = max(start - die, OFF)
                yield Step(start, end, die, hits=end != OFF and board.enemies_on(end) == 1)


def after_step(board: Board, step: Step) -> Board:
    own = list(board.own)
    own[step.start] -= 1
    own[step.end] += 1
    enemy = board.enemy
    if step.hits:
        enemy = put(put(enemy, 25 - step.end, 0), BAR, enemy[BAR] + 1)
    return Board(tuple(own), enemy)


def is_deadlocked(variant: Variant, board: Board) -> bool:
    """Neither side could make a step with any throw."""
    return not any(
        any(steps_with(variant, side, variant.faces)) for side in (board, board.turned())
    )
