"""Keeps the lowest shanten, and then the most unseen useful tiles."""

from collections import Counter

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.frozen import Tiles, without
from chaguan.core.hidden_tiles import unseen
from chaguan.games.mahjong.bots import building
from chaguan.games.mahjong.bots.shapes import (
    Prospect,
    after_laying_down,
    distance,
    prospect,
    room_to_grow,
)
from chaguan.games.mahjong.rules.actions import DISCARDS
from chaguan.games.mahjong.rules.tiles import COPIES
from chaguan.games.mahjong.rules.view import MahjongView


def choose(view: MahjongView, chance: Chance) -> Action:
    if WIN in view.legal_actions:
        return WIN
    out = unseen(COPIES, view.tiles_seen())
    if view.options.get("min_faan"):
        return building.choose(view, out)
    if view.offered:
        return _answer(view, out)

    tile, best = _best_discard(view.hand, out)
    for kong in (action for action in view.legal_actions if action.verb == "kong"):
        kept, _ = after_laying_down(view, kong)
        # The replacement is a free draw, so a kong pays whenever it does not set the hand back.
        if prospect(kept, out).closeness >= best.closeness:
            return kong
    return DISCARDS[tile]


def _best_discard(hand: Tiles, out: Counter[str]) -> tuple[str, Prospect]:
    distances = {tile: distance(without(hand, [tile])) for tile in dict.fromkeys(hand)}
    nearest = min(distances.values())
    prospects = {
        tile: prospect(without(hand, [tile]), out)
        for tile, away in distances.items()
        if away == nearest
    }
    tile = max(prospects, key=lambda tile: (prospects[tile], -room_to_grow(tile, out)))
    return tile, prospects[tile]


def _answer(view: MahjongView, out: Counter[str]) -> Action:
    """Claim what brings the hand a step nearer. A kong need only do no harm."""
    now = prospect(view.hand, out)
    worthwhile: dict[Action, Prospect] = {}
    for claim in view.legal_actions:
        if claim == PASS:
            continue
        kept, _ = after_laying_down(view, claim)
        after = prospect(kept, out) if claim.verb == "kong" else _best_discard(kept, out)[1]
        if after.closeness > now.closeness or (claim.verb == "kong" and after >= now):
            worthwhile[claim] = after
    return max(worthwhile, key=worthwhile.__getitem__, default=PASS)
