import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from scripts.local_server import LocalServer
from tests.server.client import Client, pushed, refused, sit


@pytest.mark.parametrize(
    ("body", "code", "named"),
    [
        ({"game": "go"}, "unknown-game", "mahjong, heaven-nine"),
        ({}, "server.bad-field", "game"),
        ({"game": "mahjong", "colour": "red"}, "server.bad-field", "colour"),
        ({"game": "mahjong", "options": {"seed": 1}}, "unknown-option", "rules, min_faan"),
        ({"game": "mahjong", "options": {"deals": [2]}}, "bad-number", "deals"),
        ({"game": "mahjong", "options": {"deals": 2, "rounds": 1}}, "options-clash", "rounds"),
        ({"game": "mahjong", "seats": ["human"]}, "bad-list", "list of 4"),
        ({"game": "shuanglu", "seats": ["human", "cat"]}, "bad-choice", "novice, regular"),
        ({"game": "shuanglu", "seats": ["random", "random"]}, "server.no-human", "human"),
        ({"game": "shuanglu", "pace": "brisk"}, "bad-choice", "slow, normal"),
        ({"game": "shuanglu", "name": "x" * 41}, "bad-player-name", "40"),
        ({"game": "shuanglu", "name": "\x1b[2J"}, "bad-player-name", "control"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, body, code, named):
    assert named in refused(server.http.post("/api/tables", json=body), 422, code)


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"{",
        b"[]",
        b"\xff\xfe\xfd",
        b"[" * 30_000,
        b'{"game": "mahjong", "options": {"deals": ' + b"9" * 9000 + b"}}",
        b'{"game": "mahjong", "options": {"deals": NaN}}',
        b'{"game": "\\ud800"}',
        b'{"game": "mahjong", "name": "\\ud800"}',
        b'{"game": "mahjong", "\\ud800": 1}',
    ],
    ids=range(10),
)
def test_a_broken_body_is_a_4xx_in_the_usual_shape(server, content):
    headers = {"Content-Type": "application/json"}
    answer = server.http.post("/api/tables", content=content, headers=headers)
    assert answer.status_code in (400, 422)
    assert answer.json()["detail"]


def test_unknown_things(server):
    refused(Client(server, "0" * 32).get(), 404, "server.no-table")
    refused(server.http.get("/docs"), 404, "server.no-route")
    refused(server.http.get("/web/%2e%2e/__init__.py"), 404, "server.no-route")
    refused(server.http.delete("/api/games"), 405, "server.bad-method")
    assert "/api/tables" in server.http.get("/openapi.json").json()["paths"]


def test_only_a_seats_own_token_will_do(server):
    me, other = sit(server, "shuanglu"), sit(server, "shuanglu")
    table_id = me.table()["id"]
    refused(Client(server, table_id, other.token).get(), 401, "server.bad-token")
    refused(server.http.get(me.path, headers={"Authorization": me.token}), 401, "server.bad-token")
    refused(Client(server, table_id).act({"id": 1}, "pass"), 401, "server.no-token")


def test_host_and_origin(server):
    def games(**headers):
        return server.http.get("/api/games", headers=headers)

    assert games(Host="localhost:1", Origin="http://localhost:1").status_code == 200
    assert games(Host="[::1]:80").status_code == 200
    assert "--allow-host" in refused(games(Host="tea.example"), 400, "server.bad-host")
    refused(games(Origin="http://tea.example"), 403, "server.bad-origin")
    refused(games(Origin="null"), 403, "server.bad-origin")
    with pytest.raises(InvalidStatus), sit(server, "shuanglu").socket(origin="http://tea.example"):
        pass


def test_sizes(server):
    large = b" " * (64 * 1024 + 1)
    for content in (large, iter([large[:40_000], large[40_000:]])):
        refused(server.http.post("/api/tables", content=content), 413, "server.body-too-large")
    with sit(server, "shuanglu").socket(" " * 4097) as socket:
        with pytest.raises(ConnectionClosed):
            socket.recv(5)
        assert socket.close_code == 1009


def test_pages_have_their_types_and_policy(server):
    types = {"/": "text/html", "/t/any": "text/html", "/web/shell/dom.js": "text/javascript"}
    for path, media_type in types.items():
        headers = server.http.get(path).headers
        assert headers["content-type"].startswith(media_type)
        assert headers["content-security-policy"].startswith("default-src 'self'")
        assert "access-control-allow-origin" not in headers


def test_caps_spare_loopback_unless_asked(tmp_path):
    with LocalServer(tmp_path, "--max-tables=1", "--allow-host=Tea.example") as server:
        assert sit(server, "shuanglu").token != sit(server, "shuanglu").token
        assert server.http.get("/", headers={"Host": "tea.example"}).status_code == 200

    caps = ("--cap-loopback", "--max-tables=1", "--max-sockets=1", "--max-requests=20")
    with LocalServer(tmp_path, *caps) as server:
        me = sit(server, "shuanglu")
        again = server.http.post("/api/tables", json={"game": "shuanglu"})
        refused(again, 429, "server.too-many-tables")
        with me.socket() as first:
            assert pushed(first)["status"] == "playing"
            with me.socket() as second:
                assert pushed(second)["code"] == "server.too-many-sockets"
        answers = [me.get() for _ in range(20)]
        assert answers[0].status_code == 200
        refused(answers[-1], 429, "server.too-many-requests")
