"""A game of Shuanglu: throw, play the throw, until one side has borne off all."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.core.events import Event, Told, announce, event
from chaguan.core.payments import Payment
from chaguan.core.position import by_seat
from chaguan.core.state import State
from chaguan.core.throws import write_throw
from chaguan.games.shuanglu.options import Variant, rule_set
from chaguan.games.shuanglu.scoring import has_won, tokens_for_win
from chaguan.games.shuanglu.steps import is_deadlocked
from chaguan.games.shuanglu.tiles import (
    Board,
    Side,
    from_the_other_end,
    pips,
    write_place,
    write_side,
)
from chaguan.games.shuanglu.turns import Turn, turn_for
from chaguan.games.shuanglu.view import ShuangluView


class Cup(NamedTuple):
    """Where throws come from: first those that were chosen, then the seed."""

    seed: int
    chosen: tuple[tuple[int, ...], ...] = ()
    thrown: int = 0

    def throw(self, variant: Variant) -> tuple[tuple[int, ...], "Cup"]:
        if self.chosen:
            dice = self.chosen[0]
        else:
            chance = Chance(self.seed, f"throw {self.thrown + 1}")
            dice = tuple(chance.choice(variant.faces) for _ in range(variant.dice))
        return tuple(sorted(dice, reverse=True)), Cup(self.seed, self.chosen[1:], self.thrown + 1)


def moved(seat: int, action: str, steps: tuple[tuple[int, int], ...]) -> Told:
    """Each side hears of a move in its own numbering, and a spectator in White's."""
    code = "shuanglu.hit" if "*" in action else "shuanglu.moved"

    def heard_by(listener: int) -> Event:
        ways = steps if listener == seat else [map(from_the_other_end, step) for step in steps]
        seen = tuple("→".join(map(write_place, way)) for way in ways)
        return event(code, seat=seat, action=action, steps=steps, seen=seen)

    return Told(heard_by(0), 1, heard_by(1))


@dataclass(frozen=True, kw_only=True, repr=False)
class ShuangluState(State):
    horses: tuple[Side, ...]
    turn: int
    cup: Cup
    dice: tuple[int, ...] = ()
    """The throw to play. There is none once the game is over."""

    @property
    def to_act(self) -> tuple[int, ...]:
        return (self.turn,) if self.dice else ()

    @property
    def winner(self) -> int | None:
        return next((seat for seat, side in enumerate(self.horses) if has_won(side)), None)

    @property
    def payments(self) -> tuple[Payment, ...]:
        winner = self.winner
        if winner is None:
            return ()
        return (tokens_for_win(rule_set(self.game.options), winner, self.horses[1 - winner]),)

    def throws_made(self) -> tuple[str, ...]:
        events = (told.public for told in self.history if told.public)
        return tuple(
            write_throw(each.values["dice"]) for each in events if each.code == "shuanglu.threw"
        )

    def begin_turn(self) -> Self:
        """Throw for the side on turn, unless the game is over."""
        variant = rule_set(self.game.options)
        if self.winner is not None:
            told = announce("shuanglu.won", seat=self.winner)
        elif is_deadlocked(variant, self._board()):
            told = announce("shuanglu.deadlocked")
        else:
            dice, cup = self.cup.throw(variant)
            told = announce("shuanglu.threw", seat=self.turn, dice=dice)
            return replace(self, dice=dice, cup=cup, history=(*self.history, told))
        return replace(self, dice=(), history=(*self.history, told))

    def _board(self) -> Board:
        return Board(self.horses[self.turn], self.horses[1 - self.turn])

    def _open_turn(self) -> Turn:
        return turn_for(rule_set(self.game.options), self._board(), self.dice)

    def _actions(self, seat: int) -> tuple[Action, ...]:
        return tuple(play.action for play in self._open_turn().plays.values())

    def _after(self, seat: int, action: Action) -> Self:
        play = self._open_turn().plays[action.text]
        if play.steps:
            steps = tuple((step.start, step.end) for step in play.steps)
            told = moved(seat, action.text, steps)
        else:
            told = announce("shuanglu.passed", seat=seat, dice=self.dice)
        horses = tuple(play.board if seat == 0 else play.board.turned())
        return replace(
            self, horses=horses, turn=1 - seat, history=(*self.history, told)
        ).begin_turn()

    def _view(self, seat: int | None, *, hands_open: bool) -> ShuangluView:
        return ShuangluView(
            **self._shared_fields(seat),
            turn=self.turn if self.dice else None,
            horses=self.horses,
            pips=tuple(map(pips, self.horses)),
            dice=self.dice,
        )

    def _position(self) -> dict[str, object]:
        return {
            "turn": self.turn if self.dice else None,
            "horses": by_seat(map(write_side, self.horses)),
            "dice": write_throw(self.dice),
        }
