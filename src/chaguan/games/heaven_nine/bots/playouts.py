"""Random deals, compiled."""

from collections import Counter

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints, Records, kernel
from chaguan.games.heaven_nine.bots import compiled_rules
from chaguan.games.heaven_nine.bots.compiled_rules import Rules, pack_rules, pack_tiles
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, rule_set
from chaguan.games.heaven_nine.rules.tiles import COPIES

_TILES = np.array([pack_tiles([tile]) for tile in Counter(COPIES).elements()], np.int64)


def play(game: Game, rng: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    tables = np.zeros(len(lengths), compiled_rules.TABLE)
    shuffled = rng.permuted(np.tile(_TILES, (len(tables), 1)), axis=1)
    tables["hands"] = shuffled.reshape(-1, SEATS, HAND_SIZE).sum(axis=2)
    tables["dealer"] = tables["seat"] = rng.integers(SEATS, size=len(tables))
    tables["multiplier"] = rule_set(game.options).first_streak + 1
    play_at_random(pack_rules(game.options), tables, rng, lengths)
    scores[:] = tables["scores"]


@kernel
def play_at_random(rules: Rules, tables: Records, rng: np.random.Generator, lengths: Ints) -> None:
    """Play each table to its end, choosing evenly among the legal plays."""
    plays = np.empty(compiled_rules.MOST_PLAYS, np.int64)
    for deal in range(len(tables)):
        table = tables[deal]
        while not table.is_over:
            count = compiled_rules.list_plays(rules, compiled_rules.turn_at(table), plays)
            compiled_rules.make_play(rules, table, plays[int(rng.random() * count)])
            lengths[deal] += 1
