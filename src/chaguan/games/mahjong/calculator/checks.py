"""Every check that a typed hand is possible. A rule set takes the hand on trust after these.

The checks raise the documented errors of `mahjong.score`, some of which name its keywords. The page
and the command, which also take unfinished hands, show them through `reword_for_player`.
"""

from collections import Counter
from itertools import product

from chaguan.core.errors import InvalidInput
from chaguan.core.text import check_copies
from chaguan.games.mahjong.calculator.hand import FULL_HAND, GROUPS, KONG, Hand
from chaguan.games.mahjong.hands.shapes import is_thirteen_orphans
from chaguan.games.mahjong.hands.tiles import COPIES, FLOWERS, RUNS, write_tiles
from chaguan.games.mahjong.rule_sets.base import RuleSet

# Pairs of a hand's fields that cannot both be set.
_CLASHES = (
    *product(("heavenly", "replacement", "self_drawn"), ("robbed", "earthly")),
    *product(("heavenly", "earthly"), ("exposed", "concealed_kongs", "last_tile")),
    ("robbed", "earthly"),
    ("robbed", "last_tile"),
)
# A side of a clash is worded by `faan.way.NAME`, with hyphens in its name, except for these.
_WAY_KEYS = {"self_drawn=False": "discard", "concealed_kongs": "concealed-kong"}


def check_tiles(hand: Hand) -> None:
    """Refuse flowers, groups or copies of a tile that no hand can have."""
    _check_flowers(hand)
    _check_groups(hand)
    check_copies(hand.tiles, COPIES)
    _check_group_count(hand)


def check_tiles_so_far(hand: Hand, rules: RuleSet) -> None:
    """Refuse what no further tile could put right, naming first what is easiest to see."""
    if hand.flowers and not rules.flowers:
        raise InvalidInput("faan.played-without-flowers")
    if hand.kongs and not rules.kongs:
        raise InvalidInput("faan.played-without-kongs")
    if hand.robbed and not rules.robbing:
        raise InvalidInput("faan.played-without-robbing")
    check_copies(hand.tiles, COPIES)
    _check_flowers(hand)
    _check_group_count(hand)
    if hand.missing < 0:
        fours = [tile for tile, count in Counter(hand.concealed).items() if count == KONG]
        if len(fours) >= -hand.missing:
            raise InvalidInput("faan.kong-in-hand", tile=fours[0], found=FULL_HAND - hand.missing)
        raise InvalidInput("faan.too-many", count=-hand.missing)
    _check_groups(hand)


def _check_flowers(hand: Hand) -> None:
    for tile in hand.flowers:
        if tile not in FLOWERS:
            raise InvalidInput("mahjong.not-a-flower", tile=tile)
    check_copies(hand.flowers, dict.fromkeys(FLOWERS, 1))


def _check_groups(hand: Hand) -> None:
    for group in hand.exposed:
        if group not in RUNS and not (len(set(group)) == 1 and len(group) in (3, KONG)):
            raise InvalidInput("mahjong.not-a-group", text=write_tiles(group))
    for group in hand.concealed_kongs:
        if len(set(group)) != 1 or len(group) != KONG:
            raise InvalidInput("mahjong.not-a-kong", text=write_tiles(group))


def _check_group_count(hand: Hand) -> None:
    if len(hand.laid_down) > GROUPS:
        raise InvalidInput("mahjong.too-many-groups", found=len(hand.laid_down))


def check_ways(hand: Hand) -> None:
    """Refuse ways of winning that contradict each other, or the tiles of this full hand."""
    for name in ("heavenly", "replacement"):
        if getattr(hand, name) and not hand.self_drawn:
            raise InvalidInput("options-clash", first=name, second="self_drawn=False")
    for first, second in _CLASHES:
        if getattr(hand, first) and getattr(hand, second):
            raise InvalidInput("options-clash", first=first, second=second)
    is_dealer = hand.seat_wind == "E"
    if (hand.heavenly and not is_dealer) or (hand.earthly and is_dealer):
        raise InvalidInput("mahjong.wrong-seat-for-first-win")
    if hand.robbed and hand.tiles.count(hand.concealed[-1]) > 1:
        raise InvalidInput("mahjong.robbed-tile-held", tile=hand.concealed[-1])
    if hand.replacement > hand.kongs:
        raise InvalidInput("mahjong.too-few-kongs", replacement=hand.replacement, found=hand.kongs)


def why_incomplete(hand: Hand, rules: RuleSet) -> InvalidInput:
    """Return the error for a hand that neither wins nor waits under these rules."""
    if hand.missing > 1:
        return InvalidInput("faan.too-few", count=hand.missing)
    if list(Counter(hand.concealed).values()) == [2] * 7:
        return InvalidInput("faan.seven-pairs")
    if is_thirteen_orphans(hand.concealed):
        return InvalidInput("faan.played-without-orphans")
    code, count = rules.nearest_shape(hand.concealed)
    return InvalidInput(code, count=count)


def reword_for_player(error: InvalidInput) -> InvalidInput:
    """Return the error in a player's words, if it has others than `mahjong.score` uses."""
    values = error.values
    match error.code:
        case "too-many-copies" if values["tile"] in FLOWERS:
            return InvalidInput("faan.flower-twice", tile=values["tile"])
        case "too-many-copies":
            return InvalidInput("faan.fifth-copy", tile=values["tile"], found=values["found"])
        case "options-clash":
            keys = {side: _WAY_KEYS.get(way, way.replace("_", "-")) for side, way in values.items()}
            return InvalidInput("faan.clash", **keys)
        case "mahjong.too-few-kongs":
            return InvalidInput("faan.too-few-kongs", count=values["replacement"])
        case "mahjong.robbed-tile-held":
            return InvalidInput("faan.robbed-tile-held", tile=values["tile"])
        case "mahjong.wrong-seat-for-first-win":
            return InvalidInput("faan.wrong-seat")
    return error
