"""Reading a typed action, and saying why it cannot be played."""

from typing import TYPE_CHECKING

from chaguan.core.action import Action, spelled_out
from chaguan.core.errors import IllegalAction
from chaguan.core.verbs import split_verb
from chaguan.games.ta_gou_ta_doi.options import rule_set
from chaguan.games.ta_gou_ta_doi.scoring import split
from chaguan.games.ta_gou_ta_doi.tiles import read_pieces

if TYPE_CHECKING:
    from chaguan.games.ta_gou_ta_doi.view import TaGouTaDoiView

_VERBS = {"take": ("吃",), "draw": ("摸",), "discard": ("打",), "win": ("胡", "和")}


def read_action(view: "TaGouTaDoiView", text: str) -> Action:
    verb, rest = split_verb(text, _VERBS)
    pieces = read_pieces(rest)
    if verb == "take" and pieces == (view.offered,):
        pieces = ()
    action = spelled_out(verb, *pieces)
    if action in view.legal_actions:
        return action

    if view.phase == "picking" and verb in ("win", "discard"):
        raise IllegalAction("ta-gou-ta-doi.pick-first")
    if view.phase == "holding" and verb in ("take", "draw"):
        raise IllegalAction("ta-gou-ta-doi.holding-six")
    if verb == "discard":
        if len(pieces) != 1:
            raise IllegalAction("ta-gou-ta-doi.discard-one")
        raise IllegalAction("ta-gou-ta-doi.not-held", piece=pieces[0])
    if verb == "take":
        raise IllegalAction("ta-gou-ta-doi.other-piece", piece=view.offered)
    if pieces:
        raise IllegalAction("no-tiles-needed", verb=verb)
    _, left_over = split(rule_set(view.options), view.hand)
    raise IllegalAction("ta-gou-ta-doi.not-complete", pieces=left_over)
