"""Make a deal's first state: from a seed, from chosen hands, or from a position's text."""

from collections.abc import Mapping, Sequence
from typing import Any, cast, get_args

from chaguan.core.chance import shuffled_set
from chaguan.core.deal import Luck
from chaguan.core.errors import InvalidInput
from chaguan.core.events import announce
from chaguan.core.frozen import FrozenDict, Tiles
from chaguan.core.game import Game
from chaguan.core.options import Option, read_options, seat_option
from chaguan.core.position import Position, check_possible
from chaguan.core.text import check_copies, check_whole_set, read_list
from chaguan.games.ta_gou_ta_doi.rules import options
from chaguan.games.ta_gou_ta_doi.rules.options import HAND_SIZE, MAX_TAKES_IN_A_ROW
from chaguan.games.ta_gou_ta_doi.rules.state import TaGouTaDoiState
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, in_order, read_pieces, value
from chaguan.games.ta_gou_ta_doi.rules.view import Phase

_PHASE = Option("phase", "holding", choices=get_args(Phase))


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    return read_options([seat_option("turner", game.num_seats, default=0)], given)


def luck(game: Game, seed: int) -> Luck:
    """Shuffle the ring. It starts at the stack that is turned up, with each upper piece first."""
    return Luck(seed, shuffled_set(seed, COPIES))


def takers(players: int) -> list[int]:
    """Return the seat that is dealt each piece, counting from the starter as 0."""
    # Two stacks each and a third for the starter, then one piece for each of the others.
    stack_takers = [*range(players), *range(players), 0]
    return [place for place in stack_takers for _ in range(2)] + list(range(1, players))


def start(game: Game, luck: Luck, conditions: FrozenDict) -> TaGouTaDoiState:
    """Turn up a stack, count its total round the table to find the starter, and deal."""
    ring = read_pieces(luck.tiles)
    check_whole_set(ring, COPIES)
    players, turner = game.num_seats, conditions["turner"]
    turned = ring[:2]
    total = sum(map(value, turned))
    starter = (turner + total) % players

    places = takers(players)
    hands: list[list[str]] = [[] for _ in range(players)]
    for place, piece in zip(places, ring, strict=False):
        hands[(starter + place) % players].append(piece)

    return TaGouTaDoiState(
        game=game,
        turn=starter,
        hands=tuple(map(in_order, hands)),
        stock=ring[len(places) :],
        history=(
            announce("ta-gou-ta-doi.turned", seat=turner, pieces=turned, total=total),
            announce("ta-gou-ta-doi.started", seat=starter, pieces=turned, total=total),
        ),
    )


def setup(game: Game, hands: Sequence[str], stock: str | Sequence[str] = "") -> TaGouTaDoiState:
    """Set up chosen hands. The seat with six pieces is on turn."""
    held = tuple(in_order(read_pieces(text)) for text in read_list(hands, "hands", game.num_seats))
    state = TaGouTaDoiState(
        game=game, turn=_seat_with_most_pieces(held), hands=held, stock=read_pieces(stock)
    )
    _check_position(state)
    return state


def read_position(game: Game, position: Position) -> TaGouTaDoiState:
    hands = tuple(in_order(read_pieces(text)) for text in position.by_seat("hands", game.num_seats))
    latest = read_pieces(position.text("latest"))
    state = TaGouTaDoiState(
        game=game,
        turn=position.number("turn", game.num_seats - 1, default=_seat_with_most_pieces(hands)),
        phase=cast(Phase, _PHASE.read(position.text("phase", "holding"))),
        hands=hands,
        stock=read_pieces(position.text("stock")),
        discards=read_pieces(position.text("discards")),
        latest=read_list(latest, "latest", 1)[0] if latest else None,
        takes_in_a_row=position.number("takes_in_a_row", MAX_TAKES_IN_A_ROW),
    )
    _check_position(state)
    return state


def _seat_with_most_pieces(hands: Sequence[Tiles]) -> int:
    return max(range(len(hands)), key=lambda seat: len(hands[seat]))


def _check_position(state: TaGouTaDoiState) -> None:
    """Raise InvalidInput for a position that play could not reach."""
    check_copies(sum(state.hands, state.stock + state.discards), COPIES)
    holds_six = state.phase == "holding" or state.winner is not None
    for seat, hand in enumerate(state.hands):
        expected = HAND_SIZE + (holds_six and seat == state.turn)
        if len(hand) != expected:
            raise InvalidInput("wrong-hand-size", seat=seat, found=len(hand), expected=expected)

    rules, hand = options.rule_set(state.game.options), state.hands[state.turn]
    if state.winner is not None and not options.is_complete(rules, hand):
        raise InvalidInput("no-winning-hand", seat=state.turn)
    check_possible(latest=not state.latest or (state.phase == "holding" and state.latest in hand))
    plays_on = bool(state.stock) and state.takes_in_a_row < MAX_TAKES_IN_A_ROW
    check_possible(phase=holds_six or (state.discards and plays_on == (state.phase == "picking")))
