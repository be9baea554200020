"""`regular` where a win needs faan: it weighs how soon each plan should finish, and its pay."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import cache

from chaguan.core.action import PASS, Action
from chaguan.core.frozen import Tiles, without
from chaguan.games.mahjong.bots.danger import danger
from chaguan.games.mahjong.bots.plans import Build, Manner, Plan, plans_for
from chaguan.games.mahjong.bots.shapes import after_laying_down, room_to_grow
from chaguan.games.mahjong.rules.actions import DISCARDS, Group
from chaguan.games.mahjong.rules.distance import count_kinds
from chaguan.games.mahjong.rules.tiles import DRAGONS, KINDS, RUNS_WITH
from chaguan.games.mahjong.rules.view import MahjongView

# How many times more often a tile comes when it may also be claimed.
_TO_WIN = 4.0
_TO_PUNG = 3.2
_TO_CHOW = 1.8

# The useful tiles that a hand of each build tends to have, for each tile that it is missing.
_USUAL_OUTS = {"any": 7.0, "all-chows": 6.0, "all-pungs": 3.0, "thirteen-orphans": 2.2}
_SHARE_OF_OUTS_BY_SUITS = {1: 0.5, 2: 0.8}  # a full flush, and a half flush
_PER_HONOUR = 0.7
_USUAL_CLAIM = {"any": 1.8, "all-chows": 1.6, "all-pungs": 2.8}

# A hand that pays twice as much is worth a wait that is 2 ** _GREED times as long.
_GREED = 0.3
# The share of that wait which it will add so as not to feed a flush.
_CAUTION = 0.04
_RIVAL_PLANS = 5
_RIVAL_WEIGHT = 0.4
_UNSEEN_TILES = 100


def choose(view: MahjongView, unseen: Counter[str]) -> Action:
    exposed = view.exposed[view.seat or 0]
    if view.offered:
        return _answer(view, exposed, unseen)
    tile, draws = _best_discard(view, view.hand, exposed, unseen)
    for kong in (action for action in view.legal_actions if action.verb == "kong"):
        kept, groups = after_laying_down(view, kong)
        # The replacement is a free draw.
        if _outlook(view, kept, groups, unseen) - 1 < draws:
            return kong
    return DISCARDS[tile]


def _answer(view: MahjongView, exposed: Sequence[Group], unseen: Counter[str]) -> Action:
    draws = {PASS: _outlook(view, view.hand, exposed, unseen)}
    for claim in (action for action in view.legal_actions if action != PASS):
        kept, groups = after_laying_down(view, claim)
        if claim.verb == "kong":
            draws[claim] = _outlook(view, kept, groups, unseen) - 0.5
        else:
            draws[claim] = _best_discard(view, kept, groups, unseen)[1]
    return min(draws, key=draws.__getitem__)


def _best_discard(
    view: MahjongView, hand: Tiles, exposed: Sequence[Group], unseen: Counter[str]
) -> tuple[str, float]:
    plans = _likeliest(view, hand, exposed, unseen)
    with_all = [_draws_for(plan, count_kinds(hand), unseen) for plan in plans]
    draws = {}
    for tile in dict.fromkeys(hand):
        kept = count_kinds(without(hand, [tile]))
        by_plan = [
            _draws_for(plan, kept, unseen) if plan.has_a_use_for(tile) else unchanged
            for plan, unchanged in zip(plans, with_all, strict=True)
        ]
        draws[tile] = (1 + _CAUTION * danger(view, tile, unseen)) * _draws(by_plan)
    tile = min(draws, key=lambda tile: (round(draws[tile], 6), _keepsake(tile, unseen)))
    return tile, draws[tile]


def _keepsake(tile: str, unseen: Counter[str]) -> int:
    """Of tiles that no plan misses, the one with least to grow into goes first."""
    return room_to_grow(tile, unseen) + (tile in DRAGONS)


def _outlook(
    view: MahjongView, hand: Tiles, exposed: Sequence[Group], unseen: Counter[str]
) -> float:
    plans, counts = _likeliest(view, hand, exposed, unseen), count_kinds(hand)
    return _draws([_draws_for(plan, counts, unseen) for plan in plans])


def _likeliest(
    view: MahjongView, hand: Tiles, exposed: Sequence[Group], unseen: Counter[str]
) -> list[Plan]:
    counts = count_kinds(hand)

    def rough_draws(plan: Plan) -> float:
        return _for_its_pay(plan, usual_draws(plan, plan.missing(counts, unseen)))

    return sorted(plans_for(view, exposed, unseen), key=rough_draws)[:_RIVAL_PLANS]


def _draws(by_plan: Sequence[float]) -> float:
    """About how many turns the hand needs. Other plans that are near count a little too."""
    best, *rivals = sorted(by_plan) or [math.inf]
    return best - _RIVAL_WEIGHT * sum(best * (best / draws) ** 2 for draws in rivals) / _RIVAL_PLANS


def _draws_for(plan: Plan, counts: list[int], unseen: Counter[str]) -> float:
    missing = plan.missing(counts, unseen)
    outs = 0.0
    for kind in plan.wanted(counts, unseen):
        tile = KINDS[kind]
        outs += unseen[tile] * _ease(plan, missing, counts[kind], tile)
    # Even a hand with no useful tile can change its shape.
    draws = _UNSEEN_TILES / (outs + 2) + usual_draws(plan, missing - 1)
    return _for_its_pay(plan, draws)


def _for_its_pay(plan: Plan, draws: float) -> float:
    """The wait for the smallest win that would be as welcome."""
    return draws / math.pow(plan.prize, _GREED)


def _ease(plan: Plan, missing: int, held: int, tile: str) -> float:
    if missing == 1:
        return 1.0 if plan.manner.self_drawn else _TO_WIN
    if plan.manner.concealed:
        return 1.0
    if held == 2 and plan.build != "all-chows":
        return _TO_PUNG
    return _TO_CHOW if RUNS_WITH[tile] and plan.build != "all-pungs" else 1.0


def usual_draws(plan: Plan, missing: int) -> float:
    """The turns that the last so many tiles of such a hand tend to take."""
    return _usual_draws_of(plan.build, len(plan.honours), len(plan.suits), plan.manner, missing)


@cache
def _usual_draws_of(build: Build, honours: int, suits: int, manner: Manner, missing: int) -> float:
    outs = _USUAL_OUTS[build] * _PER_HONOUR**honours * _SHARE_OF_OUTS_BY_SUITS.get(suits, 1.0)
    claim = 1.0 if manner.concealed else _USUAL_CLAIM[build]
    last = 1.0 if manner.self_drawn else _TO_WIN
    return sum(
        _UNSEEN_TILES / (outs * left * (last if left == 1 else claim))
        for left in range(1, missing + 1)
    )
