"""Check shanten against a file of solved hands: `python -m scripts.check_shanten FILE`.

A row is 14 tile numbers, from 0 for 1m to 33 for 7z, and then the shanten. It may be gzipped.
"""

import sys

import numpy as np

from chaguan.games.mahjong import shanten, shanten_many
from chaguan.games.mahjong.hands.shanten import shanten_of
from chaguan.games.mahjong.hands.tiles import KINDS, write_tiles


def main(path: str) -> int:
    rows = np.loadtxt(path, np.int64, ndmin=2)
    hands, solved = rows[:, :14], rows[:, 14]
    counts = np.array([np.bincount(hand, minlength=len(KINDS)) for hand in hands])
    found = {
        "shanten_many": shanten_many(counts),
        "shanten": [shanten(write_tiles(KINDS[tile] for tile in hand)) for hand in hands],
        "the plain count": [shanten_of(row) for row in counts.tolist()],
    }
    for name, results in found.items():
        print(f"{name}: {(results == solved).sum():,} of {len(solved):,} agree")
    return 0 if all((results == solved).all() for results in found.values()) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
