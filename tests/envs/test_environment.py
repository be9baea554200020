"""Resets, rendering, copies, and what is refused."""

import copy
import pickle
import subprocess
import sys

import numpy as np
import pytest

import chaguan
from chaguan import IllegalAction, InvalidInput
from chaguan.envs import Environment, choose, env
from chaguan.games import GAMES
from tests.envs.stepping import all_shown_to, env_at, open_numbers, step_all


def snapshot(table):
    shown = [all_shown_to(table, agent) for agent in table.agents]
    return table._state, table.agent_selection, table.last()[1], shown


def mid_turn(**more):
    table = env("shuanglu", **more)
    table.reset(seed=1)
    table.step(open_numbers(table)[0])
    return table


def finished():
    table = env_at(chaguan.load("shuanglu").setup(horses=["1:1", "6:5"], dice=["21"]))
    step_all(table, "1/off with 1")
    return table


def run_python(code):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, encoding="utf-8", check=False
    )
    return done.stdout + done.stderr


def test_unseeded_resets_follow_from_the_last_seed():
    def three_deals(seed):
        table, deals = env("mahjong"), []
        for each in (seed, None, None):
            table.reset(seed=each)
            deals.append(table._state)
        return deals

    assert three_deals(np.int64(7)) == three_deals(7)
    assert len({*three_deals(7), *three_deals(8)}) == 6


def test_environments_that_were_never_seeded_differ():
    first, second = env("mahjong"), env("mahjong")
    first.reset()
    second.reset()
    assert first._state != second._state


@pytest.mark.parametrize(
    ("name", "options", "conditions"),
    [
        ("mahjong", {"rules": "hong-kong"}, {"dealer": 2, "round_wind": "S"}),
        ("heaven-nine", {}, {"dealer": 3, "streak": 4}),
        ("pushuang", {}, {"first": "black", "pips": 3}),
        ("ta-gou-ta-doi", {"players": 4}, {"turner": 3}),
    ],
)
def test_reset_takes_the_deals_conditions_for_one_deal(name, options, conditions):
    table, game = env(name, **options), chaguan.load(name, **options)
    table.reset(seed=5, options=conditions)
    assert table._state == game.deal(5, **conditions) != game.deal(5)
    table.reset(seed=5)
    assert table._state == game.deal(5)


def test_a_reset_while_agents_are_leaving_starts_afresh():
    table, fresh = finished(), env("shuanglu")
    table.step(None)
    table.reset(seed=2)
    fresh.reset(seed=2)
    assert snapshot(table) == snapshot(fresh)


@pytest.mark.parametrize(
    ("given", "code"),
    [
        ({"seed": -1}, "bad-seed"),
        ({"seed": 1.5}, "bad-seed"),
        ({"options": {"frist": "black"}}, "unknown-option"),
        ({"options": {"seed": 3}}, "unknown-option"),
        ({"options": {3: 3}}, "unknown-option"),
        ({"seed": 9, "options": {"first": "red"}}, "bad-choice"),
        ({"options": "first"}, "envs.bad-options"),
    ],
)
def test_a_bad_reset_changes_nothing(given, code):
    table, untouched = mid_turn(), mid_turn()
    with pytest.raises(InvalidInput) as refusal:
        table.reset(**given)
    assert refusal.value.code == code
    assert snapshot(table) == snapshot(untouched)
    table.reset()
    untouched.reset()
    assert table._state == untouched._state


@pytest.mark.parametrize(
    "action", [-1, 166, 10**5000, 1.0, "3", None, True, [1], np.zeros(2, int)], ids=type
)
def test_what_is_no_action_number_is_refused(action):
    table = mid_turn()
    for call in (table.step, table.action_text):
        with pytest.raises(IllegalAction, match="a whole number from 0 to 165"):
            call(action)
    assert snapshot(table) == snapshot(mid_turn())


@pytest.mark.parametrize("name", GAMES)
def test_every_masked_action_is_refused_by_name_and_changes_nothing(name):
    table = env(name)
    table.reset(seed=1)
    table.step(open_numbers(table)[0])
    before, choices = snapshot(table), open_numbers(table)
    for number in set(range(table.action_space("player_0").n)).difference(choices):
        with pytest.raises(IllegalAction) as refusal:
            table.step(number)
        assert f"{number}, “{table.action_text(number)}”, is masked" in str(refusal.value)
        assert refusal.value.values["choices"] == choices
    assert snapshot(table) == before


def test_after_the_deal_agents_leave_by_none():
    table = finished()
    with pytest.raises(IllegalAction, match="player_0 must step with None"):
        table.step(0)
    with pytest.raises(InvalidInput, match="This deal is over"):
        table.bot_action(chaguan.bot("random"))
    table.step(None)
    table.step(None)
    with pytest.raises(IllegalAction, match="Call reset"):
        table.step(None)


@pytest.mark.parametrize("call", ["observe", "observation_space", "action_space"])
def test_an_unknown_agent_is_refused(call):
    with pytest.raises(InvalidInput, match="The agents are player_0, player_1"):
        getattr(env("shuanglu"), call)("player_2")


@pytest.mark.parametrize(
    ("name", "options", "code"),
    [
        ("go", {}, "unknown-game"),
        ("mahjong", {"rules": "riichi"}, "bad-choice"),
        ("mahjong", {"deals": 4}, "match-option-misplaced"),
        ("mahjong", {"render_mode": "rgb_array"}, "bad-choice"),
    ],
)
def test_a_bad_name_or_option_is_refused(name, options, code):
    with pytest.raises(InvalidInput) as refusal:
        env(name, **options)
    assert refusal.value.code == code


def test_a_level_is_not_a_bot():
    with pytest.raises(InvalidInput, match=r"A bot from chaguan\.bot\(\) is needed"):
        env("mahjong").bot_action("regular")


def test_a_bot_finishes_a_turn_only_if_its_play_is_still_open():
    state = chaguan.load("shuanglu").setup(horses=["24:1 8:1 6:1", "6:5"], dice=["31"])
    bot = chaguan.bot("regular", seed=1)
    assert bot.choose(state.view(0)) == "8/5 6/5"
    agreeing, straying = env_at(state), env_at(state)
    step_all(agreeing, "8/5")
    assert agreeing.action_text(agreeing.bot_action(bot)) == "6/5"
    step_all(straying, "24/23")
    with pytest.raises(InvalidInput, match="would play “8/5 6/5”"):
        straying.bot_action(bot)


def test_choose_refuses_what_is_no_view_no_turn_and_no_open_action():
    state = chaguan.load("mahjong").deal(seed=1, dealer=0)
    with pytest.raises(InvalidInput, match="A view"):
        choose(state, lambda seen: 0)
    for seat in (1, None):
        with pytest.raises(InvalidInput, match="nothing to choose"):
            choose(state.view(seat), lambda seen: 0)
    with pytest.raises(IllegalAction, match="is masked"):
        choose(state.view(0), lambda seen: seen["action_mask"].argmin())


def test_writing_on_an_observation_harms_nothing():
    table = mid_turn()
    for array in table.last()[0].values():
        array.fill(1)
    assert snapshot(table) == snapshot(mid_turn())


@pytest.mark.parametrize(
    "duplicate", [copy.deepcopy, lambda each: pickle.loads(pickle.dumps(each))]
)
def test_a_copy_made_in_mid_turn_goes_on_alone(duplicate):
    table = mid_turn()
    twin = duplicate(table)
    assert isinstance(twin, Environment)
    number = open_numbers(twin)[0]
    twin.step(number)
    assert snapshot(table) == snapshot(mid_turn())
    table.step(number)
    assert snapshot(table) == snapshot(twin)


def test_ansi_gives_the_table_and_the_steps_so_far(capsys):
    table = env("shuanglu", render_mode="ansi")
    table.reset(seed=1)
    assert table.render() == str(table.game.deal(1))
    number = open_numbers(table)[0]
    table.step(number)
    assert table.render().endswith(f"\nSteps so far: {table.action_text(number)}")
    assert capsys.readouterr().out == ""


def test_a_human_is_shown_each_reset_and_step(capsys):
    table = mid_turn(render_mode="human")
    shown = capsys.readouterr().out
    assert shown.count(str(table.game.deal(1))) == 2
    assert shown.count("Steps so far") == 1


def test_rendering_without_a_mode_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert env("mahjong").render() is None


def test_the_package_loads_without_the_extra_and_then_names_it():
    said = run_python(
        "import sys, chaguan.envs\n"
        "print(sorted({'numpy', 'numba', 'pettingzoo', 'gymnasium'} & sys.modules.keys()))\n"
        "sys.modules['pettingzoo'] = None\n"
        "try: chaguan.envs.env('mahjong')\n"
        "except ImportError as error: print(ascii(str(error)))"
    )
    loaded, message = said.splitlines()
    assert loaded == "[]"
    assert "need pettingzoo" in message
    assert 'pip install ".[rl]"' in message
