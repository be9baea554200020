"""Each play weighed by `master`'s net, and the likelier ones again after every throw."""

import numpy as np

from chaguan.core.chance import Chance
from chaguan.core.coach import Estimate, Evaluation, from_batches, percentages
from chaguan.core.game import make_game
from chaguan.core.kernels import Floats
from chaguan.games.shuanglu.bots.judge import some_of
from chaguan.games.shuanglu.bots.master import actions_for, at_a_glance
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.rulebook import RULEBOOK
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.rules.view import ShuangluView

# By the number of dice, how many plays are looked into: at the first throw, and at the second.
_LOOKED_INTO = {2: (40, 6), 3: (5, 2)}
# The net samples nothing, so its noise is how far a gap moves with a deeper look. That is a share
# of a win, and more for a wide gap. `python -m benchmarks.coach --noise` measures it.
_NOISE, _NOISE_OF_GAP = 0.006, 0.1
_SMALLEST_MISTAKE = 0.03
_PLAYOUTS = 30


def evaluate(view: ShuangluView, chance: Chance, deep: bool) -> Evaluation:
    variant = rule_set(view.options)
    if variant.from_hand:
        return from_batches([_played_out(view, chance) for _ in range(_PLAYOUTS)])
    judge, plays, outlooks = at_a_glance(view)
    worth = judge.worth(outlooks)
    for throws_ahead, most in enumerate(_LOOKED_INTO[variant.dice][: 1 + deep], 1):
        best = np.argsort(-worth, kind="stable")[:most]
        ahead = judge.of_plays(some_of(plays, best), throws_ahead)
        closer = judge.worth(ahead)
        # The others move with these, but none may overtake the best unexamined.
        worth = np.minimum(worth + (closer - worth[best]).mean(), closer.max() - _NOISE)
        worth[best] = closer
        outlooks += (ahead - outlooks[best]).mean(axis=0)
        outlooks[best] = ahead

    # Worth is one side's tokens less the other's, and returns are half of that.
    seat = view.leading_seat
    returns = (view.scores[seat] - view.scores[1 - seat] + worth) / 2
    places = {action: place for place, action in enumerate(actions_for(view, plays))}
    in_order = [places[action] for action in view.legal_actions]
    values = tuple(returns[in_order].tolist())
    highest, least_noise = max(values), _NOISE * variant.win_tokens
    noises = (least_noise + _NOISE_OF_GAP * (highest - value) for value in values)
    return Evaluation(values, tuple(noises), _estimates(variant, outlooks[in_order]))


def _estimates(variant: Variant, outlooks: Floats) -> tuple[Estimate, ...]:
    """Each column of the outlooks is the seat's own figure, less the other side's."""
    wins, doubles, tokens = outlooks.T
    bonus = variant.double_tokens - variant.win_tokens
    return (
        percentages("win", (1 + wins) / 2, variant.win_tokens),
        Estimate("double", tuple((100 * doubles).tolist()), weight=bonus / 200),
        Estimate("tokens", tuple(tokens.tolist()), weight=1 / 2, decimals=1),
    )


def smallest_mistake(view: ShuangluView) -> float:
    return _SMALLEST_MISTAKE * rule_set(view.options).win_tokens


def _played_out(view: ShuangluView, chance: Chance) -> list[float]:
    """Where horses are only placed, there is no net and no skill: the dice settle it."""
    start = make_game(RULEBOOK, view.options).sample_state(view, seed=chance.seed())
    returns = []
    for action in view.legal_actions:
        state = start.play(view.leading_seat, action)
        while not state.is_over:
            state = state.play(state.to_act[0], state.legal_actions(state.to_act[0])[0])
        returns.append(state.returns[view.leading_seat])
    return returns
