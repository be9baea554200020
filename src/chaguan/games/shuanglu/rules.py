"""A game of Shuanglu: throw, play the throw, until one side has won."""

from dataclasses import dataclass
from typing import Self

from chaguan.core.action import Action
from chaguan.core.events import Event, Told, announce, event
from chaguan.core.frozen import put
from chaguan.core.payments import Payment
from chaguan.core.position import by_seat, flags_by_seat
from chaguan.core.replacing import replace
from chaguan.core.state import State
from chaguan.core.throws import write_throw
from chaguan.games.shuanglu.cup import Cup
from chaguan.games.shuanglu.options import BLACK, rule_set
from chaguan.games.shuanglu.scoring import still_to_go, tokens_for_gain, tokens_for_win
from chaguan.games.shuanglu.steps import is_deadlocked
from chaguan.games.shuanglu.tiles import (
    OFF,
    Board,
    Side,
    from_the_other_end,
    write_place,
    write_side,
)
from chaguan.games.shuanglu.tokens import Gain, Stakes, shapes_standing, tokens_by_kind
from chaguan.games.shuanglu.turns import Play, Turn, turn_for, wins
from chaguan.games.shuanglu.variants import Variant, has_alike
from chaguan.games.shuanglu.view import ShuangluView, layout_of

_THROWS = ("shuanglu.threw", "shuanglu.threw-again", "shuanglu.called")


def moved(variant: Variant, seat: int, action: str, steps: tuple[tuple[int, int], ...]) -> Told:
    """Each side hears of a move in its own numbering, and a spectator in White's."""
    code = "shuanglu.hit" if "*" in action else "shuanglu.moved"

    def heard_by(listener: int) -> Event:
        # Where the sides never meet, each has only its own six points.
        as_played = listener == seat or variant.from_hand
        ways = steps if as_played else [map(from_the_other_end, step) for step in steps]
        seen = tuple(
            "→".join(write_place(place, variant.waiting_place) for place in way) for way in ways
        )
        return event(code, seat=seat, action=action, steps=steps, seen=seen)

    return Told(heard_by(0), 1, heard_by(1))


@dataclass(frozen=True, kw_only=True, repr=False)
class ShuangluState(State):
    horses: tuple[Side, ...]
    turn: int
    cup: Cup
    dice: tuple[int, ...] = ()
    """The throw to play. There is none once the game is over."""
    won_by: int | None = None
    gained: tuple[Gain, ...] = ()
    made: tuple[bool, ...] = (False, False)
    """By seat, whether it has made the variant's pattern in this game."""
    one_horse: bool = False
    """One of Black's horses was off from the start, as a handicap."""

    @property
    def to_act(self) -> tuple[int, ...]:
        return (self.turn,) if self.dice else ()

    @property
    def winner(self) -> int | None:
        return self.won_by

    @property
    def payments(self) -> tuple[Payment, ...]:
        during_play = tuple(tokens_for_gain(self._variant, gain) for gain in self.gained)
        if self.won_by is None:
            return during_play
        loser = 1 - self.won_by
        win = tokens_for_win(
            self._variant,
            self.won_by,
            self.horses[self.won_by],
            loser_bore_off=self.horses[loser][OFF] > (self.one_horse and loser == BLACK),
            loser_made_pattern=self.made[loser],
        )
        return (*during_play, win)

    @property
    def _variant(self) -> Variant:
        return rule_set(self.game.options)

    def throws_made(self) -> tuple[str, ...]:
        events = (told.public for told in self.history if told.public)
        return tuple(write_throw(each.values["dice"]) for each in events if each.code in _THROWS)

    def begin_turn(self, *, again: bool = False) -> Self:
        """Throw for the side on turn, unless the game is over."""
        variant = self._variant
        if self.won_by is not None:
            told = self._announce_win(self.won_by)
        elif is_deadlocked(variant, self._board()):
            told = announce("shuanglu.deadlocked")
        else:
            dice, cup = self.cup.throw(variant)
            code = "shuanglu.threw-again" if again else "shuanglu.threw"
            told = announce("shuanglu.called" if variant.calls else code, seat=self.turn, dice=dice)
            return replace(self, dice=dice, cup=cup, history=(*self.history, told))
        return replace(self, dice=(), history=(*self.history, told))

    def broken_off(self) -> Self:
        # The last line of history is the next throw, which is now never made.
        return replace(self, dice=(), history=(*self.history[:-1], announce("shuanglu.broken-off")))

    def _announce_win(self, winner: int) -> Told:
        pattern = self._variant.pattern
        if pattern and self.horses[winner][OFF] < self._variant.horses:
            return announce("shuanglu.won-by-pattern", seat=winner, kind=pattern.name)
        return announce("shuanglu.won", seat=winner)

    def _board(self) -> Board:
        return Board(self.horses[self.turn], self.horses[1 - self.turn])

    @property
    def _open_turn(self) -> Turn:
        # In Python 3.11, `cached_property` would make every other table wait for a large turn.
        known: dict[str, Turn] = vars(self)
        if "_known_turn" not in known:
            known["_known_turn"] = turn_for(self._variant, self._board(), self.dice)
        return known["_known_turn"]

    def _actions(self, seat: int) -> tuple[Action, ...]:
        return tuple(play.action for play in self._open_turn.plays.values())

    def _after(self, seat: int, action: Action) -> Self:
        variant, turn = self._variant, self._open_turn
        play = turn.plays[action.text]
        own = play.board.own
        gains = Stakes(turn, seat, self.made[seat], self.gained).gains(own)
        again = variant.alike_throws_again and has_alike(self.dice)
        return replace(
            self,
            horses=tuple(play.board if seat == 0 else play.board.turned()),
            turn=seat if again else 1 - seat,
            won_by=seat if wins(variant, own) else None,
            gained=(*self.gained, *gains),
            made=put(self.made, seat, self.made[seat] or bool(shapes_standing(variant, own))),
            history=(*self.history, self._tell(play), *map(self._announce_gain, gains)),
        ).begin_turn(again=again)

    def _tell(self, play: Play) -> Told:
        if not play.steps:
            return announce("shuanglu.passed", seat=self.turn, dice=self.dice)
        steps = tuple((step.start, step.end) for step in play.steps)
        return moved(self._variant, self.turn, play.action.text, steps)

    def _announce_gain(self, gain: Gain) -> Told:
        count = tokens_by_kind(self._variant)[gain.kind]
        return announce("shuanglu.gained", seat=gain.seat, kind=gain.kind, count=count)

    def _view(self, seat: int | None, *, hands_open: bool) -> ShuangluView:
        variant = self._variant
        return ShuangluView(
            **self._shared_fields(seat),
            turn=self.turn if self.dice else None,
            horses=self.horses,
            pips=tuple(still_to_go(variant, side) for side in self.horses),
            dice=self.dice,
            layout=layout_of(variant),
            gates_open=variant.gate is not None and has_alike(self.dice),
            shapes=tuple(
                tuple(shape.points for shape in shapes_standing(variant, side))
                for side in self.horses
            ),
            made=self.made,
            gained=self.gained,
            one_horse=self.one_horse,
        )

    def _position(self) -> dict[str, object]:
        waiting = self._variant.waiting_place
        return {
            "turn": self.turn if self.dice else None,
            "horses": by_seat((write_side(side, waiting) for side in self.horses), keep_empty=True),
            "dice": write_throw(self.dice),
            "gained": " ".join(f"{kind}@{seat}" for seat, kind in self.gained),
            "made": flags_by_seat(self.made),
            "one_horse": self.one_horse,
            "winner": self.won_by,
            "over": self.is_over and self.won_by is None,
        }
