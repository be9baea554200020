"""A name, and anything else that a caller sends, stays text: at a table, and in a terminal."""

import json

import pytest

import chaguan
from chaguan.core.text import read_player_name
from tests.cli.running import chaguan_here
from tests.core.test_records import golden
from tests.server.client import Client, refused, sit

REAL = [
    "陳大文",
    "𨋢仔",
    "\ue000\ue001",  # Hong Kong's older characters are in the private area
    "Zoë O'Brien-Nguyễn",
    "Zoe\u0308",
    "👩\u200d👩\u200d👧\u200d👦",
    "❤\ufe0f",
    "\U0001fa77",  # newer than some Pythons
    "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f",
    "علی\u200cرضا",
    "मीरा",
    "７",
]
MARKUP = ["[bold]Mei[/]", "[/]", ":tea:", "%s %(name)s %d", "{seat} {0}", "<b>&amp;", "\\x1b[2J"]
STEERING = [
    "\x1b[2JMei",
    "\x9b2JMei",
    "Mei\x00",
    "Mei\x07",
    "Mei\x08\x08",
    "Mei\x7f",
    "\u202eieM",
    "Mei\u2067",
    "Mei\ud800",
]
INVISIBLE = [
    "\u200b",
    "\u200d\u200d",
    "\u200e",
    "\u00ad",
    "\u0301",
    "\ufe0f",
    "\u3164",
    "\u115f\u1160",
    "\u2800 \u2800",
    "\uffa0",
    "\U000e0041",
    "\U000e0002",
]


@pytest.mark.parametrize("name", REAL + MARKUP, ids=ascii)
def test_a_name_comes_back_as_it_was_typed(server, name):
    me = sit(server, "shuanglu", name=name, seats=["human", "human"])
    assert me.table()["players"][0]["name"] == name
    assert me.get("/record").json()["players"][0] == name


@pytest.mark.parametrize("name", STEERING + INVISIBLE, ids=ascii)
def test_a_name_that_steers_or_does_not_show_is_refused(server, name):
    opened = server.open_table("shuanglu", seats=["human", "human"])
    bodies = {
        "/api/tables": {"game": "shuanglu"},
        f"/api/tables/{opened['id']}/join": {"invite": opened["invite"]},
    }
    for path, body in bodies.items():
        content = json.dumps(body | {"name": name})
        headers = {"Content-Type": "application/json"}
        answer = server.http.post(path, content=content, headers=headers)
        assert refused(answer, 422, "bad-player-name").isprintable()
    assert Client(server, opened["id"]).table()["status"] == "waiting"
    with pytest.raises(chaguan.InvalidInput, match="cannot be a name"):
        chaguan.replay(golden("shuanglu") | {"players": [name, "Wen"]})


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("Mei\r\nERROR: Wen", "Mei ERROR: Wen"),
        ("Mei\u2028\x85\tWen", "Mei Wen"),
        ("陳\u3000大文", "陳 大文"),
        ("\u200eMei\u200f\u061c", "Mei"),
        ("\ufeff \u200bMei", "Mei"),
    ],
    ids=ascii,
)
def test_line_breaks_and_pasted_marks_are_tidied_away(typed, kept):
    assert read_player_name(typed) == kept


@pytest.mark.parametrize("first", range(0, len(MARKUP) + 4, 4))
def test_a_terminal_prints_a_name_and_does_not_read_it(tmp_path, first):
    names = (MARKUP + REAL)[first : first + 4]
    record = golden("heaven-nine")
    record |= {"players": names, "deals": record["deals"][:1]}
    (tmp_path / "record.json").write_text(json.dumps(record), encoding="utf-8")
    printed = chaguan_here(tmp_path, "replay", "record.json", "--language", "en").stdout
    for name in names:
        assert f"· {name} " in printed
        assert name in printed.partition("Totals")[2]


def test_an_error_quotes_what_it_was_sent_as_plain_text(server, tmp_path):
    junk = "\x1b[2J\n\u202e[/]%s{name}"
    me = sit(server, "shuanglu", options={"first": "white"})
    answers = [me.post("/check", action=junk), me.post("/phrases", phrase=junk)]
    for fields in ({"game": junk}, {"pace": junk}, {junk: 1}, {"options": {junk: 1}}):
        answers.append(server.http.post("/api/tables", json={"game": "mahjong", **fields}))
    told = [answer.json()["detail"] for answer in answers]

    (tmp_path / "record.json").write_text(
        json.dumps(golden("shuanglu") | {"game": junk}), encoding="utf-8"
    )
    for arguments in (["replay", "record.json"], ["replay", junk], ["play", junk]):
        told.append(chaguan_here(tmp_path, *arguments).stderr.removesuffix("\n"))
    for text in told:
        assert text.isprintable()
        assert "\\x1b[2" in text
