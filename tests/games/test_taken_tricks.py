"""Why a Heaven-Nine trick went as it did."""

import pytest

import chaguan
from chaguan.cli import screen
from chaguan.service.tables.auto_play import pause
from tests.games.test_heaven_nine import endgame, table
from tests.games.test_heaven_nine_hong_kong import HONG_KONG, WONG
from tests.playing import play_all

ALL_HAVE_WON = (2, 2, 2, 1)


def played(state, plays):
    """`55|-66` leads Plum, and then puts Heaven face down."""
    actions = (
        f"discard {each[1:]}" if each[0] == "-" else f"play {each}" for each in plays.split("|")
    )
    return play_all(state, *actions)


def last_trick(game, plays, won=ALL_HAVE_WON):
    return played(endgame(plays.replace("-", "").split("|"), won, game=game), plays)


def first_trick(game, plays):
    hands = plays.replace("-", "").split("|")
    return played(table(*hands, game=game, dealer=0), plays)


def took(state, seat=None):
    return [event for event in state.view(seat).history if event.code == "heaven-nine.took"][-1]


def shut_out():
    return last_trick(WONG, "55|-66|44|-51", won=(4, 0, 3, 0))


def caught():
    return last_trick(WONG, "21|63|42|-54")


@pytest.mark.parametrize(
    ("plays", "reason"),
    [
        ("55|-63|-33|-22", "Only a stronger Scholar could beat the lead, and none was played."),
        ("55|44|-63|11", "Earth outranks Human, and nobody played a stronger Scholar."),
        ("63|-66|-54|-22", "Only a stronger Knight could beat the lead, and there is none"),
        ("42 21|-66 66|-63 54|-22 33", "The two Chickens, when led, are the Supreme,"),
        ("51 51|-66 66|-63 54|-22 33", "Two Big-Head-Sixes that are led are the Scholar Supreme."),
        ("51 51|61 61|-66 66|-22 33", "Two Long-Leg-Sevens catch the Scholar Supreme,"),
    ],
)
def test_a_trick_comes_with_its_reason(plays, reason):
    [given] = took(first_trick(HONG_KONG, plays)).reasons()
    assert given.startswith(reason)


def test_the_winning_set_is_named():
    state = first_trick(HONG_KONG, "31 32|44 52|-22 33|-55 65")
    assert str(took(state)) == "Seat 1 took the trick with Human, Seven"


def test_a_reason_tells_nothing_of_face_down_tiles_during_the_deal():
    weak, strong = (first_trick(HONG_KONG, f"55|-{tile}|-33|-22") for tile in ("51", "66"))
    assert {took(state, seat) for state in (weak, strong) for seat in (None, 0, 1)} == {took(weak)}


def test_a_stronger_tile_that_was_shut_out_is_the_first_reason():
    assert took(shut_out()).reasons() == [
        "Seat 1 had won no tile, and so could not take a last trick of one, even with Heaven.",
        "Human outranks Plum, and nobody played a stronger Scholar.",
    ]


def test_the_catch_is_named_with_who_pays():
    assert took(caught()).reasons() == [
        "A Thin-Chicken led to the last trick is caught by the Fat-Chicken, "
        "which then beats every Knight.",
        "Seat 0 led what was caught, and so paid the other losers' debts too.",
    ]


@pytest.mark.parametrize(
    ("game", "plays", "won", "rules"),
    [
        (WONG, "55|-44|11|-51", (4, 0, 3, 0), "outranks"),
        (WONG, "21|63|-42|-22", (4, 3, 0, 0), "shut-out outranks"),
        (WONG, "55|-55|-63|-22", ALL_HAVE_WON, "equal unbeaten"),
        (WONG, "63 54|-42 21|-55 33|-22 65", (2, 2, 2, 0), "supreme-not-led strongest"),
        (HONG_KONG, "55|-66|-33|-22", ALL_HAVE_WON, "declined unbeaten"),
        (HONG_KONG, "21|42|-32|-22", ALL_HAVE_WON, "catch caught-pays"),
        (HONG_KONG, "51|61|-32|-21", ALL_HAVE_WON, "catch caught-pays"),
        (HONG_KONG, "51 51|61 61|-66 66|-22 33", (2, 2, 2, 0), "sixes-caught caught-pays"),
    ],
)
def test_the_rules_that_decide_a_last_trick(game, plays, won, rules):
    why = took(last_trick(game, plays, won)).values["why"]
    assert [reason.key.removeprefix("heaven-nine.why.") for reason in why] == rules.split()


def test_a_deal_that_ends_at_seven_tiles_says_so():
    state = endgame(["66 22", "55 51", "33 51", "33 61"], (6, 0, 0, 0))
    assert took(played(state, "66|-55|-33|-33")).reasons()[0].startswith("Seven tiles won")


def test_the_terminal_prints_the_reasons():
    with screen.console.capture() as printed:
        screen.show_events(shut_out().view(1).history, ["Mei", "You", "Bo", "Lan"])
    assert "Bo took the trick with Human\n  You had won no tile" in printed.get()


def test_a_table_leaves_a_won_trick_on_show_for_about_two_seconds():
    match, pauses = chaguan.Match(WONG, seed=1), []
    for _ in range(4):
        seat = match.state.to_act[0]
        match = match.play(seat, match.state.legal_actions(seat)[0])
        pauses.append(pause("normal", match))
    assert max(pauses[:3]) < 1
    assert 2 <= pauses[3] < 2.5
    assert pause("instant", match) == 0
