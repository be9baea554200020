"""Changing seats and sitting out in turn, on a phone. The rules are tested in tests/club."""

from playwright.sync_api import expect

from tests.browser.test_sheets import (
    check_layout_and_accessibility,
    choose,
    correct,
    expect_scores,
    expect_totals,
    save,
)
from tests.club.keeper import start_sheet

FIVE = ["Mei", "Wen", "Bo", "Lan", "Uncle"]


def expect_seated(visitor, names):
    expect(visitor.page.locator(".entry-bar .by-seat button")).to_have_text(names.split())


def start_with_five(visitor):
    page = visitor.page
    page.goto("/club")
    page.get_by_label("Rule").first.select_option("hong-kong")
    visitor.press("Add a player")
    for box, name in zip(page.locator(".names input").all(), FIVE, strict=True):
        box.fill(name)
    visitor.press("Start the sheet")


def test_five_take_turns_and_a_sixth_arrives(visit, server):
    keeper = visit(server, "phone")
    page = keeper.page
    start_with_five(keeper)
    expect(page.locator(".entry-bar p")).to_have_text("How do you take turns to sit out?")
    check_layout_and_accessibility(keeper)
    keeper.press("Whoever lost most gets up")

    keeper.press("Wen won")
    choose(keeper, "fed_by", "Bo")
    choose(keeper, "faan", "3")
    save(keeper)
    expect_seated(keeper, "Mei Wen Uncle Lan")
    keeper.press("Uncle won")
    choose(keeper, "fed_by", "Mei")
    choose(keeper, "faan", "4")
    save(keeper)
    expect_totals(keeper, "−64 32 −32 0 64")
    expect(page.locator(".totals .sits-out")).to_contain_text("Mei")
    check_layout_and_accessibility(keeper)

    # Somebody else lost the first deal, yet the second keeps its players.
    correct(keeper, 2)
    choose(keeper, "fed_by", "Lan")
    save(keeper)
    expect_totals(keeper, "−64 32 0 −32 64")

    keeper.tap(".entry-bar .to-menu")
    keeper.press("Names, title and rules")
    keeper.press("Add a player")
    # Were Uncle's box to go, the newcomer's would rename him and take his scores.
    expect(page.locator(".spare-player")).to_have_count(1)
    page.get_by_label("Player 6", exact=True).fill("Kit")
    keeper.press("Save")
    expect(page.locator(".sitting-out li")).to_have_text(["Mei−64", "Kit0"])
    keeper.press("Change seats")
    expect(page.get_by_label("Taking turns")).to_have_value("loser")
    page.get_by_label("East · dealer").select_option(label="Kit")
    check_layout_and_accessibility(keeper)
    save(keeper)
    expect_seated(keeper, "Bo Wen Kit Lan")
    expect_scores(keeper, 3, "−64 0 +64 0")
    check_layout_and_accessibility(keeper)

    keeper.tap("[data-line='5']")
    keeper.press("Strike out")
    expect_seated(keeper, "Bo Wen Uncle Lan")


def test_an_entry_keeps_its_players_when_another_keeper_changes_seats(visit, host):
    other = start_sheet(host, "ta-gou-ta-doi", FIVE[:3], options={"players": 2})
    keeper = visit(host, "phone")
    keeper.page.goto(f"/sheet/{other.id}#key={other.token}")

    keeper.press("Only when we say so")
    keeper.press("Wen won")
    other.change("add", entry={"kind": "seating", "seating": [0, 2]})
    keeper.press("Save")
    keeper.press("Mine came before the change")
    expect_totals(keeper, "−1 1 0")
    expect_seated(keeper, "Mei Bo")

    keeper.press("Bo won")
    other.change("add", entry={"kind": "seating", "seating": [2, 1]})
    keeper.press("Save")
    keeper.press("Enter mine in the new seats")
    save(keeper)
    expect_totals(keeper, "−1 0 1")
