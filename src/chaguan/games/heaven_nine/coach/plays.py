"""What can be counted of one Heaven-Nine play, by the plain rules."""

from collections import Counter
from functools import cached_property

from chaguan.core.action import Action
from chaguan.core.frozen import Tiles, without
from chaguan.core.hidden_tiles import unseen
from chaguan.games.heaven_nine.rules.endings import bonus_for
from chaguan.games.heaven_nine.rules.options import SEATS, rule_set
from chaguan.games.heaven_nine.rules.tiles import COPIES, FAT_CHICKEN, THIN_CHICKEN
from chaguan.games.heaven_nine.rules.tricks import (
    ALL_SETS,
    Play,
    beats,
    families_in,
    is_shut_out,
    outranks,
)
from chaguan.games.heaven_nine.rules.view import HeavenNineView


class PlayFacts:
    def __init__(self, view: HeavenNineView, action: Action) -> None:
        self.view, self.tiles, self.seat = view, action.tiles, view.leading_seat
        self.rules = rule_set(view.options)
        self.is_face_up = action.verb == "play"
        self.trick = (*view.trick, Play(self.seat, self.is_face_up, len(self.tiles), self.tiles))
        self.kept = without(view.hand, self.tiles)
        self.out = unseen(COPIES, view.tiles_seen())
        self.tiles_won = view.won[self.seat]

    @cached_property
    def better_sets(self) -> list[Tiles]:
        is_last = not self.kept
        return [each for each in ALL_SETS if beats(self.rules, each, self.trick, is_last=is_last)]

    @cached_property
    def threats(self) -> list[Tiles]:
        """The better sets that the unseen tiles can make."""
        return [tiles for tiles in self.better_sets if Counter(tiles) <= self.out]

    @property
    def has_rivals(self) -> bool:
        """Whether anybody who is still to answer may play face up."""
        to_answer = ((self.seat + step) % SEATS for step in range(1, SEATS - len(self.trick) + 1))
        return any(
            not is_shut_out(self.trick, is_last=not self.kept, tiles_won=self.view.won[seat])
            for seat in to_answer
        )

    @property
    def is_sure(self) -> bool:
        """Whether it takes the trick, whatever the others hold."""
        return self.is_face_up and not (self.has_rivals and self.threats)

    @property
    def beaters(self) -> int:
        """For a single tile that is played face up, how many unseen tiles could still beat it."""
        return sum(self.out[tile] for (tile,) in self.threats) if self.has_rivals else 0

    @property
    def bonus(self) -> str | None:
        """The kind that everybody pays the seat for, at once."""
        bonus = bonus_for(self.rules, self.trick) if self.is_face_up and self.kept else None
        return bonus.kind if bonus and bonus.seat == self.seat else None

    @property
    def risks_thin_chicken(self) -> bool:
        return self.kept == (THIN_CHICKEN,) and self.out[FAT_CHICKEN] > 0

    @property
    def winners_kept(self) -> int:
        return sum(not self.above(tile) for tile in self.kept)

    @property
    def split_sets(self) -> list[Tiles]:
        """The hand's sets of which only a part is played."""
        return [family for family in self._sets if 0 < self._left_of(family) < len(family)]

    @property
    def whole_sets(self) -> list[Tiles]:
        """The hand's sets that stay in it, whole."""
        return [family for family in self._sets if self._left_of(family) == len(family)]

    @property
    def _sets(self) -> list[Tiles]:
        return [family for family in families_in(self.view.hand) if len(family) > 1]

    def _left_of(self, family: Tiles) -> int:
        return sum(tile in family for tile in self.kept)

    def above(self, tile: str) -> int:
        """How many unseen tiles outrank it."""
        return sum(
            count for other, count in self.out.items() if outranks(self.rules, (other,), (tile,))
        )

    def highest_among(self, tiles: Tiles) -> Tiles:
        return self.named(tuple(tile for tile in tiles if not self.above(tile)))

    def named(self, tiles: Tiles) -> Tiles:
        """One tile of each name: two Knights of one strength share theirs."""
        return tuple({(COPIES[tile], self.rules.strength[tile]): tile for tile in tiles}.values())
