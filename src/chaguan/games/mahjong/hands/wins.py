"""What a rule set is told about a winning hand, and what it answers."""

from dataclasses import dataclass
from typing import NamedTuple

from chaguan.core.frozen import Tiles


@dataclass(frozen=True, kw_only=True)
class WinningHand:
    """A hand and the way it was won: all that a scorer needs. Winds count from 0 for East."""

    concealed: Tiles
    """With the winning tile."""
    tile: str | None
    exposed: tuple[Tiles, ...] = ()
    concealed_kongs: tuple[Tiles, ...] = ()
    seat_wind: int = 0
    round_wind: int = 0
    flowers: Tiles | None = None
    """None in a game without them."""
    self_drawn: bool = False
    replacement: int = 0
    """If the tile replaced a kong, how many kongs the turn had had."""
    robbed: bool = False
    last_tile: bool = False
    heavenly: bool = False
    earthly: bool = False
    may_win_by_flowers: bool = False
    """It may win by its number of flowers alone, whatever its tiles."""


class Pattern(NamedTuple):
    """Something for which a hand scores, such as `all-pungs`."""

    name: str
    faan: int


@dataclass(frozen=True, slots=True)
class Score:
    """What a complete hand is worth, when split in the way that scores most."""

    faan: int
    """Before any limit."""
    patterns: tuple[Pattern, ...]
    groups: tuple[Tiles, ...]
    """The concealed tiles, split into their groups and pair."""


@dataclass(frozen=True, slots=True)
class Win:
    """A seat's win, with all that is needed to show it and to pay it."""

    seat: int
    tile: str | None
    """The tile that completed the hand. None if the dealer was dealt it complete."""
    fed_by: int | None
    groups: tuple[Tiles, ...]
    """The concealed tiles, split into their groups and pair."""
    faan: int | None = None
    """Before the limit. None where faan are not counted."""
    patterns: tuple[Pattern, ...] = ()
    robbed: bool = False
    liable: int | None = None
    """The seat that pays for all three."""

    @property
    def is_by_flowers(self) -> bool:
        return any(name in ("seven-flowers", "eight-flowers") for name, _ in self.patterns)
