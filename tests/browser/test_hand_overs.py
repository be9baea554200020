"""A table in a room, handing over a seat, and deleting a table, as people do them on phones."""

import json
from pathlib import Path

from playwright.sync_api import expect

from tests.rooms.staged_room import StagedRoom
from tests.server.client import Client, eventually

ONE_DEAL = {"game": "heaven-nine", "options": {"deals": 1, "stake": "0.5"}, "pace": "instant"}


def hand_over(host, name, *, by_name_tag=False):
    """Make the link that hands over somebody's seat, once they are away."""
    expect(host.page.locator(".name-tag", has_text=name)).to_contain_text("Bot sits in")
    if by_name_tag:
        host.tap(host.page.get_by_role("button", name=name))
    else:
        host.press("Settings")
        host.press("Hand over a seat")
    host.press(f"Hand over {name}'s seat")
    return host.link(f"Hand over {name}'s seat")


def test_a_lost_seat_is_handed_to_a_new_phone_and_the_host_then_deletes_the_table(soon_missed):
    mei, new = soon_missed("phone"), soon_missed("phone")
    invitation = mei.host("shuanglu", "Mei", 2, options={"first": "white"})
    joined = mei.client().post("/join", invite=invitation.partition("=")[2], name="Mum").json()
    link = hand_over(mei, "Mum", by_name_tag=True)

    new.page.goto(link)
    new.press("Take the seat")
    new.page.wait_for_selector(".name-tag")
    assert new.table()["seat"] == 1
    told = "Mei handed Mum's seat to a new device."
    expect(mei.page.locator("dialog.handed-over")).to_contain_text(told)
    assert mei.serious_faults() == []
    mei.press("Got it")
    mei.press("Score")
    expect(mei.page.locator("dialog.scores")).to_contain_text(told)
    mei.press("Close")

    old, table_id = soon_missed("phone"), mei.table()["id"]
    old.store({f"seat.{table_id}": {"id": table_id, "token": joined["token"], "game": "shuanglu"}})
    old.page.goto(f"/t/{table_id}")
    expect(old.page.get_by_role("alert")).to_contain_text(told)
    old.press("Watch")
    expect(old.page.locator(".watching")).to_be_visible()

    mei.press("Settings")
    mei.press("Delete the table")
    mei.press("Delete for good")
    mei.page.wait_for_selector(".card")
    expect(new.page.get_by_role("alert")).to_have_text("This table has been deleted.")
    new.go_home()
    assert new.page.locator(".unfinished li").count() == 0


def test_a_match_that_was_removed_from_the_home_page_can_be_deleted(visit, host):
    me = visit(host, "phone")
    me.go_home()
    me.press("Play Shuanglu")
    me.page.wait_for_selector(".name-tag")
    table_id = me.page.url.rpartition("/")[2]
    me.go_home()
    me.press("Remove Shuanglu from this list")
    me.press("Delete for good")
    me.tap("dialog .primary")
    expect(me.page.locator(".unfinished li")).to_have_count(0)
    me.page.goto(f"/t/{table_id}")
    expect(me.page.get_by_role("alert")).to_contain_text("There is no such table.")


def test_members_sit_down_with_a_tap_play_review_and_play_again(soon_missed, impatient_server):
    server, (mum, gran, other) = impatient_server, (soon_missed("phone") for _ in range(3))
    room = StagedRoom(server, ["Mum", "婆婆"])
    room.admit(mum, "Mum")
    room.admit(gran, "婆婆")
    table = {**ONE_DEAL, "seats": ["human", "human", "novice", "novice"]}
    table_id = room.post("tables", table=table)["id"]
    mum.page.goto(f"/t/{table_id}")
    mum.press("Link to this table")
    link = mum.link("Link to this table")
    mum.press("Close")
    assert link == f"{mum.address}/t/{table_id}"

    other.page.goto(link)
    expect(other.page.get_by_role("alert")).to_contain_text("only for the room's members")
    gran.page.goto(link)
    gran.page.wait_for_selector(".seats li")
    assert gran.serious_faults() == []
    gran.press("Sit down")
    gran.page.wait_for_selector(".name-tag")

    gran.go_home()
    expect(gran.page.locator(".unfinished")).to_contain_text("The Chans")
    other.page.goto(hand_over(mum, "婆婆"))
    other.press("Take the seat")
    other.page.wait_for_selector(".name-tag")
    expect(other.page.locator("a[href^='/room/']")).to_have_count(0)
    mum.press("Got it")
    gran.tap(".unfinished a")
    gran.press("Got it")
    gran.press("Take my seat back")
    expect(other.page.get_by_role("alert")).to_contain_text("handed to another device")
    mum.press("Got it")

    seats = [Client(server, table_id, token) for token in room.tokens.values()]

    def play_on():
        for seat in seats:
            if prompt := seat.table()["prompt"]:
                seat.act(prompt)
        return seats[0].table()["status"] == "over"

    eventually(play_on, seconds=60)
    gran.page.wait_for_selector("dialog.result")
    mum.press("Rematch")
    mum.page.wait_for_selector(".seats li")
    gran.press("Join the rematch")
    gran.page.wait_for_url(mum.page.url)
    mum.page.wait_for_selector(".name-tag")
    mum.press("Settings")
    mum.press("Put the table away")
    mum.tap("dialog.question .primary")
    expect(gran.page.get_by_role("alert")).to_contain_text("put away")

    gran.page.goto(f"/review/{table_id}")
    expect(gran.page.get_by_role("link", name="Back to The Chans")).to_be_visible()
    gran.press("Moves")
    expect(gran.page.get_by_text("Mum handed 婆婆's seat to a new device.")).to_be_visible()
    with gran.page.expect_download() as saved:
        gran.tap(gran.page.get_by_role("link", name="Save"))
    record = json.loads(Path(saved.value.path()).read_text(encoding="utf-8"))
    assert record["deals"][0]["hand_overs"] == [{"seat": 1, "by": 0}, {"seat": 1, "by": 1}]
