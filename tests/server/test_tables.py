"""A table over HTTP and WebSocket: opening, joining, playing and being pushed."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from websockets.exceptions import ConnectionClosed

import chaguan
from chaguan.games import GAMES, find_rulebook
from chaguan.games.mahjong.hands.tiles import RUNS
from tests.server.client import Client, eventually, pushed, refused, sit, sit_together

SHORT_MATCHES = {
    "mahjong": {"rules": "majiang", "deals": 2},
    "heaven-nine": {"deals": 2},
    "shuanglu": {"games": 3},
    "ta-gou-ta-doi": {"players": 4, "deals": 2},
}


def test_the_menu_has_every_game_with_its_options(server):
    games = {game["name"]: game for game in server.http.get("/api/games").json()["games"]}
    assert list(games) == list(GAMES)
    assert games["mahjong"]["rule_sets"] == ["simple", "majiang", "hong-kong"]
    defaults = {option["name"]: option["default"] for option in games["heaven-nine"]["options"]}
    assert defaults.items() >= {"rules": "wong", "must_beat": True, "deals": 8, "bank": 200}.items()
    for name, game in games.items():
        declared = [option.name for option in find_rulebook(name).options]
        assert [option["name"] for option in game["options"]] == declared
        assert all(option["about"].endswith(".") for option in game["options"])
    assert [each["rules"] for each in games["shuanglu"]["exhibits"]] == games["shuanglu"][
        "rule_sets"
    ]


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_match_and_its_record(server, game):
    me = sit(server, game, options=SHORT_MATCHES.get(game, {"deals": 2}), name="  Mei ")
    while between := me.play_deal():
        assert "only action" in refused(me.act(between, "win"), 422, "server.between-deals")
        me.act(between).raise_for_status()
    table = me.table()
    assert (table["status"], table["prompt"]) == ("over", None)
    record = me.get("/record").json()
    assert record["players"][0] == "Mei"
    assert len({deal["seed"] for deal in record["deals"]}) == len(record["deals"]) >= 2
    assert chaguan.replay(record).view(0).to_json() == table["view"]


def test_play_starts_when_every_seat_is_filled(server):
    opened = server.open_table("mahjong", seats=["regular", "human", "novice", "human"])
    host, visitor = Client(server, opened["id"], opened["token"]), Client(server, opened["id"])
    assert opened["seat"] == 1
    assert [host.table()[key] for key in ("status", "view", "prompt")] == ["waiting", None, None]
    refused(host.post("/actions", prompt=1, action="win"), 409, "server.stale-prompt")
    refused(visitor.post("/join", invite="guess"), 403, "server.bad-invite")
    assert visitor.post("/join", name="Wen", invite=opened["invite"]).json()["seat"] == 3
    assert host.table()["status"] == "playing"
    assert host.table()["players"][3]["name"] == "Wen"
    refused(visitor.post("/join", invite=opened["invite"]), 409, "server.table-full")


def test_a_create_or_join_sent_again_takes_no_second_table_or_seat(server):
    def send(path, key, **body):
        return server.http.post(path, json=body, headers={"Idempotency-Key": key})

    body = {"game": "mahjong", "seats": ["human"] * 4}
    with ThreadPoolExecutor() as pool:
        first, *again = pool.map(lambda _: send("/api/tables", "a", **body).json(), range(4))
    assert again == [first] * 3
    assert send("/api/tables", "b", **body).json()["id"] != first["id"]
    refused(send("/api/tables", "a", game="shuanglu"), 409, "server.key-reused")
    joins = [send(f"/api/tables/{first['id']}/join", key, invite=first["invite"]) for key in "ccd"]
    assert joins[0].json() == joins[1].json()
    assert [join.json()["seat"] for join in joins] == [1, 1, 2]


def test_an_answer_sent_twice_plays_once_and_a_late_one_is_refused(server):
    me = sit(server, "shuanglu")
    prompt = me.decision()
    typed = f" {prompt['actions'][0].upper()} ".replace("/", "-")
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: me.act(prompt, typed), range(3)))
    assert [answer.status_code for answer in answers] == [200] * 3
    assert me.prompt()["id"] > prompt["id"]
    before = me.table()
    assert me.act(prompt).status_code == 200
    refused(me.act(prompt, prompt["actions"][1]), 409, "server.stale-prompt")
    refused(me.act({"id": 999}, "pass"), 409, "server.stale-prompt")
    assert me.table() == before


def test_an_illegal_action_is_explained_and_spends_nothing(server):
    me = sit(server, "shuanglu", options={"first": "white"})
    before = me.table()
    assert "no horse on 1" in refused(me.act(before["prompt"], "1/off"), 422, "shuanglu.no-horse")
    refused(me.post("/check", action="pass"), 422, "shuanglu.must-move")
    legal = before["prompt"]["actions"][0]
    assert me.post("/check", action=legal.replace(" ", ", ")).json() == {"action": legal}
    assert me.table() == before


@pytest.mark.parametrize("game", ["mahjong", "heaven-nine", "ta-gou-ta-doi"])
def test_every_way_out_carries_one_view_only(server, game):
    me = sit(server, game)
    me.decision()
    watcher = Client(server, me.table()["id"])
    with me.socket() as own_socket, watcher.socket() as watchers_socket:
        during = [pushed(own_socket), pushed(watchers_socket)]
    assert during == [me.table(), watcher.table()]
    assert during[0]["view"]["hand"]
    assert (during[1]["view"]["hand"], during[1]["prompt"]) == ([], None)
    assert during[0]["view"]["open_hands"] is None
    earlier = me.get("/record").json()["deals"]

    me.play_deal()
    deal = me.get("/record").json()["deals"][len(earlier)]
    assert deal["seed"] not in json.dumps([during, earlier])


def test_a_socket_is_pushed_each_change_and_nothing_else(server):
    me = sit(server, "heaven-nine")
    prompt = me.decision()
    with me.socket() as socket:
        seen = [pushed(socket)]
        me.act(prompt).raise_for_status()
        while (seen[-1]["prompt"] or prompt) == prompt:
            seen.append(pushed(socket))
        assert seen[-1] == me.table()
        assert len({json.dumps(table) for table in seen}) == len(seen)


def most_wanted_discard(prompt, hands, seat):
    def claims(tile):
        can_pung = {other for other, hand in enumerate(hands) if hand.count(tile) >= 2}
        after = (seat + 1) % 4
        can_chow = any(tile in run and set(run) <= {*hands[after], tile} for run in RUNS)
        return len((can_pung | ({after} if can_chow else set())) - {seat})

    tiles = [part["tiles"][0] for part in prompt["parts"] if part["verb"] == "discard"]
    return f"discard {max(tiles, key=claims)}" if tiles else "pass"


def until_two_can_claim(server):
    """Four people play mahjong, passing every claim, until two have a claim on one discard."""
    while True:
        seats = sit_together(server, "mahjong", 4)

        def settled(seats=seats):
            tables = [seat.table() for seat in seats]
            views = [table["view"] for table in tables]
            same_moment = len({json.dumps([v["discards"], v["phase"]]) for v in views}) == 1
            prompts = {seats[n]: t["prompt"] for n, t in enumerate(tables) if t["prompt"]}
            return same_moment and prompts

        while (prompts := eventually(settled)) and len(prompts) != 4:
            if len(prompts) >= 2:
                return seats, prompts
            ((seat, prompt),) = prompts.items()
            hands = [each.table()["view"]["hand"] for each in seats]
            seat.act(prompt, most_wanted_discard(prompt, hands, seats.index(seat)))


def test_one_seats_claim_is_secret_and_spends_no_other_prompt(server):
    seats, prompts = until_two_can_claim(server)
    (first, first_prompt), (second, second_prompt), *_ = prompts.items()
    others = [seat for seat in seats if seat is not first]
    before = [seat.table() for seat in others]
    with second.socket() as socket:
        pushed(socket)
        first.act(first_prompt).raise_for_status()
        assert [seat.table() for seat in others] == before
        with pytest.raises(TimeoutError):
            pushed(socket, seconds=0.2)
    assert second.act(second_prompt).status_code == 200


def test_the_next_deal_waits_for_everybody_present(server):
    seats = sit_together(server, "ta-gou-ta-doi", 2, options={"players": 2})
    while not seats[0].table()["view"]["is_over"]:
        for seat in seats:
            if (prompt := seat.table()["prompt"]) and prompt["actions"] != ["next"]:
                seat.act(prompt, "draw" if "draw" in prompt["actions"] else None)
    assert seats[0].act(seats[0].prompt()).json()["view"]["match"]["deal"] == 1
    assert seats[1].act(seats[1].prompt()).json()["view"]["match"]["deal"] == 2


@pytest.mark.parametrize(
    ("hello", "code", "close_code"),
    [('{"token": "guess"}', "server.bad-token", 4401), ("hello", "server.bad-hello", 4422)],
)
def test_a_bad_first_message_is_refused(server, hello, code, close_code):
    with sit(server, "shuanglu").socket(hello) as socket:
        assert pushed(socket)["code"] == code
        with pytest.raises(ConnectionClosed):
            socket.recv(5)
        assert socket.close_code == close_code
