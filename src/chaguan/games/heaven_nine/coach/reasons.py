"""What a play does to the trick, what can still beat it, and what it leaves in the hand."""

from collections.abc import Iterator
from itertools import islice

from chaguan.core.action import Action
from chaguan.core.coach import MOST_POINTS
from chaguan.core.frozen import Tiles
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.heaven_nine.coach.plays import PlayFacts
from chaguan.games.heaven_nine.rules.options import HAND_SIZE
from chaguan.games.heaven_nine.rules.tiles import SUPREME
from chaguan.games.heaven_nine.rules.tricks import families_in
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


def explain(view: HeavenNineView, action: Action) -> list[Paragraph]:
    return list(islice(_Description(view, action).points(), MOST_POINTS))


class _Description(PlayFacts):
    def points(self) -> Iterator[Paragraph]:
        if self.is_face_up:
            yield self._its_fate()
            yield from self._what_it_earns()
        else:
            yield from self._what_is_put_down()
        yield from self._what_is_left()

    def _its_fate(self) -> Paragraph:
        if not self.has_rivals:
            return paragraph("heaven-nine.reason.takes" if self.kept else "heaven-nine.reason.wins")
        better, threats = self.better_sets, self.threats
        if not better:
            return paragraph("heaven-nine.reason.top", tiles=self.tiles)
        if len(self.tiles) > 1:
            return self._fate_of_a_set(threats)
        return self._fate_of_a_tile(sum(better, ()), sum(threats, ()))

    def _fate_of_a_set(self, threats: list[Tiles]) -> Paragraph:
        if not threats:
            return paragraph("heaven-nine.reason.safe-set")
        if len(self.named(sum(threats, ()))) == len(self.named(threats[0])):
            return paragraph("heaven-nine.reason.one-set-beats", tiles=threats[0])
        return paragraph("heaven-nine.reason.sets-beat", count=len(threats))

    def _fate_of_a_tile(self, better: Tiles, threats: Tiles) -> Paragraph:
        tile, count = self.tiles[0], self.beaters
        if not threats and len(self.named(better)) <= _MOST_NAMED:
            return paragraph("heaven-nine.reason.safe-tile", tile=tile, tiles=self.named(better))
        if not threats:
            return paragraph("heaven-nine.reason.safe-low-tile", tile=tile)
        if len(self.named(threats)) == 1:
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
            count = self.above(self.tiles[0])
            yield paragraph("heaven-nine.reason.outranked", tile=self.tiles[0], count=count)
        else:
            yield self._fate_of_several()

    def _fate_of_several(self) -> Paragraph:
        """Of tiles that are put down together, none of which is a sure winner."""
        if sets := [family for family in families_in(self.tiles) if len(family) > 1]:
            return paragraph("heaven-nine.reason.gives-up-set", tiles=sets[0])
        if min(map(self.above, self.tiles)) >= max(map(self.above, self.kept)):
            return paragraph("heaven-nine.reason.weakest")
        return paragraph("heaven-nine.reason.all-outranked")

    def _what_is_left(self) -> Iterator[Paragraph]:
        if self.risks_thin_chicken:
            yield paragraph("heaven-nine.reason.thin-chicken-last")
        for family in self.split_sets:
            yield paragraph("heaven-nine.reason.splits", tiles=family)
        yield from self._what_is_kept()

    def _what_is_kept(self) -> Iterator[Paragraph]:
        kept_sets = [family for family in families_in(self.kept) if len(family) > 1]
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
            count = self.above(self.kept[0])
            yield paragraph("heaven-nine.reason.leaves", tile=self.kept[0], count=count)
        elif self.kept:
            yield self._fate_of_the_best_tile()

    def _fate_of_the_best_tile(self) -> Paragraph:
        best = min((*self.kept, *self.tiles), key=self.above)
        if best in self.kept:
            return paragraph("heaven-nine.reason.keeps-best", tile=best)
        return paragraph("heaven-nine.reason.spends-best", tile=best)
