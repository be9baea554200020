"""Each role against each route of a room, and of whatever is in one, on a real server."""

import json
import re
from typing import NamedTuple

import pytest
from pydantic import TypeAdapter

from chaguan.service.rooms.messages import AnyRoomChange
from tests.pocket.test_routes import routes_of_a_server
from tests.rooms.staged_room import StagedRoom
from tests.server.client import Client, pushed, sit

OUTSIDERS = (
    "stranger",
    "guesser",
    "invited",
    "removed member",
    "member's old link",
    "withdrawn watcher",
    "another room's keeper",
)
# Only `player` sits at the table, and plays on the sheet and in the tournament.
WATCHERS = ("watcher", "member", "player", "keeper")
MEMBERS = WATCHERS[1:]
PLAYER_AND_KEEPER = WATCHERS[2:]
PLAYER = ("player",)
KEEPER = ("keeper",)

NAMES = {"keeper": "Ah Ma", "player": "Ah Ba", "member": "Ah Mui", "removed member": "Ah Fai"}
PLAYERS = ["Ah Ba", "Ah Gu", "Ah Yi", "Ah Suk"]
TABLE = {"game": "heaven-nine", "options": {"deals": 2}, "pace": "instant"}
WIN = {"kind": "adjustment", "scores": [3, -1, -1, -1]}
ROOM = "/club/rooms/{room_id}"
SEAT = "/api/tables/{table_id}"
SHEET = "/club/sheets/{sheet_id}"
TOURNAMENT = "/club/tournaments/{tournament_id}"
DEAL = "/review/{source_id}/deals/{deal}"
PAYMENT = {"season": 1, "payer": 2, "payee": 1, "amount": "1", "seen": 999}


class Call(NamedTuple):
    route: str
    admitted: tuple
    body: dict | None = None
    query: str = ""
    ids: dict | None = None


def change(admitted, do, **details):
    return Call(f"POST {ROOM}/changes", admitted, {"do": do, **details})


def on_both_sheets(route, admitted, body=None):
    at_a_table = {"sheet_id": "{tournament_id}-1-1"}
    return [Call(route, admitted, body), Call(route, admitted, body, ids=at_a_table)]


def of_both_records(route, admitted, body=None, query=""):
    brought = {"source_id": "{record_id}", "table_id": "{record_id}"}
    return [Call(route, admitted, body, query), Call(route, admitted, body, query, brought)]


def export(admitted, name):
    return Call(f"GET {ROOM}/exports/{{name}}.csv", admitted, ids={"name": name})


# They are in an order in which those who are admitted can make them all.
CALLS = [
    Call(f"GET {ROOM}", WATCHERS),
    Call(f"FOLLOW {ROOM}/live", WATCHERS),
    Call(f"GET {ROOM}/glance", WATCHERS),
    Call(f"GET {ROOM}/seasons/{{season}}/standings", WATCHERS),
    Call(f"GET {ROOM}/matches", WATCHERS),
    Call(f"GET {ROOM}/ratings", WATCHERS),
    Call(f"GET {ROOM}/members/{{member}}", WATCHERS),
    Call(f"GET {ROOM}/seasons/{{season}}/debts", MEMBERS),
    Call(f"GET {ROOM}/unpaid", MEMBERS),
    *(export(WATCHERS, name) for name in ("standings", "matches", "figures", "head-to-head")),
    *(export(WATCHERS, name) for name in ("ratings", "members")),
    *(export(MEMBERS, name) for name in ("debts", "payments", "accounts")),
    *(Call(f"POST {ROOM}/links", KEEPER, {"link": link}) for link in ("join", "watch")),
    Call(f"POST {ROOM}/files", MEMBERS, {}),
    Call(f"POST {ROOM}/tables", MEMBERS, {"table": TABLE}),
    Call(f"POST {ROOM}/tables/{{table_id}}/sit", MEMBERS),
    Call(f"POST {ROOM}/sheets", MEMBERS, {"game": "heaven-nine", "players": PLAYERS}),
    Call(
        f"POST {ROOM}/tournaments",
        MEMBERS,
        {"game": "heaven-nine", "players": PLAYERS, "rounds": 1},
    ),
    # Tables.
    Call(f"GET {SEAT}", WATCHERS),
    Call(f"GET {SEAT}", WATCHERS, query="watch=true"),
    Call(f"FOLLOW {SEAT}/live", WATCHERS),
    Call(f"GET {SEAT}/record", WATCHERS),
    Call(f"POST {SEAT}/join", (), {"invite": "0" * 32}),
    Call(f"GET {SEAT}/why", PLAYER),
    Call(f"GET {SEAT}/hints", PLAYER),
    Call("GET /t/{table_id}/helps", PLAYER, query="names="),
    Call(f"POST {SEAT}/check", PLAYER, {"action": "next"}),
    Call(f"POST {SEAT}/actions", PLAYER, {"prompt": 1, "action": "next"}),
    Call(f"POST {SEAT}/take-back", PLAYER, {"prompt": 1}),
    Call(f"POST {SEAT}/bots", PLAYER, {"seat": 1}),
    Call(f"POST {SEAT}/vacate", PLAYER, {"seat": 0}),
    Call(f"POST {SEAT}/hand-over", PLAYER, {"seat": 1}),
    Call(f"POST {SEAT}/go-on", PLAYER),
    Call(f"POST {SEAT}/pace", PLAYER, {"pace": "instant"}),
    Call(f"POST {SEAT}/phrases", PLAYER, {"phrase": "hello"}),
    Call(f"POST {SEAT}/rematch", PLAYER),
    # Reviews.
    *of_both_records("GET /review/{table_id}/record", WATCHERS),
    *of_both_records("GET /review/{source_id}/deals", WATCHERS),
    *of_both_records(f"GET {DEAL}/steps", WATCHERS, query="seat=0"),
    *of_both_records(f"GET {DEAL}/notes", WATCHERS, query="seat=9"),
    *of_both_records(f"POST {DEAL}/tables", WATCHERS, {"seat": 9, "moves_made": 0}),
    # Sheets and tournaments.
    *on_both_sheets(f"GET {SHEET}", WATCHERS),
    *on_both_sheets(f"FOLLOW {SHEET}/live", WATCHERS),
    *on_both_sheets(f"GET {SHEET}/sheet.csv", WATCHERS),
    *on_both_sheets(f"POST {SHEET}/preview", WATCHERS, {"entry": WIN}),
    *on_both_sheets(
        f"POST {SHEET}/changes", PLAYER_AND_KEEPER, {"do": "add", "seen": 0, "entry": WIN}
    ),
    *on_both_sheets(f"POST {SHEET}/key", ()),
    Call(f"GET {TOURNAMENT}", WATCHERS),
    Call(f"FOLLOW {TOURNAMENT}/live", WATCHERS),
    Call(f"GET {TOURNAMENT}/standings.csv", WATCHERS),
    Call(f"GET {TOURNAMENT}/keys", KEEPER),
    Call(f"POST {TOURNAMENT}/key", ()),
    Call(f"POST {TOURNAMENT}/edits", KEEPER, {"do": "set-up", "seen": 0, "title": "", "rounds": 1}),
    # Changes to the room. Member 2 is the player, and 5 and 6 are the guests on the sheet.
    change(PLAYER_AND_KEEPER, "pay", **PAYMENT),
    change(PLAYER_AND_KEEPER, "unpay", season=1, payment="{payment_id}"),
    change(PLAYER_AND_KEEPER, "rename", member=2, name="Ah Ba"),
    change(KEEPER, "rename-room", title="The Wongs"),
    change(KEEPER, "add-member", name="Ah Po"),
    change(KEEPER, "set-role", member=3, role="member"),
    change(KEEPER, "new-link", member=5),
    change(KEEPER, "merge", member=5, into=6),
    change(KEEPER, "unmerge", member=5),
    change(KEEPER, "remove", member=6),
    change(KEEPER, "save-rules", title="Monday", table=TABLE),
    change(KEEPER, "make-usual", rules="{rules_id}"),
    change(KEEPER, "delete-rules", rules="{rules_id}"),
    change(KEEPER, "set-season", season=1, title="", by="best", best=3, minimum=1),
    change(KEEPER, "close-season", season=1),
    change(KEEPER, "withdraw-link", link="join"),
    # Putting away and deleting.
    Call(f"POST {ROOM}/items/{{item_id}}/put-away", PLAYER_AND_KEEPER),
    Call(f"POST {SEAT}/delete", KEEPER),
    Call(f"POST {SHEET}/delete", KEEPER),
    Call(f"POST {TOURNAMENT}/delete", KEEPER),
    Call("POST /club/records/{record_id}/delete", KEEPER),
    change(KEEPER, "delete"),
]
# These take a secret in the body, and no token.
BY_INVITE = [f"POST {ROOM}/invitation", f"POST {ROOM}/join", f"POST {SEAT}/take-over"]


class Stage:
    """A room with one item of each kind, and a token for each role."""

    def __init__(self, server):
        self.server = server
        self.room = room = StagedRoom(server, list(NAMES.values()))
        self.tokens = {role: room.tokens[name] for role, name in NAMES.items()}
        self._add_outsiders()
        rules = {"game": "heaven-nine", "players": PLAYERS}
        table_id = room.post("tables", "Ah Ba", table=TABLE)["id"]
        Client(server, table_id, self.tokens["player"]).play_deal()
        sheet_id = room.post("sheets", **rules)["id"]
        room.post("changes", do="pay", **PAYMENT)
        shown = room.show()
        self.ids = {
            **dict.fromkeys(("table_id", "source_id"), table_id),
            **dict.fromkeys(("sheet_id", "item_id"), sheet_id),
            **dict.fromkeys(("season", "member", "deal"), 1),
            "room_id": room.id,
            "tournament_id": room.post("tournaments", **rules, rounds=1)["id"],
            "record_id": self._bring_in_a_record(),
            "rules_id": shown["presets"][0]["id"],
            "payment_id": shown["version"],
        }

    def ask(self, call, role, body=None):
        """Return the status and the text of the answer, or of a socket's first push."""
        method, path = call.route.split()
        others = (call.ids or {}).items()
        ids = self.ids | {name: value.format(**self.ids) for name, value in others}
        client = Client(self.server, None, self.tokens[role])
        client.path = path.format(**ids).removesuffix("/live")
        if method == "FOLLOW":
            with client.socket() as socket:
                first = pushed(socket)
            return 401 if "code" in first else 200, json.dumps(first)
        written = json.dumps(body or call.body)
        content = re.sub(r'"\{(\w+)\}"', lambda found: str(ids[found[1]]), written)
        answer = self.server.http.request(
            method,
            f"{client.path}?{call.query}",
            content=None if content == "null" else content,
            headers={**client.headers, "Content-Type": "application/json"},
        )
        return answer.status_code, answer.text

    def _add_outsiders(self):
        room, tokens = self.room, self.tokens
        tokens["withdrawn watcher"] = room.post("links", link="watch")["secret"]
        room.post("changes", do="remove", member=4)
        tokens["member's old link"] = tokens["member"]
        tokens["member"] = room.post("changes", do="new-link", member=3)["token"]
        tokens["watcher"] = room.post("links", link="watch")["secret"]
        tokens["invited"] = room.post("links", link="join")["secret"]
        tokens["another room's keeper"] = StagedRoom(self.server, ["Ah Ma"]).tokens["Ah Ma"]
        tokens |= {"stranger": None, "guesser": "0" * 32}

    def _bring_in_a_record(self):
        alone = sit(self.server, **TABLE)
        alone.play_deal()
        choices = json.dumps({"bringing": {"players": [3, None, None, None]}}).encode()
        answer = self.server.http.post(
            f"/club/rooms/{self.room.id}/files?confirm=true&choices_size={len(choices)}",
            content=choices + alone.get("/record").content,
            headers=Client(self.server, None, self.tokens["member"]).headers,
        )
        return answer.raise_for_status().json()["id"]

    def all_that_the_keeper_sees(self):
        calls = [
            call for call in CALLS if call.route.startswith("GET") and "keeper" in call.admitted
        ]
        # Who is here, or away, changes by itself.
        passing = re.compile(r'"(here|away|awaited|paused|stand_in)":(\[[^]]*\]|[^,}]*)')
        return [passing.sub("", self.ask(call, "keeper")[1]) for call in calls]


@pytest.fixture
def stage(server):
    return Stage(server)


def test_no_route_and_no_change_is_left_out():
    _, routes = routes_of_a_server()
    of_an_item = re.compile(r"\{(room|table|sheet|tournament|source|record)_id\}").search
    assert {call.route for call in CALLS} | {*BY_INVITE} == set(filter(of_an_item, routes))
    changes = TypeAdapter(AnyRoomChange).json_schema()["discriminator"]["mapping"]
    asked = {call.body["do"] for call in CALLS if call.route == f"POST {ROOM}/changes"}
    assert asked == set(changes)


def test_whoever_is_not_admitted_learns_nothing_and_changes_nothing(stage):
    before, wrong = stage.all_that_the_keeper_sees(), []
    for call in CALLS:
        for role in (each for each in (*OUTSIDERS, *WATCHERS) if each not in call.admitted):
            status, text = stage.ask(call, role)
            if role in OUTSIDERS:
                code = "room.members-only" if role == "stranger" else "room.bad-link"
                is_right = status == 401 and code in text and not re.search("Ah |Chans", text)
            else:
                is_right = status in (401, 403) or "room.no-keys" in text
            if not is_right:
                wrong.append((call.route, call.body, role, status, text[:200]))
    assert wrong == []
    assert stage.all_that_the_keeper_sees() == before


def test_whoever_is_admitted_gets_through(stage):
    wrong = []
    for call in CALLS:
        for role in call.admitted:
            status, text = stage.ask(call, role)
            # The game may still refuse a move, or the room a change, that makes no sense now.
            if status not in (200, 201, 409, 422) or "server.bad-field" in text:
                wrong.append((call.route, call.body, role, status, text[:200]))
    assert wrong == []


def test_only_the_invitation_joins_and_no_link_of_the_room_takes_a_seat(stage):
    for route in BY_INVITE:
        for role, token in stage.tokens.items():
            name = {"name": "Ah Bo"} if route.endswith("/join") else {}
            status, text = stage.ask(Call(route, ()), role, {"invite": token or "", **name})
            is_let_in = role == "invited" and route.startswith(f"POST {ROOM}")
            assert status == (200 if is_let_in else 403), (route, role, text)
            assert "Ah " not in text
