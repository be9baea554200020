"""Hints and helps over HTTP: who gets them, what they rest on, and what they may cost."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from types import SimpleNamespace

import pytest

import chaguan
from chaguan.coach import hint
from chaguan.coach.hints import quick_hint
from chaguan.games import GAMES
from chaguan.server.warmer import BackgroundWarmer
from chaguan.service.tables import hints, live_table
from chaguan.service.tables.state import Timing
from tests.playing import played_deal
from tests.server.client import Client, eventually, pushed, refused, sit, sit_together
from tests.server.inside import InsideServer
from tests.service.tables import played, standing_at

HELPS = {"mahjong": "unseen,waits", "heaven-nine": "unshown", "shuanglu": "shots"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with InsideServer(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture(autouse=True)
def warmer(monkeypatch):
    """A warmer that starts no process, and is ready when the test says so."""
    stand_in = SimpleNamespace(started=set(), is_ready=True)
    monkeypatch.setattr(BackgroundWarmer, "start", lambda _, game: stand_in.started.add(game))
    monkeypatch.setattr(BackgroundWarmer, "is_ready", lambda *_: stand_in.is_ready)
    return stand_in


def seated(server, state, seat):
    return server.seated_at(replace(standing_at(state, Timing("slow")), hints_agreed=True))[seat]


def ask_for_helps(client, names, **more):
    path = client.path.replace("/api/tables", "/t") + "/helps"
    return client.server.http.get(path, params={"names": names, **more}, headers=client.headers)


def a_decision(name):
    deal = played_deal(chaguan.load(name), 2)
    return next(
        (state, state.to_act[0])
        for state in deal[len(deal) // 2 :: -1]
        if len(state.to_act) == 1 and len(state.legal_actions(state.to_act[0])) > 2
    )


@pytest.mark.parametrize("name", GAMES)
def test_hidden_tiles_and_coming_throws_change_no_byte(server, name):
    state, seat = a_decision(name)
    twin = state.game.sample_state(state.view(seat), seed=5)
    assert twin != state
    me, other_me = (seated(server, each, seat) for each in (state, twin))
    answer = me.get("/hints").raise_for_status()
    assert answer.content == other_me.get("/hints").content
    if name in HELPS:
        counted = ask_for_helps(me, HELPS[name]).raise_for_status()
        assert list(counted.json()["helps"]) == HELPS[name].split(",")
        assert counted.content == ask_for_helps(other_me, HELPS[name]).content

    given = answer.json()
    assert (given["prompt"], given["is_first_thought"]) == (me.table()["prompt"]["id"], False)
    assert {each["action"] for each in given["hints"]} <= set(state.legal_actions(seat))


def test_an_action_is_as_good_only_within_the_noise(monkeypatch):
    state, seat = a_decision("heaven-nine")
    view = state.view(seat)
    action, reason = quick_hint(view)
    weighed = [
        SimpleNamespace(action=action, reason=reason, value=value, noise=noise)
        for value, noise in [(1, 0), (0.5, 0.2), (0.4, 0.1), (0, 9)]
    ]
    monkeypatch.setattr(hints, "hint", lambda _: weighed)
    advice = hints.advise(view, 1, is_warm=True)
    assert [each.is_as_good for each in advice.hints] == [True, True, False]


def test_friends_have_hints_only_if_agreed_and_helps_always(server, warmer):
    warmer.is_ready = False
    host, _ = sit_together(server, "shuanglu", 2)
    assert "Hints are off" in refused(host.get("/hints"), 403, "server.no-hints")
    assert ask_for_helps(host, "shots").json()["helps"]["shots"]["throws"] == 36
    assert warmer.started == set()

    friends = sit_together(server, "shuanglu", 2, hints=True)
    counts = [len(each.get("/hints").json()["hints"]) for each in friends]
    assert counts == [int(each.table()["prompt"] is not None) for each in friends]
    watcher = Client(server, host.table()["id"])
    refused(watcher.get("/hints"), 401, "server.no-token")
    refused(ask_for_helps(watcher, "shots"), 401, "server.no-token")
    refused(ask_for_helps(host, "waits"), 422, "no-such-help")
    refused(ask_for_helps(host, "shots", so_far="1" * 101), 422, "server.bad-field")


def test_nothing_is_told_of_a_hand_before_play_begins(server):
    host = sit(server, "mahjong", seats=["human"] * 4, hints=True)
    nothing = {"prompt": None, "is_first_thought": False, "can_rank": True, "hints": []}
    assert host.get("/hints").json() == nothing
    assert ask_for_helps(host, "unseen").json()["helps"] == {}


def test_a_forced_pass_looks_the_same_before_and_after_it_is_made(server):
    hands = ["147m147p5s1234567z", "3455567s123m123p", "369m369p19s12567z", "147m147p29s34567z"]
    state = chaguan.load("majiang").setup(hands=hands, wall="8s 8p 8m", dealer=0)
    offered = replace(
        played(standing_at(state, Timing("slow")), 0, "discard 5s"), hints_agreed=True
    )
    answers = set()
    for table in (offered, played(offered, 2, "pass")):
        me = server.seated_at(table)[2]
        answers.add((me.get("/hints").text, ask_for_helps(me, "unseen,waits").text))
    ((advice, _),) = answers
    assert '"prompt":null' in advice


def test_a_first_thought_stands_in_and_no_prompt_is_thought_of_twice(server, warmer, monkeypatch):
    asked, may_answer = [], threading.Event()

    def slowly(view):
        asked.append(view)
        assert may_answer.wait(20)
        return hint(view)

    monkeypatch.setattr(hints, "hint", slowly)
    state, seat = a_decision("heaven-nine")
    me = seated(server, state, seat)
    warmer.is_ready = False
    early = me.get("/hints").json()
    (only,) = early["hints"]
    assert (early["is_first_thought"], only["value"]) == (True, None)
    assert only["action"] in state.legal_actions(seat)
    assert (asked, warmer.started) == ([], {"heaven-nine"})

    warmer.is_ready = True
    with ThreadPoolExecutor(5) as pool:
        answers = pool.map(me.get, ["/hints"] * 5)
        eventually(lambda: server.requests_in_hand() == 5)
        may_answer.set()
        (text,) = {answer.text for answer in answers}
    assert me.get("/hints").text == text
    (view,) = asked
    assert view.to_json() == me.table()["view"]
    given = [(each["action"], each["value"], each["reason"]) for each in json.loads(text)["hints"]]
    assert given == [(each.action, each.value, each.reason) for each in hint(view)[:3]]


def test_the_coach_warms_up_for_a_player_who_stays(server, warmer, monkeypatch):
    monkeypatch.setattr(live_table, "_WARM_AFTER_SECONDS", 0)
    without_hints, _ = sit_together(server, "shuanglu", 2)
    with without_hints.socket() as first, sit(server, "mahjong").socket() as second:
        assert [pushed(first)["hints"], pushed(second)["hints"]] == [False, True]
        assert eventually(lambda: warmer.started) == {"mahjong"}
