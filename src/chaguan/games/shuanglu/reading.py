"""Reading a typed play, in full or in its short forms, and saying why it cannot be played."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from chaguan.core.action import PASS, Action
from chaguan.core.errors import IllegalAction
from chaguan.core.text import quote
from chaguan.games.shuanglu.options import Variant
from chaguan.games.shuanglu.scoring import has_won
from chaguan.games.shuanglu.steps import obstacle
from chaguan.games.shuanglu.tiles import BAR, OFF, read_place, write_place
from chaguan.games.shuanglu.turns import Stage, Turn

_MOVE = re.compile(r"(\w+(?:/\w+\*?)+)(?:\(([1-9])\))?(\*?)")


class _Leg(NamedTuple):
    """One horse's way from one written place to the next. It may take several dice."""

    start: int
    end: int
    starred: bool

    def __str__(self) -> str:
        return f"{write_place(self.start)}/{write_place(self.end)}"


def read_play(variant: Variant, turn: Turn, text: str) -> Action:
    legs = [] if text in ("pass", "過", "过") else _read_legs(text)
    if not legs and PASS.text not in turn.plays:
        raise IllegalAction("shuanglu.must-move", example=next(iter(turn.plays)))

    reached = [turn.first]
    for leg in legs:
        following = [stage for earlier in reached for stage in _follow(turn, earlier, leg)]
        if not following:
            raise _why_not(variant, turn, reached, leg)
        reached = list(dict.fromkeys(following))

    ends = [stage for stage in reached if stage in turn.ends]
    # A play written out die by die means just that, even if it could be short for another.
    in_full = [stage for stage in ends if len(turn.first.dice) - len(stage.dice) == len(legs)]
    meant = list(dict.fromkeys(turn.ends[stage].action for stage in in_full or ends))
    if not meant:
        raise IllegalAction("shuanglu.dice-left", dice=reached[0].dice)
    if len(meant) > 1:
        raise IllegalAction("ambiguous-action", choices=[action.text for action in meant])
    return meant[0]


def _read_legs(text: str) -> list[_Leg]:
    tidy = re.sub(r" ?(?:/|->|-|→) ?", "/", text)
    tidy = re.sub(r" ?\( ?(\d) ?\)", r"(\1)", tidy).replace(" *", "*")
    legs = []
    for part in tidy.split() or [""]:
        move = _MOVE.fullmatch(part)
        if move is None:
            raise IllegalAction("shuanglu.unreadable", text=quote(part))
        places = (move[1] + move[3]).split("/")
        way = [
            _Leg(read_place(start.rstrip("*")), read_place(end.rstrip("*")), end.endswith("*"))
            for start, end in pairwise(places)
        ]
        legs += way + [leg._replace(starred=False) for leg in way] * (int(move[2] or 1) - 1)
    return legs


def _follow(turn: Turn, stage: Stage, leg: _Leg) -> Iterator[Stage]:
    """The stages that the leg can lead to."""
    for step, following in turn.onward[stage].items():
        if step.start != leg.start or step.end < leg.end:
            continue
        still_starred = leg.starred and not step.hits
        if step.end > leg.end:
            yield from _follow(turn, following, _Leg(step.end, leg.end, still_starred))
        elif not still_starred:
            yield following


def _why_not(variant: Variant, turn: Turn, reached: Iterable[Stage], leg: _Leg) -> IllegalAction:
    stages = list(reached)
    board, dice = stages[0]
    if leg.end >= leg.start:
        return IllegalAction("shuanglu.backwards", move=str(leg))
    if not dice or has_won(board.own):
        return IllegalAction("shuanglu.no-dice-left", move=str(leg))
    if not board.own[leg.start]:
        return IllegalAction("shuanglu.no-horse", place=write_place(leg.start))
    if board.own[BAR] and leg.start != BAR:
        return IllegalAction("shuanglu.enter-first")
    if any(any(_follow(turn, stage, leg._replace(starred=False))) for stage in stages):
        return IllegalAction("shuanglu.no-hit", move=str(leg))
    for stage in stages:
        for refusal in _obstacles(variant, turn, stage, leg):
            return refusal
    start, end = write_place(leg.start), write_place(leg.end)
    return IllegalAction("shuanglu.wrong-distance", start=start, end=end, dice=dice)


def _obstacles(variant: Variant, turn: Turn, stage: Stage, leg: _Leg) -> Iterator[IllegalAction]:
    """What stands in the way of each order of the dice that would cover the leg."""
    if not stage.board.own[leg.start]:
        return
    for die in sorted(set(stage.dice), key=lambda die: die != leg.start - leg.end):
        others = list(stage.dice)
        others.remove(die)
        if not _covers(leg.start - die, leg.end, others):
            continue
        if code := obstacle(variant, stage.board, leg.start, die):
            yield IllegalAction(code, point=max(leg.start - die, OFF), limit=variant.stack_limit)
        for step, following in turn.onward[stage].items():
            if (step.start, step.die) == (leg.start, die) and step.end > leg.end:
                yield from _obstacles(variant, turn, following, leg._replace(start=step.end))


def _covers(start: int, end: int, dice: list[int]) -> bool:
    """Whether some of the dice would bring a horse to `end` on an empty board."""
    if max(start, OFF) == end:
        return True
    return any(
        _covers(start - die, end, dice[:place] + dice[place + 1 :])
        for place, die in enumerate(dice)
    )
