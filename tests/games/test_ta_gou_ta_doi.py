from itertools import combinations_with_replacement, pairwise

import pytest

import chaguan
from chaguan.games.ta_gou_ta_doi.rules.options import RULE_SETS, split
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, in_order, read_pieces
from tests.playing import play_all, play_match, refusal, texts

EASY = chaguan.load("ta-gou-ta-doi")
HARD = chaguan.load("ta-gou-ta-doi", rules="hard")
HANDS = ["r1 r1 b8 r3 b6 r4", "r2 b2 r5 b5 r7", "b7 b7 r6 r6 b3"]


def test_which_two_pieces_make_a_set():
    for one, other in combinations_with_replacement(COPIES, 2):
        values = int(one[1]), int(other[1])
        easy = values[0] == values[1] or sum(values) == 9
        hard = one == other or values == (2, 2)
        assert bool(split(RULE_SETS["easy"], (one, other))[0]) == easy
        assert bool(split(RULE_SETS["hard"], (one, other))[0]) == hard


@pytest.mark.parametrize(("players", "stock"), [(2, 21), (3, 16), (4, 11)])
def test_the_count_picks_the_starter(players, stock):
    game = chaguan.load("ta-gou-ta-doi", players=players)
    for seed in range(20):
        turner = seed % players
        state = game.deal(seed, turner=turner)
        turned = state.view(None).history[0].values["pieces"]
        seat = turner
        for _ in range(sum(int(piece[1]) for piece in turned)):
            seat = (seat + 1) % players
        assert state.to_act == (seat,)
        assert sorted(state.view(None).known_hand(seat)) == sorted(turned)
        assert sorted(state.view(None).hand_sizes) == [5] * (players - 1) + [6]
        assert len(state.view(seat).hand) == 6
        assert state.view(None).stock_size == stock


def test_stacks_are_taken_in_turn_round_the_ring():
    ring = EASY.rulebook.luck(EASY, 4).tiles
    state = EASY.deal(4)
    starter = state.to_act[0]
    assert state.hands[starter] == in_order(ring[0:2] + ring[6:8] + ring[12:14])
    assert state.hands[(starter + 1) % 3] == in_order(ring[2:4] + ring[8:10] + ring[14:15])
    assert state.stock == ring[16:]


def test_a_turn():
    state = EASY.setup(hands=HANDS, stock="r1 b8 b4")
    assert refusal(state, 0, "draw").code == "ta-gou-ta-doi.holding-six"
    assert refusal(state, 0, "win").values["pieces"] == ["r4", "b8"]
    state = state.play(0, "discard r4")
    assert texts(state, 1) == ["take", "draw"]
    assert refusal(state, 1, "discard r2").code == "ta-gou-ta-doi.pick-first"
    assert "discard r4" in texts(state.play(1, "take"), 1)
    assert state.play(1, "take").view(2).known_hand(1) == ("r4",)
    assert state.play(1, "draw").view(1).drawn == "r1"


def test_a_win_may_be_declined():
    state = play_all(EASY.setup(hands=HANDS, stock="r7 b8"), "discard b6", "draw")
    assert state.play(1, "win").scores == (-1, 2, -1)
    assert not state.play(1, "discard r7").is_over
    hard = play_all(HARD.setup(hands=HANDS, stock="r7 b8"), "discard b6", "draw")
    assert refusal(hard, 1, "win").values["pieces"] == ["r5", "b5"]


def test_a_discard_with_the_stock_empty_ends_the_deal():
    state = play_all(EASY.setup(hands=HANDS, stock="r7"), "discard b6", "draw")
    assert "win" in texts(state, 1)
    ended = state.play(1, "discard r7")
    assert (ended.is_over, ended.winner, ended.scores) == (True, None, (0, 0, 0))


def test_the_deal_ends_after_the_fortieth_take_in_a_row():
    state = EASY.setup(hands=HANDS, stock="r1 b8 b4").play(0, "discard r1")
    state = play_all(state, *["take", "discard r1"] * 39)
    assert play_all(state, "take", "discard r1").is_over
    assert not play_all(state, "draw", "discard r1", "take", "discard r1").is_over


def test_other_hands_and_the_stock_are_in_no_view():
    one = EASY.setup(hands=HANDS, stock="r1 b8")
    other = EASY.setup(hands=[HANDS[0], HANDS[2], HANDS[1]], stock="b4 r3")
    views = [play_all(state, "discard r1", "draw").view(0) for state in (one, other)]
    assert views[0].to_json() == views[1].to_json()


@pytest.mark.parametrize(
    "typed",
    [
        "R1,r2 B5  b8",
        "兵帥車卒",
        "兵、帅、车、卒",
        "ｒ１ｒ２ｂ５ｂ８",
        "🩦🩠🩫🩭",
        "red 1 r2 black 5 b8",
    ],
)
def test_pieces_are_read_as_people_type_them(typed):
    assert read_pieces(typed) == ("r1", "r2", "b5", "b8")


@pytest.mark.parametrize(
    ("position", "named"),
    [
        ({"hands": HANDS, "stock": "r2"}, "2 of r2"),
        ({"hands": HANDS, "stock": "b1"}, "b1"),
        ({"hands": HANDS[:2]}, "list of 3"),
        ({"hands": ["r1 r1 b8 r3 b6", *HANDS[1:]]}, "should have 6"),
    ],
)
def test_impossible_positions_are_named(position, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        EASY.setup(**position)


def test_the_last_winner_turns_the_stack():
    game = chaguan.load("ta-gou-ta-doi", rules="hard", players=4)
    deals = play_match(chaguan.Match(game, seed=1)).to_record()["deals"]
    assert len(deals) == 8
    assert deals[0]["conditions"] == {"turner": 0}
    assert len({deal["winner"] is None for deal in deals}) == 2
    for deal, following in pairwise(deals):
        turner = deal["conditions"]["turner"] if deal["winner"] is None else deal["winner"]
        assert following["conditions"] == {"turner": turner}
