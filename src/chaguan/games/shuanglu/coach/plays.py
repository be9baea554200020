"""What can be counted of one Shuanglu play, by the plain rules."""

from collections import Counter
from functools import cached_property
from itertools import groupby

from chaguan.core.action import Action
from chaguan.games.shuanglu.coach.shots import hitting_throws
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.tiles import BAR, OFF, PALACE, Board, Side, pips, rearmost
from chaguan.games.shuanglu.rules.turns import wins
from chaguan.games.shuanglu.rules.variants import Throw, has_alike
from chaguan.games.shuanglu.rules.view import ShuangluView

A_WALL = 4
"""So many beams in a row are hard to pass."""
_DEEPEST = (1, 2)
"""A horse on these points has passed nearly every point that it could help to hold."""


class PlayFacts:
    def __init__(self, view: ShuangluView, action: Action) -> None:
        stakes = view.stakes()
        play = stakes.turn.plays[action.text]
        self.variant, self.steps = rule_set(view.options), play.steps
        self.before, self.board = stakes.turn.first.board, play.board
        began, own = self.before.own, play.board.own
        self.own = own

        self.wins = wins(self.variant, own)
        self.throws_again = self.variant.alike_throws_again and has_alike(view.dice)
        self.is_in_contact = are_in_contact(play.board)
        self.lifts_head = stakes.lifts_head(own)
        self.gains = Counter(gain.kind for gain in stakes.gains(own) if gain.seat == stakes.seat)
        self.hits = tuple(step.end for step in play.steps if step.hits)
        self.sets_back = pips(play.board.enemy) - pips(self.before.enemy)

        # A beam counts only while an enemy horse has yet to pass it.
        in_the_way = range(BAR - 1, BAR - rearmost(play.board.enemy), -1)
        self.beams = tuple(point for point in in_the_way if own[point] >= 2)
        self.beams_made = tuple(point for point in self.beams if began[point] < 2)
        self.beams_lost = tuple(point for point in in_the_way if own[point] < 2 <= began[point])
        self.wall = _longest_wall(own, in_the_way)
        self.wall_before = _longest_wall(began, in_the_way)

        self.borne_off = own[OFF] - began[OFF]
        self.outside = _outside(own)
        self.come_home = _outside(began) - self.outside
        self.on_the_bar = own[BAR]
        self.buried = sum(own[point] for point in _DEEPEST)

    @cached_property
    def exposed(self) -> dict[int, frozenset[Throw]]:
        """By point, the throws that can hit each lone horse, if the enemy is next to throw."""
        if self.throws_again or not self.is_in_contact:
            return {}
        return hitting_throws(self.variant, self.board)

    @property
    def shots(self) -> int:
        return len(frozenset().union(*self.exposed.values()))


def are_in_contact(board: Board) -> bool:
    return rearmost(board.own) + rearmost(board.enemy) > BAR


def _longest_wall(side: Side, points: range) -> int:
    rows = groupby(points, key=lambda point: side[point] >= 2)
    return max((len(list(row)) for are_beams, row in rows if are_beams), default=0)


def _outside(side: Side) -> int:
    return sum(side[PALACE.stop :])
