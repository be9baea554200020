"""A database and a browser's storage as the first release left them, with play in progress."""

import json
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.club.keeper import Keeper
from tests.club.organiser import Organiser
from tests.server.client import Client

STORED = Path(__file__).parents[1] / "golden" / "first-release"
EXPECTED = json.loads((STORED / "expected.json").read_bytes())


@pytest.fixture
def upgraded(seeded_server, tmp_path):
    shutil.copy(STORED / "chaguan.db", tmp_path)
    with seeded_server(tmp_path) as running:
        yield running
    assert running.log.read_bytes() == b""


def test_the_database_opens_as_it_was(upgraded):
    for stored in EXPECTED["tables"]:
        table = Client(upgraded, stored["id"], stored["token"]).table()
        table["totals"] = table["view"] and table["view"]["totals"]
        table["actions"] = table["prompt"] and table["prompt"]["actions"][:3]
        for field in ("status", "options", "seat", "totals", "actions"):
            assert table[field] == stored[field]

    sheet, tournament = EXPECTED["sheet"], EXPECTED["tournament"]
    assert Keeper(upgraded, sheet["id"], sheet["token"]).sheet()["totals"] == sheet["totals"]
    standings = Organiser(upgraded, tournament["id"], tournament["token"]).tournament()["standings"]
    for row, stored in zip(standings, tournament["standings"], strict=True):
        assert row.items() >= stored.items()


def test_a_browser_goes_on_where_it_was(upgraded, visit):
    me = visit(upgraded, "phone")
    me.go_home()
    kept = json.loads((STORED / "browser.json").read_bytes())
    me.page.evaluate("kept => Object.assign(localStorage, kept)", kept)
    me.go_home()
    expect(me.page.locator("#usual-mahjong")).to_contain_text("Hong Kong rules · Minimum faan: 1")
    expect(me.page.locator(".unfinished .offer")).to_have_count(1)
    expect(me.page.locator(".past-matches li")).to_have_count(2)

    for stored in EXPECTED["tables"][:3]:
        expect(me.page.locator(f".unfinished a[href='/t/{stored['id']}']")).to_have_count(1)
    me.page.goto(f"/t/{EXPECTED['tables'][0]['id']}")
    assert me.wait_for_turn()
    me.take_turn()

    me.page.goto("/club")
    expect(me.page.get_by_role("link", name="Spring Cup")).to_be_visible()
    me.tap(me.page.get_by_role("link", name="Sunday"))
    expect(me.page.get_by_role("button", name="婆婆 won", exact=True)).to_be_visible()
