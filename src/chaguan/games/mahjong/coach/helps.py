"""The helps that a player can switch on: the unseen tiles, and what a hand waits for."""

from typing import Literal, NamedTuple

from chaguan.core.frozen import Tiles, without
from chaguan.games.mahjong.bots.plans import plain_plan
from chaguan.games.mahjong.coach.outlook import Outlook
from chaguan.games.mahjong.hands.tiles import KINDS
from chaguan.games.mahjong.rules.view import MahjongView


class Wait(NamedTuple):
    """A tile that would complete the hand, and how many of it are unseen."""

    tile: str
    unseen: int
    wins: Literal["either", "drawn", "neither"]
    """Whether it may be won on when it is discarded or drawn, only when drawn, or in neither way.

    Luck is not counted on: the last tile, a kong's replacement or a robbed kong adds a faan.
    """


class Waits(NamedTuple):
    """What the hand waits for now or, on the seat's turn, after each discard."""

    now: tuple[Wait, ...]
    after: dict[str, tuple[Wait, ...]]
    """By tile, for each discard that would leave the hand ready."""


def unseen(view: MahjongView, _so_far: str) -> dict[str, int]:
    """Count, for every kind, how many are in the wall or in the other hands."""
    left = view.unseen()
    return {kind: left[kind] for kind in KINDS}


def waits(view: MahjongView, _so_far: str) -> Waits:
    discards = [action.tiles[0] for action in view.legal_actions if action.verb == "discard"]
    if not discards:
        return Waits(_waits_of(view, view.hand, barred=view.passed_wins), {})
    after = {tile: _waits_of(view, without(view.hand, [tile])) for tile in discards}
    return Waits((), {tile: found for tile, found in after.items() if found})


def _waits_of(view: MahjongView, hand: Tiles, barred: Tiles = ()) -> tuple[Wait, ...]:
    rules, left, exposed = view.rules, view.unseen(), view.own_groups
    _, missing = rules.nearest_shape(hand)
    if missing > 1:
        return ()
    faan = Outlook(view, left, hand, exposed, plain_plan(exposed)).faan
    found = []
    for tile in rules.waits(hand):
        if tile not in barred and faan(tile, self_drawn=False) >= rules.min_faan:
            found.append(Wait(tile, left[tile], "either"))
        elif faan(tile, self_drawn=True) >= rules.min_faan:
            found.append(Wait(tile, left[tile], "drawn"))
        else:
            found.append(Wait(tile, left[tile], "neither"))
    return tuple(found)


HELPS = {"unseen": unseen, "waits": waits}
