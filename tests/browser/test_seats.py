"""One person has one seat, however they come to it, and the table waits for the absent."""

import json

import pytest
from playwright.sync_api import expect

import chaguan
from scripts.staging import as_pushed, stage
from tests.browser.test_together import WHITE_FIRST, invitation_to, name_tag
from tests.server.client import Client, eventually
from tests.server.test_together import finish_the_match

NAMES = ["Mei", "Wen", "Kit"]


class Friends:
    """Three friends' match of one deal, which programs play. Each may also have a browser."""

    def __init__(self, server):
        self.server = server
        options = {"players": 3, "deals": 1}
        host = server.open_table("ta-gou-ta-doi", name="Mei", seats=["human"] * 3, options=options)
        door = Client(server, host["id"])
        guests = [door.post("/join", invite=host["invite"], name=name).json() for name in NAMES[1:]]
        self.id = host["id"]
        self.seats = [Client(server, self.id, seated["token"]) for seated in (host, *guests)]

    def open_on(self, visitor, name):
        token = self.seats[NAMES.index(name)].token
        visitor.page.goto(f"/t/{self.id}#seat={token}")
        visitor.page.wait_for_selector(".name-tag")
        return visitor

    def offer_a_rematch(self):
        finish_the_match(self.seats)
        offer = self.seats[0].post("/rematch").json()
        self.rematch = Client(self.server, offer["id"])
        return f"/t/{offer['id']}#invite={offer['invite']}"

    def at_the_rematch(self):
        return [player["name"] for player in self.rematch.table()["players"]]


@pytest.fixture
def friends(server):
    return Friends(server)


def press_on_the_result(visitor, name):
    """The bar has the same button, which the result covers a moment later."""
    visitor.tap(visitor.page.locator("dialog.result").get_by_role("button", name=name))


def is_seated(visitor):
    expect(visitor.page.locator(".waiting-screen")).to_contain_text("You have your seat")


def test_the_link_and_then_the_button_give_one_seat_on_either_device(friends, relative):
    link = friends.offer_a_rematch()
    phone, laptop = (friends.open_on(relative(device), "Wen") for device in ("phone", "desktop"))
    phone.page.goto(link)
    expect(phone.page.locator(".guest input")).to_have_value("Wen")
    phone.press("Sit down")
    is_seated(phone)
    phone.page.go_back()
    press_on_the_result(phone, "Go to the rematch")
    is_seated(phone)
    press_on_the_result(laptop, "Join the rematch")
    is_seated(laptop)
    assert friends.at_the_rematch() == ["Mei", "Wen", None]


def test_the_button_and_then_the_link_give_one_seat_on_either_device(friends, relative):
    link = friends.offer_a_rematch()
    phone, laptop = (friends.open_on(relative(device), "Wen") for device in ("phone", "desktop"))
    press_on_the_result(phone, "Join the rematch")
    is_seated(phone)
    friends.seats[2].post("/rematch").raise_for_status()
    for device in (phone, laptop):
        device.go_home()
        device.page.goto(link)
        device.page.wait_for_selector(".name-tag")
        assert device.table()["seat"] == 1


def test_a_seat_from_the_link_is_kept_when_the_old_seat_is_brought_over(friends, relative):
    link, wen = friends.offer_a_rematch(), relative("phone")
    wen.accept(link, "Wendy")
    press_on_the_result(friends.open_on(wen, "Wen"), "Go to the rematch")
    is_seated(wen)
    assert friends.at_the_rematch() == ["Mei", "Wendy", None]


def test_somebody_whose_name_is_seated_from_another_browser_is_asked_first(friends, relative):
    link = friends.offer_a_rematch()
    wen, chat_app = friends.open_on(relative("phone"), "Wen"), relative("phone")
    friends.rematch.post("/join", invite=link.partition("=")[2], name="Wen").raise_for_status()
    press_on_the_result(wen, "Join the rematch")
    expect(wen.page.locator("dialog.same-name")).to_contain_text("Wen has a seat already")
    assert wen.serious_faults() == []
    wen.press("That is me")

    chat_app.page.goto(link)
    chat_app.page.locator(".guest input").fill("wen ")
    chat_app.press("Sit down")
    chat_app.press("That is me")
    assert friends.at_the_rematch() == ["Mei", "Wen", None]
    chat_app.press("Sit down")
    chat_app.press("I am somebody else")
    chat_app.page.wait_for_selector(".name-tag")
    assert friends.at_the_rematch() == ["Mei", "Wen", "wen"]


def test_a_seat_that_was_freed_at_the_rematch_can_be_taken_again_without_the_link(
    friends, relative
):
    friends.offer_a_rematch()
    wen = friends.open_on(relative("phone"), "Wen")
    press_on_the_result(wen, "Join the rematch")
    is_seated(wen)
    seat = wen.client()
    friends.open_on(wen, "Wen")
    seat.post("/vacate", seat=1).raise_for_status()
    press_on_the_result(wen, "Go to the rematch")
    wen.press("Sit down")
    is_seated(wen)
    assert friends.at_the_rematch() == ["Mei", "Wen", None]


def test_an_offer_is_withdrawn_when_the_rematch_begins_without_the_player(friends, relative):
    invite = friends.offer_a_rematch().partition("=")[2]
    wen = friends.open_on(relative("phone"), "Wen")
    expect(wen.page.locator(".table-status")).to_have_text("You are invited to a rematch.")
    for name in ("Bo", "Lan"):
        friends.rematch.post("/join", invite=invite, name=name).raise_for_status()
    expect(wen.page.locator(".table-status")).to_have_text(
        "Your seat at the rematch has been filled."
    )
    press_on_the_result(wen, "Watch the rematch")
    expect(wen.page.locator(".watching")).to_be_visible()


def test_a_second_tab_follows_the_one_that_sat_down(relative):
    wen = relative("phone", no_cache=True)
    invitation = invitation_to(wen, "shuanglu", 2, options={"first": "black"})
    with wen.page.context.new_page() as other_tab:
        other_tab.goto(invitation)
        other_tab.wait_for_selector(".guest input")
        wen.accept(invitation, "Wen")
        other_tab.wait_for_selector(".bar[data-prompt]")
    assert wen.page.evaluate("localStorage['chaguan.setting.name']") == '"Wen"'


def test_a_question_about_a_seat_is_dropped_when_its_holder_leaves(relative):
    mei = relative("phone")
    invite = mei.host("mahjong", "Mei", 4).partition("=")[2]
    table_id = mei.table()["id"]
    wen = Client(mei.server, table_id).post("/join", invite=invite, name="Wen").json()
    mei.press("Free the seat")
    assert mei.serious_faults() == []
    Client(mei.server, table_id, wen["token"]).post("/vacate", seat=1).raise_for_status()
    expect(mei.page.locator("dialog")).to_have_count(0)


def test_the_home_page_leads_to_a_rematch_that_was_offered_later(friends, relative):
    wen = friends.open_on(relative("phone"), "Wen")
    wen.page.clock.install()
    wen.go_home()
    cards = wen.page.locator(".unfinished li")
    expect(cards).to_contain_text(["with Mei, Kit"])

    friends.offer_a_rematch()
    wen.page.clock.run_for(15_000)
    expect(cards).to_contain_text(["Join the rematch"])
    expect(cards).to_have_count(1)
    expect(wen.page.locator(".past-matches li")).to_have_count(1)
    assert wen.serious_faults() == []
    wen.page.goto(cards.locator("a").get_attribute("href"))
    expect(wen.page.locator(".guest")).to_contain_text("You are invited to a rematch")


def test_seats_that_the_first_release_stored_are_listed_and_lead_to_a_rematch(friends, relative):
    wen, table = relative("phone"), friends.seats[1].table()
    friends.offer_a_rematch()
    wen.go_home()
    now = wen.page.evaluate("Date.now()")
    seen = {"options": table["options"], "match": table["view"]["match"]}
    seat = {"game": table["game"], "seat": 1, "opened": now, "lastSeen": seen, "over": False}
    for stored in (
        seat | {"id": friends.id, "token": friends.seats[1].token},
        seat | {"id": "gone", "token": "", "retried": 1},
    ):
        keep = "([key, value]) => localStorage.setItem(key, value)"
        wen.page.evaluate(keep, [f"chaguan.seat.{stored['id']}", json.dumps(stored)])
    wen.go_home()
    expect(wen.page.locator(".unfinished li")).to_contain_text(["Join the rematch", "A second try"])


def test_the_first_one_back_chooses_to_go_on_without_the_others(soon_missed):
    wen = soon_missed("phone")
    wen.accept(invitation_to(wen, "shuanglu", 2, options=WHITE_FIRST), "Wen")
    wen.page.wait_for_selector(".name-tag")
    address, watcher = wen.page.url, Client(wen.server, wen.table()["id"])
    wen.go_home()
    eventually(lambda: watcher.table()["paused"])

    wen.page.goto(address)
    expect(wen.page.locator(".instruction")).to_have_text("Waiting for Mei to come back…")
    expect(name_tag(wen, 0)).to_contain_text("Away")
    assert wen.layout_faults() == []
    wen.press("Go on without them")
    expect(name_tag(wen, 0)).to_contain_text("Bot sits in")
    assert wen.wait_for_turn()


def test_a_guest_sees_the_hosts_clock_and_changes_the_pace(relative):
    mei, wen = relative("desktop"), relative("phone")
    wen.accept(mei.host("shuanglu", "Mei", 2, options=WHITE_FIRST, turn_seconds=600), "Wen")
    assert 500 < int(wen.page.get_by_role("timer").inner_text()) <= 600
    assert wen.layout_faults() == []

    wen.press("Settings")
    wen.page.get_by_label("Pace").select_option("fast")
    expect(mei.page.locator(".notice")).to_have_text("The pace is now Fast.")
    wen.page.wait_for_function("""() => localStorage["chaguan.setting.pace"] === '"fast"'""")
    assert wen.table()["pace"] == "fast"


@pytest.mark.parametrize("game", ["heaven-nine", "shuanglu"])
def test_a_name_tag_says_who_plays_for_master_while_that_is_so(server, visit, game):
    me, state = visit(server, "phone"), chaguan.load(game).deal(seed=1)
    staged, table = stage(me.page, state), as_pushed(state)
    usual = name_tag(me, 1).locator(".note").inner_text()
    for stand_in, is_warming, words in [
        ("regular", True, "Regular for now"),
        ("regular", False, "Regular bot"),
        (None, False, usual),
    ]:
        table["players"][1] |= {"kind": "master", "stand_in": stand_in, "warming": is_warming}
        staged.push(table)
        expect(name_tag(me, 1).locator(".note")).to_have_text(words)
        assert me.layout_faults() == []
