"""Plays and positions weighed by a net, many at a time, looking as far ahead as is asked."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Bytes, Floats, Ints, SmallInts
from chaguan.games.shuanglu.bots import engine, features
from chaguan.games.shuanglu.bots.engine import Plays
from chaguan.games.shuanglu.bots.net import Net, outlooks
from chaguan.games.shuanglu.bots.packing import pack_rules, pack_throws
from chaguan.games.shuanglu.rules.variants import Variant

# By sequel: how the next position's outlook counts for the mover, and what is settled already.
_SIGNS = np.array([-1, 1, 0, 0, 0], np.float32)
_SETTLED = np.array([[0, 0, 0], [0, 0, 0], [1, 0, 0], [1, 1, 0], [0, 0, 0]], np.float32)


class Listing(NamedTuple):
    """The plays of several turns. Those of turn n are from `bounds[n]` up to `bounds[n + 1]`."""

    plays: Plays
    bounds: Ints

    def best_by(self, worth: Floats) -> Ints:
        """For each turn, the number of its first play that is worth most."""
        starts = self.bounds[:-1]
        most = np.repeat(np.maximum.reduceat(worth, starts), np.diff(self.bounds))
        best = np.flatnonzero(worth == most)
        return best[np.searchsorted(best, starts)]


def some_of(plays: Plays, numbers: Ints | slice) -> Plays:
    return Plays(*(column[numbers] for column in plays))


class Judge:
    def __init__(self, variant: Variant, net: Net) -> None:
        self.rules = pack_rules(variant)
        self.net = net
        bonus = variant.double_tokens - variant.win_tokens
        self._tokens = np.array([variant.win_tokens, bonus, 1], np.float32)
        ways = Counter(tuple(sorted(throw)) for throw in variant.throws)
        self._throws = pack_throws(ways)
        self._chances = np.array(list(ways.values()), np.float32) / len(variant.throws)

    def list_plays(self, positions: SmallInts, throws: Ints) -> Listing:
        return Listing(*engine.list_plays(self.rules, positions, throws))

    def describe(self, positions: SmallInts) -> Bytes:
        return features.describe(positions, self.rules.hits, self.rules.shapes)

    def worth(self, outlook: Floats) -> Floats:
        """In tokens: the side's own, less the other's."""
        tokens: Floats = (outlook * self._tokens).sum(axis=-1)
        return tokens

    def of_plays(self, plays: Plays, throws_ahead: int = 0) -> Floats:
        """The mover's outlook after each play."""
        return self.for_mover(plays, self._of_positions(plays.positions, throws_ahead))

    @staticmethod
    def for_mover(plays: Plays, for_next_thrower: Floats) -> Floats:
        outlook: Floats = _SETTLED[plays.sequels] + _SIGNS[plays.sequels, None] * for_next_thrower
        outlook[:, 2] += plays.tokens
        return outlook

    def _of_positions(self, positions: SmallInts, throws_ahead: int) -> Floats:
        if throws_ahead == 0:
            return outlooks(self.net, self.describe(positions), features.ONE)
        return np.array([self._over_all_throws(each, throws_ahead) for each in positions])

    def _over_all_throws(self, position: SmallInts, throws_ahead: int) -> Floats:
        """Each throw is played as the net likes it at a glance, and only that play is followed."""
        listing = self.list_plays(np.repeat([position], len(self._throws), axis=0), self._throws)
        at_a_glance = self.of_plays(listing.plays)
        best = listing.best_by(self.worth(at_a_glance))
        replies = at_a_glance[best]
        if throws_ahead > 1:
            replies = self.of_plays(some_of(listing.plays, best), throws_ahead - 1)
        return (self._chances @ replies).astype(np.float32)
