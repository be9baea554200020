"""Random games, compiled."""

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints, SmallInts, kernel
from chaguan.games.shuanglu.bots import compiled_rules
from chaguan.games.shuanglu.bots.compiled_rules import DEADLOCKED, TURN_PASSES, Rules, make_play
from chaguan.games.shuanglu.rules.options import rule_set


def play(game: Game, rng: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    variant = rule_set(game.options)
    rules, start = compiled_rules.pack_rules(variant), compiled_rules.starting_position(variant)
    play_at_random(rules, start, rng, scores, lengths)


@kernel
def play_at_random(
    rules: Rules, start: SmallInts, rng: np.random.Generator, scores: Ints, lengths: Ints
) -> None:
    """Play whole games, choosing evenly. A lifted head counts against its own side's score."""
    table = compiled_rules.new_stage_table(rules)
    positions = np.empty((2, 2, compiled_rules.ROW), np.int8)
    for deal in range(len(lengths)):
        positions[0] = start
        seat, turns, outcome = int(rng.random() * 2), 0, TURN_PASSES
        while outcome <= compiled_rules.THROWS_AGAIN:
            position, after = positions[turns & 1], positions[~turns & 1]
            throw = rules.throws[int(rng.random() * len(rules.throws))]
            first, last = compiled_rules.find_plays(rules, position, throw, table)
            chosen = first + int(rng.random() * (last - first))
            at_stake = compiled_rules.head_is_at_stake(rules, position, throw, table, first, last)
            stages = compiled_rules.stage_at(table, 0), compiled_rules.stage_at(table, chosen)
            outcome, tokens = make_play(rules, position, throw, stages, at_stake, after)
            scores[deal, seat] += tokens
            turns += outcome != DEADLOCKED
            seat ^= outcome == TURN_PASSES
        if outcome != DEADLOCKED:
            is_single = outcome == compiled_rules.WON
            scores[deal, seat] += rules.win_tokens if is_single else rules.double_tokens
        lengths[deal] = turns
