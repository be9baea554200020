"""The answers to "Why can't I…?"."""

import chaguan
from chaguan.core.words import say
from chaguan.service.tables.serializers import questions_for
from tests.games.test_mahjong import CHOWS, DEALER, IDLE, WINS, table
from tests.games.test_shuanglu_variants import board

HEAVEN_NINE_HANDS = [
    "55 55 66 63 11 62 44 52",
    "33 33 66 54 11 53 44 43",
    "22 65 64 61 51 31 32 42",
    "22 65 64 61 51 31 41 21",
]


def answers(state, seat):
    questions = questions_for(state.game.rulebook, state.view(seat), passed=[])
    return {say(*question): say(*answer) for question, answer in questions}


def test_mahjong_says_what_a_hand_waits_for_and_why_a_tile_went_by():
    state = table(DEALER, IDLE[1], CHOWS, WINS)
    assert answers(state, 3) == {
        "Why can't I win?": "You are one tile short. You win on: 5 of bamboo."
    }
    assert "tiles short" in answers(state, 0)["Why can't I win?"]

    state = state.play(0, "discard 5s")
    question = "Why couldn't I claim the 5 of bamboo from Seat 0?"
    assert answers(state, 1)[question].startswith("It made no group")
    assert answers(state, 2)[question].startswith("Only the next player")
    assert answers(state, 3)["Why can't I win?"].startswith("You can.")
    assert answers(state, 3)["Why can't I chow the 5 of bamboo?"].startswith("Only the next")


def test_heaven_nine_says_why_a_set_cannot_be_led_or_beaten():
    state = chaguan.load("heaven-nine").setup(hands=HEAVEN_NINE_HANDS, dealer=0)
    assert answers(state, 0)["Why can't I lead Earth alone?"].endswith("Earth, Eight.")
    state = state.play(0, "play 55 55")
    assert answers(state, 1)["Why can't I beat Plum, Plum?"] == (
        "Long-Three, Long-Three is weaker than Plum, Plum."
    )


def test_shuanglu_names_what_blocks_each_die():
    state = board("ping", "bar:1 6:2", "6:2 5:2", "65")
    assert list(answers(state, 0).values()) == [
        "You still have a horse outside your palace, which is points 1 to 6.",
        "Point 20 held an enemy beam, so no horse could land there.",
        "Point 19 held an enemy beam, so no horse could land there.",
    ]


def test_shuanglu_explains_gates_that_are_shut():
    question = "Why can't I pass the gates, just beyond point 13?"
    assert question in answers(board("dashi", "20:2", "20:2", "421"), 0)
    assert question not in answers(board("dashi", "20:2", "20:2", "441"), 0)


def test_ta_gou_ta_doi_names_the_pieces_that_would_win():
    game = chaguan.load("ta-gou-ta-doi", players=2, rules="hard")
    state = game.setup(hands=["r1 r3 r4 r5 r6 r7", "b3 b3 b4 b4 r2"], stock="b8")
    assert answers(state, 1)["Why can't I win?"].endswith("win: black general (2).")
