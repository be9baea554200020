"""Score a hand that is typed or tapped in. See docs/calculator.md.

`score` is the library's call, `page.py` serves the calculator's page, and `command.py` is
`chaguan score mahjong`. All three make a `Hand` and check it in `checks.py`.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles
from chaguan.core.options import read_switch
from chaguan.core.text import fold, quote, read_number
from chaguan.games.mahjong.calculator.checks import check_tiles, check_ways
from chaguan.games.mahjong.calculator.hand import GROUPS, Hand
from chaguan.games.mahjong.hands.tiles import in_order, read_tiles, wind_option, write_tiles
from chaguan.games.mahjong.hands.wins import Score
from chaguan.games.mahjong.rule_sets.hong_kong import HongKong

TypedTiles = str | Sequence[str]


def score(
    hand: TypedTiles,
    win: str | None = None,
    *,
    exposed: Sequence[TypedTiles] = (),
    concealed_kongs: Sequence[TypedTiles] = (),
    self_drawn: bool | None = None,
    seat_wind: str | None = None,
    round_wind: str = "E",
    flowers: TypedTiles | Literal[False] | None = None,
    replacement: int = 0,
    robbed: bool = False,
    last_tile: bool = False,
    heavenly: bool = False,
    earthly: bool = False,
) -> Score:
    """Return a hand's best score by `hong-kong`, before any limit.

    `hand` is the concealed tiles, with the winning one. Raise InvalidInput if the hand is
    incomplete or impossible.

    >>> score("123m456p789s11122z", win="2z").faan
    3
    """
    replacement = read_number(replacement or 0, "replacement", 0, GROUPS)
    heavenly = read_switch("heavenly", heavenly)
    earthly = read_switch("earthly", earthly)
    from_the_wall = heavenly or replacement > 0
    if seat_wind is None:
        seat_wind = "S" if earthly else "E"
    has_flowers = flowers is not None and flowers is not False
    concealed, tile = in_order(read_tiles(hand)), _read_winning_tile(win)
    typed = Hand(
        concealed=concealed,
        exposed=_read_groups("exposed", exposed),
        concealed_kongs=_read_groups("concealed_kongs", concealed_kongs),
        seat_wind=str(wind_option("seat_wind").read(seat_wind)),
        round_wind=str(wind_option("round_wind").read(round_wind)),
        flowers=_read_flowers(flowers) if has_flowers else (),
        self_drawn=from_the_wall if self_drawn is None else read_switch("self_drawn", self_drawn),
        replacement=replacement,
        robbed=read_switch("robbed", robbed),
        last_tile=read_switch("last_tile", last_tile),
        heavenly=heavenly,
        earthly=earthly,
    )
    check_tiles(typed)
    _check_arguments_agree(typed, tile)
    check_ways(typed.won_on(tile) if tile else typed)
    best = HongKong().score(replace(typed.to_winning_hand(has_flowers=has_flowers), tile=tile))
    if best is None:
        raise InvalidInput("mahjong.incomplete-hand", hand=write_tiles(concealed))
    return best


def _check_arguments_agree(hand: Hand, tile: str | None) -> None:
    """Require a full hand, and a winning tile from it. Only a self-drawn win may leave that out."""
    if hand.missing:
        found, groups = len(hand.concealed), len(hand.laid_down)
        expected = found + hand.missing
        raise InvalidInput("mahjong.wrong-concealed", found=found, expected=expected, count=groups)
    if tile is None and not hand.self_drawn:
        raise InvalidInput("missing-field", name="win")
    if tile is not None and tile not in hand.concealed:
        raise InvalidInput("mahjong.win-not-in-hand", tile=tile)


def _read_winning_tile(win: object) -> str | None:
    tiles = () if win is None else read_tiles(win)
    if len(tiles) > 1:
        raise InvalidInput("mahjong.one-winning-tile", text=quote(win))
    return tiles[0] if tiles else None


def _read_groups(name: str, given: object) -> tuple[Tiles, ...]:
    texts = fold(given).split() if isinstance(given, str) else given or ()
    if not isinstance(texts, list | tuple) or len(texts) > GROUPS:
        raise InvalidInput("mahjong.bad-groups", name=name, value=quote(given))
    return tuple(in_order(read_tiles(text)) for text in texts)


def _read_flowers(text: object) -> Tiles:
    if not isinstance(text, str | list | tuple):
        raise InvalidInput("mahjong.not-a-flower", tile=quote(text))
    return read_tiles(text, flowers=True)
