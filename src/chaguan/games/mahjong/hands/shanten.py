"""How far a hand is from complete, and which tiles would bring it nearer."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, lru_cache
from itertools import product

from chaguan.games.mahjong.rules.tiles import INDEX, KINDS


def count_kinds(tiles: Iterable[str]) -> list[int]:
    """How many there are of each of the 34 kinds."""
    counts = [0] * len(KINDS)
    for tile in tiles:
        counts[INDEX[tile]] += 1
    return counts


# Shanten is measured against the nearest complete hand that the set could make, so it never
# counts on a fifth copy. For each suit, a "fit" gives the most held tiles that a target of so
# many groups, with or without the pair, can keep: fit[2 * groups + pairs].
_Fit = tuple[int, ...]
_SHAPES = 10

# While a suit is scanned, the targets that can be reached are the bits of one int, numbered
# 16 * (2 * groups + pairs) + tiles kept. Adding a group, the pair or a kept tile is a shift.
# From bit 0, a pung that keeps two held tiles leads to bit 16 * 2 + 2, and the pair with one more
# kept tile then to bit 16 * 3 + 3.
_SHAPE_BITS = 16
_ONE_SHAPE = (1 << _SHAPE_BITS) - 1
_ANY_SHAPE = (1 << _SHAPE_BITS * _SHAPES) - 1
_WITHOUT_PAIR = sum(_ONE_SHAPE << _SHAPE_BITS * shape for shape in range(0, _SHAPES, 2))


def shanten_of(counts: Sequence[int]) -> int:
    """`shanten` for `count_kinds` of a hand that is known to be sound."""
    groups = sum(counts) // 3
    return 3 * groups + 2 - tiles_kept(counts, groups) - 1


def tiles_kept(counts: Sequence[int], groups: int, pungs_allowed: bool = True) -> int:
    """The most of these tiles that a hand of so many groups and a pair can use."""
    held = tuple(counts)
    left = _joined(_suit_fit(held[0:9], pungs_allowed), _suit_fit(held[9:18], pungs_allowed))
    right = _joined(_suit_fit(held[18:27], pungs_allowed), _suit_fit(held[27:], pungs_allowed))
    return _joined(left, right)[2 * groups + 1]


def kinds_wanted(counts: Sequence[int], groups: int, pungs_allowed: bool = True) -> list[int]:
    """The kinds, in order, of which one more would join a held tile and raise `tiles_kept`."""
    held = tuple(counts)
    suits = held[0:9], held[9:18], held[18:27], held[27:]
    first, second, third, honours = fits = [_suit_fit(suit, pungs_allowed) for suit in suits]
    left, right = _joined(first, second), _joined(third, honours)
    others = (second, right), (first, right), (honours, left), (third, left)
    wanted: list[int] = []
    for place, suit in enumerate(suits):
        shapes = _best_shapes(fits[place], _joined(*others[place]), groups)
        wanted += _numbers_wanted(suit, shapes, pungs_allowed, 9 * place)
    return wanted


@lru_cache(maxsize=1 << 15)
def _best_shapes(fit: _Fit, rest: _Fit, groups: int) -> tuple[int, ...]:
    """The shapes that one suit takes in the targets that keep the most of the whole hand."""
    whole = 2 * groups + 1
    kept = [fit[shape] + rest[whole - shape] for shape in range(whole + 1)]
    return tuple(shape for shape, count in enumerate(kept) if count == max(kept))


@lru_cache(maxsize=1 << 15)
def _numbers_wanted(
    suit: tuple[int, ...], shapes: tuple[int, ...], pungs_allowed: bool, first_kind: int
) -> tuple[int, ...]:
    fit, reach = _suit_fit(suit, pungs_allowed), 2 if len(suit) == 9 else 0
    return tuple(
        first_kind + number
        for number, grown in enumerate(_with_one_more(suit, pungs_allowed))
        if any(suit[max(number - reach, 0) : number + reach + 1])
        and any(grown[shape] > fit[shape] for shape in shapes)
    )


@lru_cache(maxsize=1 << 15)
def _with_one_more(suit: tuple[int, ...], pungs_allowed: bool) -> tuple[_Fit, ...]:
    grown = ((*suit[:number], held + 1, *suit[number + 1 :]) for number, held in enumerate(suit))
    return tuple(_suit_fit(each, pungs_allowed) for each in grown)


@lru_cache(maxsize=1 << 16)
def _suit_fit(suit: tuple[int, ...], pungs_allowed: bool) -> _Fit:
    has_runs = len(suit) == 9
    # A suit fits as its mirror image does, and honours as they do in any order.
    alike = min(suit, suit[::-1]) if has_runs else tuple(sorted(suit))
    if alike != suit:
        return _suit_fit(alike, pungs_allowed)
    return _fit_of(_scanned(suit, 7 if has_runs else 0, pungs_allowed)[0, 0])


@lru_cache(maxsize=1 << 12)
def _scanned(
    start: tuple[int, ...], run_starts: int, pungs_allowed: bool
) -> Mapping[tuple[int, int], int]:
    """The targets that the start of a suit can reach.

    They are listed by how many unfinished runs need the next number, and how many the one after.
    """
    if not start:
        return {(0, 0): 1}
    held, runs_allowed = start[-1], len(start) <= run_starts
    reached: dict[tuple[int, int], int] = {}
    for (owed, owed_next), targets in _scanned(start[:-1], run_starts, pungs_allowed).items():
        for runs, groups, pairs, used in _uses(owed, runs_allowed, pungs_allowed):
            extended = targets & _WITHOUT_PAIR if pairs else targets
            shift = _SHAPE_BITS * (2 * groups + pairs) + min(used, held)
            key = (owed_next + runs, runs)
            reached[key] = reached.get(key, 0) | (extended << shift) & _ANY_SHAPE
    return reached


@lru_cache(maxsize=1 << 12)
def _fit_of(targets: int) -> _Fit:
    return tuple(
        (targets >> _SHAPE_BITS * shape & _ONE_SHAPE).bit_length() - 1 for shape in range(_SHAPES)
    )


@cache
def _uses(
    owed: int, runs_allowed: bool, pungs_allowed: bool
) -> tuple[tuple[int, int, int, int], ...]:
    """What can start at one number within its four copies: runs, groups, pairs, copies used."""
    uses = []
    # Three runs alike are also three pungs, so two are enough.
    for runs, pungs, pairs in product(
        range(1 + 2 * runs_allowed), range(1 + pungs_allowed), range(2)
    ):
        used = owed + runs + 3 * pungs + 2 * pairs
        if used <= 4:
            uses.append((runs, runs + pungs, pairs, used))
    return tuple(uses)


@lru_cache(maxsize=1 << 15)
def _joined(first: _Fit, second: _Fit) -> _Fit:
    best = [0] * _SHAPES
    for one in range(_SHAPES):
        for other in range(_SHAPES - one):
            if not (one % 2 and other % 2):
                best[one + other] = max(best[one + other], first[one] + second[other])
    return tuple(best)
