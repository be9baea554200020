"""Variants and positions as the engine takes them."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from chaguan.core.kernels import Ints, SmallInts
from chaguan.games.shuanglu.bots import stages
from chaguan.games.shuanglu.rules import tokens
from chaguan.games.shuanglu.rules.options import BLACK
from chaguan.games.shuanglu.rules.variants import Throw, Variant
from chaguan.games.shuanglu.rules.view import ShuangluView

_NO_LIMIT = 99


@lru_cache(maxsize=64)
def pack_rules(variant: Variant) -> stages.Rules:
    pattern = variant.pattern
    shapes = [
        (_as_bits(shape.points), shape.horses, _as_bits(shape.clear))
        for shape in (pattern.shapes if pattern else ())
    ]
    return stages.Rules(
        horses=variant.horses,
        from_hand=variant.from_hand,
        steps_for_a_double=variant.steps_for_a_double,
        alike_throws_again=variant.alike_throws_again,
        triple_tokens=variant.triple_tokens,
        gate=variant.gate or 0,
        hits=variant.hits,
        stack_limit=variant.stack_limit or _NO_LIMIT,
        enters_on_empty=variant.entry == "empty",
        open_gai=variant.open_gai,
        bear_off=stages.BEARING_OFF.index(variant.bear_off),
        reward=stages.REWARDS.index(pattern.reward if pattern else None),
        double_without_pattern=variant.double_without_pattern,
        lifting_tokens=variant.lifting_tokens,
        win_tokens=variant.win_tokens,
        double_tokens=variant.double_tokens,
        shapes=np.array(shapes, np.int64).reshape(-1, 3),
        throws=pack_throws(variant.throws),
    )


def pack_throws(throws: Iterable[Throw]) -> Ints:
    return np.array([(*sorted(throw, reverse=True), 0)[:3] for throw in throws], np.int64)


def starting_position(variant: Variant) -> SmallInts:
    position = np.zeros((2, stages.ROW), np.int8)
    position[:, : stages.BAR + 1] = variant.starting_side
    return position


def pack_position(view: ShuangluView) -> SmallInts:
    position = np.zeros((2, stages.ROW), np.int8)
    for row, seat in zip(position, (view.leading_seat, 1 - view.leading_seat), strict=True):
        row[: stages.BAR + 1] = view.horses[seat]
        row[stages.MADE_PATTERN] = view.made[seat]
        row[stages.LIFTED_HEAD] = tokens.Gain(1 - seat, tokens.LIFTED_HEAD) in view.gained
        row[stages.OFF_BY_HANDICAP] = view.one_horse and seat == BLACK
    return position


def _as_bits(places: Iterable[int]) -> int:
    return sum(1 << place for place in places)
