"""`chaguan arena`. Its `--cluster` is tested in tests/arena."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

import chaguan
from chaguan.arena import run
from scripts.local_server import CHAGUAN
from tests.arena.players import first
from tests.cli.running import chaguan as chaguan_apart
from tests.cli.running import chaguan_here, complaint, homes_in

ONE_WORKER = ("--workers", 1)
# It plays until it is told to stall, and then says so. By then its first deals are being saved.
STALLING_BOT = """
import time
from itertools import count
from pathlib import Path

choices = count()

def choose(view):
    if next(choices) > 300 and Path("stall").exists():
        while not list(Path().rglob("heaven-nine-*.json")):
            time.sleep(0.01)
        print("stalled", flush=True)
        time.sleep(100)
    return view.legal_actions[0]
"""


def arena(folder, *arguments):
    finished = chaguan_here(folder, "arena", *arguments, *ONE_WORKER)
    assert finished.returncode == 0, finished.stderr
    return finished


def saved_runs(folder):
    return list(folder.rglob("heaven-nine-*.json"))


@pytest.mark.thorough
def test_the_table_shows_one_against_three_with_intervals_and_thinking(tmp_path):
    finished = arena(tmp_path, "heaven-nine", "regular", "novice", "--deals", 6, "--timing")
    one = run(chaguan.load("heaven-nine"), ["regular", "novice"], deals=6).bots[0]
    low, high = one.interval
    expected = f"regular 1 {one.mean:+.2f} {one.standard_error:.2f} {low:+.2f} to {high:+.2f}"
    shown = " ".join(finished.stdout.split())
    assert "6 deals from seed 0, each played in 4 rotations" in shown
    assert f"{expected} {one.wins} {one.wins / 24:.1%} novice 3" in shown
    assert re.search(r"99th percentile, ms regular \d+ [\d.]+ [\d.]+ novice", shown)
    assert (finished.stderr, saved_runs(tmp_path)) == ("", [])


def test_json_is_the_librarys_result_under_the_given_options(tmp_path):
    flags = ("--rules", "hard", "-o", "players=2", "--seed", 9, "--deals", 5, "--json", "--timing")
    answer = json.loads(arena(tmp_path, "ta-gou-ta-doi", "regular:7", "novice", *flags).stdout)
    game = chaguan.load("ta-gou-ta-doi", rules="hard", players=2)
    thinking = answer.pop("thinking")
    assert answer == run(game, ["regular:7", "novice"], deals=5, seed=9).to_json()
    assert list(thinking[0]) == ["name", "decisions", "median_ms", "p99_ms"]


def test_a_terminal_has_a_bar_and_neither_it_nor_a_bot_spoils_the_json(tmp_path):
    (tmp_path / "chatty.py").write_text(
        "choose = lambda view: print('hm') or view.legal_actions[0]", encoding="utf-8"
    )
    command = ("arena", "heaven-nine", "chatty:choose", "novice", "--deals", 3, "--json")
    terminal = {"TTY_COMPATIBLE": "1", "TTY_INTERACTIVE": "1", "TERM": "xterm"}
    finished = chaguan_apart(tmp_path, *command, *ONE_WORKER, **terminal)
    assert json.loads(finished.stdout)["deals"] == 3
    assert "3/3" in finished.stderr
    assert "hm" in finished.stderr


def test_a_killed_run_goes_on_with_the_same_command(tmp_path):
    (tmp_path / "mybot.py").write_text(STALLING_BOT, encoding="utf-8")
    (tmp_path / "stall").touch()
    given = ("heaven-nine", "mybot:choose", "novice", "--deals", "25", "--json")
    command = [*CHAGUAN, "arena", *given, "--workers", "1"]
    environment = os.environ | homes_in(tmp_path)
    with subprocess.Popen(command, cwd=tmp_path, env=environment, stderr=subprocess.PIPE) as killed:
        said = killed.stderr.readline()
        killed.kill()
        # The pipe closes only once the worker has gone too.
        killed.communicate(timeout=60)
    assert said.strip() == b"stalled"

    (tmp_path / "stall").unlink()
    resumed = arena(tmp_path, *given)
    assert re.match(r"Going on from a stopped run, with \d+ of 25 deals done", resumed.stderr)
    whole = run(chaguan.load("heaven-nine"), [first, "novice"], deals=25)
    assert json.loads(resumed.stdout.replace("mybot:choose", "first")) == whole.to_json()
    assert saved_runs(tmp_path) == []


def test_an_interrupted_run_says_how_to_go_on_and_a_damaged_one_starts_again(tmp_path, monkeypatch):
    replace = Path.replace

    def interrupt(draft, target):
        replace(draft, target)
        raise KeyboardInterrupt

    given = ("heaven-nine", "novice", "random", "--deals", 4)
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", interrupt)
        stopped = chaguan_here(tmp_path, "arena", *given, *ONE_WORKER)
    assert (stopped.returncode, stopped.stdout) == (130, "")
    assert "Run the same command" in stopped.stderr
    saved_runs(tmp_path)[0].write_text("{", encoding="utf-8")
    assert "Starting again" in arena(tmp_path, *given).stderr


def test_a_named_checkpoint_is_kept_for_more_deals(tmp_path):
    given = ("heaven-nine", "novice", "random", "--checkpoint", "runs/mine.json")
    arena(tmp_path, *given, "--deals", 2)
    assert "with 2 of 3 deals done" in arena(tmp_path, *given, "--deals", 3).stderr


def test_a_failing_bot_is_named_with_the_position_and_nothing_else_is_said(tmp_path):
    (tmp_path / "cheat.py").write_text("choose = lambda view: 'play 66 66 66'", encoding="utf-8")
    said = complaint(tmp_path, "arena", "heaven-nine", "cheat:choose", "novice", *ONE_WORKER)
    blame, position = said.splitlines()
    assert blame.startswith("cheat:choose played “play 66 66 66” in deal 1 at seat ")
    assert chaguan.load("heaven-nine").from_text(position.removeprefix("The position: ")).to_act


def test_chinese_names_are_read_and_written(tmp_path):
    shown = arena(
        tmp_path, "天九", "新手：3", "random", "--deals", 2, "--language", "zh-Hant"
    ).stdout
    assert "天九" in shown
    assert set(re.findall("[a-z]+", shown, re.IGNORECASE)) == {"novice", "random"}


@pytest.mark.parametrize(
    ("given", "words"),
    [
        (["go", "novice"], "heaven-nine"),
        (["shuanglu", "novise"], "MODULE:CALLABLE"),
        (["shuanglu", "novice", "novice", "novice"], "give 1 to 2 bots, not 3"),
        (["mahjong", "novice", "--deals", 1], "from 2 to"),
        (["mahjong", "novice", "-o", "deals=4"], "is a match option"),
        (["mahjong", "novice", "-o", "tea=1"], "min_faan"),
    ],
)
def test_a_bad_command_says_what_is_wrong(tmp_path, given, words):
    assert words in complaint(tmp_path, "arena", *given, run=chaguan_here)
