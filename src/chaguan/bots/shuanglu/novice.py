"""Hits whatever it can and likes a beam, but never counts the risk to a lone horse."""

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.games.shuanglu.tiles import BAR, OFF, PALACE
from chaguan.games.shuanglu.turns import Play
from chaguan.games.shuanglu.view import ShuangluView


def choose(view: ShuangluView, chance: Chance) -> Action:
    def appeal(play: Play) -> int:
        own, enemy = play.board
        beams = sum(count >= 2 for count in own[1:BAR])
        at_home = sum(own[point] for point in PALACE)
        return 4 * enemy[BAR] + 4 * own[OFF] + 2 * beams + at_home

    return max(chance.shuffled(view.open_turn().plays.values()), key=appeal).action
