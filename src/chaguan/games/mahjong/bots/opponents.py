"""Forecast the other seats: which tiles will come, which would give one its win, and how soon.

A small net turns what each seat has shown into five figures for each kind. It learned them from
deals between four `regular`, by `scripts/train_mahjong.py`.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Doubles, Floats, Ints
from chaguan.games.mahjong.bots.routes import Rates
from chaguan.games.mahjong.bots.strategies import strategy_for
from chaguan.games.mahjong.hands.tiles import INDEX, KINDS, SEATS, count_kinds
from chaguan.games.mahjong.rules.view import MahjongView

WEIGHTS = Path(__file__).with_name("weights")
_A_FEW_TURNS = 2
# A claim makes its seat about half as likely again to win, at the cost of the other three.
_LOST_TO_A_CLAIM = 0.12
# The net foresees a few turns. Most of a hand is made later, when discards are more like draws.
_DISCARDS_LIKE_DRAWS = 0.45
# Discards come before the seat's draw, which a claim, or the end of the deal, takes away.
_DISCARD_IN_DRAWS = 1.8

_KINDS = np.arange(len(KINDS))
_SUITS, _NUMBERS = np.divmod(_KINDS, 9)
_IS_HONOUR = _SUITS == 3
_FROM_THE_END = np.where(_IS_HONOUR, -1, np.minimum(_NUMBERS, 8 - _NUMBERS))
_SAME_SUIT = (_SUITS[:, None] == _SUITS).astype(np.float64)
_CLASSES = (np.arange(-1, 5)[:, None] == _FROM_THE_END).astype(np.float64)
_FADING = 0.75
"""What a discard's weight is multiplied by with each later one."""
# By step from -3 to 3 towards the middle of the suit, each kind's neighbour, or else 34.
_STEPS = np.arange(-3, 4)[:, None] * np.where(_NUMBERS < 5, 1, -1)
_IS_IN_SUIT = ~_IS_HONOUR & (_NUMBERS + _STEPS >= 0) & (_NUMBERS + _STEPS < 9)
_NEIGHBOURS = np.where(_IS_IN_SUIT | (_STEPS == 0), _KINDS + _STEPS, len(KINDS))


class Net(NamedTuple):
    """A net with one hidden layer. It outputs the log of each figure's ratio to `even_shares`."""

    first: Floats
    first_bias: Floats
    last: Floats
    last_bias: Floats


class Forecast(NamedTuple):
    """What to expect of the other seats. The arrays have a figure for each kind of tile."""

    rates: Rates
    danger: Doubles
    """The share of one's own chances that goes, as another seat wins on it or claims it."""
    danger_later: Doubles
    """The same, a few turns from now."""
    cost: Doubles
    """What it is expected to pay out, beyond what any other loss of the deal would cost."""
    deals_in: Doubles
    """The chance that another seat wins on it."""


def even_shares(view: MahjongView, unseen: Ints) -> Doubles:
    """Return the figures by other seat, figure and kind, were every unseen tile like any other.

    The figures are how many the seat holds, how many it discards in a turn, whether it wins on
    one, what that pays beside the smallest win, and whether a claim of one would help it.
    """
    share, ones = unseen / max(unseen.sum(), 1), np.ones(len(KINDS))
    return np.array(
        [[view.hand_sizes[seat] * share, share, ones, ones, ones] for seat in others_of(view)]
    )


def forecast_table(view: MahjongView) -> Forecast:
    strategy, unseen = strategy_for(view.rules), np.array(count_kinds(view.unseen().elements()))
    net, now = _load_net(strategy.net_name), features(view, unseen)
    later = now.copy()
    later[:, 0] += _A_FEW_TURNS / 10
    later[:, 1] = 0
    held, thrown, wins, pays, claims = (_figures(net, now) * even_shares(view, unseen)).sum(axis=0)
    _, _, wins_later, _, claims_later = _figures(net, later).sum(axis=0, dtype=np.float64)

    in_wall = np.maximum(unseen - held, 0.1 * unseen)
    drawn, soon = in_wall / (in_wall.sum() or 1.0), thrown / (SEATS - 1)
    rates = Rates(
        drawn=drawn,
        discarded=_DISCARD_IN_DRAWS * (soon + _DISCARDS_LIKE_DRAWS * (drawn - soon)),
        hazard=_hazard(view),
        unseen=unseen,
        held=np.array(count_kinds(view.hand)),
    )
    danger = np.minimum(wins + _LOST_TO_A_CLAIM * claims, 1)
    danger_later = np.minimum(wins_later + _LOST_TO_A_CLAIM * claims_later, 1)
    cost = pays * strategy.cost_of_feeding
    return Forecast(rates, danger, danger_later, cost, np.minimum(wins, 1))


def _figures(net: Net, inputs: Floats) -> Floats:
    hidden = np.maximum(np.einsum("hi,sik->shk", net.first, inputs) + net.first_bias[:, None], 0)
    figures: Floats = np.einsum("fh,shk->sfk", net.last, hidden) + net.last_bias[:, None]
    return np.exp(np.minimum(figures, 3))


@cache
def _load_net(name: str) -> Net:
    with np.load(WEIGHTS / f"{name}.npz") as layers:
        return Net(*(layer.astype(np.float32) for layer in layers.values()))


def _hazard(view: MahjongView) -> float:
    """Return the chance per turn that the deal ends: as the others get ready, or the wall ends."""
    turns, turns_left = turns_played(view), view.wall_size / SEATS
    others_win = 0.06 + 0.004 * turns if view.rules.min_faan else min(0.08 + 0.02 * turns, 0.35)
    return others_win + 1.5 / (turns_left + 1)


def turns_played(view: MahjongView) -> float:
    """Return how many turns each seat has had, on average."""
    return (sum(map(len, view.discards)) + sum(map(len, view.exposed))) / SEATS


def others_of(view: MahjongView) -> list[int]:
    return [seat for seat in range(SEATS) if seat != view.seat]


def features(view: MahjongView, unseen: Ints) -> Floats:
    """Return the net's inputs, by other seat, feature and kind. A change here needs new weights.

    The first feature is the turns played, and the second whether the seat has just passed the tile.
    """
    near = _around(unseen / 4)
    shared = [
        *_CLASSES,
        *near,
        *(near[1:5] * near[2:6]),
        near[2] * near[4],
        unseen == 0,
        unseen == 1,
        INDEX["4z"] < _KINDS,
    ]
    by_seat = [[*_seat_features(view, seat), *shared] for seat in others_of(view)]
    return np.array(by_seat, np.float32)


def _around(by_kind: Doubles) -> Doubles:
    """Return, for each step from -3 to 3, the figure of each kind's neighbour."""
    return np.append(by_kind, 0.0)[_NEIGHBOURS]


def _seat_features(view: MahjongView, seat: int) -> list[Doubles]:
    thrown, lately = np.zeros((2, len(KINDS)))
    for age, tile in enumerate(reversed(view.discards[seat])):
        thrown[INDEX[tile]] = 1
        lately[INDEX[tile]] += _FADING**age
    groups = view.exposed[seat]
    laid = np.array(count_kinds(group.tiles[0] for group in groups), np.float64)
    winds = np.zeros(len(KINDS))
    for wind in view.winds_of(seat):
        winds[INDEX["1z"] + wind] += 1
    of_the_seat = [
        seat == ((view.seat or 0) + 1) % SEATS,
        len(groups) / 2,
        sum(group.kind == "chow" for group in groups) / 2,
        laid[_IS_HONOUR].sum(),
        len({*_SUITS[laid > 0]} - {3}) > 1,
        len(view.flowers[seat]) == 0,
        lately @ _IS_HONOUR / 2,
        lately @ (_FROM_THE_END > 1) / 2,
        (_SAME_SUIT @ thrown)[~_IS_HONOUR].min() / 2,
    ]
    ones = np.ones(len(KINDS))
    return [
        ones * turns_played(view) / 10,
        np.minimum(count_kinds(_passed_since_its_turn(view, seat)), 1.0),
        *_around(thrown),
        *_around(lately),
        _SAME_SUIT @ thrown / 3,
        _SAME_SUIT @ lately / 2,
        _SAME_SUIT @ laid,
        winds,
        *np.outer(np.array(of_the_seat), ones),
    ]


def _passed_since_its_turn(view: MahjongView, seat: int) -> list[str]:
    """List the discards that the seat has let go by with the hand that it has now."""
    passed = []
    for event in reversed(view.history):
        if event.code == "mahjong.discarded":
            passed.append(event.values["tile"])
            if event.values["seat"] == seat:
                break
    return passed
