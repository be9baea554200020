"""`novice` keeps its sets, but counts nothing, and often overlooks a discard that it could use."""

from chaguan.core.action import WIN, Action, make_action
from chaguan.core.chance import Chance
from chaguan.games.ta_gou_ta_doi.rules.options import rule_set, split
from chaguan.games.ta_gou_ta_doi.rules.state import DRAW, TAKE
from chaguan.games.ta_gou_ta_doi.rules.view import TaGouTaDoiView


def choose(view: TaGouTaDoiView, chance: Chance) -> Action:
    if WIN in view.legal_actions:
        return WIN
    rules = rule_set(view.options)
    _, singles = split(rules, view.hand)
    if not view.offered:
        return make_action("discard", chance.choice(singles))
    partners = [piece for piece in singles if rules.kin[piece] == rules.kin[view.offered]]
    # An identical piece is easy to notice. A partner that looks different is missed more often.
    overlooked = chance.one_in(8 if view.offered in partners else 3)
    return TAKE if partners and not overlooked else DRAW
