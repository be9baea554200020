"""Keeping and following a sheet on a real server."""

import json
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from chaguan.club import sheet_changes
from chaguan.club.sheet import MAX_LINES, new_sheet
from chaguan.club.sheet_state import initial_state
from chaguan.core.errors import Refusal
from chaguan.service.club.logs import LoggedSheet, fold
from chaguan.service.context import Entry
from tests.club.keeper import PLAYERS, Keeper, start_sheet
from tests.server.client import Client, pushed, refused

GOLDEN = Path(__file__).parents[1] / "golden" / "sheet-logs.json"
EAST_WINS = {"winner": 0, "won": [5, 1, 2, 0]}
SOUTH_WINS = {"winner": 1, "won": [2, 4, 2, 0]}


@pytest.fixture
def keeper(server):
    return start_sheet(server, "heaven-nine")


def dealers(sheet):
    counted = [line["conditions"] for line in sheet["lines"] if not line["is_struck"]]
    return [(each["dealer"], each["streak"]) for each in [*counted, sheet["conditions"]]]


def test_all_that_comes_after_a_correction_follows_it(keeper):
    for entry in (SOUTH_WINS, SOUTH_WINS, EAST_WINS):
        sheet = keeper.change("add", entry=entry)
    assert dealers(sheet) == [(0, 0), (1, 1), (1, 2), (0, 1)]
    assert sheet["lines"][2]["scores"] == [16, -9, -2, -5]

    sheet = keeper.change("correct", line=2, entry=EAST_WINS)
    assert dealers(sheet) == [(0, 0), (1, 1), (0, 1), (0, 2)]
    assert sheet["lines"][2]["scores"] == [20, -6, -4, -10]
    assert [entry["winner"] for entry in sheet["lines"][1]["earlier"]] == [1]

    struck = keeper.change("strike", line=1)
    assert dealers(struck) == [(0, 0), (0, 1), (0, 2)]
    assert keeper.change("restore", line=1)["totals"] == sheet["totals"] != struck["totals"]


def test_a_forgotten_payment_goes_into_its_own_deal(keeper):
    keeper.change("add", entry=SOUTH_WINS)
    keeper.change("add", entry=EAST_WINS)
    bonus = {"kind": "bonus", "seat": 2, "bonus": "supreme"}
    preview = keeper.post("/preview", entry=bonus, before=2).json()
    line = keeper.change("add", entry=bonus, before=2)["lines"][1]
    assert (line["deal"], line["scores"]) == (2, [-2, -4, 8, -2])
    assert preview == {name: line[name] for name in preview}


def test_an_impossible_entry_changes_nothing(keeper):
    before = keeper.sheet()
    seven = {"winner": 0, "won": [5, 1, 1, 0]}
    assert "total 7" in refused(keeper.send("add", entry=seven), 422, "heaven-nine.won-total")
    refused(keeper.send("correct", line=1, entry=EAST_WINS), 422, "sheet.no-line")
    refused(keeper.send("add"), 422, "missing-field")
    assert keeper.sheet() == before


def test_a_follower_sees_each_change_and_cannot_write(server, keeper):
    follower = Keeper(server, keeper.id)
    with follower.socket() as socket:
        assert pushed(socket)["may_write"] is False
        keeper.change("add", entry=EAST_WINS)
        assert pushed(socket)["totals"] == [210, 197, 198, 195]
    refused(follower.send("finish"), 401, "sheet.no-key")
    neighbour = Keeper(server, keeper.id, start_sheet(server, "mahjong").token)
    refused(neighbour.send("finish", seen=1), 401, "sheet.bad-key")
    with neighbour.socket() as socket:
        assert pushed(socket)["code"] == "sheet.bad-key"
    assert keeper.sheet()["may_write"] is True
    assert keeper.sheet()["version"] == 1


def test_an_entry_sent_many_times_counts_once(keeper):
    with ThreadPoolExecutor(4) as pool:
        answers = list(pool.map(lambda _: keeper.send("add", 0, entry=EAST_WINS), range(4)))
    assert [answer.status_code for answer in answers] == [200] * 4
    keeper.change("add", entry=EAST_WINS)
    assert len(keeper.send("add", 0, entry=EAST_WINS).json()["lines"]) == 2


def test_the_later_of_two_edits_that_clash_is_told_so(keeper):
    keeper.change("add", entry=EAST_WINS)
    refused(keeper.send("add", 0, entry=SOUTH_WINS), 409, "sheet.clash")
    seen = keeper.change("add", entry=SOUTH_WINS)["version"]

    keeper.change("correct", line=1, entry=SOUTH_WINS)
    other = {**EAST_WINS, "endings": ["supreme"]}
    refused(keeper.send("correct", seen, line=1, entry=other), 409, "sheet.clash")
    refused(keeper.send("strike", seen, line=1), 409, "sheet.clash")
    # These do not touch what the other keeper did.
    assert keeper.send("correct", seen, line=2, entry=other).status_code == 200
    assert keeper.send("add", seen, entry=other).status_code == 200


def test_play_may_stop_early_or_go_on(server):
    keeper = start_sheet(server, "mahjong", options={"deals": 2})
    assert not keeper.change("add", entry={"winner": 1})["is_over"]
    assert keeper.change("finish")["is_over"]
    assert not keeper.change("reopen")["is_over"]
    assert keeper.change("add", entry={"winner": 1})["is_over"]
    assert not keeper.change("reopen")["is_over"]
    keeper.change("add", entry={"winner": 2})
    assert not Keeper(server, keeper.id).sheet()["is_over"]
    sheet = keeper.change("finish")
    assert sheet["is_over"]
    assert sheet["totals"] == [-3, 5, 1, -3]
    assert len(sheet["transfers"]) == 3


def test_a_counted_hand_is_marked_once_it_comes_to_other_faan(server):
    def marks(sheet):
        return [line["is_miscounted"] for line in sheet["lines"]]

    rules = {"rules": "hong-kong"}
    keeper = start_sheet(server, "mahjong", options=rules)
    keeper.change("add", entry={"kind": "draw"})
    # Half flushes, of which only the first has a pung of West's own wind.
    for tiles, seat_wind in (("123456789m333z55z", "W"), ("123456789m555z33z", "S")):
        counted = {"tiles": tiles, "seat_wind": seat_wind, "round_wind": "E"}
        win = {"winner": 2, "fed_by": 0, "faan": 6, "counted": counted}
        sheet = keeper.change("add", entry=win)
    assert marks(sheet) == [False, False, False]
    sheet = keeper.change("correct", line=1, entry={"winner": 1, "faan": 3})
    assert marks(sheet) == [False, True, False]
    assert sheet["lines"][1]["scores"] == [-128, 0, 128, 0]
    assert marks(keeper.change("correct", line=1, entry={"kind": "draw"})) == [False] * 3
    assert marks(keeper.change("set-up", options={**rules, "flowers": False}))[1:] == [True] * 2
    for bad in ("123m", {**counted, "tiles": "12x"}, {**counted, "seat_wind": 9}):
        refused(keeper.send("add", entry={**win, "counted": bad}), 422, "entry.bad-counted")


def test_names_and_house_rules_can_be_corrected(server):
    rules = {"rules": "hong-kong"}
    keeper = start_sheet(server, "mahjong", options=rules)
    keeper.change("add", entry={"winner": 0, "fed_by": 1, "faan": 3})
    shared = {**rules, "payer": "shared", "flowers": False}
    sheet = keeper.change("set-up", options=shared, players=["東", *PLAYERS[1:]])
    assert (sheet["players"][0], sheet["totals"]) == ("東", [32, -16, -8, -8])
    refused(keeper.send("set-up", options={**rules, "min_faan": 4}), 422, "sheet.line-would-fail")
    refused(keeper.send("add", 1, entry={"kind": "draw"}), 409, "sheet.clash")


def test_a_sheet_and_a_table_are_not_taken_for_each_other(server, keeper):
    refused(Client(server, f"sheet-{keeper.id}").get(), 404, "server.no-table")
    refused(Client(server, keeper.id).get(), 404, "server.no-table")
    refused(Keeper(server, server.open_table("mahjong")["id"]).get(), 404, "sheet.no-sheet")


def test_a_sheet_outlasts_a_kill_and_still_knows_a_repeat(own_server):
    body, key = {"game": "heaven-nine", "players": PLAYERS}, {"Idempotency-Key": "first"}
    opened = own_server.http.post("/club/sheets", json=body, headers=key).json()
    keeper = Keeper(own_server, opened["id"], opened["token"])
    keeper.change("add", entry=EAST_WINS)
    before = keeper.change("correct", line=1, entry=SOUTH_WINS)

    own_server.stop(kill=True)
    own_server.start()
    assert own_server.http.post("/club/sheets", json=body, headers=key).json() == opened
    assert keeper.send("add", 0, entry=EAST_WINS).json() == before
    stored = b"".join(file.read_bytes() for file in own_server.database.parent.iterdir())
    assert opened["token"].encode() not in stored


def test_a_sheet_has_its_limits(monkeypatch):
    draws = [{"kind": "draw"}] * MAX_LINES
    state = initial_state(new_sheet("mahjong", {}, PLAYERS), draws)
    with pytest.raises(Refusal, match="at most 1000 lines"):
        sheet_changes.read_change(state, {"do": "add", "seen": 0, "entry": {"kind": "draw"}})
    monkeypatch.setattr(sheet_changes, "MAX_CHANGES", 1)
    state = state.after(sheet_changes.read_change(state, {"do": "finish", "seen": 0}), 1)
    with pytest.raises(Refusal, match="limit of 1 changes"):
        sheet_changes.read_change(state, {"do": "reopen", "seen": 1})


@pytest.mark.parametrize(
    "stored", json.loads(GOLDEN.read_text(encoding="utf-8")), ids=lambda each: each["game"]
)
def test_a_log_that_an_earlier_release_stored_still_opens(stored):
    state = fold(LoggedSheet, [Entry(*entry) for entry in stored["log"]]).sheet_state
    assert list(state.summary.totals) == stored["totals"]
    assert state.is_over == stored["is_over"]
    for line in state.summary.lines:
        assert not state.sheet.is_miscounted(line.entry, line.conditions)
