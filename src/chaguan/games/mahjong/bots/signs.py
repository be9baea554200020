"""What the table shows of another seat's use for each kind of tile, as a small net's inputs.

A change here needs new weights.
"""

import numpy as np

from chaguan.core.kernels import Doubles, Floats, Ints
from chaguan.games.mahjong.rules.distance import count_kinds
from chaguan.games.mahjong.rules.options import SEATS
from chaguan.games.mahjong.rules.tiles import INDEX, KINDS
from chaguan.games.mahjong.rules.view import MahjongView

_KINDS = np.arange(len(KINDS))
_SUITS, _NUMBERS = np.divmod(_KINDS, 9)
_IS_HONOUR = _SUITS == 3
_FROM_THE_END = np.where(_IS_HONOUR, -1, np.minimum(_NUMBERS, 8 - _NUMBERS))
_SAME_SUIT = (_SUITS[:, None] == _SUITS).astype(np.float64)
_CLASSES = (np.arange(-1, 5)[:, None] == _FROM_THE_END).astype(np.float64)
_FADING = 0.75


def _neighbours() -> Ints:
    """By step from -3 to 3 towards the middle of the suit, each kind's neighbour, or 34."""
    steps = np.arange(-3, 4)[:, None] * np.where(_NUMBERS < 5, 1, -1)
    is_in_suit = ~_IS_HONOUR & (_NUMBERS + steps >= 0) & (_NUMBERS + steps < 9)
    return np.where(is_in_suit | (steps == 0), _KINDS + steps, len(KINDS))


_NEIGHBOURS = _neighbours()


def turns_played(view: MahjongView) -> float:
    """By each seat, on average."""
    return (sum(map(len, view.discards)) + sum(map(len, view.exposed))) / SEATS


def others_of(view: MahjongView) -> list[int]:
    return [seat for seat in range(SEATS) if seat != view.seat]


def signs(view: MahjongView, unseen: Ints) -> Floats:
    """By other seat, sign and kind. The first sign is the turns played, and the second a pass."""
    near = _around(unseen / 4)
    shared = [
        *_CLASSES,
        *near,
        *(near[1:5] * near[2:6]),
        near[2] * near[4],
        unseen == 0,
        unseen == 1,
    ]
    shared.append(INDEX["4z"] < _KINDS)
    return np.array([[*_of_seat(view, seat), *shared] for seat in others_of(view)], np.float32)


def _around(by_kind: Doubles) -> Doubles:
    return np.append(by_kind, 0.0)[_NEIGHBOURS]


def _of_seat(view: MahjongView, seat: int) -> list[Doubles]:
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
    """The discards that the seat has let go by with the hand that it has now."""
    passed = []
    for event in reversed(view.history):
        if event.code == "mahjong.discarded":
            passed.append(event.values["tile"])
            if event.values["seat"] == seat:
                break
    return passed
