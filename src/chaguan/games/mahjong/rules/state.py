"""A deal of mahjong: draw, discard, claim, win."""

from dataclasses import dataclass
from typing import Self

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.chance import write_throw
from chaguan.core.events import announce
from chaguan.core.frozen import Tiles, put, replace, without
from chaguan.core.game import State
from chaguan.core.payments import Payment
from chaguan.games.mahjong.rules import events, wall, wins
from chaguan.games.mahjong.rules.actions import CLAIM_RANKS, Group, claim_actions, turn_actions
from chaguan.games.mahjong.rules.laying_down import (
    declare_kong,
    lay_down_claim,
    rob_kong,
    take_discard,
)
from chaguan.games.mahjong.rules.options import SEATS, RuleSet, rule_set
from chaguan.games.mahjong.rules.scoring import payments_for
from chaguan.games.mahjong.rules.view import MahjongView, Phase
from chaguan.games.mahjong.rules.wins import Win
from chaguan.games.mahjong.rules.writing import position_fields

NO_ANSWERS: tuple[Action | None, ...] = (None,) * SEATS
NO_TILES: tuple[Tiles, ...] = ((),) * SEATS


@dataclass(frozen=True, kw_only=True, repr=False)
class MahjongState(State):
    dealer: int
    round_wind: str | None = None
    turn: int
    phase: Phase = "drawn"
    hands: tuple[Tiles, ...]
    exposed: tuple[tuple[Group, ...], ...] = ((),) * SEATS
    flowers: tuple[Tiles, ...] = NO_TILES
    discards: tuple[Tiles, ...] = NO_TILES
    wall: Tiles
    wall_start: int
    dice: tuple[int, ...] = ()
    latest: str | None = None
    """The tile that the player on turn has just drawn, claimed or made a kong of."""
    kongs_this_turn: int = 0
    is_replacement: bool = False
    """Whether `latest` was drawn for a kong."""
    flower_wins: tuple[bool, ...] = (False,) * SEATS
    """By seat, whether it has shown a seventh or an eighth flower, and may still win by it."""
    passed_wins: tuple[Tiles, ...] = NO_TILES
    """By seat, the discards that it could have won on since its own last discard."""
    answers: tuple[Action | None, ...] = NO_ANSWERS
    win: Win | None = None

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.offered:
            return tuple(seat for seat in self._others() if self.answers[seat] is None)
        return () if self.phase == "over" else (self.turn,)

    @property
    def winner(self) -> int | None:
        return None if self.win is None else self.win.seat

    @property
    def payments(self) -> tuple[Payment, ...]:
        return payments_for(self.rules, self.win)

    @property
    def is_asking_for_claims(self) -> bool:
        return self.offered is not None

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.game.options)

    @property
    def offered(self) -> str | None:
        """The tile that the other seats are being asked about."""
        if self.phase == "asking":
            return self.discards[self.turn][-1]
        return self.latest if self.phase == "robbing" else None

    @property
    def kong_on_offer(self) -> Group:
        return next(group for group in self.exposed[self.turn] if group.tiles[3:] == (self.latest,))

    def throws_made(self) -> tuple[str, ...]:
        return (write_throw(self.dice),)

    def _others(self) -> list[int]:
        """The other three seats, in turn."""
        return [(self.turn + step) % SEATS for step in range(1, SEATS)]

    def _win_for(self, seat: int) -> Win | None:
        """The win that the seat may take now."""
        win = wins.win_in_sight(self, seat)
        return None if win is None or wins.obstacle(self, win) else win

    def _actions(self, seat: int) -> tuple[Action, ...]:
        rules, hand = self.rules, self.hands[seat]
        if self.phase == "robbing":
            others: tuple[Action, ...] = (PASS,)
        elif self.offered:
            is_next = seat == (self.turn + 1) % SEATS
            others = claim_actions(
                rules, hand, self.offered, is_next=is_next, wall_is_empty=not self.wall
            )
        else:
            may_kong = self.phase == "drawn" and bool(self.wall)
            others = turn_actions(rules, hand, self.exposed[seat], may_kong=may_kong)
        return (WIN, *others) if self._win_for(seat) else others

    def _after(self, seat: int, action: Action) -> Self:
        if self.offered:
            state = self._answer(seat, action)
            if any(state.answers):
                return state
        elif action.verb == "discard":
            state = self._discard(action.tiles[0])
        elif action.verb == "kong":
            state = declare_kong(self, action.tiles)
        else:
            state = self._end_with(self._win_for(seat))
        return state._tell_of_barred_wins() if self.rules.counts_faan else state

    def _tell_of_barred_wins(self) -> Self:
        told = []
        for seat in self.to_act:
            win = wins.win_in_sight(self, seat)
            if win and (why := wins.obstacle(self, win)):
                told.append(events.barred(win, why, self.rules.min_faan))
        return replace(self, history=(*self.history, *told)) if told else self

    def _discard(self, tile: str) -> Self:
        seat = self.turn
        return replace(
            self,
            phase="asking",
            hands=put(self.hands, seat, without(self.hands[seat], [tile])),
            discards=put(self.discards, seat, (*self.discards[seat], tile)),
            latest=None,
            kongs_this_turn=0,
            is_replacement=False,
            # A turn that began with a claim had no win to offer, so dealt flowers keep theirs.
            flower_wins=put(
                self.flower_wins, seat, self.flower_wins[seat] and self.phase == "claimed"
            ),
            passed_wins=put(self.passed_wins, seat, ()),
            history=(*self.history, announce("mahjong.discarded", seat=seat, tile=tile)),
        )

    def _answer(self, seat: int, answer: Action) -> Self:
        history = self.history if answer == PASS else (*self.history, events.called(seat, answer))
        passed = self.passed_wins
        may_bar = self.rules.passing_bars_win and self.phase == "asking" and answer != WIN
        if may_bar and self._win_for(seat):
            passed = put(passed, seat, (*passed[seat], self.discards[self.turn][-1]))
        state = replace(
            self, answers=put(self.answers, seat, answer), passed_wins=passed, history=history
        )
        return state if state.to_act else state._carry_out_best_claim()

    def _carry_out_best_claim(self) -> Self:
        answers = {seat: self.answers[seat] or PASS for seat in self._others()}
        # Of equal claims, min keeps the first: the nearest seat after the discarder.
        seat = min(answers, key=lambda seat: CLAIM_RANKS[answers[seat].verb])
        claim = answers[seat]
        state = replace(self, answers=NO_ANSWERS)
        is_kong = self.phase == "robbing"
        if claim == WIN:
            taken = rob_kong(state, seat) if is_kong else take_discard(state, seat)
            return taken._end_with(state._win_for(seat))
        if is_kong:
            return wall.begin_turn(state, self.turn, after_kong=True)
        if claim == PASS:
            return wall.begin_turn(state, (self.turn + 1) % SEATS)
        group = Group(claim.verb, claim.tiles, fed_by=self.turn)
        return lay_down_claim(take_discard(state, seat), group)

    def _end_with(self, win: Win | None) -> Self:
        assert win is not None
        told = events.won(win, self.game.options["rules"], len(self.flowers[win.seat]))
        return replace(self, phase="over", win=win, history=(*self.history, told))

    def _view(self, seat: int | None, *, hands_open: bool) -> MahjongView:
        answer = None if seat is None else self.answers[seat]
        return MahjongView(
            **self._shared_fields(seat),
            turn=None if self.phase == "over" else self.turn,
            dealer=self.dealer,
            round_wind=self.round_wind,
            phase=self.phase,
            hand=() if seat is None else self.hands[seat],
            drawn=self.latest if seat == self.turn and self.phase == "drawn" else None,
            answer=None if answer is None else answer.text,
            hand_sizes=tuple(map(len, self.hands)),
            open_hands=self.hands if hands_open else None,
            exposed=self.exposed,
            flowers=self.flowers,
            discards=self.discards,
            offered=self.offered,
            kongs_this_turn=self.kongs_this_turn,
            is_replacement=self.is_replacement,
            flower_wins=self.flower_wins,
            passed_wins=() if seat is None else self.passed_wins[seat],
            win_in_sight=None if seat is None else wins.win_in_sight(self, seat),
            dice=self.dice,
            wall_start=self.wall_start,
            wall_size=len(self.wall),
            full_wall=self.rules.full_wall,
            win=self.win,
        )

    def _position(self) -> dict[str, object]:
        return position_fields(self)
