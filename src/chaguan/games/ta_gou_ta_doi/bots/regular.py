"""Takes what makes a set, and keeps the single pieces with the most outs."""

from chaguan.core.action import WIN, Action, spelled_out
from chaguan.core.chance import Chance
from chaguan.core.hidden import unseen
from chaguan.games.ta_gou_ta_doi.options import rule_set
from chaguan.games.ta_gou_ta_doi.rules import DRAW, TAKE
from chaguan.games.ta_gou_ta_doi.sets import split
from chaguan.games.ta_gou_ta_doi.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.view import TaGouTaDoiView


def choose(view: TaGouTaDoiView, chance: Chance) -> Action:
    if WIN in view.legal_actions:
        return WIN
    rules = rule_set(view.options)
    _, singles = split(rules, view.hand)
    if view.offered:
        makes_a_set = any(rules.kin[view.offered] == rules.kin[piece] for piece in singles)
        return TAKE if makes_a_set else DRAW

    out = unseen(COPIES, view.pieces_seen())

    def outs(piece: str) -> int:
        return sum(count for other, count in out.items() if rules.kin[other] == rules.kin[piece])

    return spelled_out("discard", min(chance.shuffled(singles), key=outs))
