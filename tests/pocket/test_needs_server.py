"""What needs a server says so, and how to get one. Nothing else in the pocket speaks of one."""

import re

import pytest
from playwright.sync_api import expect

from chaguan.core.words import say
from tests.browser.test_languages import HOW_TO_GET_A_SERVER, english_words
from tests.club.keeper import start_sheet

OF_A_SERVER = re.compile(r"server|connect|\blink\b|\bfollow\b|Wi-Fi|\bQR\b", re.IGNORECASE)


def expect_to_be_told(me, key):
    dialog = me.page.locator("dialog.needs-server")
    expect(dialog).to_contain_text(say(key))
    expect(dialog.locator("code")).to_have_text("python3 run.py --share")
    me.press("Close")
    expect(dialog).to_have_count(0)


def words_of_a_server(me):
    """Return the lines on show that speak of one, but for those that say what needs it."""
    true_lines = {say("pocket.server.needed"), say("pocket.server.for-others")}
    true_lines |= {say("pocket.server.how")}
    lines = set(me.page.locator("body").inner_text().splitlines())
    return sorted(filter(OF_A_SERVER.search, lines - true_lines))


def test_friends_and_tournaments_need_a_server(pocket, visit):
    me = visit(pocket, "phone")
    me.go_home()
    me.press("Mahjong with friends")
    expect(me.page.locator("dialog.needs-server")).to_be_visible()
    assert me.serious_faults() == []
    expect_to_be_told(me, "pocket.server.for-friends")
    for address in ("/", "/club"):
        me.page.goto(address)
        me.tap(me.page.get_by_role("button", name="Run a tournament"))
        expect_to_be_told(me, "pocket.server.for-tournament")
        assert words_of_a_server(me) == []


def test_watching_a_table_and_following_a_sheet_need_a_server(pocket, visit):
    me = visit(pocket, "phone")
    me.join(pocket.open_table("shuanglu"))
    for tool in ("link.watch", "link.move"):
        me.press("Settings")
        me.press(say(tool))
        expect_to_be_told(me, "pocket.server.for-table")
        me.page.keyboard.press("Escape")

    keeper = start_sheet(pocket, "mahjong")
    me.page.goto(f"/sheet/{keeper.id}#key={keeper.token}")
    me.press("Share")
    expect_to_be_told(me, "pocket.server.sheet-as-file")
    me.press("More")
    assert words_of_a_server(me) == []
    with me.page.expect_download() as saving:
        me.tap("dialog a[download]")
    assert saving.value.path().read_bytes() == keeper.get("/sheet.csv").content


def test_it_is_said_in_chinese_too(pocket, visit):
    me = visit(pocket, "phone", locale="zh-HK")
    me.go_home()
    me.tap(".club-links button")
    expect(me.page.locator("dialog.needs-server")).to_contain_text("比賽需要伺服器")
    assert english_words(me.page) == HOW_TO_GET_A_SERVER
    me.page.keyboard.press("Escape")
    me.press("開房間")
    expect(me.page.locator("dialog.needs-server")).to_contain_text("房間需要伺服器")


@pytest.mark.parametrize(("kind", "key"), [("t", "no-table"), ("sheet", "no-sheet")])
def test_an_address_from_another_device_says_where_things_stay(pocket, visit, kind, key):
    me = visit(pocket, "phone")
    me.page.goto(f"/{kind}/{'0' * 32}")
    expect(me.page.locator("body")).to_contain_text(say(f"pocket.instead.{key}"))
    assert words_of_a_server(me) == []
