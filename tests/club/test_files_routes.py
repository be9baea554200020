"""Files through a real server."""

import json
from urllib.parse import unquote

import pytest

from chaguan.core.words import LANGUAGES
from chaguan.server.routes.club import csv_response
from chaguan.service.club.serializers import csv_file
from scripts.local_server import LocalServer
from tests.club.keeper import Keeper, start_sheet
from tests.club.organiser import start_tournament
from tests.club.spreadsheets import GOLDEN, as_xlsx, rows_in, with_cells

MAHJONG = GOLDEN / "mahjong-1.csv"


def post(server, what, content, key="", choices=None, **query):
    headers = {"Idempotency-Key": key} if key else {}
    chosen = json.dumps(choices).encode() if choices else b""
    query["choices_size"] = len(chosen)
    path = f"/club/files/{what}"
    return server.http.post(path, content=chosen + content, params=query, headers=headers)


def players_in(response):
    return response.raise_for_status().json()["outcomes"]["list"]["players"]


def test_a_list_is_shown_as_it_is_chosen_in_the_readers_language(server):
    content = "Mei\n陳龍\nMei".encode("gbk")
    shown = post(server, "players", content, choices={"encoding": "gb18030"}, language="zh-Hant")
    assert players_in(shown) == ["Mei", "陳龍"]
    assert "同名" in shown.json()["rows"][2]["doubt"]
    refused = post(server, "players", content, choices={"ticks": 3})
    assert (refused.status_code, refused.json()["code"]) == (422, "files.bad-choices")


def test_a_file_may_pass_the_limit_on_a_body_but_not_its_own(server):
    assert players_in(post(server, "players", b"Mei\nWen" + b" " * 100_000)) == ["Mei", "Wen"]
    refused = post(server, "sheet", bytes(5 * 2**20 + 1))
    assert (refused.status_code, refused.json()["code"]) == (413, "files.too-large")


def test_a_workbook_with_a_far_cell_is_refused_and_the_next_file_is_read(server):
    for cell in ("XFD1048576", "CA1048576"):
        far = post(server, "players", with_cells([f'r="{cell}"><v>1</v>']))
        assert f"stray cell at {cell}" in far.json()["problem"]
    assert players_in(post(server, "players", as_xlsx(one=[["Mei"]]))) == ["Mei"]


def test_a_sheet_that_was_finished_early_comes_back_finished(server):
    keeper = start_sheet(server, "mahjong")
    keeper.change("add", entry={"winner": 0})
    keeper.change("finish")
    content = server.http.get(f"{keeper.path}/sheet.csv").content
    opened = post(server, "sheet", content, confirm=True).json()
    assert Keeper(server, opened["id"], opened["token"]).sheet()["is_over"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_standings_open_as_a_list_and_say_so_when_taken_for_a_sheet(server, language):
    names = ["Ann;=1+1;", "Bo ✅", "Cy", "Di", "Ed"]
    organiser = start_tournament(server, "mahjong", names, 2)
    organiser.keeper(1, 1).change("add", entry={"winner": 0})
    content = organiser.get(f"/standings.csv?language={language}").content
    assert b";=" not in content
    assert sorted(players_in(post(server, "players", content))) == names
    assert "open as a list of players" in post(server, "sheet", content).json()["problem"]


def test_a_tournaments_sheet_downloads_under_its_round_and_table(server):
    organiser = start_tournament(server, "mahjong", list("ABCDEFGH"), 2, title="Spring Cup")
    export = server.http.get(f"{organiser.keeper(2, 1).path}/sheet.csv")
    name = unquote(export.headers["Content-Disposition"].partition("UTF-8''")[2])
    assert name == "Spring Cup · Round 2, table 1.csv"
    assert "Round 2" in rows_in(export.content)[1][1]


def test_a_sheet_opens_once_and_is_exported_as_it_came(server):
    content = MAHJONG.read_bytes()
    opened = post(server, "sheet", content, key="one file", confirm=True).raise_for_status().json()
    assert post(server, "sheet", content, key="one file", confirm=True).json() == opened
    other = (GOLDEN / "shuanglu-1.csv").read_bytes()
    assert (
        post(server, "sheet", other, key="one file", confirm=True).json()["code"]
        == "server.key-reused"
    )
    path = f"/club/sheets/{opened['id']}"
    keeper = {"Authorization": f"Bearer {opened['token']}"}
    assert server.http.get(path, headers=keeper).json()["may_write"]

    export = server.http.get(f"{path}/sheet.csv", params={"language": "zh-Hans"})
    assert export.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert export.content.startswith("\ufeff茶馆计分表".encode())
    assert rows_in(export.content)[-1][3:7] == rows_in(content)[-1][3:7]
    assert server.http.get(f"{path}/sheet.csv?language=fr").status_code == 422


@pytest.mark.thorough
def test_opening_a_file_counts_as_opening_a_table(tmp_path):
    with LocalServer(tmp_path, "--cap-loopback", "--max-tables=1") as server:
        assert post(server, "sheet", b"Mei", confirm=True).status_code == 422
        assert "id" not in post(server, "sheet", MAHJONG.read_bytes()).raise_for_status().json()
        assert post(server, "sheet", MAHJONG.read_bytes(), confirm=True).status_code == 201
        refused = server.http.post("/api/tables", json={"game": "mahjong"})
        assert refused.json()["code"] == "server.too-many-tables"


@pytest.mark.parametrize(
    ("title", "plain", "encoded"),
    [
        ("Friday night.csv", "Friday night", "Friday%20night"),
        ('../a";\r\nb: 茶\u202e', "chaguan", "a%20%3B%20b%20%E8%8C%B6"),
        ("..", "chaguan", "chaguan"),
    ],
)
def test_a_title_stays_text_in_the_files_name(title, plain, encoded):
    header = csv_response(csv_file(title, [])).headers["Content-Disposition"]
    assert header == f"attachment; filename=\"{plain}.csv\"; filename*=UTF-8''{encoded}.csv"
