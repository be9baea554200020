"""`novice` spends its best tiles first, counts nothing, and breaks sets to put down low tiles."""

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.games.heaven_nine.rules.options import rule_set
from chaguan.games.heaven_nine.rules.view import HeavenNineView


def choose(view: HeavenNineView, chance: Chance) -> Action:
    strength = rule_set(view.options).strength
    actions = chance.shuffled(view.legal_actions)
    face_up = [action for action in actions if action.verb == "play"]
    if face_up:
        return max(face_up, key=lambda action: (len(action.tiles), strength[action.tiles[0]]))
    return min(actions, key=lambda action: sum(strength[tile] for tile in action.tiles))
