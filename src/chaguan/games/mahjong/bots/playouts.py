"""Random deals of mahjong, and its rule sets as the engine takes them."""

from collections import Counter
from functools import lru_cache

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints
from chaguan.games.mahjong.bots.engine import play_at_random
from chaguan.games.mahjong.bots.table import Rules
from chaguan.games.mahjong.rules.faan import FAAN, flower_patterns
from chaguan.games.mahjong.rules.fits import fits
from chaguan.games.mahjong.rules.options import SCALES, SEATS, RuleSet, rule_set
from chaguan.games.mahjong.rules.tiles import FLOWERS, KINDS
from chaguan.games.mahjong.rules.wins import FLOWER_WINS

NUMBERS = {tile: number for number, tile in enumerate(KINDS + FLOWERS)}


def play(game: Game, luck: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    rules = rule_set(game.options)
    tiles = [NUMBERS[tile] for tile in Counter(rules.copies).elements()]
    walls = luck.permuted(np.tile(tiles, (len(lengths), 1)), axis=1).astype(np.int8)
    dealers = luck.integers(SEATS, size=len(lengths))
    play_at_random(pack_rules(rules), walls, dealers, luck, scores, lengths)


@lru_cache(maxsize=16)
def pack_rules(rules: RuleSet) -> Rules:
    patterns = [(name.replace("-", "_"), np.int64) for name in FAAN]
    by_count = [FLOWER_WINS[n].faan if n in FLOWER_WINS else 0 for n in range(len(FLOWERS) + 1)]
    return Rules(
        kongs=rules.kongs,
        orphans=rules.orphans,
        robbing=rules.robbing,
        win_after_claim=rules.win_after_claim,
        passing_bars_win=rules.passing_bars_win,
        counts_faan=rules.counts_faan,
        min_faan=rules.min_faan,
        is_shared=rules.payer == "shared",
        liability=rules.liability,
        takers=np.array(rules.takers, np.int64),
        shares=np.array(SCALES.get(rules.scale, (1,))[: rules.limit + 1], np.int64),
        faan=np.array([tuple(FAAN.values())], patterns),
        flower_faan=_flower_faan(rules),
        flower_wins=np.array(by_count, np.int64),
        fits=fits(),
        chow_fits=fits(pungs=False) if rules.counts_faan else fits(),
    )


def _flower_faan(rules: RuleSet) -> Ints:
    faan = np.zeros((SEATS, 1 << len(FLOWERS)), np.int64)
    for wind, shown in np.ndindex(faan.shape) if rules.flowers else ():
        flowers = tuple(flower for place, flower in enumerate(FLOWERS) if shown >> place & 1)
        faan[wind, shown] = sum(pattern.faan for pattern in flower_patterns(flowers, wind))
    return faan
