"""Value each action by playing it out in `master`'s guesses at the hidden pieces."""

from collections import defaultdict
from collections.abc import Hashable, Sequence

import numpy as np

from chaguan.core.action import WIN
from chaguan.core.chance import Chance
from chaguan.core.coach import Evaluation, from_batches, percentages
from chaguan.core.kernels import Doubles
from chaguan.games.ta_gou_ta_doi.bots import search
from chaguan.games.ta_gou_ta_doi.bots.master import pack_choice, pack_table
from chaguan.games.ta_gou_ta_doi.bots.opponents import all_hands
from chaguan.games.ta_gou_ta_doi.rules.options import MAX_TAKES_IN_A_ROW, is_complete, rule_set
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

_BATCHES, _DEEP_BATCHES = 32, 320
_GUESSES = 300
"""The guesses in each batch."""
_SMALLEST_MISTAKE = 0.05
"""As a loss in the chance to win."""


def smallest_mistake(view: TaGouTaDoiView) -> float:
    return _SMALLEST_MISTAKE * len(view.hand_sizes)


def evaluate(view: TaGouTaDoiView, chance: Chance, deep: bool) -> Evaluation:
    """Value each legal action. Equivalent discards are averaged, so noise cannot part them."""
    simulation = _Simulation(view, chance, _DEEP_BATCHES if deep else _BATCHES)
    if view.offered:
        return _evaluation(view, simulation.after_picking(view.offered))

    discards = [action for action in view.legal_actions if action != WIN]
    batches = simulation.play(pack_table(view), [pack_choice(view, each) for each in discards])
    alike = defaultdict[Hashable, list[int]](list)
    for place, discard in enumerate(discards):
        alike[_equivalence_key(view, discard.tiles[0])].append(place)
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
    """Return mean scores by batch and choice. A winner takes a point from each other seat."""
    return (len(view.hand_sizes) - 1) * batches[..., 0] - batches[..., 1]


class _Simulation:
    """Plays choices out. Each method gives the chances to win and to lose, by batch and choice."""

    def __init__(self, view: TaGouTaDoiView, chance: Chance, batches: int) -> None:
        self._view, self._batches = view, batches
        self._rng = np.random.default_rng(chance.seed())

    def after_picking(self, offered: str) -> Doubles:
        """Play out taking and drawing. The taken piece is known, so its best discard is used."""
        view, table = self._view, pack_table(self._view)
        chances = self.play(table, [search.TAKE, search.DRAW])
        hand = (*view.hand, offered)
        if not is_complete(rule_set(view.options), hand):
            table.hands[0] += table.offered
            taken = table._replace(offered=0, not_shown=table.not_shown + table.offered)
            hands = all_hands(view.options["rules"])
            discards = self.play(taken, [hands.pack([piece]) for piece in hand])
            chances[:, 0] = discards[:, _scores(view, discards).mean(axis=0).argmax()]
        return chances

    def play(self, table: search.PackedTable, choices: Sequence[int]) -> Doubles:
        distinct, places = np.unique(choices, return_inverse=True)
        chances = np.zeros((self._batches, len(distinct), 2))
        if self._view.takes_in_a_row >= MAX_TAKES_IN_A_ROW:
            return chances[:, places]
        in_play = table._replace(hidden=table.hidden[: len(table.owners) + self._view.stock_size])
        for batch in chances:
            # Guessing once with no choices makes this batch independent of the last. In a set-up
            # position with a short stock, it also picks the pieces that are left out.
            search.wins_and_losses(table, distinct[:0], 1, self._rng)
            batch += search.wins_and_losses(in_play, distinct, _GUESSES, self._rng).T / _GUESSES
        return chances[:, places]


def _equivalence_key(view: TaGouTaDoiView, discard: str) -> Hashable:
    """Return a key that discards share if they are held equally often and nobody showed them."""
    kin = rule_set(view.options).kin
    partners = {piece for piece in COPIES if kin[piece] == kin[discard]}
    shown = set(view.discards)
    for seat in range(len(view.hand_sizes)):
        shown.update(piece for change in view.changes(seat) for piece in change.gained)
    if partners & shown:
        return frozenset(partners)
    return sum(map(view.hand.count, partners)), sum(COPIES[piece] for piece in partners)
