"""The ring of stacks, the count that picks the starter, and the deal."""

from collections.abc import Mapping
from typing import Any

from chaguan.core.chance import shuffled_set
from chaguan.core.deal import Luck
from chaguan.core.events import announce
from chaguan.core.frozen import FrozenDict
from chaguan.core.game import Game
from chaguan.core.options import read_options, seat_option
from chaguan.core.text import check_whole_set
from chaguan.games.ta_gou_ta_doi.rules.state import TaGouTaDoiState
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, in_order, read_pieces, value


def conditions(game: Game, seed: int, given: Mapping[str, Any]) -> FrozenDict:
    return read_options([seat_option("turner", game.num_seats, default=0)], given)


def luck(game: Game, seed: int) -> Luck:
    """The pieces run round the ring from the stack that is turned, the upper one first."""
    return Luck(seed, shuffled_set(seed, COPIES))


def takers(players: int) -> list[int]:
    """Who is dealt each piece, counting from the starter as 0."""
    # Two stacks each and a third for the starter, then one piece for each of the others.
    stack_takers = [*range(players), *range(players), 0]
    return [place for place in stack_takers for _ in range(2)] + list(range(1, players))


def start(game: Game, luck: Luck, conditions: FrozenDict) -> TaGouTaDoiState:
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
