"""Reading the table: which tiles will come, which would give another seat its win, and how soon.

A small net turns each seat's signs into five figures for each kind. It learned them from deals
between four `regular`, once where a win needs faan and once where it does not.
"""

from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from chaguan.core.kernels import Doubles, Floats, Ints
from chaguan.games.mahjong.bots.routes import Flow
from chaguan.games.mahjong.bots.signs import others_of, signs, turns_played
from chaguan.games.mahjong.rules.distance import count_kinds
from chaguan.games.mahjong.rules.options import SCALES, SEATS, RuleSet, rule_set
from chaguan.games.mahjong.rules.tiles import KINDS
from chaguan.games.mahjong.rules.view import MahjongView

WEIGHTS = Path(__file__).with_name("weights")
_A_FEW_TURNS = 2
# A claim makes its seat about half as likely again to win, at the cost of the other three.
_LOST_TO_A_CLAIM = 0.12
# The net foresees a few turns. Most of a hand is made later, when discards are more like draws.
_DISCARDS_LIKE_DRAWS = 0.45
# Discards come before the seat's draw, which a claim, or the end of the deal, takes away.
_DISCARD_IN_DRAWS = 1.8


class Net(NamedTuple):
    """Its outputs are logarithms, of what each figure is beside `even_shares`."""

    first: Floats
    first_bias: Floats
    last: Floats
    last_bias: Floats


class Reading(NamedTuple):
    """By kind, but for the flow."""

    flow: Flow
    danger: Doubles
    """The share of one's own chances that goes, as another seat wins on it or claims it."""
    danger_later: Doubles
    """The same, a few turns from now."""
    cost: Doubles
    """What it is expected to pay out, beyond what any other loss of the deal would cost."""
    deals_in: Doubles
    """The chance that another seat wins on it."""


def even_shares(view: MahjongView, unseen: Ints) -> Doubles:
    """By other seat, figure and kind, if every unseen tile were like any other.

    The figures are how many the seat holds, how many it discards in a turn, whether it wins on
    one, what that pays beside the smallest win, and whether a claim of one would help it.
    """
    share, ones = unseen / max(unseen.sum(), 1), np.ones(len(KINDS))
    return np.array(
        [[view.hand_sizes[seat] * share, share, ones, ones, ones] for seat in others_of(view)]
    )


def read_table(view: MahjongView, out: Counter[str]) -> Reading:
    rules, unseen = rule_set(view.options), np.array([out[tile] for tile in KINDS])
    net, now = _trained_for("hong-kong" if rules.min_faan else "simple"), signs(view, unseen)
    later = now.copy()
    later[:, 0] += _A_FEW_TURNS / 10
    later[:, 1] = 0
    held, thrown, wins, pays, claims = (_figures(net, now) * even_shares(view, unseen)).sum(axis=0)
    _, _, wins_later, _, claims_later = _figures(net, later).sum(axis=0, dtype=np.float64)

    in_wall = np.maximum(unseen - held, 0.1 * unseen)
    drawn, soon = in_wall / (in_wall.sum() or 1.0), thrown / (SEATS - 1)
    flow = Flow(
        drawn=drawn,
        discarded=_DISCARD_IN_DRAWS * (soon + _DISCARDS_LIKE_DRAWS * (drawn - soon)),
        hazard=_hazard(view, rules),
        unseen=unseen,
        held=np.array(count_kinds(view.hand)),
    )
    danger = np.minimum(wins + _LOST_TO_A_CLAIM * claims, 1)
    danger_later = np.minimum(wins_later + _LOST_TO_A_CLAIM * claims_later, 1)
    return Reading(flow, danger, danger_later, pays * _price(rules), np.minimum(wins, 1))


def _figures(net: Net, inputs: Floats) -> Floats:
    hidden = np.maximum(np.einsum("hi,sik->shk", net.first, inputs) + net.first_bias[:, None], 0)
    figures: Floats = np.einsum("fh,shk->sfk", net.last, hidden) + net.last_bias[:, None]
    return np.exp(np.minimum(figures, 3))


@cache
def _trained_for(rules: str) -> Net:
    with np.load(WEIGHTS / f"{rules}.npz") as layers:
        return Net(*(layer.astype(np.float32) for layer in layers.values()))


def _hazard(view: MahjongView, rules: RuleSet) -> float:
    """For each turn from here on. It grows as the others get ready, and as the wall runs out."""
    turns, turns_left = turns_played(view), view.wall_size / SEATS
    others_win = 0.06 + 0.004 * turns if rules.min_faan else min(0.08 + 0.02 * turns, 0.35)
    return others_win + 1.5 / (turns_left + 1)


def _price(rules: RuleSet) -> float:
    """Of feeding the smallest win."""
    if not rules.counts_faan:
        return 0.0
    # Were another seat to feed that win, or it be self-drawn, this seat would pay some of it too.
    more_shares = 3.4 if rules.payer == "discarder" else 0.8
    return more_shares * SCALES[rules.scale][rules.min_faan or 1]
