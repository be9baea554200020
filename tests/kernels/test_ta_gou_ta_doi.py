from dataclasses import replace

import numpy as np
import pytest

import chaguan
from chaguan.games.ta_gou_ta_doi.bots import master, playouts, search
from chaguan.games.ta_gou_ta_doi.bots.opponents import all_hands, likelihoods
from chaguan.games.ta_gou_ta_doi.bots.playouts import pack_rules
from chaguan.games.ta_gou_ta_doi.rules.dealing import luck
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES
from tests.extent import usually
from tests.kernels.replaying import DIFFER, games_of, play_out
from tests.playing import label, played_deal

GAMES = games_of("ta-gou-ta-doi")


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_random_deals_end_as_they_do_under_the_plain_rules(game):
    seeds = range(200)
    rings = np.array([[list(COPIES).index(piece) for piece in luck(game, n).tiles] for n in seeds])
    scores, lengths = np.zeros((len(seeds), game.num_seats), int), np.zeros(len(seeds), int)
    playouts.play_at_random(pack_rules(game), rings, np.random.default_rng(1), scores, lengths)
    choices = np.random.default_rng(1)
    for seed in seeds:
        last, length = play_out(game.deal(seed), choices)
        assert (tuple(scores[seed]), lengths[seed]) == (last.scores, length), (DIFFER, seed)
    assert scores.any()


def scores_open_to(state, seat):
    """Return the seat's possible scores, if all take every set and discard any single."""
    if state.is_over:
        return {state.scores[seat]}
    view = state.view(state.turn)
    choices = {chaguan.bot("regular", 1).choose(view)}
    if next(iter(choices)).verb == "discard":
        hands = all_hands(state.game.options["rules"])
        odd = [piece for piece in view.hand if hands.pack(view.hand) & hands.pack([piece])]
        choices = {f"discard {piece}" for piece in odd}
    return set().union(*(scores_open_to(state.play(state.turn, each), seat) for each in choices))


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_a_playout_with_nothing_hidden_ends_as_the_plain_rules_allow(game):
    hands, settled = all_hands(game.options["rules"]), 0
    for seed in range(usually(30, thoroughly=200)):
        state = game.deal(seed)
        state = state.play(state.turn, state.legal_actions(state.turn)[-1])
        seat = state.turn
        turn_order = state.hands[seat:] + state.hands[:seat]
        # With one piece left in the stock, there is nothing to guess.
        state = replace(state, stock=state.stock[:1])
        table = master.pack_table(state.view(seat))._replace(
            hands=np.array([hands.pack(hand) for hand in turn_order]),
            hidden=np.array([hands.pack(state.stock)]),
            owners=np.zeros(0, np.int64),
        )
        choices = np.array([search.TAKE, search.DRAW])
        totals = search.total_scores(table, choices, 1, np.random.default_rng(seed))
        for action, total in zip(("take", "draw"), totals, strict=True):
            allowed = scores_open_to(state.play(seat, action), seat)
            assert total in allowed
            settled += allowed != {0} and len(allowed) == 1
    assert settled or game.options["rules"] == "hard"


@pytest.mark.parametrize("game", GAMES, ids=label)
def test_the_hand_that_a_seat_really_holds_is_never_ruled_out(game):
    hands = all_hands(game.options["rules"])
    for state in played_deal(game, 1)[:-1]:
        other = (state.turn + 1) % game.num_seats
        real = np.searchsorted(hands.packed, hands.pack(state.hands[other]))
        assert likelihoods(state.view(state.turn), other)[real] > 0


def test_a_seat_that_has_just_thrown_a_piece_is_thought_to_have_no_single_like_it():
    game = chaguan.load("ta-gou-ta-doi", rules="hard")
    state, hands = game.deal(1), all_hands("hard")
    thrower, piece = state.turn, state.hands[state.turn][0]
    view = state.play(thrower, f"discard {piece}").view((thrower + 1) % 3)
    weights = likelihoods(view, thrower)
    has_single = hands.has_single[hands.kin_of[piece]] == 1
    assert weights[has_single].mean() < 0.2 * weights[~has_single].mean()


def test_the_other_seat_is_guessed_to_want_a_discard_about_as_often_as_it_does():
    game, hands = chaguan.load("ta-gou-ta-doi", players=2), all_hands("easy")
    rng, guessed, true = np.random.default_rng(1), [], []
    for seed in range(800):
        state, regular = game.deal(seed), chaguan.bot("regular", seed)
        while not state.is_over:
            view = state.view(state.turn)
            action = regular.choose(view)
            if action.verb == "discard" and view.discards:
                table, piece = master.pack_table(view), hands.pack(action.tiles)
                search.total_scores(table, np.array([piece]), 1, rng)
                guessed.append(bool(table.hands[1] & piece))
                true.append(bool(hands.pack(state.hands[1 - state.turn]) & piece))
            state = state.play(state.turn, action)
    assert np.mean(guessed) == pytest.approx(np.mean(true), abs=0.04)


def test_master_plays_on_when_a_discard_from_before_the_history_was_taken():
    game = chaguan.load("ta-gou-ta-doi", rules="hard")
    state = game.deal(1)
    state = state.play(state.turn, state.legal_actions(state.turn)[-1])
    state = game.from_text(state.to_text()).play(state.turn, "take")
    view = state.view(state.turn)
    assert chaguan.bot("master", 1).choose(view) in view.legal_actions
