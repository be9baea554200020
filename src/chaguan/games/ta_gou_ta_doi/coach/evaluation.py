"""What each action is worth, from `master`'s guesses at the hidden pieces, each played out."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from chaguan.core.action import WIN
from chaguan.core.chance import Chance
from chaguan.core.coach import Evaluation, from_batches, percentages
from chaguan.core.kernels import Doubles
from chaguan.games.ta_gou_ta_doi.bots import races
from chaguan.games.ta_gou_ta_doi.bots.master import choice_for, table_of
from chaguan.games.ta_gou_ta_doi.bots.wants import every_hand
from chaguan.games.ta_gou_ta_doi.rules.options import MAX_TAKES_IN_A_ROW, rule_set
from chaguan.games.ta_gou_ta_doi.rules.sets import is_complete
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

_BATCHES, _DEEP_BATCHES = 32, 320
_GUESSES = 300
"""In a batch."""
_SMALLEST_MISTAKE = 0.05
"""Of the chance to win."""


def smallest_mistake(view: TaGouTaDoiView) -> float:
    return _SMALLEST_MISTAKE * len(view.hand_sizes)


def evaluate(view: TaGouTaDoiView, chance: Chance, deep: bool) -> Evaluation:
    guesses = _Guesses(view, chance, _DEEP_BATCHES if deep else _BATCHES)
    if view.offered:
        return _evaluation(view, guesses.after_picking(view.offered))

    discards = [action for action in view.legal_actions if action != WIN]
    batches = guesses.after([choice_for(view, discard) for discard in discards])
    alike = defaultdict[Hashable, list[int]](list)
    for place, discard in enumerate(discards):
        alike[_likeness(view, discard.tiles[0])].append(place)
    for same in alike.values():
        batches[:, same] = batches[:, same].mean(axis=1, keepdims=True)
    if WIN in view.legal_actions:
        batches = np.insert(batches, view.legal_actions.index(WIN), (1, 0), axis=1)
    return _evaluation(view, batches)


def _evaluation(view: TaGouTaDoiView, batches: Doubles) -> Evaluation:
    wins, losses = batches.mean(axis=0).T
    return from_batches(
        _scores(view, batches).tolist(),
        percentages("win", wins, len(view.hand_sizes) - 1),
        percentages("lose", losses, -1),
    )


def _scores(view: TaGouTaDoiView, batches: Doubles) -> Doubles:
    """By batch and choice. A winner takes a point from each other seat."""
    return (len(view.hand_sizes) - 1) * batches[..., 0] - batches[..., 1]


class _Guesses:
    """Each method gives, by batch and choice, the chances that the seat and that another wins."""

    def __init__(self, view: TaGouTaDoiView, chance: Chance, batches: int) -> None:
        self._view, self._batches = view, batches
        self._luck = np.random.default_rng(chance.seed())

    def after(self, choices: Sequence[int]) -> Doubles:
        return self._played_out(table_of(self._view), choices)

    def after_picking(self, offered: str) -> Doubles:
        """For taking and for drawing. What is taken is known, so its best discard can be found."""
        view, table = self._view, table_of(self._view)
        chances = self._played_out(table, [races.TAKE, races.DRAW])
        hand = (*view.hand, offered)
        if not is_complete(rule_set(view.options), hand):
            table.hands[0] += table.offered
            taken = table._replace(offered=0, not_shown=table.not_shown + table.offered)
            hands = every_hand(view.options["rules"])
            discards = self._played_out(taken, [hands.pack([piece]) for piece in hand])
            chances[:, 0] = discards[:, _scores(view, discards).mean(axis=0).argmax()]
        return chances

    def _played_out(self, table: races.Table, choices: Sequence[int]) -> Doubles:
        distinct, places = np.unique(choices, return_inverse=True)
        chances = np.zeros((self._batches, len(distinct), 2))
        if self._view.takes_in_a_row >= MAX_TAKES_IN_A_ROW:
            return chances[:, places]
        in_play = table._replace(hidden=table.hidden[: len(table.owners) + self._view.stock_size])
        for batch in chances:
            # A guess with nothing to play out parts this batch from the last. In a chosen position
            # whose stock is short, it also picks the pieces that are left out.
            races.wins_and_losses(table, distinct[:0], 1, self._luck)
            batch += races.wins_and_losses(in_play, distinct, _GUESSES, self._luck).T / _GUESSES
        return chances[:, places]


def _likeness(view: TaGouTaDoiView, discard: str) -> Hashable:
    """The same for discards that nothing tells apart: held as often, and shown by nobody."""
    kin = rule_set(view.options).kin
    partners = {piece for piece in COPIES if kin[piece] == kin[discard]}
    shown = set(view.discards)
    for seat in range(len(view.hand_sizes)):
        shown.update(piece for change in view.changes(seat) for piece in change.gained)
    if partners & shown:
        return frozenset(partners)
    return sum(map(view.hand.count, partners)), sum(COPIES[piece] for piece in partners)
