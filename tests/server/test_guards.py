"""What the server refuses before a route is reached: bad bodies, hosts, origins and floods."""

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from tests.server.client import Client, pushed, refused, sit
from tests.server.wire import Wire, head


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
    refused(server.http.get("/static/%2e%2e/__init__.py"), 404, "server.no-route")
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
    for host in ("tea.example@127.0.0.1", "localhost.tea.example", "127.0.0.1.tea.example", "[::1"):
        refused(games(Host=host), 400, "server.bad-host")
    refused(games(Origin="http://127.0.0.1:1"), 403, "server.bad-origin")
    refused(games(Origin="null"), 403, "server.bad-origin")
    with pytest.raises(InvalidStatus), sit(server, "shuanglu").socket(origin="http://tea.example"):
        pass


@pytest.mark.parametrize("is_chunked", [False, True])
def test_the_edge_of_a_body(server, is_chunked):
    def send(size):
        body = b'{"game": "shuanglu"}'.ljust(size)
        content = iter([body[:40_000], body[40_000:]]) if is_chunked else body
        headers = {"Content-Type": "application/json"}
        return server.http.post("/api/tables", content=content, headers=headers)

    assert send(64 * 1024).status_code == 201
    refused(send(64 * 1024 + 1), 413, "server.body-too-large")


def test_a_body_that_is_announced_as_too_large_is_not_waited_for(server):
    with Wire(server) as wire:
        wire.offer(head("POST /api/tables", f"Content-Length: {2**40}"))
        assert wire.refusal() == (413, "server.body-too-large")


@pytest.mark.parametrize("in_parts", [False, True])
def test_the_edge_of_a_socket_message(server, in_parts):
    def hello(size):
        text = '{"token": null}'.ljust(size)
        return [text[:3000], text[3000:]] if in_parts else text

    me = sit(server, "shuanglu")
    with me.socket(hello(4096), compression=None) as socket:
        assert pushed(socket)["status"] == "playing"
    with me.socket(hello(4097), compression=None) as socket:
        with pytest.raises(ConnectionClosed):
            socket.recv(20)
        assert socket.close_code == 1009


@pytest.mark.parametrize("origin", ["http://tea.example", "own"])
def test_no_other_site_is_given_leave_by_a_preflight(server, origin):
    headers = {
        "Origin": server.address if origin == "own" else origin,
        "Access-Control-Request-Method": "POST",
        "Access-Control-Request-Headers": "authorization, content-type",
    }
    answer = server.http.options("/api/tables", headers=headers)
    assert answer.status_code == (405 if origin == "own" else 403)
    assert [name for name in answer.headers if name.startswith("access-control")] == []


def test_a_form_cannot_stand_in_for_json(server):
    """A page may send these types anywhere, with no preflight."""
    for kind in ("text/plain", "application/x-www-form-urlencoded"):
        headers = {"Content-Type": kind}
        answer = server.http.post("/api/tables", content='{"game": "shuanglu"}', headers=headers)
        refused(answer, 400, "server.bad-json")


def test_no_secret_reaches_the_log_even_from_a_bad_request(server):
    opened = server.open_table("shuanglu", name="%s %(levelname)s")
    me = Client(server, opened["id"], opened["token"])
    secrets = opened["token"] + opened["invite"]
    for answer in (
        me.get(f"/{secrets}?token={secrets}"),
        me.post("/join", invite=secrets),
        me.post("/actions", prompt=secrets, action=secrets),
        Client(server, opened["id"], secrets).get(),
    ):
        assert answer.is_client_error
    with me.socket(f'{{"token": "{secrets}') as socket:
        assert pushed(socket)["code"] == "server.bad-hello"
    with Wire(server) as wire:
        assert wire.offer(head(f"GET /{secrets} tea", f"Authorization: {secrets}")).refusal()
    assert server.logged() == ""


def test_pages_have_their_types_and_policy(server):
    types = {"/": "text/html", "/t/any": "text/html", "/static/web/ui/dom.js": "text/javascript"}
    types |= dict.fromkeys(("/api/games", "/api/tables/none"), "application/json")
    for path, media_type in types.items():
        headers = server.http.get(path).headers
        assert headers["content-type"].startswith(media_type)
        assert headers["content-security-policy"].startswith("default-src 'self'")
        assert "access-control-allow-origin" not in headers


def test_caps_spare_loopback_unless_asked(seeded_server, tmp_path):
    with seeded_server(tmp_path, "--max-tables=1") as server:
        assert sit(server, "shuanglu").token != sit(server, "shuanglu").token

        def through_a_proxy(address):
            headers = {"X-Forwarded-For": address}
            return server.http.post("/api/tables", json={"game": "shuanglu"}, headers=headers)

        addresses = ("192.0.2.1", "192.0.2.2", "127.0.0.1, 192.0.2.1")
        assert [through_a_proxy(each).status_code for each in addresses] == [201, 201, 429]

    caps = ("--cap-loopback", "--max-tables=1", "--max-sockets=1", "--max-requests=20")
    with seeded_server(tmp_path, *caps) as server:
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
        assert 1 <= int(answers[-1].headers["Retry-After"]) <= 60
