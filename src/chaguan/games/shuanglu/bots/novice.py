"""`novice` hits whatever it can and likes a beam, but never counts the risk to a lone horse."""

from chaguan.core.action import Action
from chaguan.core.chance import Chance
from chaguan.games.shuanglu.rules.board import BAR, OFF, PALACE
from chaguan.games.shuanglu.rules.turns import Play, wins
from chaguan.games.shuanglu.rules.view import ShuangluView


def choose(view: ShuangluView, chance: Chance) -> Action:
    scorer = view.scorer()

    def appeal(play: Play) -> tuple[int, int]:
        own, enemy = play.board
        # It builds towards no pattern, but sees a token or a win that is there for the taking.
        tokens = len(scorer.shapes_paid(own)) - scorer.lifts_head(own)
        beams = sum(count >= 2 for count in own[1:BAR])
        at_home = sum(own[point] for point in PALACE)
        liking = 4 * enemy[BAR] + 4 * own[OFF] + at_home
        # A beam is no safer than a lone horse where nothing is hit.
        liking += 2 * beams if scorer.turn.variant.hits else 0
        return tokens + wins(scorer.turn.variant, own), liking

    return max(chance.shuffled(scorer.turn.plays.values()), key=appeal).action
