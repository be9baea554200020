"""Take-backs at a table in play."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import chaguan
from chaguan.games import GAMES
from tests.server.client import Client, pushed, refused, sit, sit_together


def after_one_choice(server, game):
    """Return a player, the table before their choice, and the table at their next prompt."""
    while True:
        me = sit(server, game)
        prompt = me.decision()
        before = me.table()
        me.act(prompt).raise_for_status()
        me.prompt()
        # Now and then, a deal ends that soon.
        if (after := me.table())["take_back"] and after["view"]["match"]["deal"] == 1:
            return me, before, after


@pytest.mark.parametrize("game", GAMES)
def test_a_move_is_taken_back_once_and_can_be_made_again(server, game):
    me, before, after = after_one_choice(server, game)
    undone = before["prompt"]
    assert (before["take_back"], after["take_back"]) == (None, undone["id"])
    refused(me.post("/take-back", prompt=0), 409, "server.take-back-stale")

    with me.socket() as socket, ThreadPoolExecutor() as pool:
        pushed(socket)
        answers = list(pool.map(lambda _: me.post("/take-back", prompt=undone["id"]), range(3)))
        table = pushed(socket)
    assert [answer.json() for answer in answers] == [table] * 3
    assert (table["view"], table["take_back"], table["taken_back"]) == (before["view"], None, 1)
    assert table["prompt"]["id"] > after["prompt"]["id"]
    refused(me.post("/take-back", prompt=0), 409, "server.take-back-nothing")

    assert me.act(undone).json() == table
    refused(me.act(undone, undone["actions"][1]), 409, "server.stale-prompt")
    refused(me.act(after["prompt"]), 409, "server.stale-prompt")

    me.act(table["prompt"]).raise_for_status()
    me.prompt()
    assert me.post("/take-back", prompt=undone["id"]).json()["view"] == after["view"]
    assert me.get("/record").json()["deals"] == []


def test_take_backs_outlast_a_restart_and_reach_the_record(own_server):
    tables = [after_one_choice(own_server, game) for game in ("shuanglu", "heaven-nine")]
    for me, _, after in tables:
        me.post("/take-back", prompt=after["take_back"]).raise_for_status()
    (playing, _, after), (finished, _, _) = tables
    finished.play_deal()
    refused(finished.post("/take-back", prompt=0), 409, "server.take-back-deal-over")
    before = [playing.table(), finished.table(), finished.get("/record").json()]

    own_server.stop(kill=True)
    own_server.start()
    record = finished.get("/record").json()
    assert [playing.table(), finished.table(), record] == before
    assert playing.post("/take-back", prompt=after["take_back"]).json() == before[0]
    assert [each["seat"] for each in record["deals"][0]["take_backs"]] == [0]
    assert chaguan.replay(record).to_record() == record


def test_nothing_is_taken_back_beside_another_person(server):
    white, black = sit_together(server, "shuanglu", 2, options={"first": "white"})
    prompt = white.prompt()
    assert white.act(prompt).json()["take_back"] is None
    waiting = sit(server, "shuanglu", seats=["human", "human"])
    for me, prompt_id in ((white, prompt["id"]), (black, 0), (waiting, 0)):
        refused(me.post("/take-back", prompt=prompt_id), 409, "server.take-back-other-human")


def test_a_take_back_needs_a_seat_and_a_prompt(server):
    me, _, after = after_one_choice(server, "shuanglu")
    watcher = Client(server, after["id"])
    refused(watcher.post("/take-back", prompt=after["take_back"]), 401, "server.no-token")
    for body in ({}, {"prompt": None}, {"prompt": True}, {"prompt": "1"}):
        refused(me.post("/take-back", **body), 422, "server.bad-field")
    assert me.table() == after


def test_a_move_can_be_taken_back_while_a_bot_pauses(server):
    me = sit(server, "shuanglu", options={"first": "white"}, pace="slow")
    before = me.table()
    waiting = me.act(before["prompt"]).json()
    assert me.post("/take-back", prompt=waiting["take_back"]).json()["view"] == before["view"]
