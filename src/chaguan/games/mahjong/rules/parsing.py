"""Parse a typed action, or explain why it is refused. `state.py` decides which are legal."""

from dataclasses import dataclass

from chaguan.core.action import Action, split_verb
from chaguan.core.errors import IllegalAction
from chaguan.core.frozen import Tiles
from chaguan.games.mahjong.hands.tiles import RUNS, in_order, read_tiles
from chaguan.games.mahjong.hands.wins import Win
from chaguan.games.mahjong.rule_sets.base import RuleSet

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


@dataclass(frozen=True, kw_only=True)
class ActionParser:
    """A parser for the seat that is to act. Its view fills it in, so no refusal tells a secret."""

    rules: RuleSet
    legal_actions: tuple[Action, ...]
    phase: str
    hand: Tiles
    offered: str | None
    is_next: bool
    """The seat comes next after the one on turn, and so may chow."""
    is_kong_concealed: bool
    """The tile on offer is of a kong of four from the hand."""
    wall_is_empty: bool
    win_in_sight: Win | None
    passed_wins: Tiles
    may_win_by_flowers: bool

    def parse(self, text: str) -> Action:
        """Return the legal action that the text means, or raise IllegalAction."""
        verb, rest = split_verb(text, _VERBS)
        tiles = in_order(read_tiles(rest))
        if verb == "chow" and len(tiles) == 2 and self.offered:
            tiles = in_order((*tiles, self.offered))

        meant = [action for action in self.legal_actions if self._matches(action, verb, tiles)]
        if len(meant) == 1:
            return meant[0]
        if verb == "discard" and not self.offered and len(tiles) != 1:
            raise IllegalAction("mahjong.discard-one")
        if meant:
            raise IllegalAction("ambiguous-action", choices=[action.text for action in meant])
        if verb == "win" and self.win_in_sight and "win" not in self.legal_actions:
            win = self.win_in_sight
            if self.phase == "asking" and win.tile in self.passed_wins:
                raise IllegalAction("mahjong.passed-win", tile=win.tile)
            raise IllegalAction("mahjong.too-small", faan=win.faan, min_faan=self.rules.min_faan)
        if self.offered:
            raise self._why_no_claim(self.offered, verb, tiles)
        raise self._why_not_on_turn(verb, tiles)

    def _matches(self, action: Action, verb: str, tiles: Tiles) -> bool:
        """Accept a call with no tiles, with the tile claimed, or with the whole group."""
        if action.verb != verb:
            return False
        if verb == "discard":
            return tiles == action.tiles
        return tiles in ((), action.tiles, (self.offered,)) or (
            verb in ("pung", "kong") and tiles == action.tiles[: len(tiles)]
        )

    def _why_not_on_turn(self, verb: str, tiles: Tiles) -> IllegalAction:
        if verb == "discard":
            return IllegalAction("mahjong.not-held", tile=tiles[0])
        if verb == "win" and "win" not in self.legal_actions:
            could_win = self.rules.is_complete(self.hand) or self.may_win_by_flowers
            if self.phase == "claimed" and could_win:
                return IllegalAction("mahjong.win-after-claim")
            return tiles_short(self.rules, self.hand)
        if verb == "win":
            return IllegalAction("no-tiles-needed", verb=verb)
        if verb != "kong":
            return IllegalAction("mahjong.nothing-offered")
        if not self.rules.kongs:
            return IllegalAction("mahjong.no-kongs", rules=self.rules.name)
        if self.phase == "claimed":
            return IllegalAction("mahjong.kong-after-claim")
        if self.wall_is_empty:
            return IllegalAction("mahjong.kong-no-wall")
        return IllegalAction("mahjong.kong-needs-four")

    def _why_no_claim(self, offered: str, verb: str, tiles: Tiles) -> IllegalAction:
        if verb == "discard":
            return IllegalAction("mahjong.answer-first", tile=offered)
        if tiles and offered not in tiles:
            return IllegalAction("mahjong.other-tile", tile=offered)
        if verb in ("win", "pass") and verb in self.legal_actions:
            return IllegalAction("no-tiles-needed", verb=verb)
        if verb == "win":
            return self._why_no_win_on(offered)
        if self.is_kong_concealed and "win" not in self.legal_actions:
            return IllegalAction("mahjong.concealed-kong")
        if self.phase == "robbing":
            return IllegalAction("mahjong.rob-only-to-win")
        if verb == "kong" and not self.rules.kongs:
            return IllegalAction("mahjong.no-kongs", rules=self.rules.name)
        if self.wall_is_empty:
            return IllegalAction("mahjong.last-discard")
        return self._why_no_group(offered, verb, tiles)

    def _why_no_win_on(self, offered: str) -> IllegalAction:
        if self.rules.is_complete((*self.hand, offered)):
            return IllegalAction("mahjong.concealed-kong")
        if waiting_for := self.rules.waits(self.hand):
            return IllegalAction("mahjong.other-waits", tile=offered, waits=waiting_for)
        return tiles_short(self.rules, self.hand)

    def _why_no_group(self, offered: str, verb: str, tiles: Tiles) -> IllegalAction:
        if verb != "chow":
            needed = 3 if verb == "kong" else 2
            if len(set(tiles)) > 1 or len(tiles) > needed + 1:
                return IllegalAction("mahjong.not-alike", count=needed + 1, verb=verb)
            return IllegalAction("mahjong.too-few-alike", tile=offered, count=needed, verb=verb)
        if not self.is_next:
            return IllegalAction("mahjong.chow-out-of-turn")
        if len(tiles) > 1 and tiles not in RUNS:
            return IllegalAction("mahjong.not-a-run")
        return IllegalAction("mahjong.no-run-held", tile=offered)


def tiles_short(rules: RuleSet, hand: Tiles) -> IllegalAction:
    """Return the refusal that says how far the hand is from the nearest complete shape."""
    code, count = rules.nearest_shape(hand)
    return IllegalAction(code, count=count)
