"""A family's season, on the keeper's phone, the grandmother's and a watcher's."""

from playwright.sync_api import expect

from tests.browser.test_sheets import check_layout_and_accessibility
from tests.rooms.staged_room import StagedRoom

NAMES = ["Mum", "Dad", "<b>Mei</b>", "婆婆"]


def open_season(visitor, link, query=""):
    """Open a room's season by a link to the room, and return the page."""
    visitor.page.goto(link.replace("#", f"/season{query}#"))
    return visitor.page


def expect_league(page, *rows):
    expect(page.locator(".league .place")).to_have_text([rank for rank, _, _ in rows])
    expect(page.locator(".league bdi")).to_have_text([name for _, name, _ in rows])
    expect(page.locator(".league strong")).to_have_text([figure for _, _, figure in rows])


def test_a_family_follows_its_season_settles_up_and_starts_the_next(server, visit):
    room, (mum, dad, mei, gran) = StagedRoom(server, NAMES), NAMES
    first = room.play(NAMES, [10, -4, -6, 0], stake="0.5")
    room.play(NAMES, [-8, 6, 0, 2], stake="0.5")
    room.play([mum, gran], [3, 1], game="shuanglu")
    keeper, member = visit(server, "phone"), visit(server, "phone")
    mums, grans = open_season(keeper, room.link(mum)), open_season(member, room.link(gran))
    expect_league(grans, ("1=", mum, "+2"), ("1=", dad, "+2"), ("1=", gran, "+2"), ("4", mei, "−6"))
    expect(grans.locator(".chart polyline")).to_have_count(4)

    room.type_scores(first, [20, -4, -6, -10])
    by_total = ("1", mum, "+12"), ("2", dad, "+2"), ("3", mei, "−6"), ("4", gran, "−8")
    expect_league(grans, *by_total)
    member.tap(grans.get_by_role("radio", name="Best few"))
    grans.get_by_label("Matches that count").fill("1")
    by_best = ("1", mum, "+20"), ("2", dad, "+6"), ("3", gran, "+2"), ("4", mei, "0")
    expect_league(grans, *by_best)
    grans.reload()
    expect_league(grans, *by_best)
    expect_league(mums, *by_total)

    expect(grans.locator(".own-balance")).to_have_text("You owe 4.")
    member.press("Mark as paid")
    expect(grans.get_by_label("Amount")).to_have_value("4")
    grans.get_by_label("Amount").fill("1.5")
    member.press("Mark as paid")
    expect(grans.locator(".own-balance")).to_have_text("You owe 2.50.")
    check_layout_and_accessibility(member)
    member.press("Undo")
    expect(grans.get_by_role("dialog")).to_contain_text(f"{gran} paid {mum} 1.50")
    member.press("Undo")
    expect(grans.locator(".own-balance")).to_have_text("You owe 4.")
    expect(grans.get_by_role("button", name="Delete")).to_have_count(0)

    keeper.press("Close this season…")
    mums.get_by_label("This season's name").fill("Winter")
    keeper.press("Close the season")
    expect(grans.locator(".season-heading h2")).to_have_text("Season 2")
    member.tap(grans.get_by_role("link", name="Settings"))
    member.tap(grans.get_by_role("button", name="Leave the room"))
    member.tap(grans.get_by_role("dialog").get_by_role("link", name="Winter: You owe 4."))
    mark = grans.get_by_role("button", name="Mark as paid")
    expect(mark).to_be_in_viewport()
    member.tap(mark)
    member.tap_twice(grans.get_by_role("dialog").get_by_role("button", name="Mark as paid"))
    expect(grans.locator(".own-balance")).to_have_text("You owe nothing, and are owed nothing.")
    expect(grans.locator(".made > li")).to_have_count(1)

    mums.get_by_role("combobox", name="Season").select_option(label="Winter")
    keeper.tap(mums.locator(f"[data-match='{first}']").get_by_role("button", name="Delete"))
    keeper.press("Delete for good")
    expect_league(grans, ("1", dad, "+6"), ("2", gran, "+2"), ("3", mei, "0"), ("4", mum, "−8"))
    check_layout_and_accessibility(keeper)

    member.tap(grans.locator(".league").get_by_role("link", name=mum))
    expect(grans.locator(".rating h3")).to_have_count(2)
    expect(grans.locator(".meetings").last.locator("tbody td")).to_have_text(["1", "0", "0"])
    check_layout_and_accessibility(member)
    member.press("Download as CSV")
    grans.get_by_role("dialog").get_by_role("combobox").select_option(label="All time")
    with grans.expect_download() as saving:
        member.press("Payments")
    assert saving.value.suggested_filename == "Payments The Chans All time.csv"
    assert f"{gran},{mum},4,{gran}" in saving.value.path().read_text("utf-8-sig")

    keeper.tap(keeper.page.get_by_role("link", name="Open the sheet").last)
    expect(keeper.page.locator(".settlement")).to_contain_text("added to the season's debts")


def test_a_watcher_reads_a_crowds_season_in_large_chinese_and_sees_no_money(server, visit):
    room = StagedRoom(server, ["阿媽"])
    for table in range(12):
        players = [f"{'很長的名字' * 3}{(3 * table + seat) % 30}" for seat in range(4)]
        room.play(players, [1000 * table, -1000 * table, 5, -5], stake="1")
    watcher = visit(server, "phone", locale="zh-HK")
    watcher.store({"setting.large": True})
    page = open_season(watcher, room.link("watch"), "?season=9&by=best&best=x")
    expect(page.locator(".league tbody tr")).to_have_count(10)
    expect(page.locator(".chart polyline")).to_have_count(3)
    page.locator("[data-key=pick]").select_option(label=f"{'很長的名字' * 3}1")
    expect(page.locator(".chart polyline")).to_have_count(4)
    watcher.press("較早的對局")
    expect(page.locator(".matches > li")).to_have_count(2)
    expect(page.locator(".season-money")).to_have_count(0)
    check_layout_and_accessibility(watcher)
