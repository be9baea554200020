"""Guess a whole state from one seat's view."""

from chaguan.core.chance import Chance
from chaguan.core.events import HistoryEntry
from chaguan.core.game import Game
from chaguan.core.hidden_tiles import guess_draws, unseen
from chaguan.games.ta_gou_ta_doi.rules.state import TaGouTaDoiState, drew
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, in_order
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView


def sample(game: Game, view: TaGouTaDoiView, chance: Chance) -> TaGouTaDoiState:
    """Deal the unseen pieces at random, leaving each seat the pieces that it is known to hold."""
    pool = iter(chance.shuffled(unseen(COPIES, view.pieces_seen()).elements()))
    hands = []
    for seat, size in enumerate(view.hand_sizes):
        known = view.known_hand(seat)
        hands.append(in_order((*known, *(next(pool) for _ in range(size - len(known))))))

    # Each secret draw gets a piece, so that every seat's view of the history is complete.
    draws = {
        seat: guess_draws(hand, view.changes(seat), chance)
        for seat, hand in enumerate(hands)
        if seat != view.seat
    }
    history = []
    latest = view.drawn
    for event in view.history:
        latest = event.values.get("piece")
        if event.code in ("ta-gou-ta-doi.drew", "ta-gou-ta-doi.drew-piece"):
            seat = event.values["seat"]
            latest = latest or next(draws[seat])
            history.append(drew(seat, latest))
        else:
            history.append(HistoryEntry(event))

    return TaGouTaDoiState(
        game=game,
        turn=view.leading_seat,
        phase=view.phase,
        hands=tuple(hands),
        stock=tuple(next(pool) for _ in range(view.stock_size)),
        discards=view.discards,
        latest=latest if view.phase == "holding" else None,
        takes_in_a_row=view.takes_in_a_row,
        history=tuple(history),
    )
