import random
from itertools import permutations

import pytest

import chaguan
from chaguan.games.shuanglu.rules.board import BAR, OFF
from tests.playing import play_all, play_match, played_deal, refusal, texts

GAME = chaguan.load("shuanglu")
START = "24:2 13:5 8:3 6:5"
HOME = "6:5 5:5 4:5"


def board(white, black, *dice, turn=0):
    return GAME.setup(horses=[white, black], dice=list(dice), turn=turn)


def horses(state):
    return state.to_text().split("horses=")[1].split(";")[0]


def test_the_start():
    assert chaguan.load("Pushuang") == GAME
    assert horses(GAME.deal(1)) == f"{START} | {START}"
    assert GAME.deal(1).view(0).pips == (167, 167)
    assert {GAME.deal(seed).to_act for seed in range(20)} == {(0,), (1,)}
    assert {GAME.deal(seed, first="black").to_act for seed in range(9)} == {(1,)}
    assert GAME.deal(3, first=0) == GAME.deal(3, first="White")


def test_a_throw_depends_on_its_number_alone():
    def throws(pick):
        state = GAME.deal(5)
        for _ in range(12):
            state = play_all(state, state.legal_actions(state.to_act[0])[pick])
        return state.throws_made()

    assert throws(0) == throws(-1)
    chosen = GAME.setup(horses=[START, START], dice=["66"], seed=5)
    assert play_all(chosen, "13/7(2)").throws_made() == ("66", throws(0)[1])


def test_a_double_is_two_steps_and_no_further_throw():
    state = board(START, START, "33", "21")
    assert {len(text.split()) for text in texts(state, 0)} == {2}
    assert state.play(0, "13/10(2)").to_act == (1,)
    assert refusal(state, 0, "13/10(4)").code == "shuanglu.no-dice-left"


def test_a_beam_blocks():
    assert refusal(board(START, START, "51"), 0, "24/19 6/5").code == "shuanglu.beam"
    assert refusal(board(START, START, "55"), 0, "24/14").values["point"] == 19


def test_no_step_ends_on_six_of_ones_own():
    state = board("13:2 8:1 6:6", HOME, "22")
    assert refusal(state, 0, "8/6 6/4").code == "shuanglu.point-full"
    assert horses(state.play(0, "6/4 8/6")).startswith("13:2 6:6 4:1")


def test_a_hit_horse_must_enter_and_may_hit():
    state = board("13:1 3:1 6:2", "15:1 13:2", "21", "63").play(0, "13/11 11/10")
    assert horses(state) == "10:1 6:2 3:1 | bar:1 13:2"
    assert refusal(state, 1, "13/10 13/7").code == "shuanglu.enter-first"
    assert texts(state, 1) == ["bar/22* 22/16", "bar/22* 13/7"]


def test_each_side_hears_of_a_move_in_its_own_numbers():
    state = board("bar:1 13:1", "3:1 6:2", "31").play(0, "bar/22 13/12")
    assert [str(state.view(seat).history[1]) for seat in (None, 0, 1)] == [
        "Seat 0 hit a horse: bar/22, 13/12",
        "Seat 0 hit a horse: bar/22, 13/12",
        "Seat 0 hit a horse: bar/3, 12/13",
    ]


def test_pass_only_when_no_step_exists():
    state = board("bar:1 13:2", "6:2 5:2", "65")
    assert texts(state, 0) == ["pass"]
    assert state.play(0, "Pass").to_act == (1,)
    assert refusal(board(START, START, "21"), 0, "pass").code == "shuanglu.must-move"


def test_both_dice_must_be_played_if_they_can():
    state = board("24:1 9:1 2:5", "10:2 7:2 6:5", "63")
    assert texts(state, 0) == ["24/21 9/3"]
    assert refusal(state, 0, "9/6").code == "shuanglu.dice-left"


def test_where_only_one_die_can_be_played_either_may():
    assert texts(board("24:1", "10:2", "63"), 0) == ["24/18", "24/21"]


def test_bearing_off():
    assert refusal(board("7:2 6:1", HOME, "61"), 0, "6/off 7/6").code == "shuanglu.not-all-home"
    assert horses(board("7:1 6:1", HOME, "61").play(0, "7/6 6/off")).startswith("6:1 |")
    state = board("4:1 2:2", HOME, "63")
    assert refusal(state, 0, "2/off 4/1").code == "shuanglu.higher-first"
    assert texts(state, 0) == ["4/off 2/off", "4/1 2/off"]
    assert "5/3 5/4" in texts(board("5:2 2:1 1:1", HOME, "21"), 0)


def test_the_winning_step_may_leave_a_die():
    state = board("3:1", "6:2", "52")
    assert texts(state, 0) == ["3/off"]
    assert state.play(0, "3/off").scores == (1, 0)
    assert state.play(0, "3/1 1/off") == state.play(0, "3/off")


def test_a_double_win():
    state = board(HOME, "1:1", "21", turn=1).play(1, "1/off")
    assert (state.scores, state.returns) == ((0, 2), (-1, 1))


def test_a_deadlock_has_no_winner():
    closed = "6:2 5:2 4:2 3:2 2:2"
    state = board(f"bar:1 {closed} 1:1", f"bar:1 {closed} 1:2", "21")
    assert not state.is_over
    stuck = board(f"bar:1 {closed} 1:2", f"bar:1 {closed} 1:2")
    assert (stuck.is_over, stuck.winner, stuck.scores) == (True, None, (0, 0))


def test_a_short_move_with_one_reading_is_accepted():
    state = board("13:1 6:2", "14:2 13:1 6:5", "21")
    assert state.play(0, "13/10") == state.play(0, "13/12* 12/10")
    assert "bar:1" in horses(state.play(0, "13/10"))


def test_a_short_move_with_two_readings_names_both():
    error = refusal(board("13:1 6:2", "13:1 6:5", "21"), 0, "13/10")
    assert error.values["choices"] == ["13/11 11/10", "13/12* 12/10"]


@pytest.mark.parametrize(
    "typed", ["24/13", "24/18/13", "24/18, 18/13", "24-18 18-13", "24 / 13", "２４／１３"]
)
def test_short_forms(typed):
    state = board(START, START, "65")
    assert state.play(0, typed) == state.play(0, "24/18 18/13")


def test_gnu_backgammon_numbers_the_bar_25_and_off_0():
    entering = board("bar:1 13:2", "6:2", "21")
    assert entering.play(0, "25/24 13/11") == entering.play(0, "bar/24 13/11")
    home = board("6:2 3:2", "6:2", "66")
    assert home.play(0, "6/0(2)") == home.play(0, "6/off 6/off")
    assert refusal(entering, 0, "0/24 13/11").code == "shuanglu.backwards"
    in_hand = chaguan.load("shuanglu", rules="fo").setup(horses=["hand:12"] * 2, dice=["21"])
    assert refusal(in_hand, 0, "25/2 25/1").code == "shuanglu.bad-point"


@pytest.mark.parametrize(
    ("typed", "code"),
    [
        ("13/18 13/8", "backwards"),
        ("12/6 13/8", "no-horse"),
        ("13/9 13/8", "wrong-distance"),
        ("13/7* 13/8", "no-hit"),
        ("26/20", "bad-point"),
        ("left", "unreadable"),
    ],
)
def test_refusals_say_why(typed, code):
    assert refusal(board(START, START, "65"), 0, typed).code == f"shuanglu.{code}"


@pytest.mark.parametrize(
    ("white", "dice", "named"),
    [
        ("6:6 5:6 4:4", "21", "16 horses"),
        ("6:2 off:3", "21", "should be 15"),
        ("6:7", "21", "limit is 6"),
        ("19:1", "21", "Black's point 6"),
        ("25:1", "21", "25"),
        ("6:1 6:2", "21", "each point once"),
        ("6:1", "71", "71"),
        ("6:1", "211", "2 dice"),
    ],
)
def test_impossible_positions_are_named(white, dice, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        board(white, HOME, dice)


def slow_steps(own, enemy, die):
    """Apply the rules again, over lists of horses, sharing no code with the library."""
    for start in set(own):
        end = start - die
        if BAR in own and start != BAR:
            continue
        rest = list(own)
        rest.remove(start)
        if end <= OFF:
            if max(own) <= 6 and (end == OFF or start == max(own)):
                yield rest, enemy
        elif enemy.count(25 - end) < 2 and own.count(end) < 6:
            yield [*rest, end], [BAR if horse == 25 - end else horse for horse in enemy]


def slow_outcomes(own, enemy, dice):
    by_dice_played = [[(own, enemy)], [], []]
    for first, second in permutations(dice):
        for halfway in slow_steps(own, enemy, first):
            by_dice_played[1].append(halfway)
            by_dice_played[2] += slow_steps(*halfway, second)
    longest = next(found for found in reversed(by_dice_played) if found)
    winning = [found for found in by_dice_played[1] if not found[0]]
    return {(tuple(sorted(a)), tuple(sorted(b))) for a, b in longest + winning}


def as_lists(state, seat):
    sides = (state.horses[seat], state.horses[1 - seat])
    return tuple(tuple(p for p in range(1, 26) for _ in range(side[p])) for side in sides)


def test_plays_agree_with_a_second_reading_of_the_rules():
    for seed in range(4):
        for state in played_deal(GAME, seed):
            for seat in state.to_act:
                reached = [as_lists(state.play(seat, a), seat) for a in state.legal_actions(seat)]
                assert len(set(reached)) == len(reached)
                assert set(reached) == slow_outcomes(*as_lists(state, seat), state.dice)


def test_every_way_through_the_pages_stages_is_the_action_it_ends_on():
    luck = random.Random(1)
    for state in played_deal(GAME, 1):
        for seat in state.to_act:
            stages = state.view(seat).guide()["stages"]
            assert {stage["action"] for stage in stages} - {None} == set(texts(state, seat))
            stage, written = stages[0], []
            while stage["steps"]:
                step = luck.choice(stage["steps"])
                start = "bar" if step["start"] == BAR else step["start"]
                written.append(f"{start}/{step['end'] or 'off'}")
                stage = stages[step["stage"]]
            typed = " ".join(written) or "pass"
            assert state.play(seat, typed) == state.play(seat, stage["action"])


def test_a_match_to_tokens():
    match = play_match(chaguan.Match(GAME, seed=1, tokens=3, first="black"))
    deals = match.to_record()["deals"]
    assert max(match.totals) >= 3
    assert all(sum(deal["scores"][seat] for deal in deals[:-1]) < 3 for seat in (0, 1))
    assert {deal["conditions"]["first"] for deal in deals} == {"black"}
    assert chaguan.Match(GAME).view(0).match.left == 15


def test_a_match_of_games_counts_games_won():
    standing = play_match(chaguan.Match(GAME, seed=1, games=3)).view(0).match
    assert sorted(standing.wins) in ([0, 2], [1, 2])
    assert standing.winners == (standing.wins.index(2),)
    with pytest.raises(chaguan.InvalidInput, match="tokens and games"):
        chaguan.Match(GAME, games=3, tokens=7)
