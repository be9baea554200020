"""Replays, reviews and record files through a real server."""

import json

import pytest

from chaguan import replay
from chaguan.coach.reviews import decisions, judge, marked
from scripts.local_server import LocalServer
from tests.review.records import opened, two_deals, upload, views_in
from tests.server.client import refused, sit
from tests.without_numba import environment_without_numba

MEGABYTE = 2**20


def test_only_finished_deals_leave_a_table(server):
    player = sit(server, "heaven-nine", name="Mei")
    path = player.path.replace("/api/tables", "/review")
    refused(server.http.get(f"{path}/deals"), 422, "review.no-deals")
    player.act(player.play_deal()).raise_for_status()

    match = server.http.get(f"{path}/deals").json()
    [deal] = player.get("/record").json()["deals"]
    assert [result["scores"] for result in match["results"]] == [deal["scores"]]
    assert match["players"][:2] == [
        {"kind": "human", "name": "Mei"},
        {"kind": "regular", "name": None},
    ]
    steps = server.http.get(f"{path}/deals/1/steps?seat=2&hands_open=true").json()["steps"]
    assert {view["match"]["deal"] for _, view in views_in(steps)} == {1}
    for in_play in ("2/steps?seat=0", "2/notes?seat=0", "0/steps?seat=0", "-1/steps?seat=0"):
        assert "deal" in refused(server.http.get(f"{path}/deals/{in_play}"), 422, "bad-number")
    trying = server.http.post(f"{path}/deals/2/tables", json={"seat": 0, "moves_made": 0})
    refused(trying, 422, "bad-number")
    assert "seat" in refused(server.http.get(f"{path}/deals/1/notes?seat=4"), 422, "bad-number")


def test_a_record_is_saved_from_an_address_with_a_name_and_opens_again(server):
    player = sit(server, "heaven-nine", name="阿梅")
    player.act(player.play_deal()).raise_for_status()
    table_id = player.table()["id"]
    saved = server.http.get(f"/review/{table_id}/record")
    named = f'attachment; filename="heaven-nine-{table_id[:6]}.json"'
    assert saved.headers["Content-Disposition"] == named
    assert saved.json() == player.get("/record").json()
    assert len(saved.json()["deals"]) == 1
    match = server.http.get(f"{opened(server, saved.content)}/deals").json()
    assert match["players"][0]["name"] == "阿梅"
    refused(server.http.get(f"/review/{'0' * 32}/record"), 404, "server.no-table")


def test_a_review_comes_in_batches_and_matches_the_library(server):
    record = two_deals()
    address = f"{opened(server, record)}/deals/2/notes?seat=1"
    seen = [server.http.get(address).json()]
    while seen[-1]["marked"] is None:
        seen.append(server.http.get(address).raise_for_status().json())
    assert seen[0]["notes"] == []

    notes = [judge(decision) for decision in decisions(replay(record), 2, 1)]
    assert seen[-1]["total"] == len(notes)
    assert seen[-1]["marked"] == [note.move for note in marked(notes)] != []
    for shown, note in zip(seen[-1]["notes"], notes, strict=True):
        best = shown["best"] or shown["played"]
        assert (shown["move"], shown["value"], shown["loss"]) == (note.move, note.value, note.loss)
        assert (shown["played"]["action"], best["action"]) == (note.played.text, note.best.text)
        assert [point["key"] for point in best["reason"]] == [key for key, _ in note.reason.points]
    assert server.http.get(address).json() == seen[-1]


def test_without_numba_a_record_is_replayed_and_its_review_is_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", environment_without_numba(tmp_path)["PYTHONPATH"])
    with LocalServer(tmp_path) as server:
        deal = f"{opened(server, two_deals())}/deals/1"
        assert server.http.get(f"{deal}/steps?seat=0").json()["steps"]
        refused(server.http.get(f"{deal}/notes?seat=0"), 422, "needs-numba")
        assert server.http.post(f"{deal}/tables", json={"seat": 0, "moves_made": 0}).is_success


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
def test_a_record_opens_however_windows_saved_it(server, encoding):
    record = two_deals() | {"players": ["阿梅", "Zoë", "C", "D"]}
    text = json.dumps(record, ensure_ascii=False, indent=2).replace("\n", "\r\n")
    expected = server.http.get(f"{opened(server, record)}/deals").json()
    assert expected["players"][0]["name"] == "阿梅"
    assert server.http.get(f"{opened(server, text.encode(encoding))}/deals").json() == expected


def with_first_deal(**changes):
    record = two_deals()
    record["deals"][0] |= changes
    return record


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (lambda: b"", "tea.json is empty"),
        (lambda: b"\x89PNG\r\n\x1a\n", "not UTF-8"),
        (lambda: b"1. e4 e5 2. Nf3", "line 1, column 2"),
        (lambda: b"name,score\r\nMei,3", "not a Chaguan record"),
        (lambda: {"name": "a package"}, "not a Chaguan record"),
        (lambda: json.dumps(two_deals(), indent=2).encode()[:900], "not a whole JSON file"),
        (lambda: b"// Sunday\n" + json.dumps(two_deals()).encode(), "line 1, column 1"),
        (lambda: b"[" * MEGABYTE, "nesting"),
        (lambda: two_deals() | {"format": 2}, "Upgrade"),
        (lambda: two_deals() | {"game": "go"}, "no game called “go”"),
        (lambda: two_deals() | {"deals": []}, "No deal"),
        (lambda: with_first_deal(scores=[9, 0, 0, -9]), "Deal 1 of the record is wrong"),
        (
            lambda: with_first_deal(take_backs=[{"seat": 0, "after": 0, "undone": ["0: \ud800"]}]),
            "not UTF-8",
        ),
    ],
    ids=range(13),
)
def test_a_damaged_or_foreign_file_is_refused_with_its_cause(server, content, named):
    answer = upload(server, content())
    assert answer.status_code == 422
    assert named in answer.json()["detail"]


def test_the_reason_within_a_refusal_is_in_the_readers_language(server):
    record = two_deals()
    record["deals"][1]["actions"].pop()
    values = upload(server, record, language="zh-Hant").json()["values"]
    assert values["deal"] == 2
    assert not any(letter.isascii() and letter.isalpha() for letter in values["reason"])
    refused(upload(server, record, language="fr"), 422, "terminal.bad-language")


def test_a_file_may_be_five_megabytes_and_no_other_body_may(server):
    content = json.dumps(two_deals()).encode().ljust(5 * MEGABYTE)
    path = opened(server, content)
    assert "5 MB" in refused(upload(server, iter([content, b" "])), 413, "terminal.file-too-large")
    too_long = server.http.post(f"{path}/deals/1/tables", content=content[: 64 * 1024 + 1])
    refused(too_long, 413, "server.body-too-large")


def test_a_file_that_the_server_does_not_have_is_asked_for(server):
    refused(server.http.get(f"/review/file-{'0' * 32}/deals"), 404, "review.no-file")
    refused(server.http.get(f"/review/{'0' * 32}/deals"), 404, "server.no-table")
