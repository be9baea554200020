"""Convert `master`'s worths, which count from not winning, to expected returns and chances to win.

`python -m scripts.fit_mahjong_values` fits the two sets of weights. The other figures were fitted
to how 988 deals between four `master` ended: 375 without faan, and the rest with a minimum of 0, 1,
3, 5 or 8.
"""

from functools import lru_cache
from math import exp, log

import numpy as np

from chaguan.core.action import Action
from chaguan.core.kernels import Doubles
from chaguan.games.mahjong.bots.opponents import Forecast, turns_played
from chaguan.games.mahjong.bots.strategies import strategy_for
from chaguan.games.mahjong.hands.tiles import INDEX
from chaguan.games.mahjong.rule_sets.base import RuleSet
from chaguan.games.mahjong.rules.view import MahjongView

# A forecast's cost leaves out what the seat would pay anyway, and at the end it would pay nothing.
_WHOLE_COST = 1.2

VALUE_WEIGHTS = (0.67, 1.73, 0.64, 0.34, _WHOLE_COST)
"""The weights of `value_terms`, where a win needs faan."""
CHANCE_WEIGHTS = {True: (-1.58, 0.98, 1.84, 1.92, -1.81), False: (-0.44, 1.45, 0.65, 1.61, -0.27)}
"""The weights of `chance_terms`, by whether a win needs faan."""

# With no minimum, `master` makes too little of a hand early in a deal, and too much of it late.
# These are the stakes to add at the start, and to take off for each turn.
_ADDED_AT_FIRST, _TAKEN_OFF_A_TURN, _MOST_TAKEN_OFF = 0.5, 0.135, 0.6

# Within about so many tiles of the wall's end, a hand's hopes fade, and so do those of the others.
_LAST_TILES = 6.5
_NEW_WALL = 80
_A_FAIR_START = 0.5
"""In stakes, the worth of a hand that has most of what a long wall can add to it."""
_LEAST_CHANCE = 1e-4


@lru_cache(maxsize=256)
def stake(rules: RuleSet) -> float:
    """Return what a seat can expect to pay, in a deal that it does not win."""
    strategy = strategy_for(rules)
    minimums, shares = zip(*strategy.shares_lost.items(), strict=True)
    return strategy.usual_share * float(np.interp(rules.min_faan, minimums, shares))


def expected_returns(view: MahjongView, forecast: Forecast, action: Action, worth: float) -> float:
    """Convert an action's worth. It keeps `master`'s order until only safety counts, at the end."""
    strategy, at_stake = strategy_for(view.rules), stake(view.rules)
    if view.rules.min_faan:
        return at_stake * float(np.dot(VALUE_WEIGHTS, value_terms(view, forecast, action, worth)))

    drift = max(_ADDED_AT_FIRST - _TAKEN_OFF_A_TURN * turns_played(view), -_MOST_TAKEN_OFF)
    worth += drift * at_stake * (1 - exp(-max(worth, 0) / at_stake))
    if strategy.cost_of_feeding:
        fed = _WHOLE_COST * for_discard(action, forecast.cost)
    else:
        fed = for_discard(action, forecast.danger)
    ending = _ending(view)
    return (1 - ending) * (min(worth, strategy.most_worth) - at_stake) - ending * fed


def value_terms(
    view: MahjongView, forecast: Forecast, action: Action, worth: float
) -> tuple[float, ...]:
    """Return the parts of an action's value, in stakes, before each is given its weight.

    `master` sees only the routes that a hand has now. Where a win needs faan, most are won by a
    route that opens later, so while the wall is long a modest hand is worth far more than it says.
    """
    at_stake, ending = stake(view.rules), _ending(view)
    in_sight, time_left = worth / at_stake, (view.wall_size / _NEW_WALL) ** 2
    still_to_come = time_left * (1 - exp(-max(in_sight, 0) / _A_FAIR_START))
    # A loser pays more often while there is time for the others to win.
    played_on = (in_sight, still_to_come, -1, -time_left)
    fed = for_discard(action, forecast.cost) / at_stake
    return (*((1 - ending) * term for term in played_on), -ending * fed)


def chance_to_win(view: MahjongView, raw_chance: float) -> float:
    """Turn the search's raw chance, which only ranks actions, into a fitted one."""
    if not view.wall_size:
        return 0.0
    weights = CHANCE_WEIGHTS[view.rules.min_faan > 0]
    return 1 / (1 + exp(-np.dot(weights, chance_terms(view, raw_chance))))


def chance_terms(view: MahjongView, raw_chance: float) -> tuple[float, ...]:
    """Return the parts of the log-odds of a win, before each is given its weight."""
    chance = max(raw_chance, _LEAST_CHANCE)
    return 1.0, log(chance), chance, view.wall_size / _NEW_WALL, _ending(view)


def for_discard(action: Action, by_kind: Doubles) -> float:
    """Return the figure for the tile that the action discards, or 0 if it discards none."""
    return float(by_kind[INDEX[action.tiles[0]]]) if action.verb == "discard" else 0.0


def _ending(view: MahjongView) -> float:
    """Return how near the wall is to its end, from 0 to 1."""
    return exp(-view.wall_size / _LAST_TILES)
