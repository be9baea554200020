"""A sheet and a tournament in a room, opened by tapping members and kept with no key."""

import pytest
from playwright.sync_api import expect

from chaguan.core.words import say
from tests.browser.test_sheets import check_layout_and_accessibility, expect_totals, save
from tests.rooms.staged_room import StagedRoom

MEMBERS = ["Mum", "Dad", "Mei", "婆婆"]


@pytest.fixture
def room(server):
    return StagedRoom(server, MEMBERS, rules={"game": "mahjong", "options": {"stake": "0.5"}})


def pick(visitor, *names):
    for name in names:
        visitor.tap(visitor.page.locator(".member-chips").get_by_label(name, exact=True))


def open_menu(visitor):
    visitor.tap(".masthead .tools button >> nth=1")


def test_a_sundays_sheet_is_opened_with_taps_and_kept_by_its_players(visit, server, room):
    dad, mei = room.admit(visit(server, "phone"), "Dad"), visit(server, "phone")
    dad.page.goto(f"/room/{room.id}")
    dad.tap("a[href*='rules=']")
    expect(dad.page.locator(".rules-in-brief")).to_contain_text("Deals: 4 · Stake: 0.5")
    pick(dad, "婆婆", "Mum", "Dad", "Mum", "Mei")
    dad.press("Start the sheet")
    expect(dad.page.locator("form > .problem")).to_have_text(say("club.members.empty-seat"))
    dad.page.locator(".names input").nth(3).fill("Uncle")
    expect(dad.page.locator(".guest-note")).to_contain_text("Uncle")
    check_layout_and_accessibility(dad)
    dad.press("Start the sheet")
    dad.page.wait_for_url("**/sheet/*")

    mei.page.goto(dad.page.url)
    expect(mei.page.get_by_role("alert")).to_have_text(say("error.room.members-only"))
    room.admit(mei, "Mei").page.reload()
    mei.press("Mei won")
    save(mei)
    expect_totals(dad, "−1 3 −1 −1")
    expect(dad.page.locator(".scoreboard")).to_contain_text("0.5")

    open_menu(dad)
    expect(dad.page.get_by_role("button", name="Delete this sheet")).to_have_count(0)
    with dad.page.expect_download() as download:
        dad.press(say("sheet-page.download"))
    assert "婆婆,Mei,Dad,Uncle" in download.value.path().read_text(encoding="utf-8")
    dad.press(say("sheet-page.mend"))
    pick(dad, "Mei", "Mum")
    dad.press("Save")
    dad.press(say("club.hand-on.yes"))
    expect(mei.page.locator(".entry-bar")).to_be_hidden()
    open_menu(dad)
    dad.press("Put away")
    dad.press("Put away")
    dad.page.wait_for_url(f"**/room/{room.id}")


def test_a_tournament_shows_a_member_their_table_and_a_watcher_the_projector(visit, server, room):
    mum, mei = (room.admit(visit(server, "phone"), name) for name in ("Mum", "Mei"))
    mum.page.goto(f"/club?room={room.id}&new=tournament")
    mum.press(say("club.members.all-or-none"))
    check_layout_and_accessibility(mum)
    mum.press(say("tournament.new.start"))
    expect(mum.page.locator(".organiser")).to_be_visible()

    watcher = room.admit(visit(server), "watch")
    watcher.page.goto(f"{mum.page.url}?projector")
    mei.page.goto(mum.page.url)
    expect(mei.page.locator(".finder h2")).to_have_text("Mei")
    expect(mei.page.locator(".organiser")).to_have_count(0)
    for visitor in (mei, watcher):
        expect(visitor.page.get_by_text("Stake: 0.5 a point")).to_be_visible()
    mei.tap(".next-table a")
    mei.press("Mei won")
    save(mei)
    expect(watcher.page.locator(".projector-standings tbody tr").first).to_contain_text("Mei")

    mum.press(say("tournament.edit.replace"))
    mum.page.get_by_role("combobox", name="Player").select_option(label="Mei")
    mum.page.get_by_role("textbox", name="New name").fill("May")
    mum.press("Save")
    expect(mum.page.get_by_text("The scores written for Mei will count for May")).to_be_visible()

    room.post("changes", do="remove", member=3, takes_name_off=True)
    expect(watcher.page.locator(".page-message")).to_contain_text(say("error.room.bad-link"))
    expect(mum.page.locator(".table-card")).to_contain_text("№3")
