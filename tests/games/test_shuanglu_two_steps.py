"""The quick lister of a usual turn, beside the general one."""

import random
from collections import Counter
from dataclasses import replace

import pytest

import chaguan
from chaguan.games.shuanglu.rules.board import BAR, OFF, Board
from chaguan.games.shuanglu.rules.options import rule_set
from chaguan.games.shuanglu.rules.turns import is_deadlocked, steps_with, turn_for
from chaguan.games.shuanglu.rules.two_steps import is_usual_turn, usual_plays
from chaguan.games.shuanglu.rules.variants import VARIANTS

POSITIONS = 400
HOUSE_RULES = [
    {"stack_limit": 5},
    {"bear_off": "any-lower"},
    {"entry": "empty"},
    {"open_gai": True},
]
RULE_SETS = {name: rule_set(chaguan.load("shuanglu", rules=name).options) for name in VARIANTS}
RULE_SETS |= {str(each): rule_set(chaguan.load("shuanglu", **each).options) for each in HOUSE_RULES}
# With so low a limit, full points are everywhere.
RULE_SETS["crowded"] = replace(VARIANTS["ping"], stack_limit=2)
SERVED = {"ping", "luoying", "xiazan", "buda", "sandui", "nanpi", "crowded"}
SERVED |= {str(each) for each in HOUSE_RULES[:2]}


def random_side(variant, luck, enemy=(0,) * (BAR + 1)):
    """Place horses on a few points or on many: all home, nearly home, or anywhere."""
    side = [0] * (BAR + 1)
    reach = luck.choice([3, 6, 6, 8, 12, 24, 24])
    points = [point for point in range(1, reach + 1) if not enemy[BAR - point]]
    places = luck.sample(points, min(len(points), luck.randint(1, 12)))
    for _ in range(luck.choice([1, 2, 3, 8, variant.horses - 2, variant.horses - 2])):
        place = luck.choice(places or [BAR])
        if side[place] != variant.stack_limit:
            side[place] += 1
    side[BAR] += luck.choice([0, 0, 0, 0, 1, 2])
    side[OFF] = variant.horses - sum(side)
    return tuple(side)


def random_turns(variant, seed):
    luck = random.Random(seed)
    for _ in range(POSITIONS):
        one = random_side(variant, luck)
        sides = luck.sample([one, random_side(variant, luck, one)], 2)
        yield Board(*sides), tuple(sorted(luck.choice(variant.throws), reverse=True))


def with_steps(actions):
    return [(action.text, action.verb, getattr(action, "steps", ())) for action in actions]


@pytest.mark.parametrize("name", RULE_SETS)
def test_both_listers_give_the_same_plays_in_the_same_order(name):
    variant = RULE_SETS[name]
    compared = 0
    for board, throw in random_turns(variant, name):
        if is_usual_turn(variant, board, throw):
            plays = turn_for(variant, board, throw).plays.values()
            expected = with_steps(play.action for play in plays)
            quick = usual_plays(variant, board, throw)
            assert with_steps(quick[index] for index in range(len(quick))) == expected, board
            assert with_steps(quick) == expected, board
            compared += 1
    assert compared > POSITIONS / 2 if name in SERVED else compared == 0


def test_a_deadlock_is_when_no_throw_gives_either_side_a_step():
    seen = Counter()
    for name, variant in RULE_SETS.items():
        for board, _ in random_turns(variant, name):
            can_move = any(
                any(steps_with(variant.during(throw), side, throw))
                for side in (board, board.turned())
                for throw in variant.throws
            )
            assert is_deadlocked(variant, board) != can_move, (name, board)
            seen[can_move] += 1
    assert seen[False] > 0
