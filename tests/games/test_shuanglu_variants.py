"""Each row of the table of variants: a position that earns it, and a near miss."""

import pytest

import chaguan
from chaguan.games.shuanglu.rules.variants import VARIANTS
from tests.games.test_shuanglu import START, horses
from tests.playing import play_all, refusal, states_of_a_deal, texts

FAR = "6:2"
"""Black, out of everybody's way."""


def board(rules, white, black, *dice, **options):
    game = chaguan.load("shuanglu", rules=rules, **options)
    return game.setup(horses=[white, black], dice=list(dice))


def why_not(state, action):
    return refusal(state, 0, action).code.removeprefix("shuanglu.")


def throws(rules):
    game = chaguan.load("shuanglu", rules=rules)
    return {game.deal(seed).view(0).dice for seed in range(200)}


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("standard", "ping"),
        ("Three Beam", "sanliang"),
        ("seven-beam", "qiliang"),
        ("xiapen", "xiazan"),
        ("budia", "buda"),
        ("no_hit", "buda"),
        ("three-piles", "sandui"),
        ("buddhist", "fo"),
        ("ARABIC", "dashi"),
    ],
)
def test_the_english_texts_names(name, rules):
    assert chaguan.load("shuanglu", rules=name) == chaguan.load("shuanglu", rules=rules)


@pytest.mark.parametrize("rules", VARIANTS)
def test_the_start_and_the_dice(rules):
    piles = "24:5 13:5 6:5"
    starts = {"sanliang": piles, "sandui": piles, "fo": "hand:12"}
    start = (starts | {"dashi": "24:2 23:2 22:2 21:2 20:2 19:2 18:3"}).get(rules, START)
    state = chaguan.load("shuanglu", rules=rules).deal(1)
    assert horses(state) == f"{start} | {start}"
    assert len(state.view(0).dice) == (3 if rules in ("sanliang", "dashi") else 2)


@pytest.mark.parametrize("rules", sorted(set(VARIANTS) - {"fo"}))
def test_the_limit_of_six_is_northern(rules):
    throw = {"sanliang": "221", "dashi": "221", "buda": "52", "xiazan": "21"}.get(rules, "22")
    state = board(rules, "20:1 8:1 6:6", "13:2", throw)
    is_northern = rules in ("ping", "dajian", "huihui", "qiliang", "sanliang")
    assert any(text.count("8/6") and "6/" not in text for text in texts(state, 0)) != is_northern


@pytest.mark.parametrize(
    ("white", "play", "tokens"),
    [
        ("20:3 12:1 11:1 9:2 7:2 5:2 3:2 1:2", "12/11 20/18", 1),
        ("20:2 13:1 12:1 10:2 8:2 6:3 4:2 2:2", "13/12 20/18", 1),
        # A single, a horse in a gap, and a pattern that stood already.
        ("20:3 12:1 11:1 9:2 7:2 5:2 3:2 1:2", "20/18 18/17", 0),
        ("20:2 12:1 11:1 9:2 8:1 7:2 5:2 3:2 1:2", "12/11 20/18", 0),
        ("20:3 11:2 9:2 7:2 5:2 3:2 1:2", "20/18 18/17", 0),
        # Point 12 is not between the odd points, and a pattern that is passed through is not made.
        ("14:1 12:1 11:1 9:2 7:2 5:2 3:2 1:2", "12/11 14/12", 1),
        ("12:1 11:1 9:2 7:2 5:2 3:2 1:2", "12/11 9/7", 0),
    ],
)
def test_dajian_pays_for_six_pairs_with_gaps(white, play, tokens):
    after = board("dajian", white, FAR, "21").play(0, play)
    assert (after.scores, after.to_act) == ((tokens, 0), (1,))
    assert board("ping", white, FAR, "21").play(0, play).scores == (0, 0)


def test_dajian_pays_again_when_the_pattern_is_made_again():
    state = board("dajian", "18:1 13:1 11:1 9:2 7:2 5:3 3:2 1:2", "6:6", *["21"] * 7)
    for play in ("13/11 18/17", "5/4 17/15", "4/3 15/13"):
        state = play_all(state, play, "6/3")
    assert state.scores == (2, 0)


def test_huihui_bears_off_any_horse_with_any_die():
    assert horses(board("huihui", "6:3 2:1", FAR, "11").play(0, "6/off(2)")).startswith("6:1 2:1")
    assert horses(board("huihui", "6:3 2:1", FAR, "54").play(0, "2/off 6/2")).startswith("6:2 2:1")
    assert horses(board("huihui", "7:1 6:3", FAR, "21").play(0, "7/5 6/off")).startswith("6:2 5:1")
    assert why_not(board("huihui", "13:1 6:3", FAR, "21"), "6/off 13/11") == "not-all-home"
    assert why_not(board("ping", "6:3 2:1", FAR, "11"), "6/off(2)") == "wrong-distance"


SIX_BEAMS = "11:2 10:2 9:2 8:2 7:2 6:2"


@pytest.mark.parametrize(
    ("white", "play", "tokens"),
    [
        (f"14:1 13:1 {SIX_BEAMS}", "14/12 13/12", 1),
        (f"14:1 13:1 {SIX_BEAMS}", "14/13 13/11", 0),
        # Seven in a row that reach point 13, seven with a gap, and seven that stood already.
        ("15:1 14:1 12:2 11:2 10:2 9:2 8:2 7:2", "15/13 14/13", 0),
        ("14:1 13:1 11:2 10:2 9:2 8:2 7:2 5:2", "14/12 13/12", 0),
        (f"20:1 12:2 {SIX_BEAMS}", "20/17", 0),
    ],
)
def test_qiliang_pays_for_seven_beams(white, play, tokens):
    assert board("qiliang", white, FAR, "21").play(0, play).scores == (tokens, 0)


def test_qiliang_pays_for_a_run_that_has_moved_on():
    state = board("qiliang", "8:2 7:2 6:2 5:2 4:2 3:3 2:2", FAR, "52", "11", "52")
    state = play_all(state, "8/1", "6/4")
    assert state.scores == (0, 0)
    assert state.play(0, "8/1").scores == (1, 0)


def test_qiliang_doubles_a_win_over_a_side_that_never_made_seven_beams():
    game = chaguan.load("shuanglu", rules="qiliang")
    position = "shuanglu; turn=0; horses=1:1 | 6:2; dice=21"
    assert game.from_text(position).play(0, "1/off").scores == (2, 0)
    assert game.from_text(f"{position}; made=- | yes").play(0, "1/off").scores == (1, 0)
    assert board("qiliang", "1:1", "13:5 8:5 6:5", "21").play(0, "1/off").scores == (2, 0)


@pytest.mark.parametrize(
    ("white", "black", "throw", "play", "tokens"),
    [
        (START, START, "61", "13/7 6/5", 3),
        (START, START, "53", "8/3 6/3", 3),
        # No 5 or 6, a horse brought in to make it up, all at home, and no other play.
        (START, START, "43", "13/9 6/3", 0),
        (START, START, "52", "13/8 8/6", 0),
        ("11:1 6:3", FAR, "52", "6/4 11/6", 0),
        ("6:3 5:2", FAR, "61", "6/off 6/5", 0),
        ("24:1 6:2", "7:2 2:2", "61", "6/5", 0),
        # Seven beams that stood already.
        (f"20:1 12:2 {SIX_BEAMS}", FAR, "61", "20/14 6/5", 0),
    ],
)
def test_lifting_the_head(white, black, throw, play, tokens):
    state = board("qiliang", white, black, throw)
    assert state.play(0, play).scores == (0, tokens)
    view = state.view(0)
    assert (view.warning(view.read_action(play)) is not None) == bool(tokens)
    assert board("ping", white, black, throw).play(0, play).scores == (0, 0)


def test_seven_beams_made_this_turn_excuse_a_lifted_head():
    state = board("qiliang", "17:1 11:1 10:2 9:2 8:2 7:2 6:3 5:1", FAR, "61")
    assert state.play(0, "17/11 6/5").scores == (1, 0)
    assert state.play(0, "17/11 7/6").scores == (0, 0)
    assert state.play(0, "10/4 6/5").scores == (0, 3)


def test_each_side_pays_for_lifting_the_head_only_once():
    state = play_all(board("qiliang", START, START, *["61"] * 4), *["13/7 6/5"] * 4)
    assert state.scores == (3, 3)


def test_a_page_is_told_which_ends_earn_and_which_cost():
    state = board("qiliang", "17:1 11:1 10:2 9:2 8:2 7:2 6:3 5:1", FAR, "61")
    ends = [stage for stage in state.view(0).guide()["stages"] if stage["action"]]
    for stage in ends:
        scores = state.play(0, stage["action"]).scores
        assert scores == (len(stage.get("makes", [])), 3 * ("warning" in stage))
    assert [stage["makes"] for stage in ends if "makes" in stage] == [[[5, 6, 7, 8, 9, 10, 11]]]


def test_sanliang_plays_three_dice_and_gives_nothing_for_three_alike():
    state = board("sanliang", "24:5 13:5 6:5", "24:5 13:5 6:5", "222")
    assert {len(text.split()) for text in texts(state, 0)} == {3}
    after = state.play(0, "13/7")
    assert (after.to_act, after.scores) == ((1,), (0, 0))
    assert why_not(state, "13/9") == "dice-left"


def test_three_dice_can_give_over_a_thousand_plays():
    spread = " ".join(f"{point}:1" for point in range(10, 25))
    state = board("sanliang", spread, "24:2", "421")
    assert len({state.play(0, action).horses for action in state.legal_actions(0)}) > 1000


def test_xiazan_gives_a_double_four_steps_and_another_throw():
    state = board("xiazan", START, START, "33", "21", "44")
    assert {len(text.split()) for text in texts(state, 0)} == {4}
    again = state.play(0, "13/10(4)")
    assert (again.to_act, again.view(0).dice) == ((0,), (2, 1))
    assert again.play(0, "10/7").to_act == (1,)
    assert why_not(state, "13/10(2)") == "dice-left"
    assert board("xiazan", "bar:1", FAR, "66").play(0, "pass").to_act == (0,)
    assert board("luoying", START, START, "33").play(0, "13/10(2)").to_act == (1,)


def test_buda_has_a_caller_and_no_hitting():
    assert throws("buda") == {(6, 1), (5, 2), (4, 3)}
    assert why_not(board("buda", "13:2", "18:1", "61"), "13/7 13/12") == "lone-horse-blocks"
    assert "bar:1" in horses(board("luoying", "13:2", "18:1", "61").play(0, "13/7 13/12"))
    with pytest.raises(chaguan.InvalidInput, match="61, 52, 43"):
        board("buda", START, START, "21")


def test_buda_can_end_in_a_deadlock_of_lone_horses():
    wall = "6:1 5:1 4:1 3:1 2:1 1:1"
    assert board("buda", f"bar:1 {wall}", f"bar:1 {wall}").is_over
    assert not board("luoying", f"bar:1 {wall}", f"bar:1 {wall}").is_over


def test_fo_fills_its_points_and_then_empties_them():
    state = board("fo", "hand:10 3:2", "hand:12", "53")
    assert texts(state, 0) == ["hand/5"]
    assert why_not(state, "hand/3 hand/5") == "point-full"
    assert why_not(state, "3/off") == "place-first"
    assert texts(board("fo", "hand:1 6:2 5:2 4:2 3:1 2:2 1:2", "hand:12", "53"), 0) == [
        "hand/3 5/off"
    ]
    emptying = board("fo", "4:1 2:2", "hand:12", "62")
    assert texts(emptying, 0) == ["2/off"]
    assert why_not(emptying, "4/off 2/off") == "exact-die"
    assert why_not(board("fo", "3:2", "3:2", "21"), "3/off") == "exact-die"
    assert why_not(emptying, "4/2") == "nothing-moves"
    assert board("fo", "2:2", "hand:12", "22").play(0, "2/off(2)").scores == (1, 0)


def test_fo_has_no_decisions():
    game = chaguan.load("shuanglu", rules="fo")
    states = [state for seed in range(20) for state in states_of_a_deal(game, seed)]
    assert {len(state.legal_actions(seat)) for state in states for seat in state.to_act} == {1}
    with pytest.raises(chaguan.InvalidInput, match="only points 1 to 6"):
        board("fo", "7:1", "hand:12")


def test_sijiaba_is_won_by_five_houses():
    white = "8:1 7:1 6:1 5:3 4:3 3:3 1:3"
    won = board("sijiaba", white, FAR, "21").play(0, "8/6 7/6")
    assert (won.winner, won.scores) == (0, (2, 0))
    assert not board("sijiaba", white, FAR, "21").play(0, "8/6 5/4").is_over
    assert not board("sijiaba", "9:1 8:1 7:1 5:3 4:3 3:3 1:3", FAR, "21").play(0, "9/7 8/7").is_over
    assert not board("nanpi", "9:1 8:1 6:1 5:3 4:3 3:3 1:3", FAR, "32").play(0, "9/6 8/6").is_over


def test_five_houses_may_end_a_turn_early_but_do_not_count_in_passing():
    state = board("sijiaba", "7:1 6:2 5:3 4:3 3:3 1:3", FAR, "21")
    assert state.play(0, "7/6").scores == (2, 0)
    assert not state.play(0, "7/6 5/3").is_over


def test_nanpi_has_long_dice():
    assert {die for throw in throws("nanpi") for die in throw} == {2, 3, 4, 5}
    assert board("nanpi", "1:1", FAR, "32").play(0, "1/off").winner == 0
    with pytest.raises(chaguan.InvalidInput, match="2, 3, 4, 5"):
        board("nanpi", START, START, "61")


def test_dashis_gates_open_to_dice_alike():
    assert why_not(board("dashi", "20:2 13:1", FAR, "432"), "13/9 20/17 20/18") == "gates-shut"
    assert texts(board("dashi", "20:1", "1:1", "421"), 0) == ["20/16 16/14 14/13"]
    assert horses(board("dashi", "13:1", FAR, "422").play(0, "13/5")).startswith("5:1")
    assert texts(board("dashi", "13:1", FAR, "421"), 0) == ["pass"]


@pytest.mark.parametrize(
    ("throw", "play", "tokens", "next_seat"),
    [("321", "24/18", 0, 1), ("221", "24/19", 0, 0), ("222", "24/18", 1, 0)],
)
def test_dashi_rewards_dice_alike(throw, play, tokens, next_seat):
    state = board("dashi", "24:2", "20:2", throw, "111")
    assert state.scores == (0, 0)
    after = state.play(0, play)
    assert (after.scores, after.to_act) == ((tokens, 0), (next_seat,))


def test_dashi_rewards_three_alike_that_cannot_be_played():
    after = board("dashi", "bar:1", FAR, "666").play(0, "pass")
    assert (after.scores, after.to_act) == ((1, 0), (0,))


def test_dashi_pays_once_for_the_outer_six():
    state = board("dashi", "13:1 12:14", FAR, "211", "211")
    gathered = state.play(0, "13/11 12/11(2)")
    assert gathered.scores == (1, 0)
    assert gathered.play(0, "12/10 12/11(2)").scores == (1, 0)
    assert state.play(0, "12/10 12/11(2)").scores == (0, 0)
    assert board("dashi", "13:1 12:13 6:1", FAR, "211").play(0, "13/9").scores == (0, 0)


def test_riben_is_won_by_gathering_and_never_doubles():
    state = board("riben", "8:1 6:14", "13:15", "21")
    assert (state.play(0, "8/6").winner, state.play(0, "8/6").scores) == (0, (1, 0))
    assert not state.play(0, "8/7 6/4").is_over
    assert why_not(state, "8/6 6/5") == "already-won"
    assert why_not(board("riben", "13:1 2:14", "14:1", "21"), "2/off") == "no-bearing-off"
