"""Playing with other people, over HTTP."""

import hashlib
import json
from concurrent.futures import ThreadPoolExecutor

import pytest

import chaguan
from chaguan.games import GAMES
from tests.server.client import Client, eventually, pushed, refused, sit, sit_together


def finish_the_match(seats):
    while seats[0].table()["status"] != "over":
        for seat in seats:
            if prompt := seat.table()["prompt"]:
                seat.act(prompt, "draw" if "draw" in prompt["actions"] else None)


def test_the_host_gives_free_seats_to_bots(server):
    opened = server.open_table("mahjong", seats=["novice", "human", "human", "human"])
    host, visitor = Client(server, opened["id"], opened["token"]), Client(server, opened["id"])
    assert host.post("/bots", seat=2, level="Random").json()["status"] == "waiting"
    assert host.post("/bots", seat=2, level="random").status_code == 200
    for taken in (0, 1, 2):
        refused(host.post("/bots", seat=taken), 409, "server.seat-taken")
    refused(host.post("/bots", seat=-1), 422, "bad-number")
    refused(host.post("/bots", seat=3, level="human"), 422, "bad-choice")
    refused(visitor.post("/bots", seat=3), 401, "server.no-token")

    table = host.post("/bots", seat=3).json()
    assert (table["status"], table["host"]) == ("playing", 1)
    assert [each["kind"] for each in table["players"]] == ["novice", "human", "random", "regular"]
    refused(visitor.post("/join", invite=opened["invite"]), 409, "server.table-full")
    host.play_deal()


def test_a_guest_cannot_seat_a_bot_while_the_host_is_here(server):
    opened = server.open_table("mahjong", seats=["human"] * 4)
    joined = Client(server, opened["id"]).post("/join", invite=opened["invite"]).json()
    guest = Client(server, opened["id"], joined["token"])
    refused(guest.post("/bots", seat=2), 403, "server.not-host")


@pytest.mark.parametrize("by", ["host", "guest"])
def test_a_freed_seat_is_closed_to_its_old_token_and_socket(own_server, by):
    opened = own_server.open_table("mahjong", seats=["human"] * 3 + ["random"])
    visitor, host = (
        Client(own_server, opened["id"]),
        Client(own_server, opened["id"], opened["token"]),
    )

    def join():
        joined = visitor.post("/join", invite=opened["invite"], name="Wen").json()
        return Client(own_server, opened["id"], joined["token"])

    guest = join()
    for caller, seat in [(guest, 0), (guest, 2), (host, 0)]:
        refused(caller.post("/vacate", seat=seat), 403, "server.cannot-vacate")
    with guest.socket() as socket:
        assert pushed(socket)["seat"] == 1
        table = {"host": host, "guest": guest}[by].post("/vacate", seat=1).json()
        assert (table["players"][1]["free"], table["players"][1]["name"]) == (True, None)
        assert pushed(socket)["code"] == "server.bad-token"
    assert host.post("/vacate", seat=1).json()["players"] == table["players"]

    assert [join().table()["seat"] for _ in range(2)] == [1, 2]
    refused(host.post("/vacate", seat=1), 409, "server.play-has-begun")
    if by == "host":
        own_server.stop(kill=True)
        own_server.start()
    refused(guest.get(), 401, "server.bad-token")


def test_a_rematch_seats_the_same_table_again(own_server):
    fields = {"options": {"players": 3, "deals": 1, "rules": "hard"}, "turn_seconds": 300}
    old = sit_together(own_server, "ta-gou-ta-doi", 3, name="Mei", **fields)
    refused(old[0].post("/rematch"), 409, "server.match-not-over")
    finish_the_match(old)
    before = old[2].table()
    refused(Client(own_server, before["id"]).post("/rematch"), 401, "server.no-token")

    with ThreadPoolExecutor() as pool:
        offer, again = pool.map(lambda _: old[0].post("/rematch").json(), range(2))
    assert offer == again
    assert old[2].table() == before | {"rematch": offer["id"]}
    own_server.stop(kill=True)
    own_server.start()
    accepted = old[2].post("/rematch").json()
    assert (accepted["id"], accepted["seat"], accepted["invite"]) == (offer["id"], 2, None)
    assert old[0].post("/rematch").json() == offer
    refused(Client(own_server, offer["id"], old[0].token).get(), 401, "server.bad-token")

    # Somebody new takes the seat of the one who did not come.
    Client(own_server, offer["id"]).post("/join", invite=offer["invite"]).raise_for_status()
    refused(old[1].post("/rematch"), 409, "server.table-full")
    table = Client(own_server, offer["id"], offer["token"]).table()
    assert (table["status"], table["players"][0]["name"]) == ("playing", "Mei")
    for same in ("game", "options", "pace", "turn_seconds"):
        assert table[same] == before[same]
    assert table["seed_hash"] != before["seed_hash"]


def test_a_rematch_says_whose_seats_are_taken_and_takes_a_new_name(server):
    old = sit_together(server, "ta-gou-ta-doi", 3, name="Mei", options={"players": 3, "deals": 1})
    finish_the_match(old)
    offer = server.http.post(f"{old[0].path}/rematch", headers=old[0].headers).json()
    visitor = Client(server, offer["id"])
    visitor.post("/join", invite=offer["invite"], name="Kit").raise_for_status()
    accepted = old[1].post("/rematch", name="Wen").json()
    assert old[1].post("/rematch").json() == accepted
    table = visitor.table()
    assert table["rematch_of"] == old[0].table()["id"]
    seated = [(player["name"], player["seat_before"]) for player in table["players"]]
    assert seated == [("Mei", 0), ("Kit", None), ("Wen", 1)]


def test_any_player_changes_the_pace_for_good(own_server):
    fields = {"options": {"players": 2, "deals": 1}, "pace": "slow"}
    host, guest = sit_together(own_server, "ta-gou-ta-doi", 2, **fields)
    watcher = Client(own_server, host.table()["id"])
    refused(watcher.post("/pace", pace="fast"), 401, "server.no-token")
    refused(guest.post("/pace", pace="brisk"), 422, "bad-choice")
    assert guest.post("/pace", pace="instant").json()["pace"] == "instant"
    own_server.stop(kill=True)
    own_server.start()
    assert watcher.table()["pace"] == "instant"
    finish_the_match([host, guest])
    assert Client(own_server, host.post("/rematch").json()["id"]).table()["pace"] == "instant"


def test_everybody_sees_the_clock_of_a_person_on_turn(server):
    white, black = sit_together(server, "shuanglu", 2, options={"first": "white"}, turn_seconds=600)
    watcher = Client(server, white.table()["id"])
    assert white.table()["prompt"]["due"] == black.table()["due"] == watcher.table()["due"] > 0
    me = sit(server, "shuanglu", options={"first": "white"}, turn_seconds=600, pace="slow")
    assert me.act(me.prompt()).json()["due"] is None


def test_a_rematch_against_bots_starts_at_once(server):
    me = sit(server, "ta-gou-ta-doi", options={"deals": 1})
    finish_the_match([me])
    offer = me.post("/rematch").json()
    assert Client(server, offer["id"], offer["token"]).table()["view"]["match"]["deal"] == 1


def test_phrases_reach_everybody_and_have_a_limit(server):
    white, black = sit_together(server, "shuanglu", 2)
    phrases = server.http.get("/api/games").json()["phrases"]
    with black.socket() as socket:
        assert pushed(socket)["players"][0]["said"] is None
        white.post("/phrases", phrase="Good luck").raise_for_status()
        assert pushed(socket)["players"][0]["said"]["phrase"] == "good-luck"
    refused(white.post("/phrases", phrase="<b>anything</b>"), 422, "bad-choice")
    watcher = Client(server, white.table()["id"])
    refused(watcher.post("/phrases", phrase="hello"), 401, "server.no-token")

    for phrase in phrases[:11]:
        white.post("/phrases", phrase=phrase).raise_for_status()
    refused(white.post("/phrases", phrase="hello"), 429, "server.too-many-phrases")
    assert watcher.table()["players"][0]["said"]["phrase"] == phrases[10]
    assert black.post("/phrases", phrase="hello").status_code == 200


@pytest.mark.parametrize("game", GAMES)
def test_the_seed_that_is_shown_after_a_deal_has_the_hash_shown_before(server, game):
    count = chaguan.load(game).num_seats
    opened = server.open_table(game, seats=["human"] * count)
    me = Client(server, opened["id"], opened["token"])
    assert (me.table()["seed_hash"], me.table()["seed"]) == (None, None)
    before = [me.post("/bots", seat=seat).json() for seat in range(1, count)][-1]
    assert (before["seed"], before["view"]["is_over"]) == (None, False)

    between = me.play_deal()
    after = me.table()
    assert hashlib.sha256(after["seed"].encode()).hexdigest() == before["seed_hash"]
    assert after["seed"] not in json.dumps(before)
    assert me.get("/record").json()["deals"][0]["seed"] == after["seed"]
    following = me.act(between).json()
    assert following["seed"] is None
    assert following["seed_hash"] != before["seed_hash"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"game": "mahjong", "turn_seconds": 4}, "bad-number"),
        ({"game": "mahjong", "claim_seconds": 31}, "bad-number"),
        ({"game": "mahjong", "turn_seconds": True}, "server.bad-field"),
        ({"game": "shuanglu", "claim_seconds": 3}, "server.no-claims"),
    ],
)
def test_bad_clocks_are_refused(server, fields, code):
    refused(server.http.post("/api/tables", json=fields), 422, code)


def test_a_prompt_is_due_by_the_clock_that_a_socket_tells(server):
    me = sit(server, "shuanglu", options={"first": "white"}, turn_seconds=600)
    with me.socket() as socket:
        due = pushed(socket)["prompt"]["due"]
        socket.send("{}")
        assert 500 < due - pushed(socket)["now"] <= 600


def test_calls_keep_a_seat_present_and_silence_does_not(seeded_server, tmp_path):
    with seeded_server(tmp_path, "--away-after=1") as server:
        white, black = sit_together(server, "shuanglu", 2, options={"first": "black"})
        eventually(lambda: white.table()["prompt"])
        assert [player["away"] for player in white.table()["players"]] == [False, True]
        assert not black.table()["players"][1]["away"]
