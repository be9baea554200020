"""Random games of Shuanglu, compiled."""

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints
from chaguan.games.shuanglu.bots.engine import play_at_random
from chaguan.games.shuanglu.bots.packing import pack_rules, starting_position
from chaguan.games.shuanglu.rules.options import rule_set


def play(game: Game, luck: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    variant = rule_set(game.options)
    play_at_random(pack_rules(variant), starting_position(variant), luck, scores, lengths)
