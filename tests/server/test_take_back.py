"""Take-backs at a table in play."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

import chaguan
from chaguan.games import GAMES
from chaguan.service.tables import entries
from tests.server.client import Client, pushed, refused, sit, sit_together
from tests.server.tables import hold_the_bots, in_a_teahouse, seen, until


def after_one_choice(server, game):
    """A player, the table before their choice, and the table at their next prompt."""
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
    sittings = [after_one_choice(own_server, game) for game in ("shuanglu", "heaven-nine")]
    for me, _, after in sittings:
        me.post("/take-back", prompt=after["take_back"]).raise_for_status()
    (playing, _, after), (finished, _, _) = sittings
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


def test_what_a_bot_was_thinking_before_a_take_back_is_dropped(tmp_path, monkeypatch):
    thinking, may_answer = hold_the_bots(monkeypatch)

    async def story(house):
        table, _ = await house.table_for("shuanglu", ["human", "random"], first="white")

        async def play():
            prompt = seen(table, 0)["prompt"]
            await table.answer(0, prompt["id"], prompt["actions"][0])
            return prompt["id"]

        prompt_id = await play()
        await asyncio.to_thread(thinking.wait, 20)
        await table.take_back(0, prompt_id)
        # The bot is to move again, at the same position, when both of its answers come.
        await play()
        length = table.table.length
        may_answer.set()
        await until(table, lambda: table.table.length > length)
        assert (table.table.length, table.table.to_act) == (length + 1, (0,))
        assert [bool(table.table.seats[1].answer_to(each)) for each in (1, 2)] == [False, True]

    # With one legal opening there would be nothing to take back, so the luck is fixed.
    monkeypatch.setattr(entries, "fresh_seed", lambda: 1)
    in_a_teahouse(tmp_path, story)


def test_a_move_can_be_taken_back_while_a_bot_pauses(server):
    me = sit(server, "shuanglu", options={"first": "white"}, pace="slow")
    before = me.table()
    waiting = me.act(before["prompt"]).json()
    assert me.post("/take-back", prompt=waiting["take_back"]).json()["view"] == before["view"]
