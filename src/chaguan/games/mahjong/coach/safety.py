"""What the table shows of a discard's danger."""

from collections import Counter
from typing import NamedTuple

from chaguan.core.words import Paragraph, paragraph
from chaguan.games.mahjong.rules.options import rule_set
from chaguan.games.mahjong.rules.tiles import DRAGONS, HONOURS
from chaguan.games.mahjong.rules.view import MahjongView

_PLAIN_TO_SEE = 2
"""Groups laid down, before a seat is taken to be collecting a suit."""
_WORTH_CARE = 24
"""Discards on the table, before another seat is likely to be ready."""


class _Collector(NamedTuple):
    """Another seat whose groups are all of one suit, or honours."""

    groups: int
    seat: int
    suit: str


def danger(view: MahjongView, tile: str, unseen: Counter[str]) -> Paragraph | None:
    """The plainest sign that the tile could feed a big hand."""
    if not rule_set(view.options).counts_faan:
        return None
    for seat, groups in enumerate(view.exposed):
        lacking = set(DRAGONS) - {group.tiles[0] for group in groups}
        if seat != view.seat and lacking == {tile} and unseen[tile]:
            return paragraph("mahjong.reason.third-dragon", seat=seat)
    for _, seat, suit in _collectors(view):
        if tile[1] == suit and tile not in view.discards[seat]:
            count = sum(group.tiles[0][1] == suit for group in view.exposed[seat])
            return paragraph("mahjong.reason.feeds-flush", seat=seat, suit=suit, count=count)
        if tile[1] == HONOURS and unseen[tile] >= 2 and not _times_thrown(view, tile):
            return paragraph("mahjong.reason.fresh-honour", seat=seat, suit=suit)
    return None


def caution(view: MahjongView, tile: str, instead: str) -> Paragraph | None:
    """Why the tile is the safer to throw, of the two."""
    for _, seat, suit in _collectors(view):
        thrown = view.discards[seat]
        if tile[1] == suit and tile not in thrown:
            return None
        if instead[1] != suit or instead in thrown:
            continue
        if tile in thrown:
            return paragraph("mahjong.reason.thrown-by", seat=seat, suit=suit)
        if tile[1] != HONOURS or _times_thrown(view, tile):
            return paragraph("mahjong.reason.holds-back", seat=seat, suit=suit)
    is_late = sum(map(len, view.discards)) >= _WORTH_CARE
    return already_thrown(view, tile) if is_late and not _times_thrown(view, instead) else None


def already_thrown(view: MahjongView, tile: str) -> Paragraph | None:
    count = _times_thrown(view, tile)
    return paragraph("mahjong.reason.already-thrown", count=count) if count else None


def _collectors(view: MahjongView) -> list[_Collector]:
    """Those with the most groups first. A flush is worth collecting only for its faan."""
    found = []
    for seat, groups in enumerate(view.exposed if rule_set(view.options).counts_faan else ()):
        suits = {group.tiles[0][1] for group in groups} - {HONOURS}
        if seat != view.seat and len(suits) == 1 and len(groups) >= _PLAIN_TO_SEE:
            found.append(_Collector(len(groups), seat, suits.pop()))
    return sorted(found, reverse=True)


def _times_thrown(view: MahjongView, tile: str) -> int:
    return sum(discards.count(tile) for discards in view.discards)
