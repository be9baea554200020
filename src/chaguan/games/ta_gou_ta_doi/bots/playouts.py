"""Random deals of Ta Gou Ta Doi, and its rule sets as the engine takes them."""

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints
from chaguan.games.ta_gou_ta_doi.bots.engine import Rules, play_at_random
from chaguan.games.ta_gou_ta_doi.rules.dealing import takers
from chaguan.games.ta_gou_ta_doi.rules.options import MAX_TAKES_IN_A_ROW, rule_set
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, value

_PIECES = np.repeat(np.arange(len(COPIES)), list(COPIES.values()))


def play(game: Game, luck: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    rings = luck.permuted(np.tile(_PIECES, (len(lengths), 1)), axis=1)
    play_at_random(pack_rules(game), rings, luck, scores, lengths)


def pack_rules(game: Game) -> Rules:
    kin = [rule_set(game.options).kin[piece] for piece in COPIES]
    return Rules(
        values=np.array([value(piece) for piece in COPIES], np.int64),
        kin=np.array([1 << kin.index(each) for each in kin], np.int64),
        takers=np.array(takers(game.num_seats), np.int64),
        most_takes=MAX_TAKES_IN_A_ROW,
    )
