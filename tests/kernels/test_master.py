"""What `master` is meant to see. Its strength is measured in benchmarks/masters.py."""

import subprocess
import sys
from pathlib import Path

import pytest

import chaguan
from chaguan.games import GAMES
from tests.games import test_heaven_nine as heaven_nine
from tests.games import test_mahjong as mahjong
from tests.games import test_shuanglu as shuanglu
from tests.games import test_shuanglu_variants as variants
from tests.games.test_bots import choices
from tests.playing import played_deal

AFTER_WARMING = """
import sys

import chaguan
from chaguan.bots.warming import warm_up
from tests.playing import every_game

assert "numba" not in sys.modules
import numba


def compiled():
    ours = [module for name, module in sys.modules.items() if name.startswith("chaguan.")]
    found = (each for module in ours for each in vars(module).values())
    kernels = (each for each in found if isinstance(each, numba.core.dispatcher.Dispatcher))
    return {kernel.__name__: len(kernel.signatures) for kernel in kernels if kernel.signatures}


for name in sys.argv[1:]:
    warm_up(name)
warmed = compiled()
for game in every_game():
    state, master = game.deal(2), chaguan.bot("master", 1)
    for _ in range(6):
        if not state.is_over:
            state = state.play(state.to_act[0], master.choose(state.view(state.to_act[0])))
assert warmed and compiled() == warmed, (warmed, compiled())
"""


@pytest.mark.thorough
def test_warming_up_leaves_nothing_to_compile_in_any_rule_set():
    command = [sys.executable, "-c", AFTER_WARMING, *GAMES]
    done = subprocess.run(
        command, cwd=Path(__file__).parents[2], capture_output=True, encoding="utf-8"
    )
    assert done.returncode == 0, done.stderr


@pytest.mark.parametrize("name", GAMES)
def test_any_effort_gives_a_legal_choice_and_the_least_sometimes_another(name):
    states = [state for seed in range(4) for state in played_deal(chaguan.load(name), seed)[:-1]]
    views = [state.view(state.to_act[0]) for state in states]
    views = [view for view in views if len(view.legal_actions) > 2][:40]
    hasty, usual = (chaguan.bot("master", 1, effort) for effort in (1, None))
    assert all(hasty.choose(view) in view.legal_actions for view in views)
    assert any(hasty.choose(view) != usual.choose(view) for view in views)
    assert chaguan.bot("master", 1, effort=5000).choose(views[0]) in views[0].legal_actions


def test_mahjong_keeps_the_wait_with_more_tiles():
    state = mahjong.table("123456789m346s99p", *mahjong.IDLE)
    assert choices(state, 0, "master") == {"discard 6s"}


def test_heaven_nine_keeps_a_winner_for_the_last_trick():
    state = heaven_nine.endgame(["66 51", "55 55", "11 33", "22 22"], won=(2, 2, 2, 0))
    assert choices(state, 0, "master") == {"play 51"}


@pytest.mark.parametrize(("throw", "play"), [("31", "8/5 6/5"), ("61", "13/7 8/7")])
def test_shuanglu_has_learned_the_openings_that_make_a_beam(throw, play):
    assert choices(shuanglu.board(shuanglu.START, shuanglu.START, throw), 0, "master") == {play}


def test_shuanglu_plays_for_a_variants_tokens():
    state = variants.board("sijiaba", "8:1 7:1 6:1 5:3 4:3 3:3 1:3", "6:5 4:5", "21")
    assert {state.play(0, play).scores for play in choices(state, 0, "master")} == {(2, 0)}
