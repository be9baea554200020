"""Chosen positions, from keywords or from a line of text."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast, get_args

from chaguan.core.action import PASS, Action
from chaguan.core.errors import InvalidInput
from chaguan.core.game import Game
from chaguan.core.options import Option
from chaguan.core.position import Position, checking_action
from chaguan.core.text import check_copies, quote, read_list, read_number
from chaguan.core.throws import read_throw
from chaguan.games.mahjong.actions import Group
from chaguan.games.mahjong.hands import readings
from chaguan.games.mahjong.options import SEATS, RuleSet, rule_set
from chaguan.games.mahjong.rules import MahjongState
from chaguan.games.mahjong.scoring import Win
from chaguan.games.mahjong.tiles import COPIES, FULL_WALL, RUNS, in_order, read_tiles
from chaguan.games.mahjong.view import Phase

_PHASE = Option("phase", "drawn", choices=get_args(Phase))
_LAST_SEAT = SEATS - 1


def setup(
    game: Game, hands: Sequence[str], wall: str | Sequence[str] = "", dealer: int = 0
) -> MahjongState:
    dealer = read_number(dealer, "dealer", 0, _LAST_SEAT)
    wall_tiles = read_tiles(wall)
    state = MahjongState(
        game=game,
        dealer=dealer,
        turn=dealer,
        hands=tuple(in_order(read_tiles(hand)) for hand in read_list(hands, "hands", SEATS)),
        wall=wall_tiles,
        wall_start=0,
    )
    _check_tiles(state)
    return state


def read_position(game: Game, position: Position) -> MahjongState:
    rules = rule_set(game.options)
    dealer = position.number("dealer", _LAST_SEAT)
    turn = position.optional_number("turn", _LAST_SEAT)
    latest = read_tiles(position.text("latest"))
    dice = position.text("dice")
    state = MahjongState(
        game=game,
        dealer=dealer,
        turn=dealer if turn is None else turn,
        phase=cast(Phase, _PHASE.read(position.text("phase", "drawn"))),
        hands=tuple(in_order(read_tiles(text)) for text in position.by_seat("hands", SEATS)),
        exposed=tuple(
            tuple(_read_group(rules, seat, text) for text in groups.split())
            for seat, groups in enumerate(position.by_seat("exposed", SEATS))
        ),
        discards=tuple(read_tiles(text) for text in position.by_seat("discards", SEATS)),
        wall=read_tiles(position.text("wall")),
        wall_start=position.number("wall_start", FULL_WALL - 1),
        dice=read_throw(dice, rules.dice) if dice else (),
        latest=read_list(latest, "latest", 1)[0] if latest else None,
    )
    if state.phase == "over" and turn is not None:
        state = _with_win(state, position.optional_number("fed_by", _LAST_SEAT))
    _check_tiles(state)
    _check_phase(state)
    return _with_answers(state, position.by_seat("answers", SEATS))


def _read_group(rules: RuleSet, seat: int, text: str) -> Group:
    """`345m@2` is a chow that seat 2 fed."""
    written, _, feeder = text.partition("@")
    tiles = in_order(read_tiles(written))
    fed_by = read_number(feeder, "exposed", 0, _LAST_SEAT) if feeder else None
    alike = len(set(tiles)) == 1
    if tiles in RUNS and fed_by == (seat - 1) % SEATS:
        return Group("chow", tiles, fed_by)
    if alike and len(tiles) == 3 and fed_by not in (None, seat):
        return Group("pung", tiles, fed_by)
    if alike and len(tiles) == 4 and fed_by != seat and rules.kongs:
        return Group("kong", tiles, fed_by)
    raise InvalidInput("mahjong.bad-group", text=quote(text), seat=seat)


def _with_win(state: MahjongState, fed_by: int | None) -> MahjongState:
    groups = next(readings(state.hands[state.turn][:14]), None)
    if groups is None or fed_by == state.turn:
        raise InvalidInput("no-winning-hand", seat=state.turn)
    return replace(state, win=Win(state.turn, state.latest, fed_by, groups))


def _with_answers(state: MahjongState, texts: Sequence[str]) -> MahjongState:
    answers: list[Action | None] = [None] * SEATS
    for seat, text in enumerate(texts):
        if not text:
            continue
        if PASS not in state.legal_actions(seat) or sum(map(bool, texts)) == len(state.to_act):
            raise InvalidInput("impossible-field", name="answers")
        with checking_action(text):
            answers[seat] = state.read_action(seat, text)
    return replace(state, answers=tuple(answers))


def _check_tiles(state: MahjongState) -> None:
    groups = (group.tiles for groups in state.exposed for group in groups)
    places = (*state.hands, *groups, *state.discards, state.wall)
    check_copies((tile for place in places for tile in place), COPIES)
    holds_extra = state.phase in ("drawn", "claimed") or state.win is not None
    for seat, hand in enumerate(state.hands):
        expected = 13 - 3 * len(state.exposed[seat]) + (holds_extra and seat == state.turn)
        if len(hand) != expected:
            raise InvalidInput("wrong-hand-size", seat=seat, found=len(hand), expected=expected)


def _check_phase(state: MahjongState) -> None:
    hand, groups = state.hands[state.turn], state.exposed[state.turn]
    claimed = groups[-1].tiles if groups and groups[-1].kind != "kong" else ()
    possible = {
        "drawn": state.latest in hand or (state.latest is None and state.turn == state.dealer),
        "claimed": state.latest in claimed,
        "asking": state.latest is None and bool(state.discards[state.turn]),
        "over": state.latest in (None, *hand, *claimed) if state.win else not state.wall,
    }
    if not possible[state.phase]:
        raise InvalidInput("impossible-field", name="phase")
