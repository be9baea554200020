"""Playing for a stake, at a table and on a sheet. The arithmetic is tested in tests/core."""

import random
from decimal import Decimal

from playwright.sync_api import expect

from tests.server.client import Client, eventually


def play_to_the_end(*clients):
    luck = random.Random(1)

    def answer_all():
        for client in clients:
            table = client.table()
            if prompt := table["prompt"]:
                client.act(prompt, luck.choice(prompt["actions"])).raise_for_status()
        return table["transfers"] is not None

    eventually(answer_all)


def test_a_guest_is_told_the_stake_and_at_the_end_who_owes_whom(visit, server):
    mei, wen = visit(server, "phone"), visit(server, "phone")
    invitation = mei.invite_friends(
        "Heaven-Nine", "Mei", **{"Deals": "4", "What a point is worth": "0,25"}
    )
    host = mei.client()
    # Only one page needs to draw the match.
    mei.page.goto("/static/web/icon.svg")
    wen.page.goto(invitation)
    expect(wen.page.get_by_text("Stake: 0.25 a point")).to_be_in_viewport()
    wen.accept(invitation, "Wen")
    joined = host.post("/join", invite=invitation.partition("=")[2], name="Bo").json()
    bo = Client(server, host.table()["id"], joined["token"])
    host.post("/bots", seat=3, level="novice").raise_for_status()
    play_to_the_end(host, wen.client(), bo)

    debt = wen.table()["transfers"][0]
    debts = wen.page.locator("dialog.result .debts")
    expect(debts.locator("small").first).to_have_text(f"{debt['amount']} × 0.25")
    shown = debts.locator("strong").first.inner_text()
    assert Decimal(shown) == debt["amount"] * Decimal("0.25")
    expect(debts).to_contain_text("Bots owe nothing")
    expect(debts).to_be_in_viewport(ratio=1)
    assert wen.serious_faults() == []


def test_a_sheet_refuses_a_wrong_stake_and_is_settled_in_money(visit, host):
    keeper = visit(host, "phone")
    page = keeper.page
    page.goto("/club")
    keeper.tap(page.get_by_label("Shuanglu").first)
    box = page.get_by_label("What a token is worth").first
    expect(box).to_have_attribute("inputmode", "decimal")
    fold = page.locator("summary", has_text="Stake").first
    keeper.tap(fold)
    box.press_sequentially("1,000")
    keeper.tap(fold)
    keeper.press("Start the sheet")
    expect(page.get_by_text("A comma could mark thousands")).to_be_visible()

    box.fill("1000.5")
    keeper.press("Start the sheet")
    expect(page.locator(".sheet-status")).to_contain_text("Stake: 1000.5 a token")
    keeper.press("Player 1 won")
    keeper.tap(page.locator("[data-field=way] input").first)
    keeper.press("Save")
    keeper.press("More")
    keeper.press("Finish here, and settle up")
    debt = ["Player 2 pays Player 1", "1 × 1000.5", "1,000.50"]
    expect(page.locator(".settlement li > *")).to_have_text(debt)
    expect(page.locator(".settlement")).to_contain_text("Chaguan moves no money")
