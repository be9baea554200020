"""Random deals, compiled."""

from collections import Counter

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints, Records, kernel
from chaguan.games.heaven_nine.bots.compiled_rules import (
    MOST_PLAYS,
    TABLE,
    Rules,
    list_plays,
    make_play,
    pack_rules,
    pack_tiles,
    turn_at,
)
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, rule_set
from chaguan.games.heaven_nine.rules.tiles import COPIES

_TILES = np.array([pack_tiles([tile]) for tile in Counter(COPIES).elements()], np.int64)


def play(game: Game, rng: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    tables = np.zeros(len(lengths), TABLE)
    shuffled = rng.permuted(np.tile(_TILES, (len(tables), 1)), axis=1)
    tables["hands"] = shuffled.reshape(-1, SEATS, HAND_SIZE).sum(axis=2)
    tables["dealer"] = tables["seat"] = rng.integers(SEATS, size=len(tables))
    tables["multiplier"] = rule_set(game.options).first_streak + 1
    play_at_random(pack_rules(game.options), tables, rng, lengths)
    scores[:] = tables["scores"]


@kernel
def play_at_random(rules: Rules, tables: Records, rng: np.random.Generator, lengths: Ints) -> None:
    """Play each table to its end, choosing evenly among the legal plays."""
    plays = np.empty(MOST_PLAYS, np.int64)
    for deal in range(len(tables)):
        table = tables[deal]
        while not table.is_over:
            count = list_plays(rules, turn_at(table), plays)
            make_play(rules, table, plays[int(rng.random() * count)])
            lengths[deal] += 1
