"""Throws a lonely tile without counting, clings to honours, calls every pung, and misses chows."""

from chaguan.bots.mahjong.shapes import company, distance
from chaguan.core.action import PASS, WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.frozen import without
from chaguan.games.mahjong.actions import DISCARDS
from chaguan.games.mahjong.tiles import HONOURS
from chaguan.games.mahjong.view import MahjongView

_HONOURS_LOOK_PRECIOUS = 2


def choose(view: MahjongView, chance: Chance) -> Action:
    for action in view.legal_actions:
        if action == WIN or action.verb in ("kong", "pung"):
            return action
    if view.offered:
        for chow in (action for action in view.legal_actions if action.verb == "chow"):
            kept = without((*view.hand, view.offered), chow.tiles)
            if distance(kept) < distance(view.hand) and not chance.one_in(3):
                return chow
        return PASS

    tiles = chance.shuffled(dict.fromkeys(view.hand))
    # Even a beginner sees when one more tile would do.
    leave_ready = [tile for tile in tiles if distance(without(view.hand, [tile])) == 0]

    def fondness(tile: str) -> int:
        return company(tile, view.hand) + (_HONOURS_LOOK_PRECIOUS if tile[1] == HONOURS else 0)

    return DISCARDS[min(leave_ready or tiles, key=fondness)]
