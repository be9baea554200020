"""The chances of being hit."""

from typing import NamedTuple

from chaguan.core.errors import InvalidInput
from chaguan.core.text import quote
from chaguan.games.shuanglu.coach.shots import shots_at
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.tiles import Board, write_place
from chaguan.games.shuanglu.rules.view import ShuangluView


class Shots(NamedTuple):
    throws: int
    """How many equally likely throws there are."""
    at: tuple[tuple[int, int], ...]
    """Each lone horse's point, with the number of throws that can hit it, if any can."""


def shots(view: ShuangluView, so_far: str) -> Shots:
    """`so_far` is the first steps of the seat's turn, as in `24/18 bar/22`."""
    seat, variant = view.seat or 0, rule_set(view.options)
    board = _after(view, so_far) if so_far else Board(view.horses[seat], view.horses[1 - seat])
    return Shots(len(variant.throws), tuple(shots_at(variant, board).items()))


def _after(view: ShuangluView, so_far: str) -> Board:
    if not view.legal_actions:
        raise InvalidInput("not-your-turn")
    turn = view.open_turn()
    # Two dice may bear off the same horse, and so lead to two stages with one board.
    stages = {turn.first}
    for written in so_far.split(" "):
        stages = {
            following
            for stage in stages
            for step, following in turn.onward[stage].items()
            if written == f"{write_place(step.start)}/{write_place(step.end)}"
        }
    if not stages:
        raise InvalidInput("no-such-steps", steps=quote(so_far))
    return stages.pop().board


HELPS = {"shots": shots}
