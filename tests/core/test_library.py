import pickle
import subprocess
import sys

import pytest

import chaguan
from tests.playing import finish_deal, play_match

HEAVEN_NINE = chaguan.load("heaven-nine")
DEALT = HEAVEN_NINE.deal(1).to_text()


def test_importing_the_library_loads_nothing_heavy():
    code = "import chaguan, sys; chaguan.load('mahjong').deal(); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], encoding="utf-8").split()
    assert "chaguan.games.mahjong" in loaded
    assert not {"fastapi", "numba", "numpy", "sqlalchemy", "rich"} & set(loaded)


def test_names_and_options_are_read_as_typed():
    assert chaguan.load(" Heaven Nine", rules="WONG") == HEAVEN_NINE
    assert chaguan.load("ta_gou_ta_doi", players="４").num_seats == 4
    assert chaguan.load("ta-gou-ta-doi", players=2.0).options["players"] == 2
    assert chaguan.load("majiang") == chaguan.load("mahjong", rules="majiang")
    match = chaguan.Match(chaguan.load("mahjong"), deals="2", draw_passes_deal="Yes")
    assert match.options == {"deals": 2, "draw_passes_deal": True}


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: chaguan.load("chess"), "mahjong, heaven-nine, shuanglu, ta-gou-ta-doi"),
        (lambda: chaguan.load(None), "Text is needed"),
        (lambda: chaguan.load("mahjong", rules="riichi"), "simple, majiang"),
        (lambda: chaguan.load("mahjong", jokers=True), "jokers.*rules"),
        (lambda: chaguan.load("mahjong", jokers=None), "jokers"),
        (lambda: HEAVEN_NINE.from_text(DEALT + "; bonuses=supreme@0"), "bonuses"),
        (lambda: chaguan.load("mahjong", deals=3), "give it to Match"),
        (lambda: chaguan.load("majiang", rules="simple"), "cannot both"),
        (lambda: chaguan.load("ta-gou-ta-doi", players=5), "2, 3, 4"),
        (lambda: chaguan.Match(HEAVEN_NINE, rules="wong"), "give it to load"),
        (lambda: chaguan.Match(HEAVEN_NINE, deals=0), "from 1 to 1000"),
        (lambda: chaguan.Match(HEAVEN_NINE, deals=True), "whole number"),
        (lambda: chaguan.Match("heaven-nine"), "chaguan.load"),
        (lambda: chaguan.Match(HEAVEN_NINE).to_record(players=["Mei"]), "list of 4"),
        (lambda: HEAVEN_NINE.deal(1, wind="E"), "dealer, streak"),
        (lambda: HEAVEN_NINE.deal(1).view(4), "seats are 0 to 3"),
        (lambda: HEAVEN_NINE.deal(1).legal_actions(-1), "no seat"),
        (lambda: HEAVEN_NINE.from_text("mahjong; dealer=0"), "this game is heaven-nine"),
        (lambda: HEAVEN_NINE.from_text(DEALT + "; wall=1"), "wall"),
        (lambda: HEAVEN_NINE.sample_state(chaguan.load("mahjong").deal().view(0)), "mahjong"),
        (lambda: chaguan.load("majiang").from_text("mahjong; rules=simple"), "rules=majiang"),
    ],
)
def test_bad_input_names_the_cause_and_the_choices(call, named):
    with pytest.raises(chaguan.InvalidInput, match=named) as caught:
        call()
    assert isinstance(caught.value, ValueError)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_an_error_cannot_steer_a_terminal():
    with pytest.raises(chaguan.InvalidInput) as caught:
        chaguan.load("\x1b[2J" + "x" * 500)
    assert "\x1b" not in str(caught.value)
    assert len(str(caught.value)) < 200


def test_a_match_never_changes_and_ends():
    first = chaguan.Match(HEAVEN_NINE, seed=7, deals=2)
    with pytest.raises(chaguan.IllegalAction, match="not over"):
        first.next_deal()
    with pytest.raises(AttributeError):
        first.options = {}
    between = finish_deal(first)
    assert first == chaguan.Match(HEAVEN_NINE, seed=7, deals=2)
    assert between.totals == tuple(200 + score for score in between.state.scores)
    assert between.view(0).to_json()["totals"] == list(between.totals)
    assert (between.view(0).match.left, between.is_over) == (1, False)
    with pytest.raises(chaguan.IllegalAction, match="deal is over"):
        between.play(0, "play 66")
    with pytest.raises(chaguan.IllegalAction, match="match is over"):
        play_match(between).next_deal()


def test_without_a_seed_every_deal_has_a_fresh_one():
    between = finish_deal(chaguan.Match(HEAVEN_NINE))
    assert between.next_deal().state != between.next_deal().state
    assert between.next_deal(seed=1).state == between.next_deal(seed=1).state
