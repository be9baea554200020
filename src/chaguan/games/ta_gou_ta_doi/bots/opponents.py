"""How likely each hand is for an opponent, given what it took, passed and discarded.

Pieces that make a set with each other are one kin, and a hand is a count for each kin. There are
few enough hands to update the likelihood of every one, turn by turn.
"""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from chaguan.core.frozen import Tiles
from chaguan.core.hidden_tiles import unseen
from chaguan.core.kernels import Doubles, Ints
from chaguan.games.ta_gou_ta_doi.rules.options import HAND_SIZE, RULE_SETS
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView

# The likelihood of a play that makes no sense for a hand, where a sensible play has 1.
_MISTAKE = 0.02
# How often a seat throws any single piece, and not the one with the fewest outs.
_CARELESS = 0.15
_FACTORIALS = np.cumprod([1.0, *range(1, HAND_SIZE + 1)])


class AllHands(NamedTuple):
    """Every possible hand of five. A packed hand has four bits for each kin's count."""

    kin_of: Mapping[str, int]
    packed: Ints
    """The packed hands, in rising order."""
    counts: Ints
    """By kin and hand, the number of pieces. The next two arrays have the same shape."""
    with_one_more: Ints
    """An index for the hand of six that has one more piece of the kin."""
    has_single: Doubles

    def pack(self, pieces: Iterable[str]) -> int:
        return sum(1 << 4 * self.kin_of[piece] for piece in pieces)

    def by_kin(self, pieces: Iterable[str]) -> Ints:
        """Count the pieces of each kin, as a column."""
        kins = [self.kin_of[piece] for piece in pieces]
        return np.bincount(kins, minlength=len(self.counts))[:, None]


class _SeenTurn(NamedTuple):
    """What everybody saw of an opponent's turn. `offered` and `discarded` are kins."""

    offered: int | None
    took: bool
    discarded: int
    elsewhere: Tiles
    """The pieces that the whole table knew to be out of this seat's hand."""


@cache
def all_hands(rules: str) -> AllHands:
    kin = RULE_SETS[rules].kin
    kins = list(dict.fromkeys(kin.values()))
    kin_of = {piece: kins.index(kin[piece]) for piece in COPIES}
    most = np.bincount(list(kin_of.values()), list(COPIES.values()))
    ones = 1 << 4 * np.arange(len(kins), dtype=np.int64)[:, None]

    packed = np.sort([sum(five) for five in combinations_with_replacement(ones.flat, HAND_SIZE)])
    packed = packed[(packed // ones % 16 <= most[:, None]).all(axis=0)]
    counts = packed // ones % 16
    _, sixes = np.unique(packed + ones, return_inverse=True)
    return AllHands(kin_of, packed, counts, sixes, (counts % 2).astype(np.float64))


def likelihoods(view: TaGouTaDoiView, seat: int) -> Doubles:
    """Return each hand's likelihood, for any one order of its pieces that nobody has seen."""
    hands = all_hands(view.options["rules"])
    hidden = np.maximum(hands.counts - hands.by_kin(view.known_hand(seat)), 0)
    ways = _ways_to_hold(view.options["rules"], *_seen_turns(hands, view, seat))
    each: Doubles = ways * _FACTORIALS[hidden].prod(axis=0)
    return each


def _seen_turns(
    hands: AllHands, view: TaGouTaDoiView, seat: int
) -> tuple[Tiles, tuple[_SeenTurn, ...]]:
    """Return the turned stack, if the seat started with it, and the seat's turns so far."""
    known = [Counter[str]() for _ in view.hand_sizes]
    turned, pile, turns, took = (), Counter[str](), [], False
    offered = None
    for event in view.history:
        who = event.values.get("seat", seat)
        match event.code:
            case "ta-gou-ta-doi.started":
                known[who].update(event.values["pieces"])
                turned = event.values["pieces"] if who == seat else ()
            case "ta-gou-ta-doi.took":
                pile -= Counter([event.values["piece"]])
                known[who][event.values["piece"]] += 1
                took = True
            case "ta-gou-ta-doi.discarded":
                piece = event.values["piece"]
                if who == seat:
                    elsewhere = tuple(sum(known[:seat] + known[seat + 1 :], pile).elements())
                    turns.append(_SeenTurn(offered, took, hands.kin_of[piece], elsewhere))
                known[who] -= Counter([piece])
                pile[piece] += 1
                offered, took = hands.kin_of[piece], False
    return turned, tuple(turns)


@lru_cache(maxsize=64)
def _ways_to_hold(rules: str, turned: Tiles, turns: tuple[_SeenTurn, ...]) -> Doubles:
    """Sum the orders of draws that lead to each hand, weighted by how likely its choices were."""
    hands = all_hands(rules)
    if not turns:
        dealt = hands.counts - hands.by_kin(turned)
        orders: Doubles = (dealt >= 0).all(axis=0) / _FACTORIALS[dealt].prod(axis=0)
        return orders
    offered, took, discarded, elsewhere = turns[-1]
    fives, gained = _ways_to_hold(rules, turned, turns[:-1]), hands.with_one_more
    if offered is not None:
        suits_it = hands.has_single[offered] == took
        fives = fives * np.where(suits_it, 1.0, _MISTAKE)
        gained = gained[[offered]] if took else gained
    sixes = np.bincount(gained.ravel(), np.tile(fives, len(gained)), hands.with_one_more.max() + 1)
    ways: Doubles = sixes[hands.with_one_more[discarded]]
    ways = ways * _discard_likelihoods(hands, discarded, elsewhere)
    return ways / (ways.max() or 1.0)


def _discard_likelihoods(hands: AllHands, discarded: int, elsewhere: Tiles) -> Doubles:
    """Return how likely the discard was, for each hand that it could have left."""
    outs = hands.by_kin(unseen(COPIES, elsewhere).elements()) - hands.counts
    its_outs, singles = outs[discarded] - 1, hands.has_single
    is_fewest = (singles * (outs < its_outs)).sum(axis=0) == 0
    with_care = is_fewest / ((singles * (outs == its_outs)).sum(axis=0) + 1)
    chances = (1 - _CARELESS) * with_care + _CARELESS / (singles.sum(axis=0) + 1)
    # A discard that leaves a single of its kin has broken up a set.
    return np.where(singles[discarded], _MISTAKE * _CARELESS, chances)
