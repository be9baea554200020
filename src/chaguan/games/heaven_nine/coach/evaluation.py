"""Value each action by playing it out in `master`'s guesses at the hidden hands."""

import numpy as np

from chaguan.core.chance import Chance
from chaguan.core.coach import Estimate, Evaluation, from_batches, percentages
from chaguan.games.heaven_nine.bots import search
from chaguan.games.heaven_nine.bots.compiled_rules import pack_play, pack_rules
from chaguan.games.heaven_nine.bots.master import guess_tables
from chaguan.games.heaven_nine.rules.view import HeavenNineView

# Each batch is a separate walk. Consecutive guesses in one walk are alike, and hide the noise.
_BATCHES = 16
_GUESSES_A_BATCH = 60
# Four tiles can be put down in seventy ways, and a hint must still come within a second.
_PLAYOUTS_A_BATCH = 800
_DEEPER = 8
_TILES_FOR_A_WIN = 10
"""Winning the deal is worth about so many tiles, however many the winner has won."""


def evaluate(view: HeavenNineView, chance: Chance, deep: bool) -> Evaluation:
    rules = pack_rules(view.options)
    plays = np.array([pack_play(action) for action in view.legal_actions], np.int64)
    count = min(_GUESSES_A_BATCH, _PLAYOUTS_A_BATCH // len(plays)) * (_DEEPER if deep else 1)
    batches = np.array(
        [search.play_out(rules, guess_tables(view, chance, count), plays) for _ in range(_BATCHES)]
    )
    means, a_tile = batches.mean(axis=0), smallest_mistake(view)
    return from_batches(
        batches[:, search.SCORE].tolist(),
        percentages("deal", means[search.WINS_DEAL], _TILES_FOR_A_WIN * a_tile),
        percentages("trick", means[search.TAKES_TRICK], a_tile),
        Estimate("tiles", tuple(means[search.TILES_WON].tolist()), a_tile, decimals=1),
    )


def smallest_mistake(view: HeavenNineView) -> float:
    """Return roughly what one tile is worth to the seat."""
    return view.multiplier if view.seat == view.dealer else 1
