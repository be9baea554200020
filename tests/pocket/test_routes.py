"""Each route of a server is in the pocket too, or is listed as one that needs a server."""

import re

from fastapi.routing import iter_route_contexts

from chaguan.games import GAMES
from chaguan.pocket.routes import NEEDS_A_SERVER, ROUTES, SOCKETS
from chaguan.server.app import create_app
from chaguan.server.settings import Settings
from chaguan.site.pages import page_files
from tests.server.client import refused

# A file host serves the pocket's own files, and no program can call it.
OF_HTTP_ITSELF = {"GET /static/{address:path}", "GET /openapi.json"}


def routes_of_a_server():
    """Return its pages' addresses, and its other routes as the pocket writes them."""
    pages, others = set(), set()
    for route in iter_route_contexts(create_app(None, Settings(), None).routes):
        if route.name.endswith("_page"):
            pages.add(route.path)
        else:
            methods = (route.methods or {"FOLLOW"}) - {"HEAD"}
            others |= {f"{method} {route.path}" for method in methods}
    return pages, others - OF_HTTP_ITSELF


def filled_in(pattern):
    return re.sub(r"\{\w+\}", GAMES[0], pattern)


def test_each_route_is_answered_or_is_known_to_need_a_server():
    _, routes = routes_of_a_server()
    assert sorted([*ROUTES, *SOCKETS, *NEEDS_A_SERVER]) == sorted(routes)


def test_each_page_is_in_the_site():
    pages, _ = routes_of_a_server()
    in_the_site = re.compile("|".join(page_files())).fullmatch
    assert {page for page in pages if not in_the_site(filled_in(page))} == {
        "/room/{room_id}",
        "/room/{room_id}/members",
        "/room/{room_id}/settings",
        "/room/{room_id}/season",
        "/room/{room_id}/members/{member}",
        "/tournament/{tournament_id}",
    }


def test_a_route_that_needs_a_server_says_so(pocket):
    for method, address in map(str.split, NEEDS_A_SERVER):
        if method == "FOLLOW":
            assert pocket.first_push(filled_in(address))["code"] == "pocket.needs-server"
        else:
            refused(pocket.http.request(method, filled_in(address)), 422, "pocket.needs-server")
