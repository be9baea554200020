"""Guesses the hidden pieces from the wants that others have shown, and plays each choice out."""

from collections import Counter

import numpy as np

from chaguan.core.action import WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.hidden_tiles import unseen
from chaguan.games.ta_gou_ta_doi.bots import races, regular
from chaguan.games.ta_gou_ta_doi.bots.wants import every_hand, likelihoods
from chaguan.games.ta_gou_ta_doi.rules.state import TAKE
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

EFFORT = 4000
"""Guesses at the hidden pieces."""
_FIRST_ROUND = 250
# A choice is dropped once it is this far behind, for each seat and each root of the guesses made.
_HOPELESS = 0.9


def choose(view: TaGouTaDoiView, chance: Chance, effort: int) -> Action:
    usual = regular.choose(view, chance)
    if usual in (WIN, TAKE):
        return usual
    by_choice = {choice_for(view, action): action for action in (*view.legal_actions, usual)}

    table, luck = table_of(view), np.random.default_rng(chance.seed())
    # Of choices that score the same, the first stays.
    choices = np.array(sorted(by_choice, key=lambda choice: by_choice[choice] != usual), np.int64)
    totals, done = np.zeros(len(choices), np.int64), 0
    while done < effort and len(choices) > 1:
        guesses = min(max(done, _FIRST_ROUND), effort - done)
        totals += races.total_scores(table, choices, guesses, luck)
        done += guesses
        has_hope = totals >= totals.max() - _HOPELESS * len(table.hands) * done**0.5
        choices, totals = choices[has_hope], totals[has_hope]
    return by_choice[int(choices[totals.argmax()])]


def choice_for(view: TaGouTaDoiView, action: Action) -> int:
    """An action other than a win, as `races` takes it. Discards of one kin are one choice."""
    if view.offered:
        return races.TAKE if action == TAKE else races.DRAW
    return every_hand(view.options["rules"]).pack(action.tiles)


def table_of(view: TaGouTaDoiView) -> races.Table:
    hands, count = every_hand(view.options["rules"]), len(view.hand_sizes)
    seats = [(view.leading_seat + step) % count for step in range(count)]
    known = [view.known_hand(seat) for seat in seats]
    hidden = [hands.pack([piece]) for piece in unseen(COPIES, view.pieces_seen()).elements()]
    sizes = [view.hand_sizes[seat] - len(pieces) for seat, pieces in zip(seats, known, strict=True)]
    owners = np.repeat(np.arange(count), sizes)
    held = np.array([hands.pack(pieces) for pieces in known], np.int64)
    np.add.at(held, owners, hidden[: len(owners)])
    return races.Table(
        hands=held,
        hidden=np.array(hidden, np.int64),
        owners=owners,
        not_shown=hands.pack((Counter(COPIES) - Counter(view.discards)).elements()),
        offered=hands.pack([view.offered] if view.offered else []),
        every_hand=hands.packed,
        likelihoods=np.array([likelihoods(view, seat) for seat in seats[1:]]),
    )
