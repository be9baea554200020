"""Reading a typed action, and saying why it cannot be played."""

from typing import TYPE_CHECKING

from chaguan.core.action import Action, split_verb
from chaguan.core.errors import IllegalAction
from chaguan.core.frozen import Tiles
from chaguan.games.mahjong.rules.distance import count_kinds, shanten_of
from chaguan.games.mahjong.rules.hands import is_complete, is_thirteen_orphans, waits
from chaguan.games.mahjong.rules.options import SEATS, rule_set
from chaguan.games.mahjong.rules.tiles import KINDS, ORPHANS, RUNS, in_order, read_tiles
from chaguan.games.mahjong.rules.wins import Win

if TYPE_CHECKING:
    from chaguan.games.mahjong.rules.view import MahjongView

_VERBS = {
    "discard": ("打", "打出", "出"),
    "chow": ("吃", "上"),
    "pung": ("pong", "碰"),
    "kong": ("槓", "杠", "開槓", "开杠", "暗槓", "暗杠", "加槓", "加杠"),
    "win": (
        *("mah-jongg", "mah jongg", "mahjongg", "mah-jong", "mah jong", "mahjong"),
        *("hula", "sik wu", "自摸", "搶槓", "抢杠"),
        *("食糊", "食胡", "糊", "糊了", "胡", "胡了", "胡牌", "和", "和了", "和牌"),
    ),
    "pass": ("過", "过", "不要"),
}


def read_action(view: "MahjongView", text: str) -> Action:
    verb, rest = split_verb(text, _VERBS)
    tiles = in_order(read_tiles(rest))
    if verb == "chow" and len(tiles) == 2 and view.offered:
        tiles = in_order((*tiles, view.offered))

    meant = [action for action in view.legal_actions if _fits(view, action, verb, tiles)]
    if len(meant) == 1:
        return meant[0]
    if verb == "discard" and not view.offered and len(tiles) != 1:
        raise IllegalAction("mahjong.discard-one")
    if meant:
        raise IllegalAction("ambiguous-action", choices=[action.text for action in meant])
    if verb == "win" and view.win_in_sight and "win" not in view.legal_actions:
        raise _why_barred(view, view.win_in_sight)
    if view.offered:
        raise _why_no_claim(view, view.offered, verb, tiles)
    raise _why_not_on_turn(view, verb, tiles)


def _fits(view: "MahjongView", action: Action, verb: str, tiles: Tiles) -> bool:
    """A call may be made with no tiles, with the tile claimed, or with the whole group."""
    if action.verb != verb:
        return False
    if verb == "discard":
        return tiles == action.tiles
    return tiles in ((), action.tiles, (view.offered,)) or (
        verb in ("pung", "kong") and tiles == action.tiles[: len(tiles)]
    )


def _why_barred(view: "MahjongView", win: Win) -> IllegalAction:
    if view.phase == "asking" and win.tile in view.passed_wins:
        return IllegalAction("mahjong.passed-win", tile=win.tile)
    return IllegalAction("mahjong.too-small", faan=win.faan, min_faan=view.options["min_faan"])


def tiles_short(view: "MahjongView") -> IllegalAction:
    """How far the hand is from the nearest kind of win, without any tile on offer."""
    tiles = view.hand
    missing = shanten_of(count_kinds(tiles)) + 1
    orphans = [tile for tile in tiles if tile in ORPHANS]
    from_orphans = 14 - min(len(set(orphans)) + 1, len(orphans))
    if rule_set(view.options).orphans and len(tiles) >= 13 and from_orphans < missing:
        return IllegalAction("mahjong.short-of-orphans", count=from_orphans)
    return IllegalAction("mahjong.not-complete", count=missing)


def _why_no_win_on_turn(view: "MahjongView") -> IllegalAction:
    could_win = is_complete(view.hand) or view.flower_wins[view.leading_seat]
    if view.phase == "claimed" and could_win:
        return IllegalAction("mahjong.win-after-claim")
    return tiles_short(view)


def _why_not_on_turn(view: "MahjongView", verb: str, tiles: Tiles) -> IllegalAction:
    if verb == "discard":
        return IllegalAction("mahjong.not-held", tile=tiles[0])
    if verb == "win" and "win" not in view.legal_actions:
        return _why_no_win_on_turn(view)
    if verb == "win":
        return IllegalAction("no-tiles-needed", verb=verb)
    if verb != "kong":
        return IllegalAction("mahjong.nothing-offered")
    if not rule_set(view.options).kongs:
        return IllegalAction("mahjong.no-kongs", rules=view.options["rules"])
    if view.phase == "claimed":
        return IllegalAction("mahjong.kong-after-claim")
    return IllegalAction("mahjong.kong-needs-four" if view.wall_size else "mahjong.kong-no-wall")


def _why_no_claim(view: "MahjongView", offered: str, verb: str, tiles: Tiles) -> IllegalAction:
    if verb == "discard":
        return IllegalAction("mahjong.answer-first", tile=offered)
    if tiles and offered not in tiles:
        return IllegalAction("mahjong.other-tile", tile=offered)
    if verb in ("win", "pass") and verb in view.legal_actions:
        return IllegalAction("no-tiles-needed", verb=verb)
    if verb == "win":
        return _why_no_win_on(view, offered)
    if view.is_kong_concealed and "win" not in view.legal_actions:
        return IllegalAction("mahjong.concealed-kong")
    if view.phase == "robbing":
        return IllegalAction("mahjong.rob-only-to-win")
    if verb == "kong" and not rule_set(view.options).kongs:
        return IllegalAction("mahjong.no-kongs", rules=view.options["rules"])
    if not view.wall_size:
        return IllegalAction("mahjong.last-discard")
    return _why_no_group(view, offered, verb, tiles)


def waits_of(view: "MahjongView") -> Tiles:
    """The tiles that would complete the seat's hand under its rules."""
    waiting_for = waits(view.hand)
    if rule_set(view.options).orphans:
        waiting_for += tuple(tile for tile in KINDS if is_thirteen_orphans((*view.hand, tile)))
    return waiting_for


def _why_no_win_on(view: "MahjongView", offered: str) -> IllegalAction:
    if is_complete((*view.hand, offered)):
        return IllegalAction("mahjong.concealed-kong")
    if waiting_for := waits_of(view):
        return IllegalAction("mahjong.other-waits", tile=offered, waits=waiting_for)
    return tiles_short(view)


def _why_no_group(view: "MahjongView", offered: str, verb: str, tiles: Tiles) -> IllegalAction:
    if verb != "chow":
        needed = 3 if verb == "kong" else 2
        if len(set(tiles)) > 1 or len(tiles) > needed + 1:
            return IllegalAction("mahjong.not-alike", count=needed + 1, verb=verb)
        return IllegalAction("mahjong.too-few-alike", tile=offered, count=needed, verb=verb)
    if view.turn is not None and view.seat != (view.turn + 1) % SEATS:
        return IllegalAction("mahjong.chow-out-of-turn")
    if len(tiles) > 1 and tiles not in RUNS:
        return IllegalAction("mahjong.not-a-run")
    return IllegalAction("mahjong.no-run-held", tile=offered)
