"""Hong Kong mahjong at the table. The patterns themselves are in test_mahjong_faan.py."""

from itertools import pairwise

import pytest

import chaguan
from chaguan.core.deal import Luck
from chaguan.core.frozen import FrozenDict
from chaguan.games.mahjong.hands.tiles import KINDS
from tests.games.test_mahjong import answer
from tests.playing import play_match, refusal, texts

IDLE = ("147m147p14s12347z", "258m258p25s12347z", "369m369p36s12347z", "147m258p37s12347z")
"""A hand for each seat that claims nothing."""
FLUSH = "1234567899s555z"
"""Waits on 9s, 6s and 3s, for a half flush, a dragon and a concealed hand."""
SMALL = "123m456p789s2299m"


def load(**options):
    return chaguan.load("mahjong", rules="hong-kong", **{"flowers": False} | options)


def position(text, *, hands, wall="8m 8p 8s 7p", **options):
    """Set up a position in mid-deal, so that no win is on the first discard. Seat 0 is East."""
    full = " | ".join(hands.get(seat, idle) for seat, idle in enumerate(IDLE))
    return load(**options).from_text(
        f"mahjong; hands={full}; wall={wall}; discards=9p | - | - | -; {text}"
    )


def discarding(tile, hands, text="", **more):
    """Have East discard the tile."""
    hands = {0: IDLE[0] + tile} | hands
    return position(text, hands=hands, **more).play(0, f"discard {tile}")


def patterns(state):
    return [name for name, _ in state.view(0).win.patterns]


def told(state, seat):
    return [event.code.removeprefix("mahjong.") for event in state.view(seat).history]


def pasted(state):
    again = state.game.from_text(state.to_text())
    assert (again.scores, again.view(0).win) == (state.scores, state.view(0).win)
    assert state.game.sample_state(state.view(3), seed=1).view(3) == state.view(3)
    return again


@pytest.mark.parametrize(("throw", "walls_on"), [("221", 0), ("222", 1), ("111", 2), ("211", 3)])
def test_the_dice_choose_the_wall_and_then_the_break(throw, walls_on):
    game, total = load(), sum(map(int, throw))
    ring = KINDS * 4
    state = game.rulebook.start(game, Luck(0, ring, (throw,)), FrozenDict(dealer=0, round_wind="E"))
    first = (2 * total - 34 * walls_on) % 136
    assert state.wall == (ring[first:] + ring[:first])[53:]
    assert state.view(0).wall_start == (first + 53) % 136


def test_flowers_are_replaced_from_the_far_end_in_turn_from_the_dealer():
    hands = [IDLE[0][1:] + "1f", IDLE[1] + "2f", IDLE[2], IDLE[3][1:] + "5f"]
    state = load(flowers=True).setup(hands=hands, wall="8s 9p 9s 3f 9m", dealer=1)
    view = state.view(1)
    assert view.flowers == (("1f",), ("2f",), (), ("3f", "5f"))
    assert ["9m" in state.hands[1], "9s" in state.hands[3], "9p" in state.hands[0]] == [True] * 3
    assert (view.hand_sizes, view.wall_size, view.drawn) == ((13, 14, 13, 13), 1, None)


def test_a_drawn_flower_is_shown_at_once():
    state = answer(discarding("9m", {}, wall="6f 8p 8s", flowers=True))
    assert (state.view(3).flowers[1], state.view(1).drawn) == (("6f",), "8s")
    assert told(state, 3)[-2:] == ["flower", "replaced"]
    assert refusal(state, 1, "discard 6f").code == "mahjong.flower-misplaced"


def test_a_flower_that_cannot_be_replaced_ends_the_deal():
    state = answer(discarding("9m", {}, wall="6f", flowers=True))
    assert (pasted(state).is_over, state.winner) == (True, None)
    dealt = load(flowers=True).setup(hands=[IDLE[0] + "9m", IDLE[1][1:] + "1f", *IDLE[2:]])
    assert (pasted(dealt).is_over, dealt.winner) == (True, None)


def test_flowers_can_be_left_out():
    assert load(flowers=True).deal(1).view(0).full_wall == 144
    assert load().deal(1).view(0).wall_size == 136 - 53
    with pytest.raises(chaguan.InvalidInput, match="1f is a flower"):
        load().setup(hands=[IDLE[0] + "9m", *IDLE[1:]], wall="1f")


@pytest.mark.parametrize(
    ("shown", "wall", "hand", "faan"),
    [
        ("123456f", "7f 8p 8m", IDLE[1], 3),
        ("1234567f", "8f 8p 8m", IDLE[1], 8),
        ("123456f", "7f 8m 8f", IDLE[1], 8),
        # Half flush, a dragon, concealed, self-drawn, all four flowers and the own season.
        ("123456f", "7f 8p 9s", FLUSH, 9),
    ],
)
def test_a_seventh_or_eighth_flower_wins_whatever_the_minimum(shown, wall, hand, faan):
    text = f"shown=- | {shown} | - | -"
    state = answer(discarding("9m", {1: hand}, text, wall=wall, flowers=True, min_faan=10))
    won = pasted(pasted(state).play(1, "win"))
    share = {3: 8, 8: 64, 9: 96}[faan]
    assert (won.view(0).win.faan, won.scores) == (
        faan,
        (-2 * share, 6 * share, -2 * share, -2 * share),
    )


def test_a_flower_win_is_offered_on_that_turn_only():
    sixth = answer(discarding("9m", {}, "shown=- | 12345f | - | -", wall="7f 8p 8m", flowers=True))
    assert "win" not in texts(sixth, 1)
    wall = "7f 8p 8p 8s 8s 8m"
    state = answer(discarding("9m", {}, "shown=- | 123456f | - | -", wall=wall, flowers=True))
    for seat in (1, 2, 3, 0):
        state = answer(state.play(seat, f"discard {state.view(seat).drawn}"))
    assert "win" not in texts(state, 1)


def test_seven_dealt_flowers_win_on_the_first_turn():
    hands = [IDLE[0] + "9m", "258m258p1234567f", *IDLE[2:]]
    state = load(flowers=True).setup(hands=hands, wall="8s 9p 9s 9s 8m 8m 7s 7p")
    assert "win" not in texts(state.play(0, "discard 9m"), 1)
    assert patterns(answer(state.play(0, "discard 9m")).play(1, "win")) == ["seven-flowers"]


def test_a_win_by_dealt_flowers_outlasts_a_claim():
    hands = [IDLE[0] + "9m", "99m258p1z1234567f", *IDLE[2:]]
    state = load(flowers=True).setup(hands=hands, wall="8s 8s 8s 8p 9p 9s 9s 8m 8m 7s 7p")
    state = answer(state.play(0, "discard 9m"), seat1="pung")
    assert refusal(state, 1, "win").code == "mahjong.win-after-claim"
    for seat in (1, 2, 3, 0):
        state = answer(state.play(seat, state.legal_actions(seat)[-1]))
    assert patterns(state.play(1, "win")) == ["seven-flowers"]


def test_a_hand_near_thirteen_orphans_is_told_so():
    state = load().setup(hands=["159m19p19s1234566z", *IDLE[1:]])
    assert str(refusal(state, 0, "win")) == "Your hand is one tile short of thirteen orphans."


@pytest.mark.parametrize(
    ("options", "scores"),
    [
        ({}, (-96, 0, 96, 0)),
        ({"payer": "shared"}, (-48, -24, 96, -24)),
        ({"scale": "full-spicy"}, (-128, 0, 128, 0)),
        ({"limit": 3}, (-32, 0, 32, 0)),
    ],
)
def test_a_win_on_a_discard_is_paid_in_shares(options, scores):
    won = pasted(answer(discarding("9s", {2: FLUSH}, **options), seat2="Sik wu!"))
    assert patterns(won) == ["half-flush", "white-dragon", "concealed"]
    assert won.scores == scores


@pytest.mark.parametrize(
    ("scale", "shares"),
    [
        ("half-spicy", [2, 4, 8, 16, 24, 32, 48, 64, 96, 128, 192, 256, 384]),
        ("full-spicy", [2**faan for faan in range(1, 14)]),
    ],
)
def test_both_scales_up_to_each_limit(scale, shares):
    hands = ["119m19p19s1234567z", *IDLE[1:]]
    for limit, share in enumerate(shares, 1):
        won = load(scale=scale, limit=limit, min_faan=0).setup(hands=hands).play(0, "win")
        assert won.scores == (6 * share, -2 * share, -2 * share, -2 * share)


def test_a_hand_of_no_faan_is_one_share():
    hands = {2: "123m456p567s9m"}
    state = discarding("9m", hands, "exposed=- | - | 888s@1 | -", min_faan=0, wall="8m")
    assert answer(state, seat2="win").scores == (-4, 0, 4, 0)


def test_a_complete_hand_that_is_too_small_says_so():
    state = discarding("9m", {2: SMALL})
    assert texts(state, 2) == ["pung 9m", "pass"]
    assert (
        str(refusal(state, 2, "win")) == "Your hand is complete, but has 1 faan, and a win needs 3."
    )
    assert "1 faan of the 3" in str(state.view(2).history[-1])
    assert told(state, 1) == told(state, None) == ["discarded"]
    assert "win" in texts(discarding("9m", {2: SMALL}, min_faan=1), 2)

    drawn = answer(discarding("9p", {1: SMALL}, wall="9m 8m"))
    assert refusal(drawn, 1, "win").values == {"faan": 2, "min_faan": 3}
    assert told(drawn, 1)[-1] == "barred.too-small"


def test_flowers_count_towards_the_minimum():
    for shown, may_win in (("37f", True), ("36f", False)):
        state = discarding("9m", {2: SMALL}, f"shown=- | - | {shown} | -", flowers=True)
        assert ("win" in texts(state, 2)) == may_win


def test_winds_follow_the_dealer_and_the_round():
    hands = {0: "147m147p14s12567z9s", 1: "258m258p25s12466z", 2: "123m456p789s9s333z"}
    hands[3] = "147m258p37s12467z"
    assert patterns(answer(discarding("9s", hands, min_faan=0), seat2="win"))[0] == "seat-wind"
    west = discarding("9s", hands, "round_wind=W")
    assert patterns(answer(west, seat2="win")) == ["seat-wind", "round-wind", "concealed"]


def test_after_a_chow_or_a_pung_there_are_only_discards():
    claimed = answer(discarding("9s", {2: FLUSH}), seat2="pung 9s")
    assert {action.verb for action in claimed.legal_actions(2)} == {"discard"}
    completed = answer(discarding("9m", {2: SMALL}, min_faan=0), seat2="pung 9m")
    assert refusal(completed, 2, "win").code == "mahjong.win-after-claim"


def test_a_passed_win_bars_that_tile_until_after_ones_own_discard():
    state = answer(discarding("9s", {3: "11123478s55s666z"}, wall="9s 6s 8m 9s 8p"))
    again = pasted(state.play(1, "discard 9s"))
    assert refusal(again, 3, "win").code == "mahjong.passed-win"
    assert again.view(1).passed_wins == ()
    other_tile = answer(again).play(2, "discard 6s")
    assert "win" in texts(other_tile, 3)
    later = answer(answer(other_tile).play(3, "discard 8m")).play(0, "discard 9s")
    assert "win" in texts(later, 3)


ADDING = "turn=0; latest=9s; exposed=999s@1 | - | - | -"
ROBBER = "12345678s11s666z"


def test_a_tile_added_to_a_pung_can_be_robbed():
    asked = position(ADDING, hands={0: "147m147p1345z9s", 2: ROBBER}).play(0, "kong 9s")
    assert pasted(asked).to_act == (1, 2, 3)
    assert [texts(asked, seat) for seat in (1, 2)] == [["pass"], ["win", "pass"]]
    assert refusal(asked, 1, "pung").code == "mahjong.rob-only-to-win"
    robbed = pasted(answer(asked, seat2="win"))
    assert patterns(robbed) == ["half-flush", "green-dragon", "concealed", "robbing"]
    assert [group.kind for group in robbed.view(0).exposed[0]] == ["pung"]
    assert robbed.scores == (-128, 0, 128, 0)

    stands = answer(asked)
    assert (stands.view(0).exposed[0][0].kind, stands.view(0).drawn) == ("kong", "7p")


def test_only_thirteen_orphans_robs_a_concealed_kong():
    hands = {0: "9999s147m147p3456z", 1: "258m258p258s2347z"}
    asked = position("", hands=hands | {2: ROBBER}).play(0, "kong 9s")
    assert asked.to_act == (1, 2, 3)
    assert refusal(asked, 2, "win").code == "mahjong.concealed-kong"
    asked = position("", hands=hands | {2: "119m19p1s1234567z"}).play(0, "kong 9s")
    robbed = answer(asked, seat2="win")
    assert (patterns(pasted(robbed)), robbed.scores) == (["thirteen-orphans"], (-512, 0, 512, 0))
    assert (robbed.view(0).exposed[0], robbed.view(0).hand.count("9s")) == ((), 3)


def test_thirteen_orphans_is_complete_only_here():
    hands = ["119m19p19s1234567z", *IDLE[1:]]
    assert "win" in texts(load().setup(hands=hands), 0)
    assert "win" not in texts(chaguan.load("majiang").setup(hands=hands), 0)


def test_a_claimed_kong_asks_nobody_again():
    state = answer(discarding("9s", {2: "999s369m369p1357z"}), seat2="kong 9s")
    assert (state.to_act, state.view(2).drawn) == ((2,), "7p")


@pytest.mark.parametrize(
    ("wall", "kongs", "named"),
    [
        ("8m 7p", ["9s"], ["self-drawn", "replacement"]),
        ("8m 7p 1f", ["9s"], ["self-drawn", "own-flower"]),
        ("7p", ["9s"], ["self-drawn", "last-tile", "replacement"]),
        ("8m 7p 8s", ["9s", "8s"], ["second-kong", "self-drawn"]),
        ("8m 7p 8s 2f", ["9s", "8s"], ["second-kong", "self-drawn"]),
    ],
)
def test_a_kongs_replacement_and_not_a_flowers(wall, kongs, named):
    hands = {0: "9999888s123m99m89p"}
    state = position("shown=3f | - | - | -", hands=hands, wall=wall, flowers=True, min_faan=0)
    for tile in kongs:
        state = answer(state.play(0, f"kong {tile}"))
    assert patterns(pasted(state.play(0, "win"))) == named


def test_the_last_tile_and_the_last_discard():
    assert "last-tile" in patterns(answer(discarding("9s", {2: FLUSH}, wall=""), seat2="win"))
    assert "last-tile" in patterns(answer(discarding("9m", {1: FLUSH}, wall="9s")).play(1, "win"))
    state = answer(discarding("9m", {1: FLUSH}, wall="9s 8m"))
    assert "last-tile" not in patterns(state.play(1, "win"))


def test_wins_on_the_deal_and_on_the_first_discard():
    assert patterns(pasted(load().setup(hands=[SMALL + "9m", *IDLE[1:]]).play(0, "win"))) == [
        "heavenly"
    ]
    dealt = load().setup(hands=[IDLE[0] + "9m", IDLE[1], SMALL, IDLE[3]], wall="9m 8p")
    first = dealt.play(0, "discard 9m")
    assert patterns(pasted(answer(first, seat2="win"))) == ["earthly"]
    second = answer(dealt.play(0, "discard 1z")).play(1, "discard 9m")
    assert second.view(2).win_in_sight.faan == 1
    konged = load().setup(hands=["9999s123m456p789m8p", *IDLE[1:]], wall="8m 8p").play(0, "kong 9s")
    assert answer(konged).view(0).win_in_sight.faan == 2


@pytest.mark.parametrize(
    ("exposed", "hand", "liable"),
    [
        ("123s@3 456s@3 888s@1 777s@2", "99s", True),
        ("555z@1 666z@1 123m@3 777z@2", "99s", True),
        ("111z@1 222z@1 333z@1 444z@2", "99s", True),
        # Only three groups, a half flush, and small dragons.
        ("123s@3 888s@1 777s@2", "45699s", False),
        ("123s@3 456s@3 888s@1 777s@2", "55z", False),
        ("555z@1 123m@3 666z@2", "999s77z", False),
    ],
)
def test_liability(exposed, hand, liable):
    idle = dict(enumerate(["", "2233445566778m", "2233445566778p", "1144556677899p"]))
    text = f"latest={hand[-2:]}; exposed={exposed} | - | - | -"
    won = pasted(position(text, hands=idle | {0: hand}, wall="8m").play(0, "win"))
    each = won.scores[0] // 3
    assert won.scores[1:] == ((0, -3 * each, 0) if liable else (-each,) * 3)
    unbound = position(text, hands=idle | {0: hand}, wall="8m", liability=False).play(0, "win")
    assert unbound.scores[1:] == (-each,) * 3


def test_liability_is_not_for_a_win_on_a_discard():
    exposed = "exposed=- | 123s@0 456s@0 888s@3 777s@2 | - | -"
    won = answer(discarding("9s", {1: "9s"}, exposed, wall="8m"), seat1="win")
    assert won.scores == (-192, 192, 0, 0)


def test_the_round_wind_moves_on_when_everybody_has_dealt():
    assert chaguan.Match(load()).options == {"rounds": 1, "draw_passes_deal": False}
    assert "rounds" not in chaguan.Match(load(), deals=3).options
    match = play_match(chaguan.Match(load(min_faan=0), seed=1, rounds=2))
    conditions = [deal["conditions"] for deal in match.to_record()["deals"]]
    changes = [now for before, now in pairwise(conditions) if now["dealer"] != before["dealer"]]
    assert [each["round_wind"] for each in (conditions[0], *changes)] == [*"EEEESSSS"]
    assert changes[3]["dealer"] == conditions[0]["dealer"]
    assert load().deal(1, round_wind="north").view(0).round_wind == "N"


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: chaguan.load("mahjong", min_faan=1), "rules=simple.*hong-kong"),
        (lambda: chaguan.load("majiang", flowers=True), "flowers.*rules=majiang"),
        (lambda: chaguan.load("mahjong").deal(round_wind="S"), "round_wind"),
        (lambda: load(min_faan=9, limit=8), "above the limit of 8"),
        (lambda: load(limit=14), "1 to 13"),
        (lambda: load(scale="mild"), "half-spicy, full-spicy"),
        (lambda: position("flower_wins=yes | - | - | -", hands={0: SMALL + "1m"}), "flower_wins"),
        (lambda: position("kongs=1", hands={0: SMALL + "1m"}), "kongs"),
        (lambda: position("phase=robbing; latest=1m", hands={}), "phase"),
    ],
)
def test_what_makes_no_sense_is_refused(call, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        call()
