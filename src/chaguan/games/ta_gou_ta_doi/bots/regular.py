"""`regular` takes what makes a set, and keeps the single pieces with the most unseen partners."""

from chaguan.core.action import WIN, Action, make_action
from chaguan.core.chance import Chance
from chaguan.core.hidden_tiles import unseen
from chaguan.games.ta_gou_ta_doi.rules.options import rule_set, split
from chaguan.games.ta_gou_ta_doi.rules.state import DRAW, TAKE
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView


def choose(view: TaGouTaDoiView, chance: Chance) -> Action:
    if WIN in view.legal_actions:
        return WIN
    rules = rule_set(view.options)
    _, singles = split(rules, view.hand)
    if view.offered:
        makes_a_set = any(rules.kin[view.offered] == rules.kin[piece] for piece in singles)
        return TAKE if makes_a_set else DRAW

    out = unseen(COPIES, view.pieces_seen())
    worst = min(chance.shuffled(singles), key=lambda piece: rules.count_partners(piece, out))
    return make_action("discard", worst)
