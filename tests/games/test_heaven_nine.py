from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

import chaguan
from chaguan.games.heaven_nine import settle
from chaguan.games.heaven_nine.rules import tricks
from chaguan.games.heaven_nine.rules.options import RULE_SETS
from chaguan.games.heaven_nine.rules.tiles import COPIES, read_tiles
from tests.playing import play_all, play_match, refusal, states_of_a_deal, texts

GAME = chaguan.load("heaven-nine")
WONG = RULE_SETS["wong"]


def spare_tiles(*used):
    """Return the tiles not named, the plain Scholars first."""
    return list(reversed(list((Counter(COPIES) - Counter(" ".join(used).split())).elements())))


def table(*hands, game=GAME, **conditions):
    """Set up hands, filling short ones with the tiles left over."""
    spare = spare_tiles(*hands)
    full = [hand.split() + [spare.pop(0) for _ in range(8 - len(hand.split()))] for hand in hands]
    return game.setup(hands=full, **conditions)


def endgame(hands, won, *, shown="", leader=0, dealer=1, streak=0, game=GAME):
    """Set up a position late in a deal. The leader has won the tiles in `shown`."""
    spare = spare_tiles(*hands, shown)
    face_down = [[spare.pop(0) for _ in range(sum(won) - count)] for count in won]
    stacks = [shown.split() if seat == leader else [] for seat in range(4)]
    for stack, count in zip(stacks, won, strict=True):
        stack += [spare.pop() for _ in range(count - len(stack))]

    def by_seat(piles):
        return " | ".join(" ".join(pile) or "-" for pile in piles)

    return game.from_text(
        f"heaven-nine; dealer={dealer}; streak={streak}; leader={leader}; "
        f"hands={' | '.join(hands)}; stacks={by_seat(stacks)}; face_down={by_seat(face_down)}"
    )


def finish(state, lead):
    """Lead, and then play the first legal action to the end of the trick."""
    state = play_all(state, lead)
    for _ in range(3):
        state = play_all(state, state.legal_actions(state.to_act[0])[0])
    return state


@pytest.mark.parametrize(
    ("won", "winner", "more", "scores"),
    [
        ((1, 1, 0, 6), 1, {}, (-9, 18, -15, 6)),
        ((5, 1, 2, 0), 0, {}, (16, -9, -2, -5)),
        ((5, 1, 2, 0), 0, {"endings": ["supreme"]}, (32, -18, -4, -10)),
        ((2, 3, 2, 1), 2, {"endings": ["caught"], "caught_seat": 0}, (-24, 0, 24, 0)),
    ],
)
def test_wongs_first_four_examples(won, winner, more, scores):
    assert settle(won=won, winner=winner, dealer=1, streak=2, rules="wong", **more).scores == scores


def test_wongs_fifth_example():
    state = table("", "51 51", "", "42 21 66 66", dealer=1, streak=2)
    state = finish(state, "play 51 51")
    assert state.to_act == (3,)
    assert state.play(3, "play 42 21").scores == (-2, -6, -2, 10)


def test_a_settlement_shows_its_working():
    result = settle((2, 3, 2, 1), 2, dealer=1, streak=2, endings=["caught"], caught_seat=0)
    assert [(p.payer, p.payee, p.amount) for p in result.payments] == [
        (0, 2, 6),
        (0, 2, 9),
        (0, 2, 9),
    ]
    assert [str(line) for line in result.payments[1].working] == [
        "4 − 3 = 1 for winning 3 tiles",
        "×3 for the dealer",
        "×3 for the Thin-Chicken caught",
        "paid in place of Seat 1",
    ]


def test_a_negative_debt_is_paid_by_the_winner_even_when_caught():
    result = settle((1, 5, 2, 0), 2, dealer=1, streak=1, endings=["caught"], caught_seat=0)
    assert result.scores == (-24, 6, 18, 0)


@pytest.mark.parametrize(
    ("wrong", "named"),
    [
        ({"won": (2, 2, 2, 1)}, "total 7"),
        ({"won": (0, 4, 2, 2)}, "without winning a tile"),
        ({"winner": 4}, "winner"),
        ({"streak": -1}, "streak"),
        ({"endings": ["lucky"]}, "supreme, full-set"),
        ({"endings": ["caught"]}, "caught_seat"),
        ({"caught_seat": 1}, "caught_seat"),
        ({"endings": ["supreme", "thin-chicken"]}, "at once"),
        ({"endings": ["eight-straight"]}, "nobody but the winner"),
        ({"rules": "macau"}, "wong"),
    ],
)
def test_impossible_settlements_are_named(wrong, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        settle(**{"won": (2, 2, 2, 2), "winner": 0, "dealer": 0, "streak": 0} | wrong)


@pytest.mark.parametrize(
    ("challenger", "best", "beats"),
    [
        ("66", "11", True),
        ("11", "11", False),
        ("61", "51", True),
        ("66", "21", False),
        ("63", "51", False),
        ("63", "54", False),
        ("54", "62", True),
        ("41", "42", True),
        ("42", "21", True),
        ("55 55", "33 33", True),
        ("66 63", "55 55", False),
        ("63 54", "32 41", True),
        ("63 54", "42 21", False),
        ("42 21", "32 41", False),
        ("11 53", "44 52", True),
        ("11 11 62", "44 44 52", True),
        ("66 63 54", "44 44 52", False),
        ("44 44 52 43", "31 31 32 41", True),
    ],
)
def test_what_beats_what(challenger, best, beats):
    assert tricks.outranks(WONG, read_tiles(challenger), read_tiles(best)) == beats


def test_the_set_has_22_scholars_and_61_sets():
    assert Counter(COPIES.values()) == {2: 11, 1: 10}
    assert len(tricks.ALL_SETS) == 4 * 11 + 7 * 2 + 3


def test_only_heaven_and_nine_may_be_led_in_part():
    state = table("66 63 44 44 52 55 42 21", "", "", "")
    leads = ["66", "63", "66 63", "44 44 52", "55", "42 21"]
    assert texts(state, 0) == [f"play {tiles}" for tiles in leads]
    assert refusal(state, 0, "play 44 44").code == "heaven-nine.whole-set"
    assert refusal(state, 0, "play 21").code == "heaven-nine.whole-set"
    assert refusal(state, 0, "play 66 55").code == "heaven-nine.not-a-set"
    assert refusal(state, 0, "discard 55").code == "heaven-nine.lead-face-up"
    assert refusal(state, 0, "play 11").code == "heaven-nine.not-held"


def test_a_follower_must_beat_and_may_split_a_family():
    state = table("55 51 51 61 61 64 64 65", "11 11 62 44 33 33 22 22", "", "").play(0, "play 55")
    assert texts(state, 1) == ["play 11", "play 44"]
    assert refusal(state, 1, "discard 22").code == "heaven-nine.must-beat"
    assert refusal(state, 1, "play 62").code == "heaven-nine.wrong-shape"
    assert refusal(state, 1, "play 33").code == "heaven-nine.weaker"
    assert refusal(state, 1, "play 11 11").code == "heaven-nine.wrong-size"


def test_the_rule_switches_are_data():
    free = replace(WONG, whole_set_lead=False, must_beat=False)
    led = (tricks.Play(3, True, 1, ("55",)),)
    assert tricks.actions(free, ("11", "11"), (), 1) == ("play 11", "play 11 11")
    assert tricks.actions(free, ("11", "11"), led, 1) == ("play 11", "discard 11")


def test_the_first_of_equals_wins():
    state = table("11 51 51 61 61 64 64 65", "11 55 55 33 33 22 22 65", "", "").play(0, "play 11")
    message = "Earth does not beat Earth: the first one played wins."
    assert str(refusal(state, 1, "play 11")) == message


def test_face_down_tiles_are_secret_until_the_deal_is_over():
    state = table("66 66", "55 55 33 33", "", "").play(0, "play 66 66")
    one, other = state.play(1, "discard 55 33"), state.play(1, "discard 33 33")
    for watcher in (None, 0, 2, 3):
        assert one.view(watcher).to_json() == other.view(watcher).to_json()
    assert one.view(1) != other.view(1)
    *_, end = states_of_a_deal(GAME, 1)
    assert len(end.view(None).tiles_seen()) == 32


def test_each_full_set_is_paid_at_once():
    state = table("31 31 32 41", "11 11 62 53", "", "", dealer=0, streak=1)
    state = state.play(0, "play 31 31 32 41")
    assert state.scores == (24, -8, -8, -8)
    assert state.play(1, "play 11 11 62 53").scores == (16, 8, -12, -12)


def test_a_supreme_that_follows_is_worth_nothing():
    state = table("63 54", "42 21", "", "").play(0, "play 63 54")
    assert refusal(state, 1, "play 42 21").code == "heaven-nine.supreme-follows"
    assert state.play(1, "discard 42 21").scores == (0, 0, 0, 0)


def test_a_last_trick_of_one_is_closed_to_a_player_with_no_tile():
    state = endgame(["55", "66", "44", "51"], won=(4, 0, 3, 0)).play(0, "play 55")
    assert texts(state, 1) == ["discard 66"]
    assert refusal(state, 1, "play 66").code == "heaven-nine.shut-out"
    assert play_all(state, "discard 66", "play 44", "discard 51").scores == (0, -5, 10, -5)


def test_a_last_trick_of_two_is_open_to_all():
    state = finish(endgame(["55 55", "66 66", "51 61", "51 61"], (6, 0, 0, 0)), "play 55 55")
    assert state.scores == (2, 8, -5, -5)


@pytest.mark.parametrize(
    ("hands", "won", "shown", "endings", "scores"),
    [
        (["42 21", "63 54", "55 55", "33 33"], (3, 1, 2, 0), "", ["supreme"], (20, -6, -4, -10)),
        (
            ["66 66 63 54", "55 55 33 33", "22 22 65 65", "64 64 61 61"],
            (1, 1, 2, 0),
            "",
            ["full-set"],
            (40, -12, -8, -20),
        ),
        (["21", "55", "33", "63"], (4, 1, 2, 0), "", ["thin-chicken"], (30, -9, -6, -15)),
        (["21", "55", "33", "42"], (4, 1, 2, 0), "", ["thin-chicken"], (30, -9, -6, -15)),
        (["21", "55", "33", "63"], (4, 1, 2, 0), "42", [], (10, -3, -2, -5)),
        (["21", "55", "63", "33"], (4, 1, 2, 0), "", [], (0, -3, 8, -5)),
        (["21", "63", "42", "54"], (2, 3, 1, 1), "", ["caught"], (-18, 0, 18, 0)),
        (["41", "42", "55", "33"], (4, 1, 2, 0), "", [], (10, -3, -2, -5)),
        (
            ["66 66", "55 55", "33 33", "22 22"],
            (6, 0, 0, 0),
            "",
            ["eight-straight"],
            (60, -20, -20, -20),
        ),
        (
            ["42 21", "55 55", "33 33", "22 22"],
            (6, 0, 0, 0),
            "",
            ["supreme", "eight-straight"],
            (120, -40, -40, -40),
        ),
    ],
)
def test_endings(hands, won, shown, endings, scores):
    state = finish(endgame(hands, won, shown=shown), f"play {hands[0]}")
    assert list(state.view(0).endings) == endings
    assert state.scores == scores


def test_the_fat_chicken_beats_only_a_thin_one_in_the_last_trick():
    state = endgame(["21 55", "63 33", "42 22", "54 65"], (2, 2, 1, 1))
    assert texts(play_all(state, "play 21", "play 63"), 2) == ["discard 22", "discard 42"]
    state = play_all(endgame(["21", "42", "63", "54"], (2, 3, 1, 1)), "play 21", "play 42")
    assert refusal(state, 2, "play 63").code == "heaven-nine.chicken-caught"


def test_seven_straight_ends_the_deal_at_once():
    state = endgame(["42 21 51", "66 66 55", "33 33 55", "22 22 65"], (5, 0, 0, 0))
    state = finish(state, "play 42 21")
    assert state.is_over
    assert state.view(1).won == (8, 0, 0, 0)
    assert state.view(1).endings == ("seven-straight",)
    assert state.scores == (51, -17, -17, -17)


@pytest.mark.parametrize(
    "typed", ["PLAY 5-2, 4-4 44", "play 25 44 44", "play 444452", "出 人人七", "play 🁑🂃🁄"]
)
def test_tiles_are_read_as_people_type_them(typed):
    state = table("44 44 52 55 55 33 33 22", "", "", "")
    assert state.play(0, typed) == state.play(0, "play 44 44 52")


def test_a_shared_name_means_the_tile_that_is_held():
    assert read_tiles("九", among=["54"]) == ("54",)
    assert read_tiles("nine 63, Fat Chicken") == ("54", "63", "42")


@pytest.mark.parametrize(
    ("first", "named"),
    [("66 66 66 11 11 44 44 31", "3 of 66"), ("66 66", "a hand of 2"), ("70", "70")],
)
def test_impossible_positions_are_named(first, named):
    others = [" ".join(hand) for hand in table("66 66 11 11 44 44 31 31", "", "", "").hands[1:]]
    with pytest.raises(chaguan.InvalidInput, match=named):
        GAME.setup(hands=[first, *others])


def test_a_sampled_deal_could_have_been_played():
    """Its hands, put back together, allow the same plays, with every must-beat kept."""
    for seed in range(25):
        for state in list(states_of_a_deal(GAME, seed))[5::4]:
            sampled = GAME.sample_state(state.view(0), seed)
            plays = [told.private or told.public for told in sampled.history]
            plays = [event for event in plays if "tiles" in event.values]
            hands = [list(hand) for hand in sampled.hands]
            for event in plays:
                hands[event.values["seat"]] += event.values["tiles"]
            again = GAME.setup(hands=hands, dealer=state.dealer.seat)
            for event in plays:
                verb = "discard" if "discarded" in event.code else "play"
                again = play_all(again, " ".join((verb, *event.values["tiles"])))
            assert again.view(0) == state.view(0)


def test_the_winner_deals_next_and_builds_a_streak():
    match = play_match(chaguan.Match(GAME, seed=2, deals=20, bank=10))
    deals = match.to_record()["deals"]
    assert deals[0]["conditions"]["streak"] == 0
    assert max(deal["conditions"]["streak"] for deal in deals) >= 2
    for deal, following in pairwise(deals):
        kept = deal["winner"] == deal["conditions"]["dealer"]
        streak = deal["conditions"]["streak"] + 1 if kept else 1
        assert following["conditions"] == {"dealer": deal["winner"], "streak": streak}
    assert sum(match.totals) == 40
    assert min(match.totals) < 0
    assert chaguan.Match(GAME).totals == (200, 200, 200, 200)
