"""Checks of what a mahjong reason says, by counts that share nothing with the coach's own."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement, product

import numpy as np

from chaguan.core.frozen import without
from chaguan.games.mahjong import score, waits
from chaguan.games.mahjong.hands.tiles import KINDS, ORPHANS

IMPOSSIBLE = -99
LONGER_WAYS = ["that-way", *(f"longer-for-{it}" for it in ("minimum", "discard", "faan", "claims"))]
DRAGON_OF = {"white-dragon": "5z", "green-dragon": "6z", "red-dragon": "7z"}


@cache
def _targets(size, build):
    """List what one suit could hold in a complete hand, by its number of groups and of pairs."""
    ones = np.eye(size, dtype=np.int8)
    chows = [ones[low : low + 3].sum(axis=0) for low in range(7)] if size == 9 else []
    groups = {"all-chows": chows, "all-pungs": [*3 * ones]}.get(build, [*chows, *3 * ones])
    found = {}
    for count in range(5):
        sums = [sum(each, 0 * ones[0]) for each in combinations_with_replacement(groups, count)]
        plain = np.array(sums, np.int8).reshape(-1, size)
        for pairs, rows in enumerate([plain, (plain[:, None] + 2 * ones).reshape(-1, size)]):
            found[count, pairs] = rows[rows.max(axis=1) <= 4].T.copy()
    return found


@cache
def _kept_in_suit(held, most, build):
    """Count held tiles, but only where the target needs no more than `most` of their kind."""
    kept = {}
    for shape, by_kind in _targets(len(held), build).items():
        total = np.zeros(by_kind.shape[1], np.int8)
        for kind in np.flatnonzero(held):
            total += np.minimum(by_kind[kind], held[kind]) * (by_kind[kind] <= most[kind])
        kept[shape] = int(total.max()) if len(total) else IMPOSSIBLE
    return kept


def from_ready(hand, unseen, suits="mpsz", build="any", pungs=()):
    if build == "thirteen-orphans":
        held = [tile for tile in hand if tile in ORPHANS]
        return 13 - len(set(held)) - (len(held) > len(set(held)))
    best = {(len(pungs), 0): sum(min(hand.count(tile), 3) for tile in pungs)}
    for suit in suits:
        kinds = [tile for tile in KINDS if tile[1] == suit]
        held = tuple(hand.count(tile) * (tile not in pungs) for tile in kinds)
        most = tuple(hand.count(t) + unseen[t] if build == "all-pungs" else 4 for t in kinds)
        joined, fits = {}, _kept_in_suit(held, most, build)
        for one, other in product(best, fits):
            shape = one[0] + other[0], one[1] + other[1]
            if shape[0] <= 4 and shape[1] <= 1:
                joined[shape] = max(joined.get(shape, IMPOSSIBLE), best[one] + fits[other])
        best = joined
    return len(hand) - best[len(hand) // 3, 1]


class Facts:
    """The facts of a dealt position, in which every unseen tile is in the wall or a hand."""

    def __init__(self, state, seat):
        self.state, self.seat, self.hand = state, seat, state.hands[seat]
        others = [tile for each, hand in enumerate(state.hands) for tile in hand if each != seat]
        self.unseen = Counter(tile for tile in (*state.wall, *others) if tile in KINDS)
        self.least = state.rules.min_faan
        self.winds = {
            "seat-wind": (seat - state.dealer) % 4,
            "round-wind": "ESWN".index(state.round_wind or "E"),
        }
        self.pung_of = DRAGON_OF | {name: f"{wind + 1}z" for name, wind in self.winds.items()}

    def outcomes(self, action):
        """List each hand that the action could leave, with its claimed groups and kongs."""
        groups = self.state.exposed[self.seat]
        groups = [(group.tiles, group.fed_by is None) for group in groups]
        if action.verb in ("discard", "pass"):
            return [(without(self.hand, action.tiles), groups)]
        if self.state.offered:
            left = without((*self.hand, self.state.offered), action.tiles)
            hands = [left] if action.verb == "kong" else {without(left, [tile]) for tile in left}
            return [(hand, [*groups, (action.tiles, False)]) for hand in hands]
        left = tuple(tile for tile in self.hand if tile != action.tiles[0])
        others = [group for group in groups if group[0] != action.tiles[:3]]
        return [(left, [*others, (action.tiles, len(others) == len(groups))])]

    def faan(self, hand, groups, wait, *, self_drawn):
        return score(
            (*hand, wait),
            wait,
            exposed=[tiles for tiles, is_concealed in groups if not is_concealed],
            concealed_kongs=[tiles for tiles, is_concealed in groups if is_concealed],
            self_drawn=self_drawn,
            seat_wind="ESWN"[self.winds["seat-wind"]],
            round_wind=self.state.round_wind,
            flowers=self.state.flowers[self.seat] if self.state.rules.flowers else None,
        ).faan

    def live_waits(self, hand, groups):
        return [
            tile
            for tile in waits(hand)
            if self.unseen[tile]
            if not self.least or self.faan(hand, groups, tile, self_drawn=True) >= self.least
        ]

    def plan(self, said):
        """Return the plan that the reason states, as keywords for `from_ready`."""
        heading = next((said[key] for key in said if key.startswith("heads-for")), {})
        aims = heading.get("aims", ())
        suits = {"half-flush": "{suit}z", "full-flush": "{suit}"}.get(heading.get("flush"), "mpsz")
        builds = {"all-chows", "all-pungs", "thirteen-orphans"}.intersection(aims)
        pungs = {self.pung_of[aim] for aim in aims if aim in self.pung_of}
        return {
            "suits": suits.format(**heading),
            "build": min(builds, default="any"),
            "pungs": pungs,
        }

    def outs(self, hand, **plan):
        away = from_ready(hand, self.unseen, **plan)
        return {
            tile: count
            for tile, count in self.unseen.items()
            if _from_ready_with(hand, tile, self.unseen, plan) < away
        }

    def of_the_hand(self, said, hand, groups):
        """Return whether each point that speaks of the hand is true of this one."""
        plan, live = self.plan(said), self.live_waits(hand, groups)
        left = sum(self.unseen[tile] for tile in live)

        def faans(*, self_drawn=False):
            tiles = live or [tile for tile in waits(hand) if self.unseen[tile]]
            return {tile: self.faan(hand, groups, tile, self_drawn=self_drawn) for tile in tiles}

        def is_away(count):
            return not live and count == from_ready(hand, self.unseen, **plan)

        def is_longer(count, quickest, **_):
            is_discard = not self.state.offered and len(self.hand) == len(hand) + 1
            starts = [without(self.hand, [tile]) for tile in self.hand] if is_discard else [hand]
            nearest = min(from_ready(each, self.unseen) for each in starts)
            return is_away(count) and count > quickest == nearest

        checks = {
            "ready": lambda tile, count: (live, left) == ([tile], count),
            "ready-on-any": lambda tiles, tile, count: (live, left) == ([*tiles, tile], count),
            "ready-on-many": lambda kinds, count: (len(live), left) == (kinds, count),
            "ready-in-suit": lambda numbers, number, suit, count: (
                (live, left) == ([f"{each}{suit}" for each in (*numbers, number)], count)
            ),
            "dead-wait": lambda tiles: not live and set(tiles) <= set(waits(hand)),
            "from-ready": lambda count, outs: (
                is_away(count) and outs == sum(self.outs(hand, **plan).values())
            ),
            "stuck": lambda count: is_away(count) and not self.outs(hand, **plan),
            "little-hope": lambda count: not live and count == len(self.state.wall),
            **dict.fromkeys(LONGER_WAYS, is_longer),
            "faan": lambda faan: set(faans().values()) <= {faan},
            "faan-between": lambda low, high: all(low <= each <= high for each in faans().values()),
            "self-drawn-only": lambda min_faan: all(each < min_faan for each in faans().values()),
            "must-draw": lambda tiles, min_faan: (
                not live or tiles == tuple(tile for tile in live if faans()[tile] < min_faan)
            ),
            "too-small": lambda faan, min_faan: (
                waits(hand) and max([0, *faans(self_drawn=True).values()]) <= faan < min_faan
            ),
            "can-pung": lambda count: (
                count <= sum(n for t, n in self.outs(hand, **plan).items() if hand.count(t) == 2)
            ),
        }
        return {key: bool(checks[key](**said[key])) for key in said.keys() & checks}

    def of_the_action(self, said, action):
        """Return whether each point that speaks of the tile, or of the table, is true."""
        state, hand, unseen = self.state, self.hand, self.unseen
        thrown = (*action.tiles, "")[0]
        lying = sum(discards.count(thrown) for discards in state.discards)
        rest = without(hand, [thrown]) if action.verb == "discard" else hand

        def shows(seat, suit):
            suits = [group.tiles[0][1] for group in state.exposed[seat]]
            return suits.count(suit) if {*suits} - {"z"} == {suit} and seat != self.seat else 0

        def step():
            """Return how much nearer the action leaves the hand, whatever it pays."""
            after = min(from_ready(left, unseen) for left, _ in self.outcomes(action))
            before = [hand] if state.offered else [without(hand, [tile]) for tile in hand]
            return min(from_ready(each, unseen) for each in before) - after

        checks = {
            "all-out": lambda tile: tile == thrown and not unseen[tile] and tile not in rest,
            "lone-honour": lambda count: thrown not in rest and count == unseen[thrown],
            "idle-wind": lambda: thrown not in (*rest, *self.pung_of.values()),
            "lone-tile": lambda: all(
                tile[1] != thrown[1] or abs(int(tile[0]) - int(thrown[0])) > 2 for tile in rest
            ),
            "breaks-pair": lambda: hand.count(thrown) == 2,
            "already-thrown": lambda count: count == lying,
            "last-discard": lambda: not state.wall,
            "feeds-flush": lambda seat, suit, count: (
                thrown[1] == suit and shows(seat, suit) == count
            ),
            "fresh-honour": lambda seat, suit: shows(seat, suit) and not lying,
            "thrown-by": lambda seat, suit: shows(seat, suit) and thrown in state.discards[seat],
            "holds-back": lambda seat, suit: (
                shows(seat, suit) and thrown[1] != suit and any(tile[1] == suit for tile in rest)
            ),
            "not-ready": lambda: any(
                self.live_waits(without(hand, [tile]), self.outcomes(action)[0][1]) for tile in hand
            ),
            "scores": lambda faan, aims: (
                faan == len(aims) == [*self.pung_of.values()].count(thrown)
            ),
        }
        if not state.rules.patterns:
            checks |= dict.fromkeys(("breaks-group", "needed", "sets-back"), lambda: step() < 0)
            checks |= {
                "nearer": lambda: step() > 0,
                "no-nearer": lambda: step() == 0,
                "free-draw": lambda: step() >= 0,
            }
        return {key: bool(checks[key](**said[key])) for key in said.keys() & checks}


def _from_ready_with(hand, tile, unseen, plan):
    """A hand with its extra tile has as many groups to make, and one tile less to find."""
    is_orphans = plan.get("build") == "thirteen-orphans"
    return from_ready((*hand, tile), unseen - Counter([tile]), **plan) - (not is_orphans)
