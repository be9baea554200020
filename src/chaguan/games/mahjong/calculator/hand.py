"""A hand as somebody has tapped or typed it, which may be unfinished or wrong, and its notation."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import Tiles, without
from chaguan.core.text import fold_tiles
from chaguan.games.mahjong.hands.tiles import FLOWERS, WINDS, in_order, read_tiles, write_tiles
from chaguan.games.mahjong.hands.wins import WinningHand

GROUPS = 4
FULL_HAND = 14
KONG = 4

_EXPOSED = re.compile(r"[\[【]([^\]】]*)[\]】]")
_CONCEALED_KONG = re.compile(r"\(([^)]*)\)")
# As in `123m456p+7s`, where it sets the winning tile apart.
_DIVIDER = re.compile("[+|/;]")
_BETWEEN_GROUPS = (re.compile(" "), re.compile(r"(?<=[mpsz])(?=[0-9])"))


@dataclass(frozen=True, kw_only=True)
class Hand:
    """The tiles, and the ways in which they won. The fields are keywords of `mahjong.score`."""

    concealed: Tiles = ()
    """In the order given. The last is the one that won."""
    exposed: tuple[Tiles, ...] = ()
    concealed_kongs: tuple[Tiles, ...] = ()
    flowers: Tiles = ()
    seat_wind: str = "E"
    round_wind: str = "E"
    self_drawn: bool = False
    replacement: int = 0
    robbed: bool = False
    last_tile: bool = False
    heavenly: bool = False
    earthly: bool = False

    @property
    def laid_down(self) -> tuple[Tiles, ...]:
        return self.exposed + self.concealed_kongs

    @property
    def tiles(self) -> Tiles:
        """Every tile except the flowers."""
        return sum(self.laid_down, self.concealed)

    @property
    def kongs(self) -> int:
        return sum(len(group) == KONG for group in self.laid_down)

    @property
    def missing(self) -> int:
        """How many more tiles would fill it. A kong takes the room of three."""
        return FULL_HAND - len(self.concealed) - 3 * len(self.laid_down)

    def won_on(self, tile: str) -> Self:
        """Return the hand with this as its winning tile. A hand that is one short gains it."""
        if self.missing == 1:
            return replace(self, concealed=(*self.concealed, tile))
        if tile not in self.concealed:
            raise InvalidInput("faan.win-not-held", tile=tile)
        return replace(self, concealed=(*without(self.concealed, (tile,)), tile))

    def to_winning_hand(self, *, has_flowers: bool) -> WinningHand:
        """Return a full hand as a rule set takes it, in a game with or without flowers."""
        converted: dict[str, Any] = {
            "concealed": in_order(self.concealed),
            "flowers": self.flowers if has_flowers else None,
            "seat_wind": WINDS.index(self.seat_wind),
            "round_wind": WINDS.index(self.round_wind),
        }
        return WinningHand(tile=self.concealed[-1], **vars(self) | converted)

    def to_text(self) -> str:
        """Write the tiles in the notation that `parse_hand` reads."""
        parts = [
            *(f"[{write_tiles(group)}]" for group in self.exposed),
            *(f"({write_tiles(group)})" for group in self.concealed_kongs),
            write_tiles(in_order(self.flowers)),
            write_tiles(in_order(self.concealed[:-1])),
            *self.concealed[-1:],
        ]
        return " ".join(filter(None, parts))


def parse_hand(
    tiles: str | Sequence[str],
    exposed: Sequence[str] = (),
    concealed_kongs: Sequence[str] = (),
    flowers: Sequence[str] = (),
) -> Hand:
    """Read a hand's tiles. Among them may be flowers, [exposed groups] and (concealed kongs)."""
    text = _without_dividers(tiles)
    loose = read_tiles(_CONCEALED_KONG.sub(" ", _EXPOSED.sub(" ", text)), flowers=True)
    among_the_tiles = tuple(tile for tile in loose if tile in FLOWERS)
    return Hand(
        concealed=without(loose, among_the_tiles),
        exposed=_read_groups([*_EXPOSED.findall(text), *exposed]),
        concealed_kongs=_read_groups([*_CONCEALED_KONG.findall(text), *concealed_kongs]),
        flowers=among_the_tiles + read_tiles(_without_dividers(flowers), flowers=True),
    )


def _without_dividers(tiles: str | Sequence[str]) -> str:
    return _DIVIDER.sub(" ", fold_tiles(tiles))


def _read_groups(texts: Sequence[str]) -> tuple[Tiles, ...]:
    return tuple(
        group for text in texts for group in _groups_in(_without_dividers(text), _BETWEEN_GROUPS)
    )


def _groups_in(text: str, gaps: Sequence[re.Pattern[str]]) -> Iterator[Tiles]:
    """Split text at its gaps only if it has too many tiles for one group: `1m 2m 3m` is a chow."""
    tiles = read_tiles(text)
    if len(tiles) > KONG and gaps:
        for part in gaps[0].split(text):
            yield from _groups_in(part, gaps[1:])
    elif tiles:
        yield in_order(tiles)
