"""A server behind a proxy that is set up badly, and a roomful of phones behind one router."""

import re
from contextlib import ExitStack

import pytest

from chaguan.server.process import raise_file_limit
from tests.server.client import refused, sit
from tests.server.wire import Wire, head

PHONES = 100


@pytest.fixture(scope="module")
def named(seeded_server, tmp_path_factory):
    with seeded_server(tmp_path_factory.mktemp("named"), "--allow-host=Tea.example") as running:
        yield running


def asked(server, host, origin, **others):
    return server.http.get("/api/games", headers={"Host": host, "Origin": origin, **others})


def open_tables(server, *hosts):
    body = {"game": "shuanglu"}
    answers = (server.http.post("/api/tables", json=body, headers={"Host": each}) for each in hosts)
    return [answer.status_code for answer in answers]


def test_a_server_with_a_public_name_caps_everybody(seeded_server, tmp_path):
    with seeded_server(tmp_path, "--max-tables=1", "--allow-host=tea.example") as server:
        assert open_tables(server, "tea.example", "tea.example", "127.0.0.1") == [201, 429, 429]


def test_a_proxy_at_a_bare_address_is_capped_and_this_machine_is_not(seeded_server, tmp_path):
    with seeded_server(tmp_path, "--max-tables=1") as server:
        hosts = ("192.0.2.7", "192.0.2.7", "localhost:8108", "[::1]:8108")
        assert open_tables(server, *hosts) == [201, 429, 201, 201]


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("tea.example:443", "https://tea.example"),
        ("tea.example:80", "http://tea.example"),
        ("tea.example", "https://tea.example:443"),
        ("tea.example:8443", "https://Tea.example:8443"),
        ("[::1]:443", "https://[::1]"),
    ],
)
def test_a_default_port_may_be_written_or_not(named, host, origin):
    assert asked(named, host, origin).status_code == 200


def test_a_socket_takes_a_default_port_too(named):
    upgrade = ("Origin: http://localhost:80",)
    with Wire(named) as wire:
        assert wire.follow(sit(named, "shuanglu"), *upgrade).say_hello().next_frame()


@pytest.mark.parametrize(
    ("host", "origin", "others", "fault"),
    [
        ("tea.example", "https://tea.example:8443", {}, "dropped-port"),
        ("127.0.0.1:8108", "https://tea.example", {}, "changed-host"),
        ("tea.example:8108", "https://tea.example", {}, "changed-host"),
        ("localhost:8108", "https://other.example", {"X-Real-IP": "192.0.2.1"}, "changed-host"),
        ("192.0.2.7", "https://other.example", {"Sec-Fetch-Site": "same-origin"}, "changed-host"),
    ],
)
def test_a_proxys_fault_is_named_with_its_mend(named, host, origin, others, fault):
    said = refused(asked(named, host, origin, **others), 403, f"server.proxy-{fault}")
    assert all(part in said for part in ("proxy", host, "proxy_set_header Host $http_host"))


def test_a_name_that_a_proxy_made_up_is_explained(named):
    answer = asked(named, "upstream", "https://tea.example")
    assert "proxy" in refused(answer, 400, "server.bad-host")


@pytest.mark.parametrize(
    "origin", ["https://other.example", "https://tea.example.other.example", "ftp://tea.example"]
)
def test_another_sites_page_is_still_refused_through_a_sound_proxy(named, origin):
    answer = asked(named, "tea.example", origin, **{"X-Forwarded-For": "192.0.2.1"})
    refused(answer, 403, "server.bad-origin")


def test_a_pages_files_are_not_counted(seeded_server, tmp_path):
    with seeded_server(tmp_path, "--cap-loopback", "--max-requests=3") as server:
        file = re.search(r'"(/static/[^"]+)"', server.http.get("/").text)[1]
        for method in ("GET", "HEAD") * 5:
            assert server.http.request(method, file).status_code == 200
        assert [server.http.post(file).status_code for _ in range(2)] == [405, 429]
        assert server.http.get(file).status_code == 200


@pytest.mark.thorough
def test_a_hundred_phones_at_one_address_get_in(seeded_server, tmp_path, monkeypatch):
    """Each loads seventy files over six connections, which stay open beside its socket."""
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", "")
    raise_file_limit(10 * PHONES)
    with seeded_server(tmp_path, "--cap-loopback") as server, ExitStack() as room:
        file = re.search(r'"(/static/[^"]+)"', server.http.get("/").text)[1]
        table = sit(server, "shuanglu", seats=["human", "human"])
        for _ in range(PHONES):
            wires = [room.enter_context(Wire(server)) for _ in range(6)]
            for number, path in enumerate(["/t/any", *[file] * 70, table.path]):
                assert wires[number % 6].offer(head(f"GET {path}")).answer().status == 200
            socket = room.enter_context(Wire(server)).follow(table).say_hello()
            assert b'"waiting"' in socket.next_frame()[1]
