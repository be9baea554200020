"""What each action is worth, by `master`'s estimate, and how far that estimate can be trusted."""

from collections import defaultdict
from collections.abc import Hashable
from functools import partial
from math import hypot
from statistics import fmean

from chaguan.core.action import PASS, WIN, Action
from chaguan.core.chance import Chance
from chaguan.core.coach import Evaluation
from chaguan.core.hidden_tiles import unseen
from chaguan.games.mahjong.bots.master import EFFORT, MOST_PLIES, Weigher
from chaguan.games.mahjong.bots.reading import Reading, read_table
from chaguan.games.mahjong.coach.choices import winnings, wins_after_claim
from chaguan.games.mahjong.coach.estimates import estimates
from chaguan.games.mahjong.coach.opinions import other_opinions
from chaguan.games.mahjong.coach.returns import expected_returns, stake
from chaguan.games.mahjong.rules.actions import DISCARDS
from chaguan.games.mahjong.rules.options import rule_set
from chaguan.games.mahjong.rules.tiles import COPIES, HONOURS, INDEX, WIND_TILES
from chaguan.games.mahjong.rules.view import MahjongView

Values = dict[Action, float]

# Both are shares of the stake.
_SMALLEST_MISTAKE = 0.1
_LEAST_NOISE = 0.01


def smallest_mistake(view: MahjongView) -> float:
    return _SMALLEST_MISTAKE * stake(rule_set(view.options))


def evaluate(view: MahjongView, chance: Chance, deep: bool) -> Evaluation:
    """Nothing is sampled, so a gap's noise is how far it moves under `other_opinions`."""
    reading = read_table(view, unseen(COPIES, view.tiles_seen()))
    plies = MOST_PLIES if deep else EFFORT
    worths = Weigher(view, reading, plies).worths()
    valued = partial(_values, view, _alike(view))
    values = valued(reading, worths)
    if WIN in view.legal_actions:
        return _beside_a_win(view, reading, values)

    best = max(values, key=values.__getitem__)
    others = [valued(*each) for each in other_opinions(view, reading, plies, worths)]
    least = _LEAST_NOISE * stake(rule_set(view.options))

    def noise(action: Action) -> float:
        gap = values[best] - values[action]
        moves = [other[best] - other[action] - gap for other in others]
        return hypot(least, *moves) if gap else 0.0

    actions = view.legal_actions
    seen = estimates(view, reading, plies, worths, best)
    return Evaluation(tuple(values[action] for action in actions), tuple(map(noise, actions)), seen)


def _values(
    view: MahjongView, alike: list[list[Action]], reading: Reading, worths: Values
) -> Values:
    values: Values = {}
    for same in alike:
        value = fmean(expected_returns(view, reading, action, worths[action]) for action in same)
        values |= dict.fromkeys(same, value)
    for kong in filter(partial(_costs_nothing, view), worths):
        values[kong] = max(values[kong], values[PASS if view.offered else DISCARDS[kong.tiles[0]]])
    return values


def _costs_nothing(view: MahjongView, action: Action) -> bool:
    """A kong of honours, in a hand that is open anyway, is never worse than the bare pung.

    `master` can think so, as it counts a concealed pung towards several plans.
    """
    is_of_honours = action.verb == "kong" and action.tiles[0][1] == HONOURS
    return is_of_honours and bool(view.exposed[view.seat or 0])


def _alike(view: MahjongView) -> list[list[Action]]:
    """The actions but a win, in sets of equals, which the search can leave a hair apart."""
    alike = defaultdict[Hashable, list[Action]](list)
    for action in view.legal_actions:
        if action != WIN:
            alike[_likeness(view, action)].append(action)
    return list(alike.values())


def _likeness(view: MahjongView, action: Action) -> Hashable:
    """The same for discards that differ only by a swap of suits, of honours, or of 1 for 9."""
    if action.verb != "discard":
        return action
    (tile,) = action.tiles
    shown = [sum((group.tiles for group in groups), ()) for groups in view.exposed]

    def places(kind: str) -> tuple[int, ...]:
        counts = (tiles.count(kind) for tiles in (view.hand, *view.discards, *shown))
        return (kind == tile, *counts)

    if tile[1] != HONOURS:
        suit = tuple(places(f"{number}{tile[1]}") for number in range(1, 10))
        return min(suit, suit[::-1])
    # Where faan are counted, each wind is some seat's own.
    return action if tile in WIND_TILES and rule_set(view.options).counts_faan else places(tile)


def _beside_a_win(view: MahjongView, reading: Reading, values: Values) -> Evaluation:
    """Like `master`, the coach never gambles a sure win on a bigger one, so that has no noise."""
    pays, least = float(winnings(view)), smallest_mistake(view)

    def weighed(action: Action) -> tuple[float, float]:
        if action == WIN:
            return pays, 0.0
        if wins_after_claim(view, action):
            risk = float(reading.danger[INDEX[view.offered or ""]]) * (pays + 1)
            return pays - risk, risk
        return min(values[action], pays - 2 * least), 0.0

    return Evaluation(*zip(*map(weighed, view.legal_actions), strict=True))
