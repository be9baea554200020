"""What is wrong with a hand, in a player's words."""

from collections import Counter

from chaguan.core.errors import InvalidInput
from chaguan.games.mahjong.calculator.hand import COMPLETE, GROUPS, KONG, Hand
from chaguan.games.mahjong.hands.shapes import is_thirteen_orphans
from chaguan.games.mahjong.hands.tiles import COPIES, FLOWERS
from chaguan.games.mahjong.rule_sets.base import RuleSet

# What `mahjong.score` calls each side of a clash, and its entry under `faan.way`.
WAYS = {
    "self_drawn": "self-drawn",
    "self_drawn=False": "discard",
    "replacement": "replacement",
    "robbed": "robbed",
    "last_tile": "last-tile",
    "heavenly": "heavenly",
    "earthly": "earthly",
    "exposed": "exposed",
    "concealed_kongs": "concealed-kong",
}


def check_the_rules(hand: Hand, rules: RuleSet) -> None:
    """Refuse what only other rules allow."""
    if hand.flowers and not rules.flowers:
        raise InvalidInput("faan.played-without-flowers")
    if any(len(group) == KONG for group in hand.laid_down) and not rules.kongs:
        raise InvalidInput("faan.played-without-kongs")
    if hand.robbed and not rules.robbing:
        raise InvalidInput("faan.played-without-robbing")


def check_the_tiles(hand: Hand) -> None:
    """Refuse what no further tile could mend."""
    for tile, count in Counter(hand.tiles).items():
        if count > COPIES[tile]:
            raise InvalidInput("faan.fifth-copy", tile=tile, found=count)
    for tile, count in Counter(hand.flowers).items():
        if tile not in FLOWERS:
            raise InvalidInput("mahjong.not-a-flower", tile=tile)
        if count > 1:
            raise InvalidInput("faan.flower-twice", tile=tile)
    if len(hand.laid_down) > GROUPS:
        raise InvalidInput("mahjong.too-many-groups", found=len(hand.laid_down))
    if hand.missing < 0:
        fours = [tile for tile, count in Counter(hand.concealed).items() if count == KONG]
        if len(fours) >= -hand.missing:
            raise InvalidInput("faan.kong-in-hand", tile=fours[0], found=COMPLETE - hand.missing)
        raise InvalidInput("faan.too-many", count=-hand.missing)


def why_incomplete(hand: Hand, rules: RuleSet) -> InvalidInput:
    """For a full hand that does not win, or one that is one short and waits for nothing."""
    tiles = hand.concealed
    if list(Counter(tiles).values()) == [2] * 7:
        return InvalidInput("faan.seven-pairs")
    if is_thirteen_orphans(tiles):
        return InvalidInput("faan.played-without-orphans")
    code, count = rules.nearest_shape(tiles)
    return InvalidInput(code, count=count)


def reworded(refusal: InvalidInput) -> InvalidInput:
    """Some refusals of `mahjong.score` name its keywords, which a player has never seen."""
    values = refusal.values
    match refusal.code:
        case "options-clash":
            first, second = WAYS[values["first"]], WAYS[values["second"]]
            return InvalidInput("faan.clash", first=first, second=second)
        case "mahjong.too-few-kongs":
            return InvalidInput("faan.too-few-kongs", count=values["replacement"])
        case "mahjong.robbed-tile-held":
            return InvalidInput("faan.robbed-tile-held", tile=values["tile"])
        case "mahjong.wrong-seat-for-first-win":
            return InvalidInput("faan.wrong-seat")
    return refusal
