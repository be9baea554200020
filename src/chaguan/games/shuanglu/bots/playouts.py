"""Random games, compiled."""

import numpy as np

from chaguan.core.game import Game
from chaguan.core.kernels import Ints, SmallInts, kernel
from chaguan.games.shuanglu.bots import compiled_turns
from chaguan.games.shuanglu.bots.compiled_rules import ROW, Rules, pack_rules, starting_position
from chaguan.games.shuanglu.bots.compiled_turns import DEADLOCKED, THROWS_AGAIN, TURN_PASSES, WON
from chaguan.games.shuanglu.rules.options import rule_set


def play(game: Game, rng: np.random.Generator, scores: Ints, lengths: Ints) -> None:
    variant = rule_set(game.options)
    play_at_random(pack_rules(variant), starting_position(variant), rng, scores, lengths)


@kernel
def play_at_random(
    rules: Rules, start: SmallInts, rng: np.random.Generator, scores: Ints, lengths: Ints
) -> None:
    """Play whole games, choosing evenly. A lifted head counts against its own side's score."""
    table = compiled_turns.new_stage_table(rules)
    positions = np.empty((2, 2, ROW), np.int8)
    for deal in range(len(lengths)):
        positions[0] = start
        seat, turns, outcome = int(rng.random() * 2), 0, TURN_PASSES
        while outcome <= THROWS_AGAIN:
            position, after = positions[turns & 1], positions[~turns & 1]
            throw = rules.throws[int(rng.random() * len(rules.throws))]
            first, last = compiled_turns.find_plays(rules, position, throw, table)
            chosen = first + int(rng.random() * (last - first))
            at_stake = compiled_turns.head_is_at_stake(rules, position, throw, table, first, last)
            stages = compiled_turns.stage_at(table, 0), compiled_turns.stage_at(table, chosen)
            outcome, tokens = compiled_turns.make_play(
                rules, position, throw, stages, at_stake, after
            )
            scores[deal, seat] += tokens
            turns += outcome != DEADLOCKED
            seat ^= outcome == TURN_PASSES
        if outcome != DEADLOCKED:
            scores[deal, seat] += rules.win_tokens if outcome == WON else rules.double_tokens
        lengths[deal] = turns
