"""Where Hong Kong's Heaven-Nine differs from Wong's, and the three house rules."""

import pytest

import chaguan
from chaguan.games.heaven_nine import settle
from tests.games.test_heaven_nine import endgame, finish, table
from tests.playing import play_all, refusal, texts

WONG = chaguan.load("heaven-nine")
HONG_KONG = chaguan.load("heaven-nine", rules="hong-kong")
SPREAD = (3, 2, 2, 0)


def ending(game, hands, won, lead, **more):
    """Return the endings of a last trick, and what they multiply the score by."""
    state = finish(endgame(hands, won, game=game, **more), lead)
    view = state.view(0)
    lines = [line for line in view.payments[-1].working if line.code.endswith("times-ending")]
    return {line.values["ending"]: line.values["times"] for line in lines}


@pytest.mark.parametrize(
    ("won", "scores"), [((1, 4, 0, 3), (-6, 0, -5, 11)), ((1, 5, 0, 2), (-6, 1, -5, 10))]
)
def test_the_worked_examples(won, scores):
    assert settle(won=won, winner=3, dealer=0, streak=1, rules="hong-kong").scores == scores
    assert settle(won=won, winner=3, dealer=0, rules="hong-kong").scores == scores


@pytest.mark.parametrize(
    ("hands", "won", "more", "wong", "hong_kong"),
    [
        (["42 21", "66 66", "55 55", "33 33"], (2, 2, 2, 0), {}, {"supreme": 2}, {"supreme": 2}),
        (["63 54", "42 21", "55 55", "33 33"], (2, 2, 2, 0), {}, {}, {}),
        (["31 31 32 41", "", "", ""], (2, 2, 0, 0), {}, {"full-set": 4}, {"full-set": 4}),
        (["31 31 32", "", "", ""], (3, 2, 0, 0), {}, {}, {}),
        (["21", "55", "33", "42"], SPREAD, {}, {"thin-chicken": 3}, {"thin-chicken": 2}),
        (["21", "55", "33", "22"], SPREAD, {"shown": "42"}, {}, {"thin-chicken": 2}),
        (["21", "32", "33", "22"], SPREAD, {}, {}, {}),
        (["21", "42", "33", "22"], SPREAD, {}, {"caught": 3}, {"caught": 4}),
        (["21", "42", "32", "22"], SPREAD, {}, {"caught": 3}, {"caught": 4}),
        (["21", "42", "52", "22"], SPREAD, {}, {"caught": 3}, {}),
        (["21", "52", "42", "22"], SPREAD, {}, {"caught": 3}, {}),
        (["66 66", "", "", ""], (6, 0, 0, 0), {}, {"eight-straight": 4}, {"eight-straight": 4}),
        (["66 66", "", "", ""], (5, 1, 0, 0), {}, {}, {}),
        # The Scholar Supreme, and the lone Big-Head-Six.
        (["51 51", "66 66", "55 55", "33 33"], (2, 2, 2, 0), {}, {}, {"supreme": 2}),
        (["51 51", "61 61", "66 66", "33 33"], (2, 2, 2, 0), {}, {}, {"caught": 4}),
        (["51", "63", "62", "66"], SPREAD, {"shown": "61"}, {}, {"thin-chicken": 2}),
        (["51", "61", "62", "22"], SPREAD, {}, {}, {"caught": 4}),
        (["51", "61", "64", "22"], SPREAD, {}, {}, {}),
    ],
)
def test_the_endings_of_a_last_trick(hands, won, more, wong, hong_kong):
    size = len(hands[0].split())
    plain = iter(["55 55 33 33", "22 22 65 65", "64 64 61 61"])
    hands = [hand or " ".join(next(plain).split()[:size]) for hand in hands]
    for game, expected in ((WONG, wong), (HONG_KONG, hong_kong)):
        assert ending(game, hands, won, f"play {hands[0]}", **more) == expected


@pytest.mark.parametrize(
    ("left", "shown", "hong_kong"),
    [
        ("55", "", {"seven-straight": 2}),
        ("21", "", {"eight-straight": 4}),
        ("51", "", {"eight-straight": 4}),
        ("63", "", {"eight-straight": 4}),
        ("11", "66", {"eight-straight": 4}),
        ("62", "63 54", {"eight-straight": 4}),
    ],
)
def test_a_deal_that_ends_at_seven(left, shown, hong_kong):
    hands = [f"66 {left}", "33 33", "22 22", "65 65"]
    for game, expected in ((WONG, {"seven-straight": 3}), (HONG_KONG, hong_kong)):
        assert ending(game, hands, (6, 0, 0, 0), "play 66", shown=shown) == expected


def test_a_tile_that_could_still_be_beaten_is_not_a_sure_eighth():
    hands = ["66 11", "66 33", "22 22", "65 65"]
    assert ending(HONG_KONG, hands, (6, 0, 0, 0), "play 66") == {"seven-straight": 2}
    at_seven = {"won": (7, 0, 0, 0), "winner": 0, "dealer": 1, "endings": ["eight-straight"]}
    assert settle(**at_seven, rules="hong-kong").scores == (80, -40, -20, -20)
    with pytest.raises(chaguan.InvalidInput, match="total 7"):
        settle(**at_seven, rules="wong")


def test_the_fat_chicken_ranks_between_seven_and_five():
    hands = ("32 66 66 11", "42 55 55 33", "52 22 22 65")
    state = table(*hands, "", game=HONG_KONG).play(0, "play 32")
    assert "play 52" in texts(state.play(1, "play 42"), 2)
    assert refusal(table(*hands, "").play(0, "play 32"), 1, "play 42").code == "heaven-nine.weaker"


@pytest.mark.parametrize(
    ("game", "scores"), [(WONG, (8, 8, -8, -8)), (HONG_KONG, (-4, 12, -4, -4))]
)
def test_who_is_paid_for_a_full_set(game, scores):
    state = table("31 31 32 41", "44 44 52 43", "66 11", "66 11", game=game, streak=0)
    led = state.play(0, "play 31 31 32 41")
    assert led.scores == ((12, -4, -4, -4) if game == WONG else (0, 0, 0, 0))
    finished = finish(state, "play 31 31 32 41")
    assert finished.scores == scores
    assert game.from_text(finished.to_text()).scores == scores


@pytest.mark.parametrize(("rules", "credit"), [("wong", 12), ("hong-kong", 4)])
def test_a_losing_dealers_negative_debt(rules, credit):
    result = settle((6, 2, 0, 0), 1, dealer=0, streak=2, endings=["supreme"], rules=rules)
    assert result.scores[0] == credit
    assert settle((6, 2, 0, 0), 1, dealer=1, streak=2, rules=rules).scores[0] == 6


def test_the_first_dealer_has_a_streak_of_one():
    assert chaguan.Match(HONG_KONG).view(0).multiplier == HONG_KONG.deal().view(0).multiplier == 2
    assert chaguan.Match(WONG).view(0).multiplier == 1


@pytest.mark.parametrize("rules", ["wong", "hong-kong"])
@pytest.mark.parametrize("on", [True, False])
class TestEitherRuleSetTakes:
    def test_whole_set_lead(self, rules, on):
        game = chaguan.load("heaven-nine", rules=rules, whole_set_lead=on)
        leads = texts(table("44 44 52 42 21 66 63", "", "", "", game=game), 0)
        assert {"play 44 44 52", "play 42 21", "play 66"} <= set(leads)
        assert [lead in leads for lead in ("play 44", "play 44 52", "play 21")] == [not on] * 3

    def test_must_beat(self, rules, on):
        game = chaguan.load("heaven-nine", rules=rules, must_beat=on)
        led = table("55 66 66 11 11 44 44 31", "31 33", "", "", game=game).play(0, "play 55")
        assert "play 31" in texts(led, 1)
        assert ("discard 33" in texts(led, 1)) != on

    def test_scholar_supreme(self, rules, on):
        game = chaguan.load("heaven-nine", rules=rules, scholar_supreme=on, must_beat=False)
        state = table("51 51", "66 66", "61 61", "11 11", game=game, streak=0)
        led = state.play(0, "play 51 51")
        assert ("play 66 66" in texts(led, 1)) != on
        caught = play_all(led, "discard 66 66", "play 61 61")
        assert ("play 11 11" in texts(caught, 3)) != on
        assert caught.scores == (0, 0, 0, 0)
        assert caught.play(3, "discard 11 11").scores == ((-2, -2, 6, -2) if on else (0, 0, 0, 0))
        stands = play_all(led, "discard 66 66", "discard 61 61", "discard 11 11")
        assert stands.scores == ((6, -2, -2, -2) if on else (0, 0, 0, 0))
        assert game.from_text(stands.to_text()).scores == stands.scores


def test_only_a_led_pair_of_sixes_is_the_scholar_supreme():
    state = table("61 61", "66 66", "51 51", "", game=HONG_KONG).play(0, "play 61 61")
    assert refusal(state.play(1, "play 66 66"), 2, "play 51 51").code == "heaven-nine.weaker"
    led = table("51 51", "66 66", "", "", game=HONG_KONG).play(0, "play 51 51")
    assert "Only two Long-Leg-Sevens" in str(refusal(led, 1, "play 66 66"))


def test_whoever_led_a_caught_scholar_supreme_pays_for_everyone():
    hands = ["51 51", "61 61", "66 66", "33 33"]
    state = finish(endgame(hands, (2, 2, 2, 0), game=HONG_KONG), "play 51 51")
    assert state.scores == (-36, 36, 0, 0)
    assert "Big-Head-Six caught" in str(state.view(0).history[-1])
