"""`master` guesses the hidden pieces from how the others have played, and plays each choice out."""

from collections import Counter

import numpy as np

from chaguan.core.action import WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.hidden_tiles import unseen
from chaguan.games.ta_gou_ta_doi.bots import regular, search
from chaguan.games.ta_gou_ta_doi.bots.opponents import all_hands, likelihoods
from chaguan.games.ta_gou_ta_doi.rules.state import TAKE
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

EFFORT = 4000
"""The default number of guesses at the hidden pieces."""
_FIRST_ROUND = 250
# A choice is dropped once its total trails by this, times the seats and the root of the guesses.
_DROP_MARGIN = 0.9


def choose(view: TaGouTaDoiView, chance: Chance, effort: int) -> Action:
    """Return the action with the best total score, dropping poor ones after each round."""
    default = regular.choose(view, chance)
    if default in (WIN, TAKE):
        return default
    by_choice = {pack_choice(view, action): action for action in (*view.legal_actions, default)}

    table, rng = pack_table(view), np.random.default_rng(chance.seed())
    # Of choices that score the same, the first stays.
    choices = np.array(sorted(by_choice, key=lambda choice: by_choice[choice] != default), np.int64)
    totals, done = np.zeros(len(choices), np.int64), 0
    while done < effort and len(choices) > 1:
        guesses = min(max(done, _FIRST_ROUND), effort - done)
        totals += search.total_scores(table, choices, guesses, rng)
        done += guesses
        is_close = totals >= totals.max() - _DROP_MARGIN * len(table.hands) * done**0.5
        choices, totals = choices[is_close], totals[is_close]
    return by_choice[int(choices[totals.argmax()])]


def pack_choice(view: TaGouTaDoiView, action: Action) -> int:
    """Encode any action but a win for `search.py`. Discards of one kin are the same choice."""
    if view.offered:
        return search.TAKE if action == TAKE else search.DRAW
    return all_hands(view.options["rules"]).pack(action.tiles)


def pack_table(view: TaGouTaDoiView) -> search.PackedTable:
    """Encode the view for `search.py`, with a first guess at the hidden pieces."""
    hands, count = all_hands(view.options["rules"]), len(view.hand_sizes)
    seats = [(view.leading_seat + step) % count for step in range(count)]
    known = [view.known_hand(seat) for seat in seats]
    hidden = [hands.pack([piece]) for piece in unseen(COPIES, view.pieces_seen()).elements()]
    sizes = [view.hand_sizes[seat] - len(pieces) for seat, pieces in zip(seats, known, strict=True)]
    owners = np.repeat(np.arange(count), sizes)
    held = np.array([hands.pack(pieces) for pieces in known], np.int64)
    np.add.at(held, owners, hidden[: len(owners)])
    return search.PackedTable(
        hands=held,
        hidden=np.array(hidden, np.int64),
        owners=owners,
        not_shown=hands.pack((Counter(COPIES) - Counter(view.discards)).elements()),
        offered=hands.pack([view.offered] if view.offered else []),
        all_hands=hands.packed,
        likelihoods=np.array([likelihoods(view, seat) for seat in seats[1:]]),
    )
