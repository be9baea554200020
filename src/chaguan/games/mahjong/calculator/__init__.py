"""`mahjong.score`: the faan of a hand that is typed in, once it has been checked."""

from collections.abc import Sequence
from itertools import product
from typing import Literal

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles
from chaguan.core.options import switch
from chaguan.core.text import check_copies, fold, quote, read_number
from chaguan.games.mahjong.hands.tiles import (
    COPIES,
    FLOWERS,
    RUNS,
    WINDS,
    in_order,
    read_tiles,
    wind_option,
    write_tiles,
)
from chaguan.games.mahjong.hands.wins import Score, WinningHand
from chaguan.games.mahjong.rule_sets.hong_kong_faan import best_score

Typed = str | Sequence[str]

_MOST_GROUPS = 4
_FROM_THE_WALL = ("heavenly", "replacement", "self_drawn")
_FIRST_TURN = ("heavenly", "earthly")
_CANNOT_BOTH = (
    *product(_FROM_THE_WALL, ("robbed", "earthly")),
    *product(_FIRST_TURN, ("exposed", "concealed_kongs", "last_tile")),
    ("robbed", "earthly"),
    ("robbed", "last_tile"),
)


def score(
    hand: Typed,
    win: str | None = None,
    *,
    exposed: Sequence[Typed] = (),
    concealed_kongs: Sequence[Typed] = (),
    self_drawn: bool | None = None,
    seat_wind: str | None = None,
    round_wind: str = "E",
    flowers: Typed | Literal[False] | None = None,
    replacement: int = 0,
    robbed: bool = False,
    last_tile: bool = False,
    heavenly: bool = False,
    earthly: bool = False,
) -> Score:
    """A hand's best reading by `hong-kong`, before any limit. `hand` has the winning tile."""
    replacement = read_number(replacement or 0, "replacement", 0, _MOST_GROUPS)
    heavenly = _read_flag("heavenly", heavenly)
    earthly = _read_flag("earthly", earthly)
    from_the_wall = heavenly or replacement > 0
    if seat_wind is None:
        seat_wind = "S" if earthly else "E"
    winning = WinningHand(
        concealed=in_order(read_tiles(hand)),
        tile=_read_winning_tile(win),
        exposed=_read_groups("exposed", exposed),
        concealed_kongs=_read_groups("concealed_kongs", concealed_kongs),
        seat_wind=WINDS.index(str(wind_option("seat_wind").read(seat_wind))),
        round_wind=WINDS.index(str(wind_option("round_wind").read(round_wind))),
        flowers=None if flowers is None or flowers is False else _read_flowers(flowers),
        self_drawn=from_the_wall if self_drawn is None else _read_flag("self_drawn", self_drawn),
        replacement=replacement,
        robbed=_read_flag("robbed", robbed),
        last_tile=_read_flag("last_tile", last_tile),
        heavenly=heavenly,
        earthly=earthly,
    )
    _check_tiles(winning)
    _check_the_win(winning)
    best = best_score(winning)
    if best is None:
        raise InvalidInput("mahjong.incomplete-hand", hand=write_tiles(winning.concealed))
    return best


def _read_flag(name: str, value: object) -> bool:
    return value is not None and bool(switch(name, default=False).read(value))


def _read_winning_tile(win: object) -> str | None:
    tiles = () if win is None else read_tiles(win)
    if len(tiles) > 1:
        raise InvalidInput("mahjong.one-winning-tile", text=quote(win))
    return tiles[0] if tiles else None


def _read_groups(name: str, given: object) -> tuple[Tiles, ...]:
    texts = fold(given).split() if isinstance(given, str) else given or ()
    if not isinstance(texts, list | tuple) or len(texts) > _MOST_GROUPS:
        raise InvalidInput("mahjong.bad-groups", name=name, value=quote(given))
    return tuple(in_order(read_tiles(text)) for text in texts)


def _read_flowers(text: object) -> Tiles:
    if not isinstance(text, str | list | tuple):
        raise InvalidInput("mahjong.not-a-flower", tile=quote(text))
    tiles = read_tiles(text, flowers=True)
    for tile in tiles:
        if tile not in FLOWERS:
            raise InvalidInput("mahjong.not-a-flower", tile=tile)
    check_copies(tiles, dict.fromkeys(FLOWERS, 1))
    return tiles


def _check_tiles(hand: WinningHand) -> None:
    for group in hand.exposed:
        if group not in RUNS and not (len(set(group)) == 1 and len(group) in (3, 4)):
            raise InvalidInput("mahjong.not-a-group", text=write_tiles(group))
    for group in hand.concealed_kongs:
        if len(set(group)) != 1 or len(group) != 4:
            raise InvalidInput("mahjong.not-a-kong", text=write_tiles(group))
    groups = hand.exposed + hand.concealed_kongs
    check_copies(sum(groups, hand.concealed), COPIES)
    if len(groups) > _MOST_GROUPS:
        raise InvalidInput("mahjong.too-many-groups", found=len(groups))
    expected = 14 - 3 * len(groups)
    if len(hand.concealed) != expected:
        raise InvalidInput(
            "mahjong.wrong-concealed",
            found=len(hand.concealed),
            expected=expected,
            count=len(groups),
        )


def _check_the_win(hand: WinningHand) -> None:
    if hand.tile is None and not hand.self_drawn:
        raise InvalidInput("missing-field", name="win")
    if hand.tile is not None and hand.tile not in hand.concealed:
        raise InvalidInput("mahjong.win-not-in-hand", tile=hand.tile)
    for name in ("heavenly", "replacement"):
        if getattr(hand, name) and not hand.self_drawn:
            raise InvalidInput("options-clash", first=name, second="self_drawn=False")
    for first, second in _CANNOT_BOTH:
        if getattr(hand, first) and getattr(hand, second):
            raise InvalidInput("options-clash", first=first, second=second)
    if (hand.heavenly and hand.seat_wind) or (hand.earthly and not hand.seat_wind):
        raise InvalidInput("mahjong.wrong-seat-for-first-win")
    if (
        hand.robbed
        and sum(hand.exposed + hand.concealed_kongs, hand.concealed).count(hand.tile) > 1
    ):
        raise InvalidInput("mahjong.robbed-tile-held", tile=hand.tile)
    kongs = sum(len(group) == 4 for group in hand.exposed + hand.concealed_kongs)
    if hand.replacement > kongs:
        raise InvalidInput("mahjong.too-few-kongs", replacement=hand.replacement, found=kongs)
