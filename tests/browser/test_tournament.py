"""A club's evening, on the organiser's phone, a player's phone and the projector."""

import random
import re
from itertools import chain

from playwright.sync_api import expect

from scripts.chromium import INSECURE_HOST
from tests.club.organiser import Organiser, expected_standings, start_tournament

NAMES = [
    *("Ada Wong", "陳大文", "Priya Raman", "李小明", "Tomás Ortega", "黃美玲", "Kenji Sato"),
    *("Zoë Müller", "張志強", "Olu Adeyemi", "林嘉欣", "<b>Sam</b>", "何家輝", "Mei Chen"),
    *("Maximiliana Featherstonehaugh", "Ivy"),
]
OVERFLOWING = """[...document.querySelectorAll("html, .dialog-body, .projector-panel, .table-card")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1)
    .map((box) => box.className)"""
FITS_THE_PROJECTOR = """[...document.querySelectorAll("html, .projector-panel, .table-card")]
    .every((box) => box.scrollHeight <= box.clientHeight + 1)"""
DROP_A_FILE = """(text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "players.csv"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


def check_layout_and_accessibility(visitor):
    assert visitor.page.evaluate(OVERFLOWING) == []
    assert visitor.serious_faults() == []


def seated_at(organiser, number):
    shown = organiser.tournament()
    tables = shown["rounds"][number - 1]["tables"]
    return [[shown["names"][player] for player in table["players"]] for table in tables]


def scores_for(players, winners):
    """In simple mahjong, a winner has one from each of the others."""
    return {name: 4 * winners.count(seat) - len(winners) for seat, name in enumerate(players)}


def play_by_the_routes(organiser, number, luck, first_table=1):
    for table, players in list(enumerate(seated_at(organiser, number), 1))[first_table - 1 :]:
        keeper, winners = organiser.keeper(number, table), luck.choices(range(4), k=2)
        for winner in winners:
            keeper.change("add", entry={"winner": winner})
        yield scores_for(players, winners)


def expect_standings(page, tables):
    expected = expected_standings(tables)
    order = sorted(expected, key=lambda name: (expected[name][0], NAMES.index(name)))
    ranks = [rank for rank, *_ in expected.values()]
    cells = []
    for name in order:
        rank, points, score, wins = expected[name]
        place = f"{rank}=" if ranks.count(rank) > 1 else str(rank)
        signed = f"{score:+.1f}".replace("-", "−") if score else "0.0"
        cells += [place, name, f"{points:.2f}", signed, f"{wins:.0%}"]
    expect(page.locator(".standings tbody tr > :nth-child(-n + 5)")).to_have_text(cells)
    return order


def start_from_a_list(host):
    page = host.page
    page.goto("/tournament/new")
    page.get_by_label("Title").fill("Lantern Cup")
    page.get_by_label(re.compile("^Deals")).fill("2")
    page.get_by_label("Tournament rounds").fill("5")
    page.wait_for_selector("textarea")
    page.evaluate(DROP_A_FILE, "\n".join(["Name", *NAMES[:8], "", *NAMES[8:]]))
    expect(page.locator(".forecast")).to_have_text("That makes 4 tables of 4.")
    expect(page.locator("form .problem")).to_have_text([""])
    check_layout_and_accessibility(host)
    host.press("Seat the players")
    host.press("Organiser's link")
    link = host.link("Organiser's link")
    host.press("Close")
    assert "key" not in page.url
    return Organiser(host.server, *re.findall("[0-9a-f]{32}", link))


def copy_from_paper(host, players):
    host.press("Table 2")
    scores = dict(zip(players, [6, -2, -2, -2], strict=True))
    for name, score in scores.items():
        host.page.get_by_label(name).fill(str(abs(score)))
    host.press("Save and finish")
    expect(host.page.locator("dialog .problem")).to_contain_text("up to 12, and should add up to 0")
    check_layout_and_accessibility(host)
    for name, score in scores.items():
        host.page.get_by_label(name).fill(str(score))
    expect(host.page.locator("dialog .problem")).to_be_empty()
    expect(host.page.locator("dialog .caution")).to_have_count(0)
    host.press("Save and finish")
    host.page.wait_for_selector("dialog", state="detached")
    return scores


def find_zoe(player):
    box = player.page.get_by_role("searchbox")
    nearest = {"zoe": "Zoë Müller", "陈大文": "陳大文", "Pryia": "Priya Raman", "Ivu": "Ivy"}
    for typed, name in nearest.items():
        box.fill(typed)
        expect(player.page.locator(".finder [data-key]")).to_have_text([name])
    box.fill("张")
    player.tap(player.page.get_by_text("All the names", exact=True))
    expect(player.page.locator(".finder [data-key]")).to_have_count(len(NAMES))
    player.press("Zoë Müller")


def test_sixteen_players_go_from_a_list_to_the_final_standings(visit, server):
    host = visit(server, "phone")
    organiser = start_from_a_list(host)
    first, second, *_ = seating = seated_at(organiser, 1)
    projector = visit(server, "laptop", locale="zh-HK")
    projector.page.goto(f"/tournament/{organiser.id}?projector")
    expect(projector.page.locator(".table-card bdi")).to_have_text([*chain(*seating)])

    # A player is handed the key to table 1, keeps its sheet, and then looks for their next table.
    host.press("Table 1")
    host.tap("dialog summary")
    player = visit(server, "phone")
    player.page.goto(host.link("Keeper's link"))
    host.press("Close")
    for name in first[1:3]:
        player.press(f"{name} won")
        player.press("Save")
        player.page.wait_for_selector("dialog", state="detached")
    host.press("Table 1")
    expect(host.page.locator("dialog .caution")).to_contain_text("already has these final scores")
    host.press("Close")
    tables = [scores_for(first, [1, 2]), copy_from_paper(host, second)]
    expect_standings(projector.page, tables)
    check_layout_and_accessibility(projector)
    assert projector.page.evaluate(FITS_THE_PROJECTOR)

    player.tap(player.page.get_by_role("link", name="Lantern Cup"))
    find_zoe(player)
    luck = random.Random(1)
    tables += play_by_the_routes(organiser, 1, luck, first_table=3)
    table = 1 + ["Zoë Müller" in each for each in seated_at(organiser, 2)].index(True)
    expect(player.page.locator(".next-table a")).to_have_text(f"Round 2: table {table}")
    expect(player.page.locator(".organiser")).to_have_count(0)
    check_layout_and_accessibility(player)

    for number in range(2, 6):
        tables += play_by_the_routes(organiser, number, luck)
    host.tap(host.page.get_by_label("Standings"))
    winner, *_ = expect_standings(host.page, tables)
    expect(host.page.get_by_role("heading", name="Final standings")).to_be_visible()
    check_layout_and_accessibility(host)
    expect(projector.page.locator(".podium bdi").first).to_have_text(winner)
    with host.page.expect_download() as download:
        host.tap(host.page.get_by_role("link", name="Download as CSV"))
    assert download.value.suggested_filename == "Lantern Cup Standings.csv"


def test_scores_from_paper_may_be_totals_or_gains(visit, server):
    organiser = start_tournament(server, "heaven-nine", NAMES[:8], 1)
    host = visit(server, "phone")
    host.page.goto(f"/tournament/{organiser.id}#key={organiser.token}")
    for table, typed in enumerate([(220, 190, 195, 195), (20, -10, -5, -5)], 1):
        host.press(f"Table {table}")
        for seat, number in enumerate(typed):
            host.page.locator("#paper input").nth(seat).fill(str(number))
        host.press("Save and finish")
        host.page.wait_for_selector("dialog", state="detached")
        assert organiser.keeper(1, table).sheet()["totals"] == [220, 190, 195, 195]


def test_paper_replaces_a_tables_totals_and_says_that_it_holds_them(visit, server):
    organiser = start_tournament(server, "mahjong", NAMES[:8], 1, options={"rules": "hong-kong"})
    table = organiser.keeper(1, 1)
    table.change("add", entry={"winner": 1, "fed_by": 2, "faan": 5})
    host = visit(server, "phone")
    page = host.page
    page.goto(f"/tournament/{organiser.id}#key={organiser.token}")
    host.press("Table 1")
    page.wait_for_selector("#paper")
    boxes, signs = page.locator("#paper input").all(), page.locator(".score-boxes button").all()
    # Over 0, 96, -96 and 0, with the sign before the digits or after them.
    steps = [signs[0], boxes[0], "50", signs[1], "20", boxes[2], "100", boxes[3], "30", signs[3]]
    for step in steps:
        if isinstance(step, str):
            page.keyboard.type(step)
        else:
            host.tap(step)
    assert [box.input_value() for box in boxes] == ["−50", "−20", "100", "−30"]
    host.press("Save and finish")
    page.wait_for_selector("dialog", state="detached")

    host.press("Table 1")
    host.tap(page.get_by_role("link", name="Open the sheet"))
    host.tap(page.get_by_role("button", name="5 faan"))
    host.press("Strike out")
    expect(page.locator("dialog").last).to_contain_text("leaves the totals as they are")
    host.press("Leave it as it is")
    host.press("Correct")
    expect(page.locator("dialog .caution")).to_contain_text("leaves the totals as they are")
    host.press("Close")
    host.tap(page.get_by_role("button", name="Adjustment"))
    host.press("Strike out")
    expect(page.locator("dialog").last).to_contain_text("changes who owes whom")

    # A table that did not play has no winner's name to tap.
    page.goto(f"/sheet/{organiser.id}-1-2")
    expect(page.get_by_text("Nothing is written yet")).to_be_visible()
    organiser.keeper(1, 2).change("waive")
    expect(page.get_by_text("Nothing is written yet")).to_be_hidden()


def test_a_crowd_is_seated_again_printed_and_paged_through(visit, server):
    names = [f"Player {number}" for number in range(1, 41)]
    organiser = start_tournament(server, "shuanglu", names, 2)
    organiser.keeper(1, 1).change("add", entry={"winner": 0, "way": "single"})
    host = visit(server, "laptop", host=INSECURE_HOST)
    page, own = host.page, f"/tournament/{organiser.id}"
    page.goto(f"{own}#key={organiser.token}")

    host.press("Table 1")
    expect(page.locator("dialog .caution").last).to_contain_text("still playing")
    host.press("Close")
    host.press("Arrivals and dropouts")
    page.get_by_label("Late arrivals").fill("Late\n\n遲到\n")
    host.tap(page.get_by_text("Who is leaving"))
    page.get_by_label("Player 7", exact=True).check()
    organiser.edit("rename", player=0, name="Ace")
    host.press("Save")
    expect(page.locator("dialog .problem li")).to_have_text(["Player 1 is now called Ace."])
    check_layout_and_accessibility(host)
    host.press("Save mine too")
    expect(page.locator(".notice")).to_contain_text("Seated again from round 2")
    present = sorted({*names, "Ace", "Late", "遲到"} - {"Player 1", "Player 7"})
    for table in range(1, 21):
        organiser.keeper(1, table).change("finish")
    expect(page.locator(".name-column:has(.has-left) bdi")).to_have_text(["Player 7"])

    page.goto(f"{own}?print")
    page.get_by_label("Round", exact=True).select_option("Round 2")
    expect(page.locator(".score-slip bdi")).to_have_text([*chain(*seated_at(organiser, 2))])
    expect(page.locator(".score-slip .qr-code")).to_have_count(20)
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format="A4"))) == 10

    page.goto(f"{own}?projector")
    host.press("Stop paging")
    page.get_by_label("Round", exact=True).select_option("Round 2")
    shown = set()
    for _ in range(2):
        shown |= {*page.locator(".name-lines bdi").all_text_contents()}
        assert page.evaluate(FITS_THE_PROJECTOR)
        page.get_by_role("button", name="Page again").press("ArrowRight")
    assert sorted(shown) == present
