"""Chosen positions, from keywords or from a line of text."""

from collections.abc import Sequence
from typing import cast, get_args

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles
from chaguan.core.game import Game
from chaguan.core.options import Option
from chaguan.core.position import Position
from chaguan.core.text import check_copies, read_list
from chaguan.games.ta_gou_ta_doi.rules.options import HAND_SIZE, MAX_TAKES_IN_A_ROW, rule_set
from chaguan.games.ta_gou_ta_doi.rules.sets import is_complete
from chaguan.games.ta_gou_ta_doi.rules.state import TaGouTaDoiState
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, in_order, read_pieces
from chaguan.games.ta_gou_ta_doi.rules.view import Phase

_PHASE = Option("phase", "holding", choices=get_args(Phase))


def setup(game: Game, hands: Sequence[str], stock: str | Sequence[str] = "") -> TaGouTaDoiState:
    held = _read_hands(read_list(hands, "hands", game.num_seats))
    state = TaGouTaDoiState(game=game, turn=_fullest(held), hands=held, stock=read_pieces(stock))
    _check(state)
    return state


def read_position(game: Game, position: Position) -> TaGouTaDoiState:
    hands = _read_hands(position.by_seat("hands", game.num_seats))
    latest = read_pieces(position.text("latest"))
    state = TaGouTaDoiState(
        game=game,
        turn=position.number("turn", game.num_seats - 1, default=_fullest(hands)),
        phase=cast(Phase, _PHASE.read(position.text("phase", "holding"))),
        hands=hands,
        stock=read_pieces(position.text("stock")),
        discards=read_pieces(position.text("discards")),
        latest=read_list(latest, "latest", 1)[0] if latest else None,
        takes_in_a_row=position.number("takes_in_a_row", MAX_TAKES_IN_A_ROW),
    )
    _check(state)
    return state


def _read_hands(texts: Sequence[object]) -> tuple[Tiles, ...]:
    return tuple(in_order(read_pieces(text)) for text in texts)


def _fullest(hands: Sequence[Tiles]) -> int:
    return max(range(len(hands)), key=lambda seat: len(hands[seat]))


def _check(state: TaGouTaDoiState) -> None:
    check_copies(sum(state.hands, state.stock + state.discards), COPIES)
    holds_six = state.phase == "holding" or state.winner is not None
    for seat, hand in enumerate(state.hands):
        expected = HAND_SIZE + (holds_six and seat == state.turn)
        if len(hand) != expected:
            raise InvalidInput("wrong-hand-size", seat=seat, found=len(hand), expected=expected)

    hand = state.hands[state.turn]
    if state.winner is not None and not is_complete(rule_set(state.game.options), hand):
        raise InvalidInput("no-winning-hand", seat=state.turn)
    if state.latest is not None and (state.phase != "holding" or state.latest not in hand):
        raise InvalidInput("impossible-field", name="latest")
    plays_on = bool(state.stock) and state.takes_in_a_row < MAX_TAKES_IN_A_ROW
    if not holds_six and (not state.discards or plays_on != (state.phase == "picking")):
        raise InvalidInput("impossible-field", name="phase")
