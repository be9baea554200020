"""Hong Kong's patterns and their faan. `bots/compiled_hands.py` repeats them for the playouts."""

from collections.abc import Iterator, Mapping

from chaguan.core.frozen import Tiles
from chaguan.games.mahjong.hands import tiles
from chaguan.games.mahjong.hands.shapes import is_thirteen_orphans, splits
from chaguan.games.mahjong.hands.tiles import DRAGONS, FLOWERS, HONOURS, TERMINALS, WIND_TILES
from chaguan.games.mahjong.hands.wins import Pattern, Score, WinningHand

_Groups = tuple[Tiles, ...]

MOST_FAAN = 13
DRAGON_PUNGS = dict(zip(DRAGONS, ("white-dragon", "green-dragon", "red-dragon"), strict=True))

FAAN = {
    **dict.fromkeys(("big-winds", "thirteen-orphans", "four-kongs", "heavenly", "earthly"), 13),
    **dict.fromkeys(("all-honours", "all-terminals", "nine-gates"), 10),
    **dict.fromkeys(("big-dragons", "four-concealed-pungs", "second-kong"), 8),
    "full-flush": 7,
    "small-winds": 6,
    "small-dragons": 5,
    "terminals-and-honours": 4,
    **dict.fromkeys(("all-pungs", "half-flush"), 3),
    **dict.fromkeys(("all-flowers", "all-seasons"), 2),
    **dict.fromkeys(("all-chows", *DRAGON_PUNGS.values(), "seat-wind", "round-wind"), 1),
    **dict.fromkeys(("concealed", "self-drawn", "robbing", "last-tile", "replacement"), 1),
    **dict.fromkeys(("own-flower", "own-season", "no-flowers"), 1),
}
"""Largest first, which is the order in which they are shown."""

FOR_FLOWERS = ("all-flowers", "all-seasons", "own-flower", "own-season", "no-flowers")

# The smaller patterns that a larger one includes, and that are not counted beside it.
_INCLUDES = {
    "all-flowers": {"own-flower"},
    "all-seasons": {"own-season"},
    "terminals-and-honours": {"all-pungs"},
    "small-dragons": set(DRAGON_PUNGS.values()),
    "small-winds": {"seat-wind", "round-wind"},
    "big-dragons": set(DRAGON_PUNGS.values()),
    "second-kong": {"replacement"},
    "four-concealed-pungs": {"all-pungs", "concealed"},
}
# Each includes every other pattern of tiles, and being concealed.
_WHOLE_HANDS = {"all-honours", "all-terminals", "nine-gates"}
_NINE_GATES = "1112345678999"


def best_score(hand: WinningHand, worth: Mapping[str, int]) -> Score | None:
    """Score the hand's best split by each pattern's `worth`. Return None if it is not complete."""
    if is_thirteen_orphans(hand.concealed):
        return _added_up({"thirteen-orphans"}, (tiles.in_order(hand.concealed),), worth)
    scores = (_score(hand, groups, worth) for groups in splits(hand.concealed))
    return max(scores, key=lambda score: score.faan, default=None)


def flower_patterns(
    flowers: Tiles | None, seat_wind: int, worth: Mapping[str, int] = FAAN
) -> tuple[Pattern, ...]:
    """Return what the flowers alone add to any hand."""
    return _added_up(set(_for_flowers(flowers, seat_wind)), (), worth).patterns


def _score(hand: WinningHand, split: _Groups, worth: Mapping[str, int]) -> Score:
    groups = (*split, *hand.exposed, *hand.concealed_kongs)
    # A kong counts as a pung.
    pungs = {group[0] for group in groups if len(group) > 2 and group[0] == group[1]}
    pair = next(group[0] for group in groups if len(group) == 2)
    found = {*_for_groups(hand, groups, pungs, pair), *_for_honours(hand, pungs, pair)}
    found.update(_for_suits(hand, groups))
    if whole := found & _WHOLE_HANDS & worth.keys():
        found = whole | {name for name in found if worth.get(name) == MOST_FAAN}
    found |= {*_for_the_win(hand), *_for_flowers(hand.flowers, hand.seat_wind)}
    return _added_up(found, split, worth)


def _added_up(found: set[str], groups: _Groups, worth: Mapping[str, int]) -> Score:
    """Total the patterns that no other includes. One worth the most faan stands alone."""
    included = {name for larger in found & worth.keys() for name in _INCLUDES.get(larger, ())}
    patterns = [Pattern(name, faan) for name, faan in worth.items() if name in found - included]
    if patterns and patterns[0].faan == MOST_FAAN:
        del patterns[1:]
    return Score(sum(faan for _, faan in patterns), tuple(patterns), groups)


def _for_groups(hand: WinningHand, groups: _Groups, pungs: set[str], pair: str) -> Iterator[str]:
    if not hand.exposed and not hand.concealed_kongs:
        yield "concealed"
    if not pungs:
        yield "all-chows"
    if len(pungs) == 4:
        yield "all-pungs"
        if not hand.exposed and (hand.self_drawn or hand.tile == pair):
            yield "four-concealed-pungs"
    if sum(len(group) == 4 for group in groups) == 4:
        yield "four-kongs"


def _for_honours(hand: WinningHand, pungs: set[str], pair: str) -> Iterator[str]:
    yield from (name for tile, name in DRAGON_PUNGS.items() if tile in pungs)
    if WIND_TILES[hand.seat_wind] in pungs:
        yield "seat-wind"
    if WIND_TILES[hand.round_wind] in pungs:
        yield "round-wind"
    for family, kinds in (("dragons", DRAGONS), ("winds", WIND_TILES)):
        if pungs.issuperset(kinds):
            yield f"big-{family}"
        elif pungs.union([pair]).issuperset(kinds):
            yield f"small-{family}"


def _for_suits(hand: WinningHand, groups: _Groups) -> Iterator[str]:
    kinds = {tile for group in groups for tile in group}
    numbered = {tile for tile in kinds if tile[1] != HONOURS}
    has_honours = numbered != kinds
    if not numbered:
        yield "all-honours"
    elif numbered <= TERMINALS:
        yield "terminals-and-honours" if has_honours else "all-terminals"
    if len({tile[1] for tile in numbered}) == 1:
        yield "half-flush" if has_honours else "full-flush"
        numbers = "".join(tile[0] for tile in hand.concealed)
        is_gated = all(numbers.count(number) >= _NINE_GATES.count(number) for number in _NINE_GATES)
        if is_gated and not has_honours:
            yield "nine-gates"


def _for_the_win(hand: WinningHand) -> Iterator[str]:
    earned = {
        "self-drawn": hand.self_drawn,
        "robbing": hand.robbed,
        "last-tile": hand.last_tile,
        "replacement": hand.replacement >= 1,
        "second-kong": hand.replacement >= 2,
        "heavenly": hand.heavenly,
        "earthly": hand.earthly,
    }
    return (name for name, is_earned in earned.items() if is_earned)


def _for_flowers(flowers: Tiles | None, seat_wind: int) -> Iterator[str]:
    if flowers is None:
        return
    if not flowers:
        yield "no-flowers"
    for name, four in (("flower", FLOWERS[:4]), ("season", FLOWERS[4:])):
        if four[seat_wind] in flowers:
            yield f"own-{name}"
        if set(four) <= set(flowers):
            yield f"all-{name}s"
