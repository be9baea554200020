"""The tiles that are still unseen, and those that a hand waits for."""

from collections import Counter
from typing import Literal, NamedTuple

from chaguan.core.frozen import Tiles, without
from chaguan.games.mahjong.bots.plans import plain_plan
from chaguan.games.mahjong.coach.outlook import Outlook
from chaguan.games.mahjong.rules.distance import count_kinds, shanten_of
from chaguan.games.mahjong.rules.hands import is_complete, is_thirteen_orphans
from chaguan.games.mahjong.rules.options import rule_set
from chaguan.games.mahjong.rules.tiles import COPIES, KINDS, ORPHANS
from chaguan.games.mahjong.rules.view import MahjongView


class Wait(NamedTuple):
    tile: str
    unseen: int
    wins: Literal["either", "drawn", "neither"]
    """Whether it may be won on when it is discarded or drawn, only when drawn, or in neither way.

    Luck is not counted on: the last tile, a kong's replacement or a robbed kong adds a faan.
    """


class Waits(NamedTuple):
    now: tuple[Wait, ...]
    after: dict[str, tuple[Wait, ...]]
    """By tile, for each discard that would leave the hand ready."""


def unseen(view: MahjongView, _so_far: str = "") -> dict[str, int]:
    """By kind, how many are in the wall or in the other hands."""
    seen = Counter(view.tiles_seen())
    return {kind: COPIES[kind] - seen[kind] for kind in KINDS}


def waits(view: MahjongView, _so_far: str) -> Waits:
    discards = [action.tiles[0] for action in view.legal_actions if action.verb == "discard"]
    if not discards:
        return Waits(_waits_of(view, view.hand, barred=view.passed_wins), {})
    after = {tile: _waits_of(view, without(view.hand, [tile])) for tile in discards}
    return Waits((), {tile: found for tile, found in after.items() if found})


def _waits_of(view: MahjongView, hand: Tiles, barred: Tiles = ()) -> tuple[Wait, ...]:
    rules, left = rule_set(view.options), Counter(unseen(view))
    may_be_orphans = rules.orphans and ORPHANS.issuperset(hand)
    if shanten_of(count_kinds(hand)) > 0 and not may_be_orphans:
        return ()
    exposed = view.exposed[view.seat or 0]
    faan = Outlook(view, left, hand, exposed, plain_plan(exposed)).faan
    found = []
    for tile in KINDS:
        whole = (*hand, tile)
        completes = is_complete(whole) or (may_be_orphans and is_thirteen_orphans(whole))
        if not completes or hand.count(tile) == COPIES[tile]:
            continue
        if tile not in barred and faan(tile, self_drawn=False) >= rules.min_faan:
            found.append(Wait(tile, left[tile], "either"))
        elif faan(tile, self_drawn=True) >= rules.min_faan:
            found.append(Wait(tile, left[tile], "drawn"))
        else:
            found.append(Wait(tile, left[tile], "neither"))
    return tuple(found)


HELPS = {"unseen": unseen, "waits": waits}
