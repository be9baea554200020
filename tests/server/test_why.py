"""Asking "Why can't I…?" and checking an action, which must reveal nothing hidden."""

from dataclasses import replace

from chaguan.core.errors import IllegalAction
from chaguan.service.tables import serializers
from chaguan.service.tables.seats import HUMAN, Seat
from tests.games import test_mahjong as mahjong
from tests.server.client import Client, refused, sit
from tests.service.tables import played, standing_at


def after_a_discard():
    """Seat 1 must pass, and seat 3 has a win to think about."""
    state = mahjong.table(mahjong.DEALER, mahjong.IDLE[1], mahjong.CHOWS, mahjong.WINS)
    return played(standing_at(state), 0, "discard 5s")


def checked(table, seat, action):
    try:
        return serializers.check(table, seat, action)
    except IllegalAction as refusal:
        return refusal.code


def test_neither_why_nor_check_shows_that_somebody_else_is_still_thinking():
    before = after_a_discard()
    after = played(before, 1, "pass")
    assert serializers.why_not(after, 1) == serializers.why_not(before, 1)
    for action in ("pass", "pung", "discard 3m"):
        assert checked(after, 1, action) == checked(before, 1, action)


def test_a_tile_that_went_by_is_explained_until_the_seats_next_move():
    def questions(table):
        return [doubt["question"]["key"] for doubt in serializers.why_not(table, 1)]

    table = after_a_discard()
    for seat in (1, 2, 3):
        table = played(table, seat, "pass")
    assert table.to_act == (1,)
    assert questions(table) == ["question.win", "question.mahjong.claim"]
    assert questions(played(table, 1, "discard 3m")) == ["question.win"]
    assert serializers.why_not(replace(table, seats=(Seat(HUMAN, 0),) * 4), 1) == []


def test_why_is_for_seated_players(server):
    me = sit(server, "shuanglu", options={"first": "white"})
    me.prompt()
    assert me.get("/why").json()["doubts"][-1] == {
        "question": {"key": "question.shuanglu.bear-off", "values": {}},
        "answer": {"key": "answer.shuanglu.not-home", "values": {"count": 10}},
    }
    refused(Client(server, me.table()["id"]).get("/why"), 401, "server.no-token")
