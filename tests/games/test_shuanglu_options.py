"""House rules, handicaps, and matches that end in mid-game."""

import pytest

import chaguan
from tests.games.test_shuanglu import GAME, START, horses
from tests.games.test_shuanglu_variants import FAR, board, why_not
from tests.playing import finish_deal, play_match, texts

CLOSED = "6:2 5:2 4:2 3:2 2:2 1:2"


def load(**options):
    return chaguan.load("shuanglu", **options)


def test_any_lower_lets_a_larger_die_bear_off_past_a_higher_horse():
    state = board("ping", "6:2 2:2", FAR, "54", bear_off="any-lower")
    assert horses(state.play(0, "2/off(2)")).startswith("6:2 |")
    assert why_not(state, "6/off 2/off") == "no-dice-left"
    assert why_not(board("ping", "6:2 2:2", FAR, "54"), "2/off(2)") == "higher-first"


def test_the_bear_off_option_leaves_a_variants_own_way_alone():
    assert "6/off 6/off" in texts(board("huihui", "6:3", FAR, "21", bear_off="any-lower"), 0)
    assert "off" not in " ".join(
        texts(board("riben", "9:1 1:2", "9:1", "21", reading="english"), 0)
    )


@pytest.mark.parametrize(("white", "black"), [("bar:1 22:1", "13:2"), ("bar:1", "3:1")])
def test_entry_on_empty_points_only(white, black):
    assert why_not(board("ping", white, black, "31", entry="empty"), "bar/22 22/21") == (
        "entry-not-empty"
    )
    assert board("ping", white, black, "31", entry="empty").play(0, "bar/24 24/21")
    assert board("ping", white, black, "31").play(0, "bar/22 22/21")


def test_open_gai_forbids_closing_the_palace_on_a_hit_horse():
    white = "13:1 8:1 6:1 5:2 4:2 3:2 2:2 1:2"
    state = board("ping", white, "bar:1", "21", open_gai=True)
    assert why_not(state, "8/6 13/12") == "palace-closed"
    assert state.play(0, "8/6 6/5")
    assert board("ping", white, FAR, "21", open_gai=True).play(0, "8/6 13/12")
    assert board("ping", white, "bar:1", "21").play(0, "8/6 13/12")


def test_open_gai_opens_point_six_of_a_closed_palace():
    state = board("ping", f"13:1 {CLOSED}", "bar:1", "21", open_gai=True)
    assert all("6/" in text for text in texts(state, 0))
    assert why_not(state, "13/11 5/4") == "open-the-gai"
    assert why_not(state, "5/4 4/2") == "open-the-gai"


def test_each_demand_of_open_gai_holds_only_where_it_can_be_met():
    heaped = CLOSED.replace("6:2", "6:4")
    state = board("ping", f"13:1 {heaped}", "bar:1", "21", open_gai=True)
    assert why_not(state, "13/10") == "palace-closed"
    assert state.play(0, "13/11 5/4")
    assert texts(board("ping", f"20:1 {CLOSED}", "bar:1", "66", open_gai=True), 0) == ["20/14 14/8"]


def test_the_stack_limit_can_be_changed_or_lifted():
    white = "13:2 8:1 6:5"
    assert why_not(board("luoying", white, FAR, "21", stack_limit=5), "8/6 13/12") == "point-full"
    assert board("ping", "13:2 8:1 6:9", FAR, "21", stack_limit=10).play(0, "8/6 13/12")
    assert load(stack_limit=None) == load(stack_limit="None") != load()
    assert load(rules="luoying").options["stack_limit"] is None
    unlimited = board("ping", "8:1 6:14", FAR, "21", stack_limit=None)
    assert unlimited.game.from_text(unlimited.to_text()).to_text() == unlimited.to_text()
    with pytest.raises(chaguan.InvalidInput, match=r"stack_limit=none.*stack_limit=6"):
        GAME.from_text(unlimited.to_text())


def test_tokens_are_as_agreed():
    agreed = {"win_tokens": 3, "double_tokens": 5}
    assert board("ping", "1:1", FAR, "21", **agreed).play(0, "1/off").scores == (3, 0)
    assert board("ping", "1:1", "6:5 5:5 4:5", "21", **agreed).play(0, "1/off").scores == (5, 0)
    assert load(win_tokens=3).options["double_tokens"] == 6


def test_the_english_reading():
    english = load(reading="english")
    literal = {"bear_off": "any-lower", "entry": "empty", "open_gai": True}
    assert english.options.items() >= literal.items()
    assert load(reading="english", entry="open").options["entry"] == "open"
    assert {english.deal(seed).to_act for seed in range(9)} == {(1,)}
    assert chaguan.Match(english).options["first"] == "black"
    by_lot = [chaguan.Match(english, seed, first="lot", tokens=1) for seed in range(9)]
    assert {match.state.to_act for match in by_lot} == {(0,), (1,)}
    played = finish_deal(next(match for match in by_lot if match.state.to_act == (0,)))
    assert chaguan.replay(played.to_record()) == played


@pytest.mark.parametrize(
    ("rules", "handicap", "black"),
    [
        ("ping", {"third_beam": True}, "24:1 22:1 13:5 8:3 6:5"),
        ("ping", {"minggui": "yes"}, "24:1 22:1 13:5 8:3 6:5"),
        ("ping", {"pips": 4}, "24:2 13:4 9:1 8:3 6:5"),
        ("ping", {"pips": 5}, "24:2 13:4 8:4 6:5"),
        ("ping", {"pips": 1}, "24:2 13:5 8:2 7:1 6:5"),
        ("sandui", {"pips": 1}, "24:5 13:5 6:4 5:1"),
        ("ping", {"one_horse": True}, "24:2 13:4 8:3 6:5"),
        ("ping", {"one_horse": True, "pips": 6, "third_beam": True}, "24:1 22:1 13:3 8:3 7:1 6:5"),
    ],
)
def test_a_handicap_moves_a_black_horse_in_every_game(rules, handicap, black):
    first = chaguan.Match(load(rules=rules), seed=1, games=3, **handicap)
    second = finish_deal(first).next_deal()
    for match in (first, second):
        assert horses(match.state).endswith(f"| {black}")
        assert horses(match.state).startswith(horses(match.game.deal()).split(" | ")[0])


def test_a_record_keeps_the_handicaps_of_every_game():
    first = chaguan.Match(GAME, seed=1, games=3, one_horse=True, pips=6, third_beam=True)
    played = finish_deal(finish_deal(first).next_deal())
    assert chaguan.replay(played.to_record()) == played


def test_the_third_beam_gives_black_the_first_throw():
    assert {chaguan.Match(GAME, seed, third_beam=True).state.to_act for seed in range(9)} == {(1,)}


def test_a_record_cannot_slip_in_a_handicap():
    record = finish_deal(chaguan.Match(GAME, seed=1, pips=3)).to_record()
    del record["options"]["pips"]
    with pytest.raises(chaguan.InvalidInput, match="3 for pips"):
        chaguan.replay(record)


def test_the_horse_of_a_handicap_does_not_save_a_double_loss():
    def white_wins(black):
        state = GAME.from_text(f"shuanglu; horses=1:1 | {black}; dice=21; one_horse=yes")
        return state.play(0, "1/off").scores

    assert white_wins("6:5 5:5 4:4") == (2, 0)
    assert white_wins("6:5 5:5 4:3") == (1, 0)
    assert "one_horse=yes" in chaguan.Match(GAME, one_horse=True).state.to_text()


def test_a_head_start_is_given_once():
    match = chaguan.Match(GAME, seed=1, tokens=7, head_start=4)
    assert (match.totals, match.view(0).match.left) == ((0, 4), 3)
    played = play_match(match)
    gained = sum(deal["scores"][1] for deal in played.to_record()["deals"])
    assert played.totals[1] == 4 + gained
    assert chaguan.replay(played.to_record()).totals == played.totals


def test_a_match_to_tokens_ends_in_mid_game():
    match = finish_deal(chaguan.Match(load(rules="dashi"), seed=1, tokens=1))
    state = match.state
    assert (match.is_over, state.is_over, state.winner) == (True, True, None)
    assert sorted(match.totals) == [0, 1]
    assert match.view(0).match.winners == (match.totals.index(1),)
    assert state.view(0).history[-1].code == "shuanglu.broken-off"
    assert chaguan.replay(match.to_record()) == match
    assert match.game.from_text(state.to_text()).scores == state.scores
    assert match.game.from_text(state.to_text()).is_over
    assert finish_deal(chaguan.Match(match.game, seed=1, games=3)).state.winner is not None


@pytest.mark.parametrize(
    "option",
    [
        {"reading": "english"},
        {"bear_off": "any-lower"},
        {"entry": "empty"},
        {"open_gai": True},
        {"stack_limit": 10},
        {"win_tokens": 2},
        {"double_tokens": 3},
    ],
)
def test_fo_refuses_the_house_rules(option):
    with pytest.raises(chaguan.InvalidInput, match=f"{next(iter(option))}.*rules=fo.*luck"):
        load(rules="fo", **option)


@pytest.mark.parametrize("rules", ["fo", "dashi"])
@pytest.mark.parametrize("handicap", [{"third_beam": True}, {"pips": 2}, {"one_horse": True}])
def test_handicaps_that_move_a_horse_need_the_usual_start(rules, handicap):
    with pytest.raises(chaguan.InvalidInput, match=f"rules={rules}.*starts otherwise"):
        chaguan.Match(load(rules=rules), **handicap)
    assert chaguan.Match(load(rules=rules), head_start=1, first="black", third_beam=False)


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: load(stack_limit=4), "from 5"),
        (lambda: load(bear_off="any"), "highest, any-lower"),
        (lambda: load(win_tokens=3, double_tokens=2), "Choose 3 or more"),
        (lambda: load(minggui=True), "give it to Match"),
        (lambda: chaguan.Match(GAME, head_start=2), "1, 3, 4"),
        (lambda: chaguan.Match(GAME, head_start=3, games=3), "tokens in place of games"),
        (lambda: chaguan.Match(GAME, head_start=3, tokens=3), "more tokens"),
        (lambda: chaguan.Match(GAME, third_beam=True, first="white"), "Black throws first"),
        (lambda: chaguan.Match(GAME, third_beam=True, minggui=False), "third_beam and minggui"),
        (lambda: chaguan.Match(GAME, pips=7), "1 to 6"),
        (lambda: GAME.from_text(f"shuanglu; horses={START} | {START}; gained=gaps@0"), "gained"),
        (lambda: GAME.from_text(f"shuanglu; horses={START} | {START}; winner=0"), "winner"),
        (lambda: GAME.from_text(f"shuanglu; horses={START} | {START}; one_horse=yes"), "one_horse"),
        (lambda: GAME.setup(horses=["hand:3", FAR]), "bar and off"),
    ],
)
def test_what_makes_no_sense_is_refused(call, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        call()
