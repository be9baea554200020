"""Running and following a tournament on a real server."""

import csv
import io
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from chaguan.service.club import tournaments
from tests.club.keeper import Keeper
from tests.club.organiser import Organiser, start_tournament
from tests.server.client import pushed, refused
from tests.server.inside import InsideServer

EIGHT = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
EAST_WINS = {"winner": 0}
FOUR_MORE = {"from_round": 2, "arrive": ["Ida", "Jo", "Kit", "Lee"]}


@pytest.fixture
def organiser(server):
    return start_tournament(server, "mahjong", EIGHT, 3)


def table_counts(tournament):
    return [len(seated["tables"]) for seated in tournament["rounds"]]


def test_a_follower_hears_of_a_deal_and_finds_it_in_the_standings(server, organiser):
    follower = Organiser(server, organiser.id)
    with follower.socket() as socket:
        assert pushed(socket) == {"changes": 0}
        sheet = organiser.keeper(1, 2).change("add", entry=EAST_WINS)
        assert pushed(socket) == {"changes": 1}
    shown = follower.tournament()
    leader = shown["standings"][0]
    assert shown["names"][leader["player"]] == sheet["players"][0]
    assert (leader["rank"], leader["points"], leader["score"]) == (1, 3, 3)
    assert [table["state"] for table in shown["rounds"][0]["tables"]] == ["waiting", "playing"]
    place = {"round": 1, "table": 2, "current": 1}
    assert sheet["tournament"] == {"id": organiser.id, "title": "", **place}


def test_only_the_organiser_edits_and_a_key_opens_only_its_own_table(server, organiser):
    keeper = organiser.keeper(1, 1)
    neighbour = start_tournament(server, "mahjong", EIGHT, 1)
    for token in (None, keeper.token, neighbour.token):
        other = Organiser(server, organiser.id, token)
        refused(other.send("rename", player=0, name="Max"), 401, "tournament.bad-key")
        refused(other.get("/keys"), 401, "tournament.bad-key")
    for place in ("1-2", "2-1"):
        elsewhere = Keeper(server, f"{organiser.id}-{place}", keeper.token)
        refused(elsewhere.send("finish", seen=0), 401, "sheet.bad-key")
    refused(Keeper(server, keeper.id).send("finish"), 401, "sheet.no-key")
    refused(keeper.send("set-up", title="Mine"), 403, "sheet.set-by-tournament")
    assert organiser.tournament()["changes"] == 0
    assert Keeper(server, keeper.id, organiser.token).change("finish")["is_over"]


def test_a_link_to_nothing_and_a_list_that_cannot_be_seated(server, organiser):
    refused(Organiser(server, organiser.id[:-1]).get(), 404, "tournament.missing")
    for place in ("4-1", "1-3", "0-1", "1", "1-1-1"):
        refused(Keeper(server, f"{organiser.id}-{place}").get(), 404, "sheet.no-sheet")
    lists = {"too-few": EIGHT[:3], "same-name": [*EIGHT, "ANN"], "too-many": ["Ann"] * 401}
    for code, players in lists.items():
        body = {"game": "mahjong", "players": players, "rounds": 3}
        refused(server.http.post("/club/tournaments", json=body), 422, f"tournament.{code}")


def test_an_edit_sent_many_times_counts_once_and_a_stale_one_is_told_so(organiser):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: organiser.send("attend", 0, **FOUR_MORE), range(4)))
    assert [answer.status_code for answer in answers] == [200] * 4
    refused(organiser.send("attend", 0, from_round=2, leave=[0]), 409, "tournament.clash")
    shown = organiser.tournament()
    assert (shown["changes"], len(shown["names"]), table_counts(shown)) == (1, 12, [2, 3, 3])


def test_an_entry_for_a_table_that_was_seated_again_does_not_go_to_other_players(organiser):
    keeper = organiser.keeper(2, 1)
    before = keeper.sheet()
    organiser.edit("attend", from_round=2, leave=[EIGHT.index(before["players"][0])])
    refused(keeper.send("add", before["version"], entry=EAST_WINS), 409, "sheet.clash")
    assert before["players"][0] not in keeper.change("add", entry=EAST_WINS)["players"]
    refused(Keeper(keeper.server, f"{organiser.id}-2-2").get(), 404, "sheet.no-sheet")


def test_the_standings_as_a_file_keep_every_name_as_text(server):
    names = ['North, "Jr"', "東，南", "=1+1", "1-2", "Zoë"]
    organiser = start_tournament(server, "mahjong", names, 3, title="元宵/盃")
    sheet = organiser.keeper(1, 1).change("add", entry=EAST_WINS)
    organiser.edit("attend", from_round=2, arrive=["Late"])

    answer = organiser.get("/standings.csv?language=zh-Hant")
    assert "UTF-8''%E5%85%83%E5%AE%B5%20%E7%9B%83" in answer.headers["content-disposition"]
    assert answer.content.startswith("\ufeff名次,姓名,".encode())
    file = organiser.get("/standings.csv").content.decode("utf-8-sig")
    headings, *rows = csv.reader(io.StringIO(file))
    assert headings[-4:] == ["Played", "Missed", "Round 1 points", "Round 1 score"]
    assert {row[1] for row in rows} == {'North, "Jr"', "東，南", "'=1+1", "'1-2", "Zoë", "Late"}
    assert rows[0][1].removeprefix("'") == sheet["players"][0]
    assert [[rank, *figures] for rank, _, *figures in rows] == [
        ["1", "3.0", "3.0", "1.0", "1", "0", "3.0", "3"],
        *[["2", "1.0", "-1.0", "0.0", "1", "0", "1.0", "-1"]] * 3,
        ["", "", "", "", "0", "0", "Bye", ""],
        ["", "", "", "", "0", "1", "Away", ""],
    ]


def test_an_evening_outlasts_a_kill_and_still_knows_a_repeat(own_server):
    body, key = {"game": "mahjong", "players": EIGHT, "rounds": 3}, {"Idempotency-Key": "first"}
    opened = own_server.http.post("/club/tournaments", json=body, headers=key).json()
    organiser = Organiser(own_server, opened["id"], opened["token"])
    organiser.keeper(1, 1).change("add", entry=EAST_WINS)
    before = organiser.edit("attend", **FOUR_MORE)
    keeper = organiser.keeper(2, 3)

    own_server.stop(kill=True)
    own_server.start()
    assert own_server.http.post("/club/tournaments", json=body, headers=key).json() == opened
    assert organiser.send("attend", 0, **FOUR_MORE).json() == before
    assert keeper.change("add", entry=EAST_WINS)["totals"] == [3, -1, -1, -1]
    stored = b"".join(file.read_bytes() for file in own_server.database.parent.iterdir())
    assert organiser.token.encode() not in stored
    assert keeper.token.encode() not in stored


def test_the_tables_play_on_during_a_search_and_a_round_begun_meanwhile_stands(
    tmp_path, monkeypatch
):
    searching, may_end = threading.Event(), threading.Event()
    seat_plan = tournaments.seat_plan

    def slowly(*arguments):
        searching.set()
        assert may_end.wait(20)
        return seat_plan(*arguments)

    with InsideServer(tmp_path) as server, ThreadPoolExecutor(1) as pool:
        organiser = start_tournament(server, "mahjong", EIGHT, 3)
        monkeypatch.setattr(tournaments, "seat_plan", slowly)
        monkeypatch.setattr(tournaments, "SEATING", replace(tournaments.SEATING, max_pending=1))
        answer = pool.submit(organiser.send, "attend", **FOUR_MORE)
        assert searching.wait(20)
        refused(organiser.send("attend", from_round=3, leave=[0]), 429, "tournament.busy")
        keeper = organiser.keeper(2, 1)
        sheet = keeper.change("add", entry=EAST_WINS)
        may_end.set()
        refused(answer.result(), 409, "tournament.scores-ahead")
        assert (keeper.sheet(), table_counts(organiser.tournament())) == (sheet, [2, 2, 2])
