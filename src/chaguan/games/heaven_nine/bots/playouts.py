"""Random deals of Heaven-Nine, compiled."""

from collections import Counter

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints
from chaguan.games.heaven_nine.bots import engine
from chaguan.games.heaven_nine.bots.packing import pack_rules, pack_tiles
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, rule_set
from chaguan.games.heaven_nine.rules.tiles import COPIES

_TILES = np.array([pack_tiles([tile]) for tile in Counter(COPIES).elements()], np.int64)


def play(game: Game, luck: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    tables = np.zeros(len(lengths), engine.TABLE)
    shuffled = luck.permuted(np.tile(_TILES, (len(tables), 1)), axis=1)
    tables["hands"] = shuffled.reshape(-1, SEATS, HAND_SIZE).sum(axis=2)
    tables["dealer"] = tables["seat"] = luck.integers(SEATS, size=len(tables))
    tables["multiplier"] = rule_set(game.options).first_streak + 1
    engine.play_at_random(pack_rules(game.options), tables, luck, lengths)
    scores[:] = tables["scores"]
