"""A family's room, on its members' phones: making it, getting in, and looking after it."""

import re

from playwright.sync_api import expect

from tests.rooms.staged_room import StagedRoom

BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); },
})"""


def expect_to_be(visitor, name):
    expect(visitor.page.locator(".masthead p")).to_have_text(f"You are {name}")


def choose(visitor, action, row=None):
    """Tap one of a list of actions, after the button of the row that has them."""
    if row:
        visitor.press(f"More for {row}")
    visitor.tap(visitor.page.get_by_role("button", name=action).last)


def answer(visitor, action):
    visitor.press(action)
    visitor.page.wait_for_selector("dialog.room-form", state="detached")


def follow(visitor, link):
    visitor.tap(visitor.page.get_by_role("link", name=link, exact=True))


def test_a_room_is_made_joined_and_played_in_and_a_wiped_phone_comes_back(relative):
    mum, gran = relative("phone"), relative("phone")
    mum.go_home()
    follow(mum, "Make a room")
    mum.page.get_by_label("The room's name").fill("The <b>Chans</b>")
    mum.page.get_by_label("Your name").fill("Mum")
    mum.press("Make the room")
    mum.press("Invite people")
    invitation = mum.link("Invitation")
    room = invitation.partition("#")[0]
    mum.press("Done")
    mum.press("Save our rules")
    mum.page.get_by_label("What you call them").fill("Sunday")
    mum.tap(mum.page.get_by_role("radio", name="Shuanglu"))
    mum.page.wait_for_selector(".chosen-rule-set")
    mum.page.get_by_label("What a token is worth").fill("0.5")
    answer(mum, "Save")
    expect(mum.page.locator(".our-rules")).to_contain_text(re.compile("Shuanglu.*Stake: 0.5"))

    gran.page.goto(invitation)
    gran.page.get_by_label("Your name").fill("mum")
    gran.press("Join the room")
    expect(gran.page.locator(".problem:visible")).to_contain_text("already called")
    gran.page.get_by_label("Your name").fill("Gran")
    gran.press("Join the room")
    personal_link = gran.link("Gran's personal link")
    assert gran.page.url == personal_link
    assert gran.serious_faults() == []
    gran.press("I have saved it")
    expect(gran.page).to_have_url(room)
    expect(gran.page.locator(".next-steps")).to_have_count(0)
    expect(mum.page.locator(".here-now li")).to_have_text(["Gran"])

    mum.press("Open a table")
    expect(gran.page.locator(".open-items li")).to_contain_text("MumOne free seatStake: 0.5")
    assert gran.serious_faults() == []
    gran.press("Sit down")
    gran.page.wait_for_selector(".name-tag")
    gran.go_home()
    expect(gran.page.locator(".your-rooms a")).to_have_text("The <b>Chans</b>You are Gran")
    gran.page.goto(invitation)
    expect_to_be(gran, "Gran")

    gran.page.evaluate("localStorage.clear()")
    gran.page.reload()
    gran.page.get_by_label("Or paste your link here").fill(f"My link: {personal_link}.")
    gran.press("Open this link")
    expect(gran.page.locator(".open-items li")).to_be_visible()
    expect(gran.page.locator(".next-steps")).to_have_count(0)
    follow(gran, "Back to my seat")
    gran.page.wait_for_selector(".name-tag")

    gran.page.goto(f"{room}/settings")
    choose(gran, "Forget the room on this device")
    answer(gran, "Forget it")
    assert room.rpartition("/")[2] not in gran.page.evaluate("JSON.stringify(localStorage)")


def test_no_link_takes_a_members_place_unasked(server, relative):
    room, me = StagedRoom(server, ["Mum", "Dad"]), relative("phone")
    room.open_table("Mum")
    me.page.goto(room.link("watch"))
    expect_to_be(me, "watching")
    expect(me.page.locator("main .button:visible")).to_have_text(["Watch"])

    dead, cut = f"{room.path}#me={'0' * 32}", room.link("Mum")[:-5]
    for link in (room.link("Dad").replace("#", "%23"), room.link("watch"), dead, cut):
        me.page.goto("/tea")
        me.page.goto(link)
        expect_to_be(me, "Dad")
        expect(me.page).to_have_url(me.address + room.path)
    for choice, name in (("Stay as Dad", "Dad"), ("Change to Mum", "Mum")):
        me.page.goto(room.link("Mum"))
        me.press(choice)
        expect_to_be(me, name)


def test_with_no_storage_a_member_joins_and_plays_for_the_visit(server, relative):
    room, me = StagedRoom(server, ["Mum"]), relative("phone", no_cache=True)
    me.page.add_init_script(BLOCK_STORAGE)
    me.page.goto(room.link("join"))
    me.page.get_by_label("Your name").fill("Gran")
    me.press("Join the room")
    me.press("Later")
    follow(me, "Members")
    expect(me.page.locator(".member-list bdi")).to_have_text(["Gran", "Mum"])
    follow(me, "Play")
    me.press("Open a table")
    me.page.wait_for_url("**/t/*")
    expect(me.page.locator(".waiting-screen")).to_contain_text("Free seat")

    follow(me, "Back to the room")
    follow(me, "Settings")
    choose(me, "Forget the room on this device")
    answer(me, "Forget it")
    expect(me.page).to_have_url(f"{me.address}{room.path}/settings")


def test_a_lost_answer_loses_nobody_their_place(server, relative):
    room, me = StagedRoom(server, ["Mum"]), relative("phone")
    me.page.goto(room.link("join"))
    me.page.get_by_label("Your name").fill("Gran")
    me.lose_answers_to("/join")
    me.press("Join the room")
    expect(me.page.locator(".problem:visible")).to_have_text(me.words_for_no_answer)
    me.page.reload()
    me.press("Join the room")
    old_link = me.link("Gran's personal link")

    me.page.goto(f"{room.path}/settings")
    choose(me, "Replace my link")
    me.lose_answers_to("/changes")
    with me.page.expect_event("load"):
        me.press("Make the link")
    choose(me, "My personal link")
    assert me.link("Gran's personal link") != old_link


def test_a_keeper_looks_after_the_rules_and_the_members_and_deletes_the_room(server, relative):
    room = StagedRoom(server, ["Mum", "Dad", "Dad's new phone", "Uncle"])
    mum, dad = relative("desktop"), relative("phone")
    room.open_table("Uncle")
    dad.page.goto(room.link("Dad"))
    mum.page.goto(room.link("Mum"))
    expect(dad.page.locator(".open-items li")).to_have_count(1)
    mum.tap(".open-items .more")
    choose(mum, "Delete")
    answer(mum, "Delete")
    expect(dad.page.locator(".open-items li")).to_have_count(0)

    rules = room.show()["presets"][0]["table"]
    choose(mum, "Change the rules", row="The Chans")
    mum.tap(mum.page.get_by_role("radio", name="Bot").last)
    answer(mum, "Save")
    assert room.show()["presets"][0]["table"] == {**rules, "seats": ["human"] * 3 + ["regular"]}

    follow(mum, "Members")
    choose(mum, "Merge with another name", row="Dad's new phone")
    mum.page.get_by_label("is the same person as").select_option(label="Dad")
    expect(mum.page.locator("dialog")).to_contain_text("Dad's present link stops.")
    answer(mum, "Merge")
    expect(dad.page.get_by_role("alert")).to_contain_text("link to the room has stopped")
    choose(mum, "Issue a new personal link", row="Dad")
    answer(mum, "Make the link")
    dad.page.goto(mum.link("Dad's personal link"))
    expect(dad.page.locator(".next-steps")).to_contain_text("personal link")
    expect_to_be(dad, "Dad")
    mum.press("Done")
    choose(mum, "Remove", row="Uncle")
    expect(mum.page.locator("dialog.room-form")).to_contain_text("are withdrawn too")
    answer(mum, "Remove")
    assert mum.serious_faults() == []

    follow(dad, "Settings")
    choose(dad, "Leave the room")
    dad.tap(dad.page.get_by_role("switch", name="Take my name off too"))
    answer(dad, "Leave the room")
    expect(dad.page.get_by_role("alert")).to_have_text("You have left the room.")
    expect(mum.page.locator(".member-list bdi")).to_have_text(["Mum", "№2", "Uncle"])

    follow(mum, "Settings")
    choose(mum, "Delete the room")
    mum.press("Delete the room")
    expect(mum.page.locator("dialog")).to_contain_text("Nothing was deleted")
    mum.tap("dialog [role=switch]")
    answer(mum, "Delete the room")
    assert room.show()["code"] == "room.missing"
    assert mum.stored("setting.rooms") == {}
