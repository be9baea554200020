import random
from collections import Counter
from contextlib import suppress

import numpy as np
import pytest

import chaguan
from chaguan.games.shuanglu.bots import compiled_rules, features, net, playouts
from chaguan.games.shuanglu.bots.compiled_rules import (
    pack_position,
    pack_rules,
    pack_throws,
    starting_position,
)
from chaguan.games.shuanglu.rules.board import write_side
from chaguan.games.shuanglu.rules.options import rule_set
from tests.kernels.replaying import DIFFER, games_of
from tests.playing import label

GAMES = [*games_of("shuanglu"), chaguan.load("shuanglu", rules="qiliang", open_gai=True)]


def random_side(variant, rng, enemy):
    """Place horses near home or all over the board, and often close to the variant's pattern."""
    side = [0] * 26
    if variant.pattern and rng.random() < 0.6:
        shape = rng.choice(variant.pattern.shapes)
        wanted = list(shape.points * max(shape.horses, 2))
    else:
        wanted = list(range(1, 7)) * rng.choice([0, 0, 2])
    low, high = rng.choice([(0, 3), (0, 6), (1, 9), (7, 14), (1, 25), (1, 25)])
    if variant.from_hand:
        wanted = rng.choices([rng.choice([0, 25]), *range(1, 7)], k=variant.horses)
    rng.shuffle(wanted)
    del wanted[: rng.randrange(2) * (not variant.from_hand)]
    while sum(side) < variant.horses:
        place = wanted.pop() if wanted else rng.randint(low, high)
        is_free = place in (0, 25) or variant.from_hand or not enemy[25 - place]
        side[place if is_free else 0] += 1
    return side


def random_states(game, count):
    variant, rng = rule_set(game.options), random.Random(label(game))
    while count:
        white = random_side(variant, rng, [0] * 26)
        sides = [white, random_side(variant, rng, white)]
        written = [write_side(side, variant.waiting_place) for side in sides]
        with suppress(chaguan.InvalidInput):
            state = game.setup(horses=written, turn=rng.randrange(2), seed=rng.randrange(10**9))
            # A second turn meets what the first has made or lifted.
            for _ in range(2):
                if count and not state.is_over:
                    seat = state.to_act[0]
                    actions = state.legal_actions(seat)
                    if len(actions) < 100:
                        yield state
                        count -= 1
                    state = state.play(seat, rng.choice(actions))


def as_the_kernel_has_it(state, action):
    """Return both sides' rows, the outcome, and what the mover gains beyond the other."""
    seat = state.to_act[0]
    after = state.play(seat, action)
    gained = np.subtract(after.scores, state.scores)
    lifted = [(1 - side, "lifted-head") in after.gained for side in range(2)]
    rows = [(*after.horses[side], after.made[side], lifted[side]) for side in (seat, 1 - seat)]
    if after.is_over and after.winner is not None:
        return tuple(rows), "won", gained[seat] - gained[1 - seat]
    return tuple(rows), after.turn == seat, gained[seat] - gained[1 - seat]


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_the_kernel_lists_the_plays_and_tokens_of_the_plain_rules(game):
    variant = rule_set(game.options)
    for_the_win = {
        compiled_rules.WON: variant.win_tokens,
        compiled_rules.WON_DOUBLE: variant.double_tokens,
    }
    for state in random_states(game, 60):
        view = state.view(state.to_act[0])
        position, throw = pack_position(view)[None], pack_throws([view.dice])
        plays, _ = compiled_rules.list_plays(pack_rules(variant), position, throw)
        again = variant.alike_throws_again and len(set(view.dice)) < len(view.dice)
        found = Counter(
            (
                tuple(map(tuple, after[:: 1 if again else -1, :28].tolist())),
                "won" if outcome in for_the_win else outcome == compiled_rules.THROWS_AGAIN,
                tokens + for_the_win.get(outcome, 0),
            )
            for after, outcome, tokens in zip(*plays, strict=True)
        )
        plain = Counter(as_the_kernel_has_it(state, action) for action in view.legal_actions)
        assert found == plain, (DIFFER, state.to_text())


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_a_random_game_is_an_even_choice_among_those_plays_at_every_turn(game):
    variant = rule_set(game.options)
    rules = pack_rules(variant)
    scores, lengths = np.zeros((5, 2), np.int64), np.zeros(5, np.int64)
    playouts.play(game, np.random.default_rng(1), scores, lengths)

    rng = np.random.default_rng(1)
    for score, length in zip(scores, lengths, strict=True):
        position, seat, expected = starting_position(variant), int(rng.random() * 2), [0, 0]
        for _ in range(length):
            throw = rules.throws[[int(rng.random() * len(rules.throws))]]
            plays, _ = compiled_rules.list_plays(rules, position[None], throw)
            chosen = int(rng.random() * len(plays.outcomes))
            position, outcome, tokens = (column[chosen] for column in plays)
            expected[seat] += int(tokens)
            seat ^= int(outcome == compiled_rules.TURN_PASSES)
        assert outcome in (compiled_rules.WON, compiled_rules.WON_DOUBLE)
        expected[seat] += (
            variant.win_tokens if outcome == compiled_rules.WON else variant.double_tokens
        )
        assert score.tolist() == expected, DIFFER


def test_the_kernel_ends_a_game_in_which_nobody_can_ever_move():
    game = chaguan.load("shuanglu")
    closed = "bar:1 6:2 5:2 4:2 3:2 2:2 1:2"
    state = game.setup(horses=[closed, closed])
    assert state.is_over
    position = np.zeros((1, 2, compiled_rules.ROW), np.int8)
    position[0, :, :26] = state.horses
    plays, _ = compiled_rules.list_plays(
        pack_rules(rule_set(game.options)), position, pack_throws([(2, 1)])
    )
    assert plays.outcomes.tolist() == [compiled_rules.DEADLOCKED]


def described(game, count):
    states = list(random_states(game, count))
    rules = pack_rules(rule_set(game.options))
    positions = np.array([pack_position(state.view(None)) for state in states])
    return positions, features.describe(positions, rules.hits, rules.shapes)


@pytest.mark.parametrize("rules", ["ping", "qiliang", "dashi"])
def test_the_features_keep_every_horse_and_are_alike_for_both_sides(rules):
    game = chaguan.load("shuanglu", rules=rules)
    positions, rows = described(game, 30)
    lone, two, three, more = (rows[:, :96] / features.ONE).reshape(-1, 4, 24).swapaxes(0, 1)
    assert (lone + 2 * two + three + 2 * more == positions[:, 0, 1:25]).all()
    packed = pack_rules(rule_set(game.options))
    turned = features.describe(positions[:, ::-1].copy(), packed.hits, packed.shapes)
    assert (np.roll(rows, features.FEATURES // 2, axis=1) == turned).all()


def test_the_net_that_adds_up_changes_gives_what_plain_matrices_do():
    weights, (_, rows) = net.trained_for("ping"), described(chaguan.load("shuanglu"), 60)
    wide = np.maximum(rows / features.ONE @ weights.first + weights.first_bias, 0)
    narrow = np.maximum(wide @ weights.second.T + weights.second_bias, 0)
    outputs = narrow @ weights.last.T + weights.last_bias
    outputs[:, :2] = np.tanh(outputs[:, :2])
    assert net.outlooks(weights, rows, features.ONE) == pytest.approx(outputs, abs=1e-4)


def test_the_weights_are_small_enough_to_ship():
    assert 0 < sum(path.stat().st_size for path in net.WEIGHTS.iterdir()) < 5_000_000
