"""Parse a typed action, or refuse it with the reason.

Each refusal is an `IllegalAction` whose code has its words in `../locales/`. Which actions are
legal is decided in `state.py`: this only explains.
"""

import re
from dataclasses import dataclass

from chaguan.core.action import Action, make_action, split_verb
from chaguan.core.errors import IllegalAction
from chaguan.core.frozen import Tiles
from chaguan.games.ta_gou_ta_doi.rules.options import RuleSet, split
from chaguan.games.ta_gou_ta_doi.rules.tiles import read_pieces, value

_VERBS = {
    "take": ("吃",),
    "draw": ("摸",),
    "discard": ("打", "打出", "出"),
    "win": ("食糊", "糊", "糊了", "胡", "胡了", "和"),
}

# A piece by its Chinese name, perhaps with its value: 紅車, 黑炮(7).
_COLOUR_AND_NAME = re.compile(r"([紅红黑]) ?(\S)(?: ?\(([1-8])\))?")


@dataclass(frozen=True)
class ActionParser:
    """A parser for the seat that is to act. Its view fills it in, so no refusal tells a secret."""

    rules: RuleSet
    legal_actions: tuple[Action, ...]
    hand: Tiles
    offered: str | None
    """The discard that the seat may take. There is none once it holds six pieces."""

    def parse(self, text: str) -> Action:
        verb, rest = split_verb(text, _VERBS)
        pieces = read_pieces(_COLOUR_AND_NAME.sub(_in_notation, rest))
        if verb == "take" and pieces == (self.offered,):
            pieces = ()
        action = make_action(verb, *pieces)
        if action in self.legal_actions:
            return action

        if self.offered and verb in ("win", "discard"):
            raise IllegalAction("ta-gou-ta-doi.pick-first")
        if not self.offered and verb in ("take", "draw"):
            raise IllegalAction("ta-gou-ta-doi.holding-six")
        if verb == "discard":
            if len(pieces) != 1:
                raise IllegalAction("ta-gou-ta-doi.discard-one")
            raise IllegalAction("ta-gou-ta-doi.not-held", piece=pieces[0])
        if verb == "take":
            raise IllegalAction("ta-gou-ta-doi.other-piece", piece=self.offered)
        if pieces:
            raise IllegalAction("no-tiles-needed", verb=verb)
        _, left_over = split(self.rules, self.hand)
        raise IllegalAction("ta-gou-ta-doi.not-complete", pieces=left_over)


def _in_notation(written: re.Match[str]) -> str:
    """Turn 紅車 into `r5`. The colour decides, as people write 車, 馬 and 炮 for either side."""
    colour, name, stated_value = written.groups()
    number = name if name.isdecimal() else str(value(read_pieces(name)[0]))
    if stated_value not in (None, number):
        return written[0]
    return f" {'b' if colour == '黑' else 'r'}{number} "
