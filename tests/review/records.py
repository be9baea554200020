"""Records for the tests, and helpers that upload them and read their replays."""

import json
from functools import cache

import chaguan
from chaguan.service.review.records import record_of_file
from tests.playing import play_match


@cache
def _text_of(game, level):
    match = play_match(chaguan.Match(chaguan.load(game), seed=3), level, most_deals=2)
    return json.dumps(match.to_record(), indent=2)


def two_deals(game="heaven-nine", level="random"):
    return json.loads(_text_of(game, level))


def checked(record):
    return record_of_file(json.dumps(record).encode(), "tea.json", "en")


def views_in(steps):
    """Yield each step's view, put together as the page does it."""
    view = {"history": []}
    for step in steps:
        view = view | step["changes"] | {"history": view["history"] + step["events"]}
        yield step["moves_made"], view


def upload(server, content, **query):
    if isinstance(content, dict):
        content = json.dumps(content).encode()
    return server.http.post("/review/files", content=content, params={"name": "tea.json", **query})


def opened(server, record):
    """Upload a record, and return the path under which the server has it."""
    return "/review/" + upload(server, record).raise_for_status().json()["id"]
