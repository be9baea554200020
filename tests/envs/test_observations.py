"""What each part of an observation holds. Rows count seats from the observer."""

import chaguan
from chaguan.games.heaven_nine.rules.tiles import COPIES as DOMINO_COPIES
from chaguan.games.mahjong.hands.tiles import INDEX
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES as PIECE_COPIES
from tests.envs.stepping import counts, env_at, marked, step_all
from tests.envs.test_steps import DOMINOES, MAHJONG_HANDS
from tests.playing import play_all

DOMINO = list(DOMINO_COPIES).index
PIECE = list(PIECE_COPIES).index


def test_mahjong_after_a_claim():
    game = chaguan.load("mahjong", rules="hong-kong")
    state = game.setup(hands=MAHJONG_HANDS, wall="2f 1m 2m 3m", round_wind="W")
    state = play_all(state, "discard 5m", "pass", "pung 5m", "pass", "discard 7z")
    env = env_at(state)
    assert marked(env, 3, "offered") == {INDEX["7z"]: 1}
    assert marked(env, 3, "phase") == {2: 1}
    assert marked(env, 3, "turn") == {3: 1}

    step_all(env, "pass", "pass", "pass")
    five, red = INDEX["5m"], INDEX["7z"]
    expected = {
        "drawn": {INDEX["3m"]: 1},
        "dealer": {1: 1},
        "seat_wind": {3: 1},
        "round_wind": {2: 1},
        "wall": {0: 2},
        "exposed": {(3, five): 3},
        "groups": {(3, 0, five): 3},
        "fed_by": {(3, 0, 1): 1},
        "flowers": {(0, 1): 1},
        "discarded": {(1, five): 1, (3, red): 1},
        "discarded_when": {(1, five): 1, (3, red): 2},
        "last_discard": {(1, five): 1, (3, red): 1},
    }
    assert {name: marked(env, 3, name) for name in expected} == expected
    assert counts(env, 3, "hand").sum() == 14
    assert counts(env, 3, "unseen")[[five, red, INDEX["1m"]]].tolist() == [1, 3, 3]
    assert marked(env, 0, "drawn") == {}


def test_mahjong_shows_the_faan_of_a_complete_hand_and_a_win_that_was_passed():
    hands = [*MAHJONG_HANDS[:3], "1122334467789m"]
    hands[1] = "88m123456789s56z"
    state = chaguan.load("mahjong", rules="hong-kong").setup(hands=hands, wall="1z 2z 3z")
    env = env_at(play_all(state, "discard 5m", "pass", "pass"))
    assert marked(env, 3, "complete") == {0: 1}
    assert marked(env, 3, "faan") == {0: env._state.view(3).win_in_sight.faan}
    step_all(env, "pass")
    assert marked(env, 3, "passed_wins") == {INDEX["5m"]: 1}


def test_heaven_nine_in_mid_discard():
    state = chaguan.load("heaven-nine").setup(hands=DOMINOES, dealer=1, streak=2)
    state = play_all(state, "play 33 33", "play 44 44", "discard 61 51", "play 66 66")
    env = env_at(play_all(state, "play 42 21", "discard 22 22", "discard 64 64"))
    step_all(env, "discard 32")
    chickens = {DOMINO("42"): 1, DOMINO("21"): 1}
    expected = {
        "hand": {DOMINO("31"): 2, DOMINO("41"): 1, DOMINO("61"): 1, DOMINO("51"): 1},
        "putting_down": {DOMINO("32"): 1},
        "face_down": {DOMINO("61"): 1, DOMINO("51"): 1},
        "turn": {0: 1},
        "dealer": {2: 1},
        "streak": {0: 2},
        "won": {1: 2},
        "hand_sizes": {0: 6, 1: 4, 2: 4, 3: 4},
        "leader": {1: 1},
        "trick_size": {1: 1},
        "led": chickens,
        "best": chickens,
        "best_seat": {1: 1},
        "last_trick": {},
        "tricks_leader": {(0, 2): 1, (1, 1): 1},
        "tricks_shown": {
            (0, 2, DOMINO("33")): 2,
            (0, 3, DOMINO("44")): 2,
            (0, 1, DOMINO("66")): 2,
            (1, 1, DOMINO("42")): 1,
            (1, 1, DOMINO("21")): 1,
        },
        "tricks_discarded": {(0, 0): 2, (1, 2): 2, (1, 3): 2},
    }
    assert {name: marked(env, 3, name) for name in expected} == expected
    assert (counts(env, 3, "shown") == counts(env, 3, "tricks_shown").sum(axis=0)).all()
    assert counts(env, 3, "unseen").sum() == 32 - 8 - 8
    assert counts(env, 3, "unseen")[DOMINO("22")] == 2


def test_a_count_beyond_its_scale_reads_as_one():
    env = env_at(chaguan.load("heaven-nine").deal(seed=1, streak=10_000))
    assert env.last()[0]["observation"][env.observation_parts["streak"]].tolist() == [1]


def test_shuanglu_in_mid_turn():
    game = chaguan.load("shuanglu", rules="xiazan")
    env = env_at(game.setup(horses=["4:1 6:2", "24:2"], turn=1, dice=["33"]))
    step_all(env, "24/21")
    expected = {
        "horses": {(0, 0): 13, (0, 21): 1, (0, 24): 1, (1, 0): 12, (1, 6): 2, (1, 25): 1},
        "began": {(0, 0): 13, (0, 24): 2, (1, 0): 12, (1, 4): 1, (1, 6): 2},
        "pips": {0: 45, 1: 37},
        "turn": {0: 1},
        "throw": {2: 2},
        "dice_left": {2: 3},
    }
    assert {name: marked(env, 1, name) for name in expected} == expected
    assert counts(env, 1, "at_least")[1, 6].tolist() == [1, 1, 0, 0, 0, 0]


def test_shuanglu_shows_tokens_and_a_lifted_head():
    game = chaguan.load("shuanglu", rules="qiliang")
    env = env_at(game.setup(horses=["13:5 6:5", "13:5 6:5"], dice=["51"]))
    step_all(env, "6/1", "6/5")
    assert env.rewards == {"player_0": -1.5, "player_1": 1.5}
    assert marked(env, 1, "tokens") == {0: 3}
    assert marked(env, 1, "lifted_head") == {1: 1}


def test_shuanglu_shows_whose_horse_began_off_the_board():
    env = env_at(chaguan.load("shuanglu").deal(seed=1, one_horse=True))
    assert [marked(env, seat, "one_horse") for seat in (0, 1)] == [{1: 1}, {0: 1}]


def test_ta_gou_ta_doi_remembers_who_wanted_what():
    hands = ["r1 r1 b8 r3 b6 r4", "r2 b2 r5 b5 r7", "b7 b7 r6 r6 b3"]
    state = chaguan.load("ta-gou-ta-doi").setup(hands=hands, stock="r1 b8 b4")
    env = env_at(play_all(state, "discard r4", "take", "discard r7", "draw", "discard b3"))
    expected = {
        "offered": {PIECE("b3"): 1},
        "pile": {PIECE("r7"): 1, PIECE("b3"): 1},
        "phase": {0: 1},
        "seats": {0: 1, 1: 1, 2: 1},
        "stock": {0: 2},
        "known": {(1, PIECE("r4")): 1},
        "taken": {(1, PIECE("r4")): 1},
        "declined": {(2, PIECE("r7")): 1},
        "discarded": {(0, PIECE("r4")): 1, (1, PIECE("r7")): 1, (2, PIECE("b3")): 1},
    }
    assert {name: marked(env, 0, name) for name in expected} == expected
    assert counts(env, 0, "unseen").sum() == 32 - 5 - 2 - 1
