"""Explain and compare plays by what a player could count, and list the unshown tiles."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from chaguan.core.action import Action
from chaguan.core.coach import MOST_POINTS, Difference, difference
from chaguan.core.frozen import Tiles, without
from chaguan.core.hidden_tiles import unseen
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.heaven_nine.rules import tiles as dominoes
from chaguan.games.heaven_nine.rules import tricks
from chaguan.games.heaven_nine.rules.options import HAND_SIZE, SEATS, rule_set
from chaguan.games.heaven_nine.rules.scoring import bonus_for
from chaguan.games.heaven_nine.rules.tiles import COPIES, SUPREME
from chaguan.games.heaven_nine.rules.tricks import ALL_SETS, Play, families_in
from chaguan.games.heaven_nine.rules.view import HeavenNineView

DRAWBACKS = {
    f"heaven-nine.reason.{name}"
    for name in (
        *("tiles-beat", "lets-go", "gives-up", "gives-up-set", "splits"),
        *("thin-chicken-last", "spends-last", "spends-best", "leaves"),
    )
}

_MOST_NAMED = 2
_WEAK = 6
"""A tile that so many can beat is led only to be rid of it."""


class PlayFacts:
    """What can be counted of one play, by the plain rules."""

    def __init__(self, view: HeavenNineView, action: Action) -> None:
        self.view, self.tiles, self.seat = view, action.tiles, view.leading_seat
        self.rules = rule_set(view.options)
        self.is_face_up = action.verb == "play"
        self.trick = (*view.trick, Play(self.seat, self.is_face_up, len(self.tiles), self.tiles))
        self.kept = without(view.hand, self.tiles)
        self.out = unseen(COPIES, view.tiles_seen())
        self.tiles_won = view.won[self.seat]
        self._sets = _sets_in(view.hand)

    @cached_property
    def better_sets(self) -> list[Tiles]:
        is_last = not self.kept
        return [
            each for each in ALL_SETS if tricks.beats(self.rules, each, self.trick, is_last=is_last)
        ]

    @cached_property
    def threats(self) -> list[Tiles]:
        """The better sets that the unseen tiles can make."""
        return [tiles for tiles in self.better_sets if Counter(tiles) <= self.out]

    @property
    def has_rivals(self) -> bool:
        """Whether anybody who is still to answer may play face up."""
        to_answer = ((self.seat + step) % SEATS for step in range(1, SEATS - len(self.trick) + 1))
        return any(
            not tricks.is_shut_out(self.trick, is_last=not self.kept, tiles_won=self.view.won[seat])
            for seat in to_answer
        )

    @property
    def is_sure(self) -> bool:
        """Whether the play takes the trick, whatever the others hold."""
        return self.is_face_up and not (self.has_rivals and self.threats)

    @property
    def beaters(self) -> int:
        """For a single tile that is played face up, how many unseen tiles could still beat it."""
        return sum(self.out[tile] for (tile,) in self.threats) if self.has_rivals else 0

    @property
    def bonus(self) -> str | None:
        """The kind of bonus, if any, that the play earns at once."""
        bonus = bonus_for(self.rules, self.trick) if self.is_face_up and self.kept else None
        return bonus.kind if bonus and bonus.seat == self.seat else None

    @property
    def risks_thin_chicken(self) -> bool:
        return self.kept == (dominoes.THIN_CHICKEN,) and self.out[dominoes.FAT_CHICKEN] > 0

    @property
    def winners_kept(self) -> int:
        return sum(not self.count_above(tile) for tile in self.kept)

    @property
    def split_sets(self) -> list[Tiles]:
        """The hand's sets of which only a part is played."""
        return [family for family in self._sets if 0 < self._left_of(family) < len(family)]

    @property
    def whole_sets(self) -> list[Tiles]:
        """The hand's sets that stay in it, whole."""
        return [family for family in self._sets if self._left_of(family) == len(family)]

    def _left_of(self, family: Tiles) -> int:
        return sum(tile in family for tile in self.kept)

    def count_above(self, tile: str) -> int:
        """Count the unseen tiles that outrank this one."""
        return sum(
            count
            for other, count in self.out.items()
            if tricks.outranks(self.rules, (other,), (tile,))
        )

    def highest_among(self, tiles: Tiles) -> Tiles:
        """Return those of the tiles that no unseen tile outranks."""
        return self.one_per_name(tuple(tile for tile in tiles if not self.count_above(tile)))

    def one_per_name(self, tiles: Tiles) -> Tiles:
        """Keep one tile of each name. Two Knights of equal strength share a name."""
        return tuple({(COPIES[tile], self.rules.strength[tile]): tile for tile in tiles}.values())


def _sets_in(tiles: Tiles) -> list[Tiles]:
    return [family for family in families_in(tiles) if len(family) > 1]


def explain(view: HeavenNineView, action: Action) -> list[Paragraph]:
    return list(islice(_Reasons(view, action).points(), MOST_POINTS))


class _Reasons(PlayFacts):
    """Words a play's facts as paragraphs, the most important first."""

    def points(self) -> Iterator[Paragraph]:
        if self.is_face_up:
            yield self._chance_in_trick()
            yield from self._what_it_earns()
        else:
            yield from self._what_is_put_down()
        if self.risks_thin_chicken:
            yield paragraph("heaven-nine.reason.thin-chicken-last")
        for family in self.split_sets:
            yield paragraph("heaven-nine.reason.splits", tiles=family)
        yield from self._what_is_kept()

    def _chance_in_trick(self) -> Paragraph:
        if not self.has_rivals:
            return paragraph("heaven-nine.reason.takes" if self.kept else "heaven-nine.reason.wins")
        better, threats = self.better_sets, self.threats
        if not better:
            return paragraph("heaven-nine.reason.top", tiles=self.tiles)
        if len(self.tiles) > 1:
            return self._chance_of_set(threats)
        return self._chance_of_tile(sum(better, ()), sum(threats, ()))

    def _chance_of_set(self, threats: list[Tiles]) -> Paragraph:
        if not threats:
            return paragraph("heaven-nine.reason.safe-set")
        if len(self.one_per_name(sum(threats, ()))) == len(self.one_per_name(threats[0])):
            return paragraph("heaven-nine.reason.one-set-beats", tiles=threats[0])
        return paragraph("heaven-nine.reason.sets-beat", count=len(threats))

    def _chance_of_tile(self, better: Tiles, threats: Tiles) -> Paragraph:
        tile, count = self.tiles[0], self.beaters
        named = self.one_per_name(better)
        if not threats and len(named) <= _MOST_NAMED:
            return paragraph("heaven-nine.reason.safe-tile", tile=tile, tiles=named)
        if not threats:
            return paragraph("heaven-nine.reason.safe-low-tile", tile=tile)
        if len(self.one_per_name(threats)) == 1:
            return paragraph("heaven-nine.reason.one-beats", tile=threats[0], count=count)
        if not self.view.trick and self.kept and count >= _WEAK:
            return paragraph("heaven-nine.reason.sheds", count=count)
        return paragraph("heaven-nine.reason.tiles-beat", count=count)

    def _what_it_earns(self) -> Iterator[Paragraph]:
        won, size = self.view.won, len(self.tiles)
        if not self.kept:
            return
        if self.bonus:
            yield paragraph("heaven-nine.reason.bonus", kind=self.bonus)
        if won[self.seat] + size == sum(won) + size == HAND_SIZE - 1:
            yield paragraph("heaven-nine.reason.seven-straight")
        elif not won[self.seat] and self.is_sure:
            yield paragraph("heaven-nine.reason.first-tile")

    def _what_is_put_down(self) -> Iterator[Paragraph]:
        if not self.kept:
            yield paragraph("heaven-nine.reason.last-tiles")
            return
        if any(action.verb == "play" for action in self.view.legal_actions):
            yield paragraph("heaven-nine.reason.lets-go")
        if highest := self.highest_among(self.tiles):
            yield paragraph("heaven-nine.reason.gives-up", tiles=highest, count=len(highest))
        elif len(self.tiles) == 1:
            count = self.count_above(self.tiles[0])
            yield paragraph("heaven-nine.reason.outranked", tile=self.tiles[0], count=count)
        elif sets := _sets_in(self.tiles):
            yield paragraph("heaven-nine.reason.gives-up-set", tiles=sets[0])
        elif min(map(self.count_above, self.tiles)) >= max(map(self.count_above, self.kept)):
            yield paragraph("heaven-nine.reason.weakest")
        else:
            yield paragraph("heaven-nine.reason.all-outranked")

    def _what_is_kept(self) -> Iterator[Paragraph]:
        kept_sets = _sets_in(self.kept)
        if SUPREME in kept_sets:
            yield paragraph("heaven-nine.reason.keeps-supreme")
        if highest := self.highest_among(self.kept):
            key = "keeps-for-last" if len(self.kept) == 1 else "keeps"
            yield paragraph(f"heaven-nine.reason.{key}", tiles=highest[:_MOST_NAMED])
            # A strong tile is often put down to keep a set whole.
            if not self.is_face_up and kept_sets and SUPREME not in kept_sets:
                yield paragraph("heaven-nine.reason.keeps-set", tiles=max(kept_sets, key=len))
        elif self.is_face_up and self.kept and self.highest_among(self.tiles):
            yield paragraph("heaven-nine.reason.spends-last")
        elif kept_sets and SUPREME not in kept_sets:
            yield paragraph("heaven-nine.reason.keeps-set", tiles=max(kept_sets, key=len))
        elif len(self.kept) == 1:
            count = self.count_above(self.kept[0])
            yield paragraph("heaven-nine.reason.leaves", tile=self.kept[0], count=count)
        elif self.kept:
            best = min((*self.kept, *self.tiles), key=self.count_above)
            key = "keeps-best" if best in self.kept else "spends-best"
            yield paragraph(f"heaven-nine.reason.{key}", tile=best)


def differences(view: HeavenNineView, better: Action, worse: Action) -> Iterator[Difference]:
    best, other = PlayFacts(view, better), PlayFacts(view, worse)
    if best.bonus and not other.bonus:
        yield Difference(paragraph("heaven-nine.worse.misses-bonus"))
    if best.is_face_up:
        yield from _compare_on_trick(best, other)
    if other.risks_thin_chicken and not best.risks_thin_chicken:
        yield Difference(paragraph("heaven-nine.reason.thin-chicken-last"))
    spent = tuple((Counter(other.tiles) - Counter(best.tiles)).elements())
    if best.winners_kept > other.winners_kept:
        key = "spends-winner" if other.is_face_up else "wastes-winner"
        yield Difference(paragraph(f"heaven-nine.worse.{key}", tiles=best.highest_among(spent)))
    yield from _compare_sets(best, other)
    yield from _compare_tiles_spent(best, other, spent)


def _compare_on_trick(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    if not other.is_face_up:
        key = "lets-go-sure" if best.is_sure else "lets-go"
        yield Difference(paragraph(f"heaven-nine.worse.{key}"))
        if best.is_sure and best.kept and not best.tiles_won:
            yield Difference(paragraph("heaven-nine.worse.no-tile"))
    elif best.is_sure and not other.is_sure:
        yield Difference(paragraph("heaven-nine.worse.not-sure"))
    elif best.is_sure and len(best.tiles) > len(other.tiles):
        figures = {"better": len(best.tiles), "count": len(other.tiles)}
        yield Difference(paragraph("heaven-nine.worse.fewer-tiles", **figures))
    elif len(best.tiles) == len(other.tiles) == 1 and other.beaters > best.beaters:
        figures = {"better": best.beaters, "worse": other.beaters}
        yield difference("heaven-nine.worse.beaters", "heaven-nine.better.beaters", **figures)


def _compare_sets(best: PlayFacts, other: PlayFacts) -> Iterator[Difference]:
    for family in other.split_sets:
        if family not in best.split_sets:
            yield difference("heaven-nine.worse.splits", "heaven-nine.better.splits", tiles=family)
    for family in best.whole_sets:
        if family not in (*other.whole_sets, *other.split_sets):
            keys = "heaven-nine.worse.wastes-set", "heaven-nine.better.whole"
            yield difference(*keys, tiles=family)


def _compare_tiles_spent(best: PlayFacts, other: PlayFacts, spent: Tiles) -> Iterator[Difference]:
    """Name the stronger tile that the worse play spends, if both do the same to the trick."""
    is_alike = (best.is_face_up, len(best.tiles)) == (other.is_face_up, len(other.tiles))
    if not is_alike or best.winners_kept > other.winners_kept:
        return
    instead = Counter(best.tiles) - Counter(other.tiles)
    tile = min(spent, key=best.count_above)
    if 0 < best.count_above(tile) < min(map(best.count_above, instead)):
        values = {"tile": tile, "count": best.count_above(tile)}
        yield difference("heaven-nine.worse.stronger", "heaven-nine.better.stronger", **values)


def unshown(view: HeavenNineView, _so_far: str) -> dict[str, list[tuple[str, int]]]:
    """List each tile, strongest first, with its copies in other hands or put down from them."""
    left = unseen(COPIES, view.tiles_seen())
    return {
        "scholars": [(tile, left[tile]) for tile in dominoes.SCHOLARS],
        "knights": [(tile, left[tile]) for equals in view.knights for tile in equals],
    }
