"""A small net that gives a position's outlook, for the side that is about to throw.

An outlook is three expected values, each the side's own less the other's: wins, double wins,
and the tokens still to be gained on the way. So the other side's outlook is its negative.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Bytes, Floats, float_kernel, lowest_bit

WEIGHTS = Path(__file__).with_name("weights")


class Net(NamedTuple):
    """Two hidden layers. The first has a row for each input; the others, one for each output."""

    first: Floats
    first_bias: Floats
    second: Floats
    second_bias: Floats
    last: Floats
    last_bias: Floats

    def save(self, path: Path) -> None:
        np.savez_compressed(path, *(layer.astype(np.float16) for layer in self))


def load(path: Path) -> Net:
    with np.load(path) as layers:
        return Net(*(layer.astype(np.float32) for layer in layers.values()))


@cache
def trained_for(rules: str) -> Net:
    return load(WEIGHTS / f"{rules}.npz")


@float_kernel
def outlooks(net: Net, rows: Bytes, one: int) -> Floats:
    """For rows of features, in which `one` stands for 1.

    The plays of a throw differ in few features, so the first layer adds only what has changed.
    """
    first, second, last = net.first, net.second, net.last
    results = np.empty((len(rows), len(last)), np.float32)
    sums, wide = net.first_bias.copy(), np.empty_like(net.first_bias)
    narrow = np.empty_like(net.second_bias)
    before = np.zeros(rows.shape[1], np.uint8)
    words, words_before = rows.view(np.int64), before.view(np.int64)
    for row in range(len(rows)):
        for word in range(len(words_before)):
            changed = words[row, word] ^ words_before[word]
            while changed:
                byte = lowest_bit(changed) >> 3
                changed &= ~(255 << 8 * byte)
                feature = 8 * word + byte
                step = np.float32((np.int64(rows[row, feature]) - before[feature]) / one)
                before[feature] = rows[row, feature]
                for unit in range(len(sums)):
                    sums[unit] += step * first[feature, unit]
        for unit in range(len(sums)):
            wide[unit] = max(sums[unit], np.float32(0))
        for output in range(len(narrow)):
            total = net.second_bias[output]
            for unit in range(len(wide)):
                total += wide[unit] * second[output, unit]
            narrow[output] = max(total, np.float32(0))
        for output in range(len(last)):
            total = net.last_bias[output]
            for unit in range(len(narrow)):
                total += narrow[unit] * last[output, unit]
            results[row, output] = total
    results[:, :2] = np.tanh(results[:, :2])
    return results
