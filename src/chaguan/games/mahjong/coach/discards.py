"""Why a discard is good or bad, beside the one that a count of the tiles alone would pick."""

from dataclasses import replace

from chaguan.core.frozen import Tiles, without
from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.bots.shapes import company, distance
from chaguan.games.mahjong.coach import safety
from chaguan.games.mahjong.coach.choices import Choices
from chaguan.games.mahjong.coach.outlook import THIN_WAIT, Outlook, the_best
from chaguan.games.mahjong.coach.progress import (
    aims_of,
    little_hope,
    progress,
    pung_patterns,
    too_small,
)
from chaguan.games.mahjong.rules.distance import count_kinds, kinds_wanted, shanten_of
from chaguan.games.mahjong.rules.tiles import HONOURS, KINDS, RUNS_WITH

_FAR_LESS = 0.75
"""Of the promise that the other discard would leave."""


class Discard:
    def __init__(self, choices: Choices, tile: str) -> None:
        self._choices, self._view, self._tile = choices, choices.view, tile
        self._kept = choices.discards[tile]
        self._widest = the_best([self._kept, *choices.discards.values()])
        (self._other,) = without(self._view.hand, self._widest.hand)

    def points(self) -> list[Paragraph | None]:
        view, tile, kept, widest = self._view, self._tile, self._kept, self._widest
        danger = safety.danger(view, tile, self._choices.unseen)
        if not view.wall_size:
            sign = danger or self._all_out() or safety.already_thrown(view, tile)
            return [paragraph("mahjong.reason.last-discard"), sign]
        standing, warning = progress(self._choices, kept), danger or little_hope(kept)
        if kept is widest:
            return [self._dead_end(), too_small(kept), *standing, warning, self._spare()]

        caution = safety.caution(view, tile, self._other)
        merit = self._merit()
        is_far_less = kept.promise < _FAR_LESS * widest.promise
        has_no_excuse = kept.plan == widest.plan and not merit
        if kept.from_ready > widest.from_ready and (is_far_less or has_no_excuse):
            # A step back is taken for a flush in plain sight, and hardly for less.
            for_a_flush = caution if safety.danger(view, self._other, kept.unseen) else None
            return [self._set_back(), for_a_flush, *standing, warning]
        remark = merit or caution
        remarks = [remark, warning] if remark else [warning, self._spare()]
        return [too_small(kept), *standing, *remarks]

    def _dead_end(self) -> Paragraph | None:
        ready = [other for other in self._choices.discards.values() if other.is_ready]
        if self._kept.is_ready or not ready or any(other.outs for other in ready):
            return None
        return paragraph("mahjong.reason.leaves-dead-wait")

    def _set_back(self) -> Paragraph:
        widest = self._widest
        if widest.is_ready and widest.outs > THIN_WAIT:
            return paragraph("mahjong.reason.not-ready")
        if widest.is_ready:
            return paragraph("mahjong.reason.leaves-thin-wait", count=widest.outs)
        return broken_up(self._view.hand, self._tile) or paragraph("mahjong.reason.needed")

    def _merit(self) -> Paragraph | None:
        """What the hand has in return for its fewer outs."""
        kept, widest = self._kept, self._widest
        if kept.is_ready and widest.is_ready:
            is_richer = kept.outs < widest.outs and kept.most_faan > widest.most_faan
            return paragraph("mahjong.reason.more-faan") if is_richer else None
        for rival in self._choices.open_to(kept)[1:]:
            aims = [aim for aim in aims_of(rival) if aim not in aims_of(kept)]
            if aims and rival.promise > replace(widest, plan=rival.plan).promise:
                return paragraph("mahjong.reason.keeps-open", aim=aims[0])
        if kept.plan != widest.plan or kept.from_ready != widest.from_ready:
            return None
        if kept.outs < widest.outs and to_pung(kept) > to_pung(widest):
            return paragraph("mahjong.reason.can-pung", count=to_pung(kept))
        if kept.from_ready == 1 and kept.outs < widest.outs and not aims_of(kept):
            wait, other = round(mean_wait(kept)), round(mean_wait(widest))
            if wait > other:
                return paragraph("mahjong.reason.wider-wait", count=wait, other=other)
        return None

    def _spare(self) -> Paragraph | None:
        """Why the tile is of little use."""
        view, tile, kept = self._view, self._tile, self._kept
        if kept.is_ready:
            return None
        if not kept.plan.has_a_use_for(tile):
            return paragraph("mahjong.reason.no-place")
        if company(tile, view.hand):
            return None
        if tile[1] != HONOURS:
            return paragraph("mahjong.reason.lone-tile")
        if all_out := self._all_out():
            return all_out
        if self._choices.rules.counts_faan and not pung_patterns(view, tile):
            return paragraph("mahjong.reason.idle-wind")
        return paragraph("mahjong.reason.lone-honour", count=kept.unseen[tile])

    def _all_out(self) -> Paragraph | None:
        tile = self._tile
        if tile[1] == HONOURS and self._view.hand.count(tile) == 1 and not self._kept.unseen[tile]:
            return paragraph("mahjong.reason.all-out", tile=tile)
        return None


def broken_up(hand: Tiles, tile: str) -> Paragraph | None:
    """The group or pair that the tile was in, for a discard that leaves the hand further away."""
    runs = [run for run in RUNS_WITH[tile] if set(run) <= set(hand)]
    by_copies: dict[int, list[Tiles]] = {1: runs, 3: [(tile,) * 3]}
    groups = by_copies.get(hand.count(tile), [])
    # Three tiles are a finished group only if the rest can do without them.
    if any(distance(without(hand, group)) == distance(hand) for group in groups):
        return paragraph("mahjong.reason.breaks-group")
    if hand.count(tile) == 2 and not runs:
        return paragraph("mahjong.reason.breaks-pair")
    return None


def to_pung(outlook: Outlook) -> int:
    """The outs that would make a pair into a pung, and so may be claimed from any seat."""
    plan = outlook.plan
    if plan.manner.concealed or plan.build == "all-chows":
        return 0
    pairs = [tile for tile in outlook.useful if outlook.hand.count(tile) == 2]
    if not aims_of(outlook):
        # A third tile may help only as part of a chow.
        away = outlook.from_ready
        pairs = [tile for tile in pairs if distance(without(outlook.hand, [tile] * 2)) < away]
    return outlook.count(pairs)


def mean_wait(outlook: Outlook) -> float:
    """For a hand one tile from ready: the unseen tiles of its widest wait, over all its outs."""
    total = 0
    for useful in outlook.useful:
        whole, widest = (*outlook.hand, useful), 0
        for tile in set(whole):
            counts = count_kinds(without(whole, [tile]))
            if not shanten_of(counts):
                waits = [KINDS[kind] for kind in kinds_wanted(counts, len(whole) // 3)]
                widest = max(widest, outlook.count(waits) - (useful in waits))
        total += outlook.unseen[useful] * widest
    return total / (outlook.outs or 1)
