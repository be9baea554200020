"""A deal of mahjong: draw, discard, claim, win."""

from dataclasses import dataclass, replace
from typing import Self

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.events import Told, announce, event
from chaguan.core.frozen import Tiles, put, without
from chaguan.core.payments import Payment
from chaguan.core.position import by_seat
from chaguan.core.state import State
from chaguan.core.throws import write_throw
from chaguan.games.mahjong.actions import CLAIM_RANKS, Group, claim_actions, turn_actions
from chaguan.games.mahjong.hands import readings
from chaguan.games.mahjong.options import SEATS, rule_set
from chaguan.games.mahjong.scoring import Win, payments_for
from chaguan.games.mahjong.tiles import FULL_WALL, in_order, write_tiles
from chaguan.games.mahjong.view import MahjongView, Phase

NO_ANSWERS: tuple[Action | None, ...] = (None,) * SEATS


def drew(seat: int, tile: str, *, replacement: bool) -> Told:
    code = "mahjong.replaced" if replacement else "mahjong.drew"
    return Told(event(code, seat=seat), seat, event(f"{code}-tile", seat=seat, tile=tile))


def called(seat: int, claim: Action) -> Told:
    """Only the caller knows of a claim until it is carried out."""
    return Told(None, seat, event("mahjong.called", seat=seat, action=claim.text, verb=claim.verb))


@dataclass(frozen=True, kw_only=True, repr=False)
class MahjongState(State):
    dealer: int
    turn: int
    phase: Phase = "drawn"
    hands: tuple[Tiles, ...]
    exposed: tuple[tuple[Group, ...], ...] = ((),) * SEATS
    discards: tuple[Tiles, ...] = ((),) * SEATS
    wall: Tiles
    wall_start: int
    dice: tuple[int, ...] = ()
    latest: str | None = None
    """The tile that the player on turn has just drawn or claimed."""
    answers: tuple[Action | None, ...] = NO_ANSWERS
    win: Win | None = None

    @property
    def to_act(self) -> tuple[int, ...]:
        if self.phase == "asking":
            return tuple(seat for seat in self._others() if self.answers[seat] is None)
        return () if self.phase == "over" else (self.turn,)

    @property
    def winner(self) -> int | None:
        return None if self.win is None else self.win.seat

    @property
    def payments(self) -> tuple[Payment, ...]:
        return payments_for(self.win)

    def throws_made(self) -> tuple[str, ...]:
        return (write_throw(self.dice),)

    def _others(self) -> list[int]:
        """The other three seats, in turn."""
        return [(self.turn + step) % SEATS for step in range(1, SEATS)]

    def _actions(self, seat: int) -> tuple[Action, ...]:
        rules = rule_set(self.game.options)
        if self.phase == "asking":
            return claim_actions(
                rules,
                self.hands[seat],
                self.discards[self.turn][-1],
                is_next=seat == (self.turn + 1) % SEATS,
                wall_is_empty=not self.wall,
            )
        may_kong = self.phase == "drawn" and bool(self.wall)
        return turn_actions(rules, self.hands[seat], self.exposed[seat], may_kong=may_kong)

    def _after(self, seat: int, action: Action) -> Self:
        if self.phase == "asking":
            return self._answer(seat, action)
        if action.verb == "discard":
            return self._discard(action.tiles[0])
        if action.verb == "kong":
            return self._declare_kong(action.tiles)
        claimed = self.phase == "claimed"
        return self._win(fed_by=self.exposed[seat][-1].fed_by if claimed else None)

    def _discard(self, tile: str) -> Self:
        seat = self.turn
        return replace(
            self,
            phase="asking",
            hands=put(self.hands, seat, without(self.hands[seat], [tile])),
            discards=put(self.discards, seat, (*self.discards[seat], tile)),
            latest=None,
            history=(*self.history, announce("mahjong.discarded", seat=seat, tile=tile)),
        )

    def _answer(self, seat: int, answer: Action) -> Self:
        history = self.history if answer == PASS else (*self.history, called(seat, answer))
        state = replace(self, answers=put(self.answers, seat, answer), history=history)
        return state if state.to_act else state._carry_out_best_claim()

    def _carry_out_best_claim(self) -> Self:
        answers = {seat: self.answers[seat] or PASS for seat in self._others()}
        # Of equal claims, min keeps the first: the nearest seat after the discarder.
        seat = min(answers, key=lambda seat: CLAIM_RANKS[answers[seat].verb])
        claim = answers[seat]
        state = replace(self, answers=NO_ANSWERS)
        if claim == PASS:
            return (
                state._draw((self.turn + 1) % SEATS) if self.wall else state._end_with_no_winner()
            )
        state = state._take_discard(seat)
        if claim == WIN:
            return state._win(fed_by=self.turn)
        return state._expose(Group(claim.verb, claim.tiles, fed_by=self.turn))

    def _take_discard(self, seat: int) -> Self:
        *earlier, tile = self.discards[self.turn]
        return replace(
            self,
            turn=seat,
            phase="claimed",
            hands=put(self.hands, seat, in_order((*self.hands[seat], tile))),
            discards=put(self.discards, self.turn, tuple(earlier)),
            latest=tile,
        )

    def _expose(self, group: Group) -> Self:
        seat = self.turn
        if group.fed_by is None:
            told = announce("mahjong.declared-kong", seat=seat, tile=group.tiles[0])
        else:
            told = announce(
                "mahjong.claimed",
                seat=seat,
                kind=group.kind,
                tiles=group.tiles,
                tile=self.latest,
                fed_by=group.fed_by,
            )
        state = replace(
            self,
            hands=put(self.hands, seat, without(self.hands[seat], group.tiles)),
            exposed=put(self.exposed, seat, (*self.exposed[seat], group)),
            history=(*self.history, told),
        )
        return state._draw(seat, replacement=True) if group.kind == "kong" else state

    def _declare_kong(self, tiles: Tiles) -> Self:
        seat, tile = self.turn, tiles[0]
        if self.hands[seat].count(tile) == 4:
            return self._expose(Group("kong", tiles, fed_by=None))
        groups = tuple(
            Group("kong", tiles, group.fed_by) if group.tiles == tiles[:3] else group
            for group in self.exposed[seat]
        )
        state = replace(
            self,
            hands=put(self.hands, seat, without(self.hands[seat], [tile])),
            exposed=put(self.exposed, seat, groups),
            history=(*self.history, announce("mahjong.added-kong", seat=seat, tile=tile)),
        )
        return state._draw(seat, replacement=True)

    def _draw(self, seat: int, *, replacement: bool = False) -> Self:
        tile, wall = (
            (self.wall[-1], self.wall[:-1]) if replacement else (self.wall[0], self.wall[1:])
        )
        return replace(
            self,
            turn=seat,
            phase="drawn",
            hands=put(self.hands, seat, in_order((*self.hands[seat], tile))),
            wall=wall,
            wall_start=self.wall_start if replacement else (self.wall_start + 1) % FULL_WALL,
            latest=tile,
            history=(*self.history, drew(seat, tile, replacement=replacement)),
        )

    def _win(self, fed_by: int | None) -> Self:
        seat, tile, rules = self.turn, self.latest, self.game.options["rules"]
        if fed_by is not None:
            told = announce("mahjong.won", seat=seat, tile=tile, fed_by=fed_by, rules=rules)
        elif tile is not None:
            told = announce("mahjong.won-self-drawn", seat=seat, tile=tile, rules=rules)
        else:
            told = announce("mahjong.won-as-dealt", seat=seat, rules=rules)
        win = Win(seat, tile, fed_by, groups=next(readings(self.hands[seat])))
        return replace(self, phase="over", win=win, history=(*self.history, told))

    def _end_with_no_winner(self) -> Self:
        return replace(self, phase="over", history=(*self.history, announce("mahjong.wall-empty")))

    def _view(self, seat: int | None, *, hands_open: bool) -> MahjongView:
        answer = None if seat is None else self.answers[seat]
        return MahjongView(
            **self._shared_fields(seat),
            turn=None if self.phase == "over" else self.turn,
            dealer=self.dealer,
            phase=self.phase,
            hand=() if seat is None else self.hands[seat],
            drawn=self.latest if seat == self.turn and self.phase == "drawn" else None,
            answer=None if answer is None else answer.text,
            hand_sizes=tuple(map(len, self.hands)),
            open_hands=self.hands if hands_open else None,
            exposed=self.exposed,
            discards=self.discards,
            offered=self.discards[self.turn][-1] if self.phase == "asking" else None,
            dice=self.dice,
            wall_start=self.wall_start,
            wall_size=len(self.wall),
            win=self.win,
        )

    def _position(self) -> dict[str, object]:
        return {
            "dealer": self.dealer,
            "turn": None if self.phase == "over" and self.win is None else self.turn,
            "phase": self.phase,
            "hands": by_seat(map(write_tiles, self.hands)),
            "latest": self.latest,
            "exposed": by_seat(" ".join(map(_write_group, groups)) for groups in self.exposed),
            "discards": by_seat(map(write_tiles, self.discards)),
            "answers": by_seat(str(answer or "") for answer in self.answers),
            "fed_by": None if self.win is None else self.win.fed_by,
            "dice": write_throw(self.dice),
            "wall_start": self.wall_start,
            "wall": write_tiles(self.wall),
        }


def _write_group(group: Group) -> str:
    return write_tiles(group.tiles) + ("" if group.fed_by is None else f"@{group.fed_by}")
