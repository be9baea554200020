"""`novice` discards lone tiles without counting, keeps honours, calls every pung, misses chows."""

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.frozen import without
from chaguan.games.mahjong.bots.efficiency import after_laying_down, connectedness, distance
from chaguan.games.mahjong.hands.tiles import DISCARDS, HONOURS, NUMBERED_SUITS
from chaguan.games.mahjong.rules.view import MahjongView

_LIKING_FOR_HONOURS = 2


def choose(view: MahjongView, chance: Chance) -> Action:
    suits = _suits_to_keep(view)
    calls = [action for action in view.legal_actions if all(t[1] in suits for t in action.tiles)]
    for action in calls:
        if action == WIN or action.verb in ("kong", "pung"):
            return action
    if view.offered:
        for chow in (action for action in calls if action.verb == "chow"):
            kept, _ = after_laying_down(view, chow)
            if distance(kept) < distance(view.hand) and not chance.one_in(3):
                return chow
        return PASS

    tiles = chance.shuffled(dict.fromkeys(view.hand))
    tiles = [tile for tile in tiles if tile[1] not in suits] or tiles
    # Even a beginner sees when one more tile would do.
    leave_ready = [tile for tile in tiles if distance(without(view.hand, [tile])) == 0]

    def liking(tile: str) -> int:
        return connectedness(tile, view.hand) + (_LIKING_FOR_HONOURS if tile[1] == HONOURS else 0)

    return DISCARDS[min(leave_ready or tiles, key=liking)]


def _suits_to_keep(view: MahjongView) -> str:
    """Return every suit or, where a win needs faan, only its longest suit and the honours."""
    if not view.rules.min_faan:
        return NUMBERED_SUITS + HONOURS
    laid_down = [group.tiles[0][1] for group in view.own_groups]
    held = [tile[1] for tile in view.hand]
    return max(NUMBERED_SUITS, key=lambda suit: (suit in laid_down, held.count(suit))) + HONOURS
