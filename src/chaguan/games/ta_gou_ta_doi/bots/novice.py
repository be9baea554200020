"""Keeps its sets, but counts nothing, and often overlooks a discard that it could use."""

from chaguan.core.action import WIN, Action, spelled_out
from chaguan.core.chance import Chance
from chaguan.games.ta_gou_ta_doi.options import rule_set
from chaguan.games.ta_gou_ta_doi.rules import DRAW, TAKE
from chaguan.games.ta_gou_ta_doi.sets import split
from chaguan.games.ta_gou_ta_doi.view import TaGouTaDoiView


def choose(view: TaGouTaDoiView, chance: Chance) -> Action:
    if WIN in view.legal_actions:
        return WIN
    rules = rule_set(view.options)
    _, singles = split(rules, view.hand)
    if not view.offered:
        return spelled_out("discard", chance.choice(singles))
    partners = [piece for piece in singles if rules.kin[piece] == rules.kin[view.offered]]
    # A twin catches the eye. A partner that looks different is missed more often.
    overlooked = chance.one_in(8 if view.offered in partners else 3)
    return TAKE if partners and not overlooked else DRAW
