"""Mahjong at the table, in the rule sets without faan."""

from itertools import pairwise, permutations

import pytest

import chaguan
from chaguan.core.deal import Luck
from chaguan.core.frozen import FrozenDict
from chaguan.games.mahjong.hands.tiles import KINDS, in_order
from tests.playing import play_all, play_match, refusal, texts

SIMPLE = chaguan.load("mahjong")
MAJIANG = chaguan.load("majiang")

DEALER = "147m147p5s1234567z"
IDLE = ("258m258p19s12345z", "369m369p19s12567z", "147m147p29s34567z")
CHOWS = "258m258p46s12345z"
PUNGS = "369m369p55s12567z"
WINS = "123456789m46s99p"
ALSO_WINS = "123456789p34s99m"


def table(*hands, game=SIMPLE, wall="8s 8p 8m"):
    return game.setup(hands=list(hands), wall=wall)


def answer(state, **claims):
    for seat in state.to_act:
        state = state.play(seat, claims.get(f"seat{seat}", "pass"))
    return state


@pytest.mark.parametrize(
    ("game", "throw", "dealers_last"), [(SIMPLE, "111", (48, 52)), (MAJIANG, "21", (48, 49))]
)
def test_the_deal_starts_past_the_break(game, throw, dealers_last):
    ring = KINDS * 4
    state = game.rulebook.start(game, Luck(0, ring, (throw,)), FrozenDict(dealer=1))
    wall = ring[6:] + ring[:6]
    places = [*range(4), *range(16, 20), *range(32, 36), *dealers_last]
    assert state.hands[1] == in_order(wall[place] for place in places)
    assert set(wall[4:8]) <= set(state.hands[2])
    assert state.wall == wall[53:]
    assert state.view(0).hand_sizes == (13, 14, 13, 13)
    assert state.view(0).wall_start == (102 + 6 + 53) % 136
    assert state.to_act == (1,)


def test_dice_and_the_lot_for_dealer():
    assert {len(SIMPLE.deal(seed).dice) for seed in range(9)} == {3}
    assert {len(MAJIANG.deal(seed).dice) for seed in range(9)} == {2}
    assert {SIMPLE.deal(seed).to_act for seed in range(30)} == {(0,), (1,), (2,), (3,)}
    assert SIMPLE.deal(1, dealer=2).to_act == (2,)


def test_all_three_are_asked_and_then_the_next_seat_draws():
    state = table(DEALER, *IDLE).play(0, "discard 5s")
    assert state.to_act == (1, 2, 3)
    assert [texts(state, seat) for seat in range(4)] == [[], ["pass"], ["pass"], ["pass"]]
    state = answer(state)
    assert state.to_act == (1,)
    assert state.view(1).drawn == "8s"
    assert state.view(0).drawn is None
    assert state.view(0).discards[0] == ("5s",)


def test_a_chow_is_offered_with_no_pung_and_only_to_the_next_seat():
    state = table(DEALER, CHOWS, "369m369p46s12567z", IDLE[2]).play(0, "discard 5s")
    assert texts(state, 1) == ["chow 456s", "pass"]
    assert refusal(state, 2, "chow 456s").code == "mahjong.chow-out-of-turn"


def test_claims_are_ranked_by_what_was_answered():
    state = table(DEALER, CHOWS, PUNGS, IDLE[2]).play(0, "discard 5s")
    assert answer(state, seat1="chow 456s").to_act == (1,)
    punged = answer(state, seat1="chow 456s", seat2="pung 5s")
    assert punged.to_act == (2,)
    assert punged.view(0).exposed[2][0].tiles == ("5s",) * 3
    assert punged.view(0).discards[0] == ()
    assert answer(punged.play(2, "discard 3m")).to_act == (3,)


def test_a_win_outranks_a_pung_in_any_order_of_answers():
    asked = table(DEALER, IDLE[0], PUNGS, WINS).play(0, "discard 5s")
    for order in permutations([(1, "pass"), (2, "pung 5s"), (3, "win")]):
        state = asked
        for seat, action in order:
            state = state.play(seat, action)
        assert state.scores == (-1, -1, -1, 3)
        assert state.view(None).win.fed_by == 0


def test_of_two_wins_the_first_after_the_discarder_stands():
    hands = [WINS, IDLE[0], DEALER, ALSO_WINS]
    state = SIMPLE.setup(hands=hands, wall="8s", dealer=2).play(2, "discard 5s")
    assert answer(state, seat0="win", seat3="win").winner == 3


def test_who_answered_what_is_secret():
    asked = table(DEALER, CHOWS, PUNGS, IDLE[2]).play(0, "discard 5s")
    for watcher in (None, 0, 2, 3):
        assert asked.play(1, "chow 456s").view(watcher) == asked.view(watcher)
        outranked = answer(asked, seat1="chow 456s", seat2="pung 5s")
        assert outranked.view(watcher) == answer(asked, seat2="pung 5s").view(watcher)
    assert outranked.view(1) != answer(asked, seat2="pung 5s").view(1)


def test_other_hands_and_the_wall_are_in_no_view():
    one = table(DEALER, *IDLE, wall="8s 8p")
    other = table(DEALER, CHOWS, PUNGS, IDLE[2], wall="3s 7s")
    for watcher in (None, 0, 3):
        assert one.view(watcher).to_json() == other.view(watcher).to_json()
        drawn = [answer(state.play(0, "discard 1z")).view(watcher) for state in (one, other)]
        assert drawn[0].to_json() == drawn[1].to_json()


def test_a_player_who_could_win_may_discard():
    state = table("123456789m456s99p", *IDLE)
    assert texts(state, 0)[0] == "win"
    assert not state.play(0, "discard 1m").is_over
    assert state.play(0, "win").scores == (3, -1, -1, -1)


def test_a_pung_of_the_winning_tile_loses_nothing():
    state = table(DEALER, IDLE[0], "123456789m55s99p", IDLE[2]).play(0, "discard 5s")
    won = answer(state, seat2="pung 5s").play(2, "win")
    assert won.scores == (-1, -1, 3, -1)
    assert (won.view(0).win.tile, won.view(0).win.fed_by) == ("5s", 0)
    assert SIMPLE.sample_state(won.view(0), 1).view(0) == won.view(0)


@pytest.mark.parametrize("claim", ["pung 5s", "win"])
def test_a_sampled_claimer_remembers_its_call(claim):
    state = table(DEALER, IDLE[0], "123456789m55s99p", IDLE[2]).play(0, "discard 5s")
    state = answer(state, seat2=claim)
    assert SIMPLE.sample_state(state.view(0), 1).view(2).history == state.view(2).history


def test_the_last_discard_can_be_claimed_only_to_win():
    state = table(DEALER, CHOWS, PUNGS, WINS, wall="").play(0, "discard 5s")
    assert [texts(state, seat) for seat in (1, 2, 3)] == [["pass"], ["pass"], ["win", "pass"]]
    assert refusal(state, 2, "pung 5s").code == "mahjong.last-discard"
    drawn = answer(state)
    assert (drawn.is_over, drawn.winner, drawn.scores) == (True, None, (0, 0, 0, 0))


FOUR_ALIKE = "2222s777m258p1356z"
NO_TWO_BAMBOO = ("258m258p19s12345z", "369m369p19s12567z", "146m147p39s34567z")


def test_no_kongs_in_simple():
    assert refusal(table(FOUR_ALIKE, *NO_TWO_BAMBOO), 0, "kong 2s").code == "mahjong.no-kongs"


def test_no_kong_with_nothing_to_replace_it():
    state = table(FOUR_ALIKE, *NO_TWO_BAMBOO, game=MAJIANG, wall="")
    assert refusal(state, 0, "kong 2s").code == "mahjong.kong-no-wall"


def test_no_second_kong_after_the_first_took_the_last_tile():
    state = table(FOUR_ALIKE, *NO_TWO_BAMBOO, game=MAJIANG, wall="7m").play(0, "kong 2s")
    assert state.view(0).hand.count("7m") == 4
    assert "kong 7m" not in texts(state, 0)


def test_a_kong_is_shown_and_replaced_from_the_far_end():
    state = table(FOUR_ALIKE, *NO_TWO_BAMBOO, game=MAJIANG, wall="8p 7m").play(0, "kong 2s")
    assert state.view(0).drawn == "7m"
    assert state.view(None).exposed[0][0].tiles == ("2s",) * 4
    assert state.play(0, "kong 7m").view(0).drawn == "8p"


def test_a_discard_can_be_konged():
    state = table(DEALER, IDLE[0], "369m369p555s1267z", IDLE[2], game=MAJIANG)
    state = state.play(0, "discard 5s")
    assert texts(state, 2) == ["kong 5s", "pung 5s", "pass"]
    assert answer(state, seat2="kong 5s").view(2).drawn == "8m"
    punged = answer(state, seat2="pung 5s")
    assert refusal(punged, 2, "kong 5s").code == "mahjong.kong-after-claim"


def test_the_fourth_tile_joins_an_exposed_pung():
    hands = ("147m147p8s1234567z", "258m258p88s12345z", *IDLE[1:])
    state = table(*hands, game=MAJIANG, wall="3s 3s 3s 8s 7s").play(0, "discard 8s")
    state = answer(answer(state, seat1="pung 8s").play(1, "discard 1z"))
    for _ in range(3):
        state = answer(play_all(state, "discard 3s"))
    assert "kong 8s" in texts(state, 1)
    view = state.play(1, "kong 8s").view(1)
    assert [group.kind for group in view.exposed[1]] == ["kong"]
    assert view.drawn == "7s"


@pytest.mark.parametrize(
    ("seat", "typed", "meant"),
    [
        (1, "Chow!", "chow 456s"),
        (1, "chow 6s 4s", "chow 456s"),
        (1, "chow 654S", "chow 456s"),
        (1, "上", "chow 456s"),
        (2, "Pung!", "pung 5s"),
        (2, "pung 555s", "pung 5s"),
        (2, "碰五索", "pung 5s"),
        (3, "Mah-jongg!", "win"),
        (3, "Hula!", "win"),
        (3, "Sik wu!", "win"),
    ],
)
def test_calls_are_read_as_actions(seat, typed, meant):
    state = table(DEALER, CHOWS, PUNGS, WINS).play(0, "discard 5s")
    assert state.play(seat, typed) == state.play(seat, meant)


def test_refusals_say_why():
    state = table(DEALER, "258m258p346s1234z", PUNGS, ALSO_WINS)
    assert str(refusal(state, 0, "discard 9p")) == "You have no 9 of dots."
    assert refusal(state, 0, "win").code == "mahjong.not-complete"
    assert refusal(state, 0, "pass").code == "mahjong.nothing-offered"
    assert refusal(state, 1, "pass").code == "not-your-turn"
    assert refusal(state.play(0, "discard 1z"), 3, "win").values["waits"] == ["2s", "5s"]
    asked = state.play(0, "discard 5s")
    assert refusal(asked, 1, "chow").values["choices"] == ["chow 345s", "chow 456s"]
    assert refusal(asked, 1, "chow 567s").code == "mahjong.no-run-held"
    assert refusal(asked, 1, "pung 5s").code == "mahjong.too-few-alike"
    assert str(refusal(asked, 2, "pung 456s")) == "A pung is 3 alike."
    assert refusal(asked, 2, "wind").code == "unknown-verb"
    assert refusal(asked, 2, "pung 1z").code == "mahjong.other-tile"
    assert refusal(asked.play(1, "pass"), 1, "chow 345s").code == "not-your-turn"


@pytest.mark.parametrize(
    ("position", "named"),
    [
        ({"hands": [DEALER, *IDLE], "wall": "1z 1z"}, "5 of 1z"),
        ({"hands": [IDLE[0], DEALER, *IDLE[1:]]}, "Seat 0 has a hand of 13, and should have 14"),
        ({"hands": [DEALER]}, "list of 4"),
        ({"hands": [DEALER, *IDLE], "dealer": 4}, "dealer"),
        ({"hands": [DEALER, *IDLE], "stock": ""}, "hands, wall, dealer"),
        ({}, "“hands” is missing"),
    ],
)
def test_impossible_positions_are_named(position, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        SIMPLE.setup(**position)


@pytest.mark.parametrize("draw_passes_deal", [False, True])
def test_who_deals_next(draw_passes_deal):
    for level in ("novice", "random"):
        match = chaguan.Match(SIMPLE, seed=3, deals=6, draw_passes_deal=draw_passes_deal)
        deals = play_match(match, level).to_record()["deals"]
        assert len(deals) == 6
        assert any(deal["winner"] is None for deal in deals) == (level == "random")
        for deal, following in pairwise(deals):
            dealer = deal["conditions"]["dealer"]
            stays = deal["winner"] == dealer or (deal["winner"] is None and not draw_passes_deal)
            assert following["conditions"]["dealer"] == (dealer if stays else (dealer + 1) % 4)


def test_a_round_is_four_dealers():
    deals = play_match(chaguan.Match(SIMPLE, seed=4, rounds=1)).to_record()["deals"]
    dealers = [deal["conditions"]["dealer"] for deal in deals]
    assert sorted(set(dealers)) == [0, 1, 2, 3]
    assert dealers[-1] == (dealers[0] + 3) % 4
    assert deals[-1]["winner"] not in (None, dealers[-1])
