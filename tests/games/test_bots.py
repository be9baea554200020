"""What each level is meant to see. Their strength is measured in benchmarks/bots.py."""

import pytest

import chaguan
from chaguan.bots.shuanglu.risk import chance_of_hit
from chaguan.games.shuanglu.options import VARIANTS
from tests.games import test_heaven_nine as heaven_nine
from tests.games import test_mahjong as mahjong
from tests.games import test_shuanglu as shuanglu


def choices(state, seat, level="regular"):
    return {str(chaguan.bot(level, seed).choose(state.view(seat))) for seed in range(12)}


@pytest.mark.parametrize("level", ["novice", "regular"])
def test_a_win_is_never_missed(level):
    asked = mahjong.table(mahjong.DEALER, mahjong.WINS, *mahjong.IDLE[1:]).play(0, "discard 5s")
    assert choices(asked, 1, level) == {"win"}
    hands = ["r1 b8 r3 b6 r4 b4", "r2 b2 r5 b5 r7"]
    assert choices(chaguan.load("ta-gou-ta-doi", players=2).setup(hands=hands), 0, level) == {"win"}
    assert choices(shuanglu.board("6:1 2:1", "6:2", "62"), 0, level) == {"6/off 2/off"}


def test_mahjong_keeps_the_wait_with_more_tiles():
    state = mahjong.table("123456789m346s99p", *mahjong.IDLE)
    assert choices(state, 0) == {"discard 6s"}


def test_mahjong_does_not_break_a_ready_hand_to_claim():
    state = mahjong.table(mahjong.DEALER, "123456m345678s9p", *mahjong.IDLE[1:])
    assert choices(state.play(0, "discard 5s"), 1) == {"pass"}


def test_heaven_nine_makes_sure_of_a_tile():
    state = heaven_nine.table("66 55 33 22 65 64 61 51", "", "", "")
    assert choices(state, 0) == {"play 66"}


def test_heaven_nine_keeps_a_winner_for_the_last_trick():
    state = heaven_nine.endgame(["66 51", "55 55", "11 33", "22 22"], won=(2, 2, 2, 0))
    assert choices(state, 0) == {"play 51"}
    assert choices(state, 0, "novice") == {"play 66"}


def test_shuanglu_makes_a_beam_in_the_palace():
    assert choices(shuanglu.board(shuanglu.START, shuanglu.START, "31"), 0) == {"8/5 6/5"}


@pytest.mark.parametrize(("black", "throws"), [("24:1", 11), ("bar:1", 12), ("bar:2", 11)])
def test_shuanglu_counts_the_throws_that_hit(black, throws):
    board = shuanglu.board("2:1", black, "21").view(0).open_turn().first.board
    assert chance_of_hit(VARIANTS["ping"], board, 2) == throws / 36


def test_ta_gou_ta_doi_keeps_the_piece_with_more_outs():
    game = chaguan.load("ta-gou-ta-doi", players=2)
    state = game.setup(hands=["r2 b2 r3 b3 r1 r7", "r5 b5 r4 b4 r6"], stock="b8")
    assert choices(state, 0) == {"discard r7"}


def test_random_plays_everything():
    state = mahjong.table("55566677788m888p", *["123456789s1234z"] * 3, wall="")
    seen = {chaguan.bot("random", seed).choose(state.view(0)) for seed in range(60)}
    assert seen == set(state.legal_actions(0))


def test_bad_requests_are_named():
    state = chaguan.load("shuanglu").deal(1, first=0)
    with pytest.raises(chaguan.InvalidInput, match="random, novice, regular"):
        chaguan.bot("wizard")
    with pytest.raises(chaguan.InvalidInput, match="effort"):
        chaguan.bot("regular", effort=0)
    with pytest.raises(chaguan.InvalidInput, match="not its turn"):
        chaguan.bot("regular").choose(state.view(1))
    with pytest.raises(chaguan.InvalidInput, match="view"):
        chaguan.bot("regular").choose(state)
