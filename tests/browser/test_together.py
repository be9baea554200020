"""Several people at one table, each with a browser of their own, over plain HTTP."""

import hashlib

import pytest
import segno
from playwright.sync_api import expect

import chaguan
from scripts.staging import as_pushed, stage
from tests.browser.visitor import DEVICES
from tests.extent import usually
from tests.playing import states_of_a_deal
from tests.server.client import Client, eventually

ELSEWHERE = "/static/web/icon.svg"
WHITE_FIRST = {"first": "white"}


def name_tag(visitor, seat):
    return visitor.page.locator(f"[data-key='name-tag:{seat}'], [data-key='name-button:{seat}']")


def play_until(players, is_done):
    """Whoever has a turn takes it. The result is those who did."""
    movers = set()

    def step():
        for player in players:
            if player.page.locator(".bar[data-prompt]").count() and not is_done():
                player.take_turn()
                movers.add(player)
        return is_done()

    eventually(step, seconds=120)
    return movers


def hurry_to_the_result(players):
    """Programs play the rest of the deal. The pages are elsewhere, and then come back."""
    seats, address = [player.client() for player in players], players[0].page.url
    for player in players:
        player.page.goto(ELSEWHERE)

    def step():
        for seat in seats:
            table = seat.table()
            if table["view"]["is_over"]:
                return True
            if table["prompt"]:
                seat.act(table["prompt"])
        return False

    eventually(step, seconds=120)
    for player in players:
        player.page.goto(address)
        player.page.wait_for_selector("dialog.result")


def invitation_to(guest, game, seats, **fields):
    """From a host who has no browser."""
    opened = guest.server.open_table(game, name="Mei", seats=["human"] * seats, **fields)
    return f"{guest.address}/t/{opened['id']}#invite={opened['invite']}"


def free_the_seat(host):
    host.press("Free the seat")
    host.tap("dialog .primary")


def at_shuanglu(relative, **guests_settings):
    """Two friends, with the host to move."""
    mei, wen = relative("desktop"), relative("phone", **guests_settings)
    wen.accept(mei.host("shuanglu", "Mei", 2, options=WHITE_FIRST), "Wen")
    mei.wait_for_turn()
    return mei, wen


def test_four_browsers_play_a_deal_and_one_drops_out_and_comes_back(soon_missed):
    family = mei, wen, popo, kit = [soon_missed(device) for device in ["desktop", *["phone"] * 3]]
    # With so high a minimum, the deal does not end before everybody has had their turns.
    options = {"Rule set": "hong-kong", "Minimum faan": "10", "Deals": "1"}
    invitation = mei.invite_friends("Mahjong", "Mei", **options)
    assert mei.page.evaluate("[isSecureContext, crypto.subtle]") == [False, None]
    for guest, name in [(wen, "Wen"), (popo, "婆婆"), (kit, "Kit")]:
        guest.accept(invitation, name)
        assert "invite" not in guest.page.url
    for player in family:
        expect(name_tag(player, 2)).to_contain_text("婆婆")

    meis_seat = mei.client()

    def discards_by(seat):
        history = meis_seat.table()["view"]["history"]
        discards = (event for event in history if event["code"] == "mahjong.discarded")
        return sum(event["values"]["seat"] == seat for event in discards)

    assert play_until(family, lambda: all(map(discards_by, range(4)))) == set(family)

    address, made_by_kit = kit.page.url, discards_by(3)
    kit.go_home()
    expect(name_tag(wen, 3)).to_contain_text("Bot sits in")
    play_until([mei, wen, popo], lambda: discards_by(3) > made_by_kit + 2)

    kit.page.goto(address)
    expect(name_tag(wen, 3)).not_to_contain_text("Bot sits in")
    expect(kit.page.locator(".notice")).to_contain_text("Play went on while you were away")
    made_for_kit = discards_by(3)
    assert kit in play_until(family, lambda: discards_by(3) > made_for_kit)
    hurry_to_the_result(family)

    table = mei.table()
    for player in family:
        totals = player.page.locator("dialog.result .final-hands [data-seat='3'] .total")
        expect(totals).to_have_text(f"now {table['view']['totals'][3]}".replace("-", "−"))
        expect(player.page.locator(".fairness summary")).to_have_text("Fair play: checked")
    record = mei.server.http.get(f"/api/tables/{table['id']}/record").json()
    assert record["players"] == ["Mei", "Wen", "婆婆", "Kit"]
    assert chaguan.replay(record).is_over

    wen.press("Rematch")
    expect(wen.page.locator(".waiting-screen")).to_contain_text("You have offered a rematch")
    for player in (mei, popo, kit):
        player.press("Join the rematch")
        player.page.wait_for_url(wen.page.url)
    expect(name_tag(wen, 2)).to_contain_text("婆婆")
    assert [player.table()["seat"] for player in family] == [0, 1, 2, 3]


def test_the_host_invites_and_fills_the_rest_and_a_latecomer_watches(relative):
    mei, wen, late = relative("phone"), relative("phone"), relative("desktop")
    invitation = mei.invite_friends("Heaven-Nine", "Mei")
    squares = mei.page.locator(".qr-code path").evaluate(
        """(path, side) => Array.from({length: side}, (_, y) => Array.from({length: side},
             (_, x) => Number(path.isPointInFill(new DOMPoint(x + 4.5, y + 4.5)))))""",
        len(segno.make_qr(invitation).matrix),
    )
    assert squares == [list(row) for row in segno.make_qr(invitation).matrix]
    mei.press("Copy link")
    expect(mei.page.get_by_role("button", name="Copied")).to_be_visible()
    assert mei.serious_faults() == []

    name = "<img src=x onerror=alert(1)>"
    late.page.goto(invitation)
    late.page.wait_for_selector(".guest input")
    assert late.serious_faults() == []
    wen.accept(invitation, name)
    expect(mei.page.locator(".seats [data-seat='1'] bdi")).to_have_text(name)
    expect(wen.page.get_by_role("button", name="Seat a bot")).to_have_count(0)
    for free in (2, 1):
        expect(mei.page.locator(".seats .free")).to_have_count(free)
        mei.press("Seat a bot")
        mei.press("Give it the seat")
    expect(name_tag(wen, 3)).to_contain_text("Pu'er")

    expect(late.page.locator(".guest")).to_contain_text("Every seat is taken")
    late.press("Watch")
    expect(name_tag(late, 1).locator(".name")).to_have_text(name)
    expect(late.page.locator("img, button.item")).to_have_count(0)
    expect(late.page.locator(".watching")).to_be_visible()
    for size in DEVICES.values():
        late.page.set_viewport_size(size["viewport"])
        eventually(lambda: late.layout_faults() == [])


@pytest.mark.thorough
def test_a_seat_that_was_taken_by_mistake_is_freed_and_taken_again(relative):
    mei, wen = relative("desktop"), relative("phone")
    invitation = mei.host("mahjong", "Mei", 4)
    wen.accept(invitation, "Wne")
    wen.press("Stand up")
    wen.tap("dialog .primary")
    wen.page.locator(".guest input").fill("Wen")
    wen.press("Sit down")
    for player in (mei, wen):
        expect(player.page.locator(".seats [data-seat='1'] bdi")).to_have_text("Wen")
    expect(wen.page.locator(".guest")).to_have_count(0)

    wen.go_home()
    mei.press("Free the seat")
    expect(mei.page.locator("dialog")).to_contain_text("Wen will lose this seat")
    mei.press("Keep the seat")
    assert mei.table()["players"][1]["name"] == "Wen"
    free_the_seat(mei)
    expect(mei.page.locator(".seats .free")).to_have_count(3)
    wen.accept(invitation, "Wen")
    assert wen.table()["seat"] == 1


@pytest.mark.thorough
def test_a_guest_seats_bots_once_the_host_has_left(soon_missed):
    wen = soon_missed("phone")
    wen.accept(invitation_to(wen, "ta-gou-ta-doi", 3), "Wen")
    expect(wen.page.get_by_text("The host has left")).to_be_visible()
    wen.press("Seat a bot")
    wen.press("Give it the seat")
    expect(name_tag(wen, 2)).to_contain_text("Jasmine")


@pytest.mark.thorough
def test_each_is_told_whom_the_next_deal_waits_for(relative):
    pair = mei, wen = relative("desktop"), relative("phone")
    wen.accept(mei.host("ta-gou-ta-doi", "Mei", 2, options={"players": 2}), "Wen")
    hurry_to_the_result(pair)
    wen.press("Next deal")
    expect(wen.page.locator(".table-status")).to_have_text("Waiting for Mei…")
    expect(mei.page.locator(".table-status")).to_have_text("Everybody else is ready.")


@pytest.mark.thorough
def test_a_double_tap_on_say_opens_one_sheet(relative):
    mei = relative("desktop")
    mei.join(opened := mei.server.open_table("shuanglu", seats=["human"] * 2, options=WHITE_FIRST))
    Client(mei.server, opened["id"]).post("/join", invite=opened["invite"])
    mei.wait_for_turn()
    held = []
    mei.page.route("**/api/games", lambda route: held.append(route))
    mei.page.get_by_role("button", name="Say").dblclick()
    # Playwright hands over requests only while it is being called.
    eventually(lambda: mei.page.title() and held)
    held[0].continue_()
    expect(mei.page.locator("dialog.phrases")).to_have_count(1)
    assert len(held) == 1


@pytest.mark.thorough
def test_an_invitation_is_read_as_a_chat_app_leaves_it(relative):
    guest = relative("phone")
    invitation = invitation_to(guest, "mahjong", 4)
    page, _, secret = invitation.partition("#")
    for link, words in [
        (invitation[:-5], "cut short"),
        (f"{invitation})。", "You are invited"),
        (f"{page}?from=singlemessage#{secret}", "You are invited"),
        (invitation.replace("#", "%23").replace("=", "%3D"), "You are invited"),
        (page, "You are watching"),
    ]:
        guest.page.goto(ELSEWHERE)
        guest.page.goto(link)
        expect(guest.page.locator("main")).to_contain_text(words)


def lose_the_answer_to_a_join(guest, *, times=None):
    def lose(route):
        request = route.request
        key = {"Idempotency-Key": request.headers["idempotency-key"]}
        path = request.url.removeprefix(guest.address)
        guest.server.http.post(path, json=request.post_data_json, headers=key).raise_for_status()
        route.abort()

    guest.page.route("**/join", lose, times=times)


def test_a_join_whose_answer_is_lost_takes_one_seat(relative):
    wen = relative("phone")
    invitation = invitation_to(wen, "mahjong", 4)
    lose_the_answer_to_a_join(wen, times=1)
    wen.accept(invitation, "Wen")
    assert [player["name"] for player in wen.table()["players"]] == ["Mei", "Wen", None, None]
    assert wen.table()["seat"] == 1


@pytest.mark.thorough
def test_a_guest_sits_down_anew_if_the_seat_was_freed_before_its_answer_came(relative):
    mei, wen = relative("desktop"), relative("phone")
    invitation = mei.host("mahjong", "Mei", 4)
    lose_the_answer_to_a_join(wen)
    wen.page.goto(invitation)
    wen.page.locator(".guest input").fill("Wen")
    wen.press("Sit down")
    expect(wen.page.locator(".seats [data-seat='1'] bdi")).to_have_text("Wen")
    wen.go_home()
    wen.page.unroute("**/join")
    free_the_seat(mei)
    expect(mei.page.locator(".seats .free")).to_have_count(3)

    wen.accept(invitation, "Wen")
    assert wen.table()["seat"] == 1


@pytest.mark.thorough
def test_a_link_for_this_computer_alone_says_so(server, visit):
    me = visit(server)
    me.invite_friends("Mahjong", "Mei")
    expect(me.page.locator(".link-card code")).to_have_text(["--share"])
    expect(me.page.locator(".qr-code")).to_have_count(0)

    shared = {"address": "http://192.168.1.5:8108"}
    me.page.route("**/shared-address", lambda route: route.fulfill(json=shared))
    me.page.reload()
    assert me.link("Invitation link").startswith("http://192.168.1.5:8108/t/")
    expect(me.page.locator(".qr-code")).to_be_visible()


@pytest.mark.thorough
def test_a_seat_moves_to_another_device_by_a_link(relative):
    mei, wen = at_shuanglu(relative)
    mei.press("Settings")
    mei.press("Change device")
    link = mei.link("Change device")
    assert mei.serious_faults() == []

    phone = relative("phone")
    phone.page.goto(link)
    phone.wait_for_turn()
    assert "#" not in phone.page.url
    phone.take_turn()
    wen.wait_for_turn()

    # A browser that has a seat there already is asked, so as not to lose it.
    wen.page.goto(link)
    wen.press("Stay as Wen")
    wen.wait_for_turn()
    assert wen.table()["seat"] == 1


@pytest.mark.thorough
def test_a_phrase_is_read_in_each_players_own_language(relative):
    mei, wen = at_shuanglu(relative, locale="zh-TW")
    mei.press("Say")
    assert mei.serious_faults() == []
    mei.press("Well played!")
    expect(mei.page.locator(".bubble")).to_contain_text("Well played!")
    expect(wen.page.locator(".bubble")).to_contain_text("打得好！")
    assert wen.layout_faults() == []


@pytest.mark.parametrize("mishap", ["silence", *usually([], thoroughly=["new network", "sleep"])])
@pytest.mark.thorough
def test_a_socket_that_looks_open_and_is_dead_is_replaced(relative, mishap):
    mei, wen = relative("desktop"), relative("phone")
    wen.page.clock.install()
    wen.page.add_init_script("""
        window.lines = [];
        window.WebSocket = class extends WebSocket {
          constructor(address) { super(address); lines.push(this); }
        };""")
    wen.accept(mei.host("shuanglu", "Mei", 2, options=WHITE_FIRST), "Wen")
    mei.wait_for_turn()
    expect(name_tag(wen, 0)).to_be_visible()
    wen.page.evaluate("Object.assign(lines.at(-1), {onmessage: null, onclose: null})")
    mei.take_turn()
    expect(wen.page.locator(".bar[data-prompt]")).to_have_count(0)

    if mishap == "silence":
        wen.page.clock.run_for(19_000)
    elif mishap == "new network":
        wen.page.evaluate("dispatchEvent(new Event('online'))")
    else:
        wen.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    wen.page.wait_for_selector(".bar[data-prompt]", timeout=8000)
    wen.take_turn()


@pytest.mark.thorough
def test_the_form_sets_the_clocks_and_the_page_counts_down(relative):
    mei = relative("phone")
    clocks = {"Turn timer": "60", "Time to claim": "3"}
    mei.invite_friends("Mahjong", "Mei", **clocks)
    expect(mei.page.locator(".waiting-screen")).to_contain_text("claimed for 3 seconds")
    table = mei.table()
    assert (table["turn_seconds"], table["claim_seconds"]) == (60, 3)

    mei.join(mei.server.open_table("shuanglu", options=WHITE_FIRST, turn_seconds=60))
    assert 30 < int(mei.page.get_by_role("timer").inner_text()) <= 60
    assert mei.layout_faults() == []


def test_a_seed_that_does_not_fit_its_hash_is_shown_up(host, visit):
    me = visit(host)
    first, *_, last = states_of_a_deal(chaguan.load("heaven-nine"), seed=2)
    staged = stage(me.page, first)
    cheated = as_pushed(last) | {"seed": "5", "seed_hash": hashlib.sha256(b"5").hexdigest()}
    staged.push(cheated)
    expect(me.page.locator(".fairness summary")).to_have_text("Fair play: the check failed")

    texts = ["a" * length for length in (0, 1, 32, 55, 56, 63, 64, 65, 200)]
    hashes = me.module("table/fairness.js").evaluate("(it, texts) => texts.map(it.sha256)", texts)
    assert hashes == [hashlib.sha256(text.encode()).hexdigest() for text in texts]
