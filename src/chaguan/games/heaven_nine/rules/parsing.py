"""Parse a typed action, or explain why it is refused. `tricks.py` decides which are legal."""

import re
from collections import Counter
from dataclasses import dataclass

from chaguan.core.action import Action, make_action, split_verb
from chaguan.core.errors import IllegalAction
from chaguan.core.frozen import Tiles
from chaguan.core.text import quote
from chaguan.games.heaven_nine.rules import tiles as dominoes
from chaguan.games.heaven_nine.rules import tricks
from chaguan.games.heaven_nine.rules.options import RuleSet
from chaguan.games.heaven_nine.rules.tiles import FAMILY_OF, SUPREME, read_tiles
from chaguan.games.heaven_nine.rules.tricks import Trick, best_play, shape

_VERBS = {"play": ("lead", "出", "出牌", "打"), "discard": ("墊", "垫", "墊牌", "垫牌")}
_MAINLAND_NAME = ("铜锤六", "伶冧六")

# The Chinese menu tells two Knights of one name apart by their pips: 九(63).
_NAME_WITH_PIPS = re.compile(r"([^\x00-\x7f]{1,3})\(([0-9]{2})\)")


@dataclass(frozen=True)
class ActionParser:
    """A parser for the seat that is to act. Its view fills it in, so no refusal tells a secret."""

    rules: RuleSet
    legal_actions: tuple[Action, ...]
    hand: Tiles
    trick: Trick
    shut_out: bool

    def parse(self, text: str) -> Action:
        verb, rest = split_verb(text, _VERBS)
        rest = _NAME_WITH_PIPS.sub(_pips_alone, rest.replace(*_MAINLAND_NAME))
        tiles = dominoes.in_order(read_tiles(rest, among=self.hand))
        action = make_action(verb, *tiles)
        if action in self.legal_actions:
            return action

        if not tiles:
            raise IllegalAction("heaven-nine.no-tiles", verb=verb)
        if missing := Counter(tiles) - Counter(self.hand):
            raise IllegalAction("heaven-nine.not-held", tiles=list(missing.elements()))
        if self.trick and len(tiles) != self.trick[0].size:
            raise IllegalAction("heaven-nine.wrong-size", count=self.trick[0].size)
        if verb == "discard":
            if not self.trick:
                raise IllegalAction("heaven-nine.lead-face-up")
            raise IllegalAction("heaven-nine.must-beat", tiles=self.legal_actions[0].tiles)
        if len({FAMILY_OF[tile] for tile in tiles}) > 1:
            raise IllegalAction("heaven-nine.not-a-set", tiles=tiles)
        if not self.trick:
            whole = [tile for tile in self.hand if tile in FAMILY_OF[tiles[0]]]
            raise IllegalAction("heaven-nine.whole-set", tiles=whole)
        raise self._why_it_does_not_beat(tiles)

    def _why_it_does_not_beat(self, tiles: Tiles) -> IllegalAction:
        best = best_play(self.trick).tiles
        if refusal := self.why_unbeatable():
            return refusal
        if tiles == SUPREME:
            return IllegalAction("heaven-nine.supreme-follows")
        if shape(tiles) != shape(best):
            scholars, knights = shape(best)
            needed = "catching" if self._may_be_caught() else f"{scholars}-{knights}"
            return IllegalAction("heaven-nine.wrong-shape", best=best, shape=needed)
        is_weaker = tricks.outranks(self.rules, best, tiles)
        code = "heaven-nine.weaker" if is_weaker else "heaven-nine.equal"
        return IllegalAction(code, tiles=tiles, best=best)

    def why_unbeatable(self) -> IllegalAction | None:
        """Return the rule, if any, by which not even a stronger set would take this trick."""
        best, led = best_play(self.trick).tiles, self.trick[0].tiles
        if self.shut_out:
            return IllegalAction("heaven-nine.shut-out")
        if best == SUPREME:
            return IllegalAction("heaven-nine.supreme-stands")
        if tricks.is_scholar_supreme(self.rules, led):
            code = "heaven-nine.sixes-stand" if best == led else "heaven-nine.sixes-caught"
            return IllegalAction(code)
        if best == (dominoes.FAT_CHICKEN,) and self._may_be_caught():
            return IllegalAction("heaven-nine.chicken-caught")
        return None

    def _may_be_caught(self) -> bool:
        is_last = len(self.hand) == self.trick[0].size
        return tricks.fat_chicken_beats_all(self.rules, self.trick, is_last=is_last)


def _pips_alone(written: re.Match[str]) -> str:
    """Turn 九(63) into `63`, and refuse a name that does not fit its pips."""
    name, pips = written.groups()
    if read_tiles(name, among=[pips]) != (pips,):
        raise IllegalAction("heaven-nine.bad-tile", text=quote(written[0]))
    return f" {pips} "
