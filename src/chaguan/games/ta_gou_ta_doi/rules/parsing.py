"""Parse a typed action, or explain why it is refused. `state.py` decides which are legal."""

import re

from chaguan.core.action import Action, Actions, make_action, split_verb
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


def parse(text: str, rules: RuleSet, legal: Actions, hand: Tiles, offered: str | None) -> Action:
    """Return the action meant. Every argument comes from the view, so no refusal tells a secret."""
    verb, rest = split_verb(text, _VERBS)
    pieces = read_pieces(_COLOUR_AND_NAME.sub(_in_notation, rest))
    if verb == "take" and pieces == (offered,):
        pieces = ()
    action = make_action(verb, *pieces)
    if action in legal:
        return action

    if offered and verb in ("win", "discard"):
        raise IllegalAction("ta-gou-ta-doi.pick-first")
    if not offered and verb in ("take", "draw"):
        raise IllegalAction("ta-gou-ta-doi.holding-six")
    if verb == "discard":
        if len(pieces) != 1:
            raise IllegalAction("ta-gou-ta-doi.discard-one")
        raise IllegalAction("ta-gou-ta-doi.not-held", piece=pieces[0])
    if verb == "take":
        raise IllegalAction("ta-gou-ta-doi.other-piece", piece=offered)
    if pieces:
        raise IllegalAction("no-tiles-needed", verb=verb)
    _, left_over = split(rules, hand)
    raise IllegalAction("ta-gou-ta-doi.not-complete", pieces=left_over)


def _in_notation(written: re.Match[str]) -> str:
    """Turn 紅車 into `r5`. The colour decides, as people write 車, 馬 and 炮 for either side."""
    colour, name, stated_value = written.groups()
    number = name if name.isdecimal() else str(value(read_pieces(name)[0]))
    if stated_value not in (None, number):
        return written[0]
    return f" {'b' if colour == '黑' else 'r'}{number} "
