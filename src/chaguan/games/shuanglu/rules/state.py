"""A game of Shuanglu: throw, play the throw, until one side has won."""

from dataclasses import dataclass
from typing import Self

from chaguan.core.action import Action, Actions
from chaguan.core.chance import write_throw
from chaguan.core.events import HistoryEntry, announce
from chaguan.core.frozen import put, replace
from chaguan.core.game import State
from chaguan.core.payments import Payment
from chaguan.core.position import by_seat, flags_by_seat
from chaguan.games.shuanglu.rules.cup import Cup
from chaguan.games.shuanglu.rules.events import THROWS, moved, threw
from chaguan.games.shuanglu.rules.options import BLACK, rule_set
from chaguan.games.shuanglu.rules.scoring import (
    still_to_go,
    tokens_for_gain,
    tokens_for_win,
    way_of_winning,
)
from chaguan.games.shuanglu.rules.steps import Movement, after_steps, is_deadlocked
from chaguan.games.shuanglu.rules.tiles import OFF, Board, Side, write_side
from chaguan.games.shuanglu.rules.tokens import Gain, Stakes, shapes_standing, tokens_by_kind
from chaguan.games.shuanglu.rules.turns import Turn, turn_for, wins
from chaguan.games.shuanglu.rules.two_steps import is_usual_turn, usual_plays
from chaguan.games.shuanglu.rules.variants import Throw, Variant, has_alike
from chaguan.games.shuanglu.rules.view import ShuangluView, layout_of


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
    def is_over(self) -> bool:
        return not self.dice

    @property
    def winner(self) -> int | None:
        return self.won_by

    @property
    def payments(self) -> tuple[Payment, ...]:
        during_play = tuple(tokens_for_gain(self._variant, gain) for gain in self.gained)
        if self.won_by is None:
            return during_play
        loser = 1 - self.won_by
        way = way_of_winning(
            self._variant,
            self.horses[self.won_by],
            loser_bore_off=self.horses[loser][OFF] > (self.one_horse and loser == BLACK),
            loser_made_pattern=self.made[loser],
        )
        return (*during_play, tokens_for_win(self._variant, self.won_by, way))

    @property
    def _variant(self) -> Variant:
        return rule_set(self.game.options)

    def throws_made(self) -> tuple[str, ...]:
        events = (told.public for told in self.history if told.public)
        return tuple(write_throw(each.values["dice"]) for each in events if each.code in THROWS)

    def begin_turn(self) -> Self:
        """Throw for the side on turn, unless the game is over."""
        if self.won_by is not None:
            told = self._announce_win(self.won_by, self.horses[self.won_by])
            return replace(self, dice=(), history=(*self.history, told))
        dice, cup, told = self._throw(self._variant, self._board(), self.turn, again=False)
        return replace(self, dice=dice, cup=cup, history=(*self.history, told))

    def _throw(
        self, variant: Variant, board: Board, seat: int, *, again: bool
    ) -> tuple[Throw, Cup, HistoryEntry]:
        """The seat's dice, the cup after them, and what is told. A deadlock leaves no dice."""
        if is_deadlocked(variant, board):
            return (), self.cup, announce("shuanglu.deadlocked")
        dice, cup = self.cup.throw(variant)
        return dice, cup, threw(variant, seat, dice, again)

    def broken_off(self) -> Self:
        # The last line of history is the next throw, which is now never made.
        return replace(self, dice=(), history=(*self.history[:-1], announce("shuanglu.broken-off")))

    def _announce_win(self, winner: int, side: Side) -> HistoryEntry:
        pattern = self._variant.pattern
        if pattern and side[OFF] < self._variant.horses:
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

    def _actions(self, seat: int) -> Actions:
        variant, board = self._variant, self._board()
        if is_usual_turn(variant, board, self.dice):
            return usual_plays(variant, board, self.dice)
        return tuple(play.action for play in self._open_turn.plays.values())

    def _after(self, seat: int, action: Action) -> Self:
        variant, board = self._variant, self._board()
        news: tuple[HistoryEntry, ...]
        if isinstance(action, Movement):
            board = after_steps(board, action.steps)
            news = (moved(variant, seat, action.text, action.steps),)
        else:
            news = (announce("shuanglu.passed", seat=seat, dice=self.dice),)
        own, enemy = board

        gained, made = self.gained, self.made
        if variant.pattern or variant.triple_tokens or variant.lifting_tokens:
            gains = Stakes(self._open_turn, seat, made[seat], gained).gains(own)
            gained += tuple(gains)
            made = put(made, seat, made[seat] or bool(shapes_standing(variant, own)))
            news += tuple(map(self._announce_gain, gains))

        again = variant.alike_throws_again and has_alike(self.dice)
        turn = seat if again else 1 - seat
        dice: Throw
        if has_won := wins(variant, own):
            dice, cup, told = (), self.cup, self._announce_win(seat, own)
        else:
            dice, cup, told = self._throw(variant, board, turn, again=again)
        news += (told,)
        return replace(
            self,
            horses=(own, enemy) if seat == 0 else (enemy, own),
            turn=turn,
            dice=dice,
            cup=cup,
            won_by=seat if has_won else None,
            gained=gained,
            made=made,
            history=self.history + news,
        )

    def _announce_gain(self, gain: Gain) -> HistoryEntry:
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
