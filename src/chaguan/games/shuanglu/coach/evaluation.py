"""Value each play with `master`'s net, and the better ones again after every possible throw."""

import numpy as np

from chaguan.core.chance import Chance
from chaguan.core.coach import Estimate, Evaluation, from_batches, percentages
from chaguan.core.game import make_game
from chaguan.core.kernels import Floats
from chaguan.games.shuanglu.bots.master import actions_for, evaluate_plays
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.rulebook import RULEBOOK
from chaguan.games.shuanglu.rules.variants import Variant
from chaguan.games.shuanglu.rules.view import ShuangluView

# By the number of dice, how many plays are searched one throw ahead, and how many two.
_PLAYS_SEARCHED = {2: (40, 6), 3: (5, 2)}
# The net samples nothing, so its noise is how far a gap moves with a deeper look. That is a share
# of a win, and more for a wide gap. `python -m benchmarks.coach --noise` measures it.
_NOISE, _NOISE_OF_GAP = 0.006, 0.1
_SMALLEST_MISTAKE = 0.03
_PLAYOUTS = 30


def evaluate(view: ShuangluView, chance: Chance, deep: bool) -> Evaluation:
    variant = rule_set(view.options)
    if variant.from_hand:
        return from_batches([_played_out(view, chance) for _ in range(_PLAYOUTS)])
    evaluator, plays, outlooks = evaluate_plays(view)
    values = evaluator.in_tokens(outlooks)
    for throws_ahead, most in enumerate(_PLAYS_SEARCHED[variant.dice][: 1 + deep], 1):
        best = np.argsort(-values, kind="stable")[:most]
        ahead = evaluator.of_plays(plays.select(best), throws_ahead)
        searched = evaluator.in_tokens(ahead)
        # The other plays shift with these, but none may overtake the best without being searched.
        values = np.minimum(values + (searched - values[best]).mean(), searched.max() - _NOISE)
        values[best] = searched
        outlooks += (ahead - outlooks[best]).mean(axis=0)
        outlooks[best] = ahead

    # A value is one side's tokens less the other's, and returns are half of that.
    seat = view.leading_seat
    returns = (view.scores[seat] - view.scores[1 - seat] + values) / 2
    places = {action: place for place, action in enumerate(actions_for(view, plays))}
    in_order = [places[action] for action in view.legal_actions]
    ordered = tuple(returns[in_order].tolist())
    highest, least_noise = max(ordered), _NOISE * variant.win_tokens
    noises = (least_noise + _NOISE_OF_GAP * (highest - value) for value in ordered)
    return Evaluation(ordered, tuple(noises), _estimates(variant, outlooks[in_order]))


def _estimates(variant: Variant, outlooks: Floats) -> tuple[Estimate, ...]:
    """Name the outlooks' columns. Each is the seat's own figure, less the other side's."""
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
    """Play each action out once, for the variant that has no net because the dice decide it."""
    start = make_game(RULEBOOK, view.options).sample_state(view, seed=chance.seed())
    returns = []
    for action in view.legal_actions:
        state = start.play(view.leading_seat, action)
        while not state.is_over:
            state = state.play(state.to_act[0], state.legal_actions(state.to_act[0])[0])
        returns.append(state.returns[view.leading_seat])
    return returns
