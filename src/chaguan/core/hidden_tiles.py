"""Following a hidden hand through a deal whose tiles come and go one at a time."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from chaguan.core.chance import Chance
from chaguan.core.frozen import Tiles, without


class Change(NamedTuple):
    """What the table saw of a hand at one moment. With neither field, a secret tile was drawn."""

    gained: Tiles = ()
    lost: Tiles = ()


SECRET_DRAW = Change()


def unseen(copies: Mapping[str, int], seen: Iterable[str]) -> Counter[str]:
    """How many of each tile are somewhere out of sight."""
    left = dict(copies)
    for tile in seen:
        if tile in left:
            left[tile] -= 1
    return Counter({tile: count for tile, count in left.items() if count > 0})


def known_tiles(changes: Iterable[Change]) -> Tiles:
    """The tiles that everybody can be sure a hand still holds."""
    known: Counter[str] = Counter()
    for change in changes:
        known = known + Counter(change.gained) - Counter(change.lost)
    return tuple(known.elements())


def guess_draws(hand: Tiles, changes: Sequence[Change], chance: Chance) -> Iterator[str]:
    """Secret draws, in order, by which a hand could have come to hold `hand`."""
    draws = []
    for moment in reversed(range(len(changes))):
        change = changes[moment]
        if change == SECRET_DRAW:
            draws.append(chance.choice(without(hand, known_tiles(changes[:moment]))))
            hand = without(hand, draws[-1:])
        else:
            hand = without(hand + change.lost, change.gained)
    return reversed(draws)
