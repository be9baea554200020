"""`chaguan score`. Its flags, its JSON and its exit codes are public."""

import json
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

from chaguan.core.words import LANGUAGES, catalogue
from tests.cli.running import chaguan_here

MANUAL = Path(__file__).parents[2] / "docs" / "calculator.md"
FULL = "123m456p789s11122z"
EXAMPLE = "mahjong 123m456p11z --exposed 555z,7777s --self-drawn --seat-wind S --flowers 2f"
SOUTH_DEALS = "heaven-nine --dealer S --streak 2"
HONG_KONG = "heaven-nine --rules hong-kong"


@pytest.fixture
def run(tmp_path):
    return lambda line: chaguan_here(tmp_path, "score", *shlex.split(line))


@pytest.fixture
def scored(run):
    def as_json(line):
        finished = run(f"{line} --json")
        assert (finished.returncode, finished.stderr) == (0, "")
        return json.loads(finished.stdout)

    return as_json


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        (f"{SOUTH_DEALS} --won 1,1,0,6 --winner S", [-9, 18, -15, 6]),
        (f"{SOUTH_DEALS} --won 5,1,2,0 --winner E", [16, -9, -2, -5]),
        (f"{SOUTH_DEALS} --won 5,1,2,0 --winner E --endings supreme", [32, -18, -4, -10]),
        (f"{SOUTH_DEALS} --won 2,3,2,1 --winner W --caught-seat E", [-24, 0, 24, 0]),
        (f"{SOUTH_DEALS} --bonus N:supreme", [-2, -6, -2, 10]),
        (f"{HONG_KONG} --won 1,4,0,3 --winner N", [-6, 0, -5, 11]),
        (f"{HONG_KONG} --won 1,5,0,2 --winner N", [-6, 1, -5, 10]),
        (f"{SOUTH_DEALS} --won 5,1,2,0 --winner E --bonus W:supreme", [14, -15, 8, -7]),
        ("heaven-nine --won 7,0,0,0 --winner E --endings seven-straight", [45, -15, -15, -15]),
        ("heaven-nine --won 8000 --winner E --endings supreme,eight-straight", [120, *[-40] * 3]),
    ],
)
def test_wongs_examples_and_others(scored, line, scores):
    assert scored(line)["scores"] == scores


def test_the_json_of_a_deal(scored):
    deal = scored(f"{SOUTH_DEALS} --won 5,1,2,0 --winner E")
    working = [
        {"code": "heaven-nine.debt", "values": {"seat": 1, "count": 1, "amount": 3}},
        {"code": "heaven-nine.times-dealer", "values": {"times": 3}},
    ]
    assert deal.pop("payments")[0] == {"payer": 1, "payee": 0, "amount": 9, "working": working}
    assert deal.pop("options")["rules"] == "wong"
    assert deal == {"game": "heaven-nine", "dealer": 1, "streak": 2, "scores": [16, -9, -2, -5]}


def test_the_json_of_a_hand(scored):
    hand = scored(EXAMPLE)
    assert hand.pop("options")["rules"] == "hong-kong"
    assert hand == {
        "game": "mahjong",
        "verdict": "win",
        "faan": 3,
        "patterns": [
            {"name": "white-dragon", "faan": 1},
            {"name": "self-drawn", "faan": 1},
            {"name": "own-flower", "faan": 1},
        ],
        "groups": [["1m", "2m", "3m"], ["4p", "5p", "6p"], ["1z", "1z"]],
        "win": "1z",
        "pays": {"discarder": None, "others": 16, "total": 48, "liability": False},
        "waits": [],
    }
    waiting = scored("mahjong 123m456p789s1112z")
    small = scored(f"mahjong {FULL} --seat-wind W")
    assert waiting.keys() == small.keys() == {*hand, "options"}
    assert (waiting["verdict"], waiting["faan"], waiting["pays"]) == ("waiting", None, None)
    assert waiting["waits"] == [{"tile": "2z", "on_discard": 3, "self_drawn": 4}]
    assert (small["verdict"], small["faan"], small["pays"]) == ("too-small", 2, None)


@pytest.mark.parametrize(
    ("line", "faan", "pays"),
    [
        (f"mahjong {FULL}", 3, [32, 0, 32, False]),
        (f"mahjong {FULL} -o payer=shared", 3, [16, 8, 32, False]),
        (f"mahjong {FULL} --flowers none", 4, [64, 0, 64, False]),
        (f"mahjong {FULL} --last-tile --round-wind N", 3, [32, 0, 32, False]),
        (f"mahjong {FULL} --win 3m --robbed", 4, [64, 0, 64, False]),
        (f"mahjong {FULL} --heavenly", 13, [None, 256, 768, False]),
        (f"mahjong {FULL} --earthly -o limit=13", 13, [1536, 0, 1536, False]),
        (
            "mahjong 123m456p789s22z --concealed-kongs 7777z --replacement 1",
            3,
            [None, 16, 48, False],
        ),
        ("mahjong 123m99p --exposed 555z,666z,777z --self-drawn", 9, [None, 192, 576, True]),
        ("mahjong --flowers 1234567f", 3, [None, 16, 48, False]),
        (f"mahjong {FULL} --rules simple", None, [1, 1, 3, False]),
        (f"majiang {FULL} --self-drawn", None, [None, 1, 3, False]),
    ],
)
def test_each_flag_bears_on_the_payment(run, scored, line, faan, pays):
    hand = scored(line)
    assert (hand["faan"], list(hand["pays"].values())) == (faan, pays)
    assert f"The winner collects {pays[2]}." in run(line).stdout


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        (EXAMPLE, "Mahjong '[555z] [7777s] 2f' 123M, 456p 1z+1z --self-drawn --seat-wind south"),
        (
            EXAMPLE,
            "麻將 一二三萬 ４５６ｐ 東 蘭 --win 東 --exposed 白白白，7777s"
            " --self-drawn --seat-wind 南",
        ),
        (
            f"{SOUTH_DEALS} --won 3,1,0,4 --winner E --endings supreme --bonus N:full-set",
            "天九 --dealer 南家 --streak ２ --won 3 1 0 4 --winner 0"
            " --endings 至尊 --bonus 北：四文武",
        ),
        (
            "heaven-nine --won 2,0,2,4 --winner W --caught-seat E --bonus N:full-set",
            "'Heaven Nine' --won 2-0-2-4 --winner west --endings Caught --caught-seat e"
            " --bonus 'north full set'",
        ),
    ],
)
def test_text_is_read_as_people_type_it(scored, clean, typed):
    assert scored(typed) == scored(clean)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("shuanglu", "no calculator for shuanglu, only for: mahjong, heaven-nine"),
        ("ta-gou-ta-doi", "/club"),
        ("chess", "“chess”"),
        ("mahjong", "Give the hand"),
        ("mahjong 123m", "11 more tiles"),
        ("mahjong '12\x1b[2J'", "12\\x1b"),
        (f"mahjong {'1m' * 2001}", "4000"),
        (f"mahjong {FULL} --win 9m", "must be among the concealed tiles"),
        (f"mahjong {FULL} --win 12m", "won on one tile"),
        (f"mahjong {FULL} --flowers 1m", "1m"),
        (f"mahjong {FULL} --seat-wind up", "“up” is not a seat"),
        (f"mahjong {FULL} --replacement 9", "--replacement"),
        (f"mahjong {FULL} --streak 0", "--streak is only for heaven-nine"),
        (f"mahjong {FULL} -o rounds=2", "rounds belongs to a match"),
        ("heaven-nine --self-drawn", "--self-drawn is only for mahjong"),
        ("heaven-nine", "Give the tiles won"),
        ("heaven-nine --won 5,1,2,0", "--winner"),
        ("heaven-nine --won 5,1,2 --winner E", "four numbers"),
        ("heaven-nine --won 5,1,2,1 --winner E", "total 9, and must total 8"),
        ("heaven-nine --won 5,1,2,0 --winner N", "at least one tile"),
        ("heaven-nine --won 8,0,0,0 --winner E", "seven straight or eight straight"),
        ("heaven-nine --won 5,1,2,0 --winner S --endings supreme", "has only 1"),
        ("heaven-nine --won 5,1,2,0 --winner E --endings caught", "--caught-seat"),
        ("heaven-nine --won 5,1,2,0 --winner E --endings grand", "The choices are"),
        ("heaven-nine --bonus N:supreme --bonus E:supreme", "paid in this deal already"),
        ("heaven-nine --won 5,1,2,0 --winner E --bonus N:supreme", "do not fit the sets"),
        ("heaven-nine --bonus supreme", "as in N:supreme"),
        ("heaven-nine --bonus N:scholar-supreme", "no Scholar Supreme"),
    ],
    ids=lambda text: text[:40],
)
def test_a_refusal_names_its_cause_and_exits_with_1(run, line, words):
    finished = run(line)
    assert (finished.returncode, finished.stdout) == (1, "")
    assert words in finished.stderr


def test_a_refusal_is_json_too_and_in_english(run):
    finished = run("mahjong 123m --json --language zh")
    error = json.loads(finished.stdout)["error"]
    assert error.pop("detail").startswith("11 more tiles")
    assert (finished.returncode, error) == (1, {"code": "faan.too-few", "values": {"count": 11}})
    assert run("mahjong --no-such-flag").returncode == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_examples_in_the_help_run(run, language):
    shown = run(f"--help --language {language}").stdout
    for example in catalogue(language)["command.score.examples"].splitlines():
        assert example in shown
        finished = run(f"{example.removeprefix('chaguan score')} --language {language}")
        assert (finished.returncode, finished.stderr) == (0, "")


def test_the_examples_in_the_manual_run_as_shown(run):
    text = MANUAL.read_text(encoding="utf-8")
    examples = re.findall(r"^\$ chaguan score (.*)\n([^$`]*)", text, re.MULTILINE)
    assert examples
    for line, shown in examples:
        assert run(line).stdout.split() == shown.split()


def test_other_commands_start_without_importing_a_game_or_the_server():
    code = (
        "import sys, typer.main, chaguan.cli; typer.main.get_command(chaguan.cli.app);"
        "heavy = ('chaguan.games.', 'chaguan.service', 'asyncio', 'starlette', 'cachetools');"
        "print([name for name in sys.modules if name.startswith(heavy)])"
    )
    finished = subprocess.run([sys.executable, "-c", code], capture_output=True, check=True)
    assert finished.stdout.strip() == b"[]"
