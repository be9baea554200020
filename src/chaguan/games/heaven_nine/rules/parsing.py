"""Reading a typed action, and saying why it cannot be played."""

import re
from collections import Counter
from typing import TYPE_CHECKING

from chaguan.core.action import Action, make_action, split_verb
from chaguan.core.errors import IllegalAction
from chaguan.core.frozen import Tiles
from chaguan.core.text import quote
from chaguan.games.heaven_nine.rules.options import rule_set
from chaguan.games.heaven_nine.rules.tiles import (
    FAMILY_OF,
    FAT_CHICKEN,
    SUPREME,
    in_order,
    read_tiles,
)
from chaguan.games.heaven_nine.rules.tricks import (
    best_play,
    fat_chicken_beats_all,
    is_scholar_supreme,
    outranks,
    shape,
)

if TYPE_CHECKING:
    from chaguan.games.heaven_nine.rules.view import HeavenNineView

_VERBS = {"play": ("lead", "出", "出牌", "打"), "discard": ("墊", "垫", "墊牌", "垫牌")}
_MAINLAND_NAME = ("铜锤六", "伶冧六")

# The Chinese menu tells two Knights of one name apart by their pips: 九(63).
_NAME_WITH_PIPS = re.compile(r"([^\x00-\x7f]{1,3})\(([0-9]{2})\)")


def read_action(view: "HeavenNineView", text: str) -> Action:
    verb, rest = split_verb(text, _VERBS)
    rest = _NAME_WITH_PIPS.sub(_pips_alone, rest.replace(*_MAINLAND_NAME))
    tiles = in_order(read_tiles(rest, among=view.hand))
    action = make_action(verb, *tiles)
    if action in view.legal_actions:
        return action

    if not tiles:
        raise IllegalAction("heaven-nine.no-tiles", verb=verb)
    if missing := Counter(tiles) - Counter(view.hand):
        raise IllegalAction("heaven-nine.not-held", tiles=list(missing.elements()))
    if view.trick and len(tiles) != view.trick[0].size:
        raise IllegalAction("heaven-nine.wrong-size", count=view.trick[0].size)
    if verb == "discard":
        if not view.trick:
            raise IllegalAction("heaven-nine.lead-face-up")
        raise IllegalAction("heaven-nine.must-beat", tiles=view.legal_actions[0].tiles)
    if len({FAMILY_OF[tile] for tile in tiles}) > 1:
        raise IllegalAction("heaven-nine.not-a-set", tiles=tiles)
    if not view.trick:
        whole = [tile for tile in view.hand if tile in FAMILY_OF[tiles[0]]]
        raise IllegalAction("heaven-nine.whole-set", tiles=whole)
    raise _why_it_does_not_beat(view, tiles)


def _pips_alone(written: re.Match[str]) -> str:
    name, pips = written.groups()
    if read_tiles(name, among=[pips]) != (pips,):
        raise IllegalAction("heaven-nine.bad-tile", text=quote(written[0]))
    return f" {pips} "


def _why_it_does_not_beat(view: "HeavenNineView", tiles: Tiles) -> IllegalAction:
    rules, best = rule_set(view.options), best_play(view.trick).tiles
    if refusal := why_rank_is_no_help(view):
        return refusal
    if tiles == SUPREME:
        return IllegalAction("heaven-nine.supreme-follows")
    if shape(tiles) != shape(best):
        scholars, knights = shape(best)
        needed = "catching" if _may_be_caught(view) else f"{scholars}-{knights}"
        return IllegalAction("heaven-nine.wrong-shape", best=best, shape=needed)
    code = "heaven-nine.weaker" if outranks(rules, best, tiles) else "heaven-nine.equal"
    return IllegalAction(code, tiles=tiles, best=best)


def why_rank_is_no_help(view: "HeavenNineView") -> IllegalAction | None:
    """The rule, if there is one, by which not even a stronger set would take this trick."""
    best, led = best_play(view.trick).tiles, view.trick[0].tiles
    if view.shut_out:
        return IllegalAction("heaven-nine.shut-out")
    if best == SUPREME:
        return IllegalAction("heaven-nine.supreme-stands")
    if is_scholar_supreme(rule_set(view.options), led):
        return IllegalAction(
            "heaven-nine.sixes-stand" if best == led else "heaven-nine.sixes-caught"
        )
    if best == (FAT_CHICKEN,) and _may_be_caught(view):
        return IllegalAction("heaven-nine.chicken-caught")
    return None


def _may_be_caught(view: "HeavenNineView") -> bool:
    is_last = len(view.hand) == view.trick[0].size
    return fat_chicken_beats_all(rule_set(view.options), view.trick, is_last=is_last)
