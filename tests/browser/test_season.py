"""A family's season, on the keeper's phone, the grandmother's and a watcher's."""

from playwright.sync_api import expect

from tests.browser.test_tournament import check_layout_and_accessibility

NAMES = ["Mum", "Dad", "<b>Mei</b>", "婆婆"]


class HttpRoom:
    """A room that is filled through its routes. Its first name is the keeper's."""

    def __init__(self, server, names):
        self.http, self.tokens = server.http, {}
        opened = self.http.post("/club/rooms", json={"title": "The Chans", "name": names[0]}).json()
        self.id, self.token = opened["id"], opened["token"]
        self.path, self.tokens[names[0]] = f"/club/rooms/{self.id}", self.token
        invite = self.call(f"{self.path}/links", link="join")["secret"]
        for name in names[1:]:
            self.tokens[name] = self.call(f"{self.path}/join", invite=invite, name=name)["token"]

    def call(self, path, **body):
        headers = {"Authorization": f"Bearer {self.token}"}
        answer = self.http.request(
            "POST" if body else "GET", path, json=body or None, headers=headers
        )
        return answer.raise_for_status().json()

    def play(self, players, totals, game="mahjong", **options):
        sheet = self.call(f"{self.path}/sheets", game=game, players=players, options=options)
        self.type_scores(sheet["id"], totals)
        return sheet["id"]

    def type_scores(self, sheet_id, totals):
        path = f"/club/sheets/{sheet_id}"
        seen = self.call(path)["version"]
        self.call(f"{path}/changes", do="final-scores", seen=seen, totals=totals)

    def open_as(self, visitor, name, page="/season"):
        visitor.page.goto(f"/room/{self.id}{page}#me={self.tokens[name]}")
        return visitor.page


def expect_league(page, *rows):
    expect(page.locator(".league .place")).to_have_text([rank for rank, _, _ in rows])
    expect(page.locator(".league bdi")).to_have_text([name for _, name, _ in rows])
    expect(page.locator(".league strong")).to_have_text([figure for _, _, figure in rows])


def test_a_family_follows_its_season_settles_up_and_starts_the_next(server, visit):
    room, (mum, dad, mei, gran) = HttpRoom(server, NAMES), NAMES
    first = room.play(NAMES, [10, -4, -6, 0], stake="0.5")
    room.play(NAMES, [-8, 6, 0, 2], stake="0.5")
    room.play([mum, gran], [3, 1], game="shuanglu")
    keeper, member = visit(server, "phone"), visit(server, "phone")
    hers, grans = room.open_as(keeper, mum), room.open_as(member, gran)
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
    expect_league(hers, *by_total)

    expect(grans.locator(".own-balance")).to_have_text("You owe 4.")
    member.press("Part…")
    grans.get_by_label("Amount").fill("1.5")
    member.press("Mark as paid")
    expect(grans.locator(".own-balance")).to_have_text("You owe 2.50.")
    check_layout_and_accessibility(member)
    member.press("Undo")
    expect(grans.locator(".own-balance")).to_have_text("You owe 4.")
    expect(grans.get_by_role("button", name="Delete")).to_have_count(0)

    keeper.press("Close this season…")
    hers.get_by_label("This season's name").fill("Winter")
    keeper.press("Close the season")
    expect(grans.locator(".season-heading h2")).to_have_text("Season 2")
    member.tap(grans.get_by_role("link", name="Winter: You owe 4."))
    mark = grans.get_by_role("button", name="Mark as paid")
    expect(mark).to_be_in_viewport()
    member.tap_twice(mark)
    expect(grans.locator(".own-balance")).to_have_text("You owe nothing, and are owed nothing.")
    expect(grans.locator(".made > li")).to_have_count(1)

    hers.get_by_role("combobox", name="Season").select_option(label="Winter")
    keeper.tap(hers.locator(f"[data-match='{first}']").get_by_role("button", name="Delete"))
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


def test_a_watcher_reads_a_crowds_season_in_large_chinese_and_sees_no_money(server, visit):
    room = HttpRoom(server, ["阿媽"])
    for table in range(12):
        players = [f"{'很長的名字' * 3}{(3 * table + seat) % 30}" for seat in range(4)]
        room.play(players, [1000 * table, -1000 * table, 5, -5], stake="1")
    secret = room.call(f"{room.path}/links", link="watch")["secret"]
    watcher = visit(server, "phone", locale="zh-HK")
    watcher.store({"setting.large": True})
    page = watcher.page
    page.goto(f"/room/{room.id}/season?season=9&by=best&best=x#watch={secret}")
    expect(page.locator(".league tbody tr")).to_have_count(10)
    expect(page.locator(".chart polyline")).to_have_count(3)
    page.locator("[data-key=pick]").select_option(label=f"{'很長的名字' * 3}1")
    expect(page.locator(".chart polyline")).to_have_count(4)
    watcher.press("較早的對局")
    expect(page.locator(".matches > li")).to_have_count(2)
    expect(page.locator(".season-money")).to_have_count(0)
    check_layout_and_accessibility(watcher)
