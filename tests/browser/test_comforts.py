"""The comforts at a table, and their settings. Their logic is also tested in tests/client."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import chaguan
from chaguan.core.words import LANGUAGES
from chaguan.games import GAMES
from scripts.staging import as_pushed, stage, wait_for_frames
from tests.browser.hosts import on_hosts
from tests.browser.positions import heaven_and_nine, seven_claims, wide_buttons
from tests.club.keeper import start_sheet
from tests.playing import every_rule_set, states_of_a_deal

DEVICE = Path(__file__).with_name("device.js")
HAND = "button.item.playable"
CHOSEN = "button.item.chosen"
NO_LONG_PRESS = """() => {
  const later = setTimeout;
  window.setTimeout = (then, ms) => ms > 99 || later(then);
}"""
# The page's clock stops just before the time that the next tap will bear.
STOP_THE_CLOCK = """() => {
  const next = tapTimes.current + 500;
  tapTimes.planned.push(next);
  performance.now = () => next - 90;
}"""
COMFORTS = {
    "mahjong": ["One-tap discard", "Skip chows", "Win at once"],
    "ta-gou-ta-doi": ["One-tap discard", "Win at once"],
    "heaven-nine": ["Follow with one tap"],
    "shuanglu": [],
}


def with_settings(me, *names):
    me.page.add_init_script(path=DEVICE)
    me.store({f"setting.{name}": True for name in names})
    return me


def note_actions(me):
    """Return the list of the actions that a staged table is sent."""
    sent = []

    def answer(route):
        sent.append(route.request.post_data_json["action"])
        route.fulfill(json={})

    me.page.route("**/actions", answer)
    return sent


def expect_sent(me, sent, wanted):
    for _ in range(200):
        wait_for_frames(me.page)
        if len(sent) >= len(wanted):
            break
    assert sent == wanted


def ask(staged, prompt, state, seat):
    pushed = as_pushed(state, seat)
    pushed["prompt"]["id"] = prompt
    staged.push(pushed)


def own_turn():
    return chaguan.load("majiang").deal(1, dealer=1)


def piece(me, name):
    return me.page.locator(f'[data-key="hand:{name}:0"]')


def switch(me, name):
    return me.page.get_by_role("switch", name=name)


def first_that(game, is_wanted):
    """Return the first position of random play, with its seat, whose actions are as wanted."""
    for seed in range(100):
        for state in states_of_a_deal(game, seed):
            for seat in state.to_act:
                if is_wanted([action.verb for action in state.legal_actions(seat)]):
                    return state, seat
    raise AssertionError("no such position came")


def expect_awake(me, is_awake):
    held = "device.locks.filter(({ released }) => !released).length"
    me.page.wait_for_function(f"() => {held} === {int(is_awake)}")


def test_one_tap_discards_once_it_is_switched_on(host, visit):
    me = visit(host, "phone")
    sent = note_actions(me)
    stage(me.page, own_turn(), 1)
    first, *_, last = own_turn().hands[1]
    me.tap(piece(me, first))
    expect(me.page.locator(CHOSEN)).to_have_count(1)
    me.press("Settings")
    me.tap(switch(me, "One-tap discard"))

    me.page.reload()
    me.tap(piece(me, last))
    expect_sent(me, sent, [f"discard {last}"])


def test_a_tap_that_may_be_a_slip_never_discards(server, visit):
    me = with_settings(visit(server, "phone"), "one-tap")
    sent = note_actions(me)
    staged = stage(me.page, own_turn(), 1)
    first, *_, last = own_turn().hands[1]
    chosen = me.page.locator(CHOSEN)

    # The turn comes round again between the halves of a double tap.
    me.tap_twice(piece(me, first), 300, between=lambda: ask(staged, 2, own_turn(), 1))
    expect(chosen).to_have_count(0)

    # A finger drums on a hand that has only just been sorted.
    point = me.middle_of(piece(me, last))
    me.page.evaluate(STOP_THE_CLOCK)
    ask(staged, 3, own_turn(), 1)
    me.tap_at(point)
    for _ in range(3):
        me.tap_at(point, after_ms=300)
    expect(chosen).to_have_count(1)
    me.page.evaluate("delete performance.now")

    ask(staged, 4, own_turn(), 1)
    me.page.evaluate("tapTimes.planned.push(tapTimes.current + 5000)")
    me.tap(piece(me, last))
    expect_sent(me, sent, [f"discard {first}", f"discard {last}"])


def test_a_key_a_long_press_or_a_press_from_before_the_turn_only_chooses(server, visit):
    me = with_settings(visit(server), "one-tap")
    sent = note_actions(me)
    staged = stage(me.page, own_turn(), 1)
    tile, chosen, mouse = me.page.locator(HAND).first, me.page.locator(CHOSEN), me.page.mouse

    tile.press("Enter")
    expect(chosen).to_have_count(1)

    ask(staged, 2, own_turn(), 1)
    mouse.move(*me.middle_of(tile))
    mouse.down()
    expect(chosen).to_have_count(1)
    me.page.evaluate("tapTimes.current += 600")
    mouse.up()

    ask(staged, 3, own_turn(), 1)
    me.page.evaluate(NO_LONG_PRESS)
    mouse.down()
    ask(staged, 4, own_turn(), 1)
    mouse.up()
    expect(chosen).to_have_count(1)

    me.press("Discard")
    expect_sent(me, sent, [f"discard {own_turn().hands[1][0]}"])


def test_one_tap_gives_up_no_win_kong_or_claim(server, visit):
    me = with_settings(visit(server, "phone"), "one-tap")
    sent = note_actions(me)
    me.page.route("**/check", lambda route: route.fulfill(json={}))
    others = ["147s147p1234567z", "369s369p19m12567z", "147s147p29m34567z"]
    complete = chaguan.load("majiang").setup(
        hands=["123456m22255s888p", *others], wall="8m 8m", dealer=0
    )
    staged = stage(me.page, complete)
    for prompt, (state, seat) in enumerate([(complete, 0), wide_buttons()[3]], start=2):
        ask(staged, prompt, state, seat)
        me.tap(me.page.locator(HAND).first)
        expect(me.page.locator(CHOSEN)).to_have_count(1)
    ask(staged, 9, seven_claims(), 1)
    me.tap(piece(me, "5s"))
    me.press("Pass")
    expect_sent(me, sent, ["pass"])


def test_ta_gou_ta_doi_has_one_tap_and_wins_at_once(server, visit):
    me = with_settings(visit(server, "phone"), "one-tap")
    sent = note_actions(me)
    game = chaguan.load("ta-gou-ta-doi")
    winning = first_that(game, lambda verbs: "win" in verbs)
    state, seat = first_that(game, lambda verbs: set(verbs) == {"discard"})
    staged = stage(me.page, *winning)
    me.tap(me.page.locator(HAND).first)
    expect(me.page.locator(CHOSEN)).to_have_count(1)
    me.press("Settings")
    me.tap(switch(me, "Win at once"))
    me.press("Close")

    ask(staged, 101, state, seat)
    me.tap(piece(me, state.hands[seat][0]))
    ask(staged, 102, *winning)
    expect_sent(me, sent, [f"discard {state.hands[seat][0]}", "win"])
    expect(me.page.get_by_role("button", name="Win!")).to_have_count(0)


def test_heaven_nine_follows_a_single_tile_with_one_tap_and_no_more(server, visit):
    me = with_settings(visit(server, "phone"), "one-tap-follow")
    sent = note_actions(me)
    lead = heaven_and_nine()
    free = chaguan.load("heaven-nine", must_beat=False, whole_set_lead=False).setup(
        hands=[" ".join(hand) for hand in lead.hands], dealer=0
    )
    staged = stage(me.page, lead)
    undecided = [(lead, 0), (free.play(0, "play 66 66"), 1), (free.play(0, "play 33"), 1)]
    for prompt, (state, seat) in enumerate(undecided, start=2):
        ask(staged, prompt, state, seat)
        me.tap(me.page.locator(HAND).first)
        expect(me.page.locator(CHOSEN).first).to_be_visible()
    ask(staged, 9, free.play(0, "play 66"), 1)
    me.tap(piece(me, "65"))
    expect_sent(me, sent, ["discard 65"])


def play_until_a_chow_is_skipped(me, host):
    """Play by one tap each, until the page has passed unasked and the next turn has come."""
    passes = []

    def note(request):
        if request.url.endswith("/actions") and request.post_data_json["action"] == "pass":
            passes.append(request)

    me.page.on("request", note)
    for _ in range(10):
        me.join(host.open_table("mahjong", options={"rules": "hong-kong"}))
        while me.wait_for_turn():
            if passes:
                return
            prompt = me.table()["prompt"]
            verbs = {part["verb"] for part in prompt["parts"]}
            assert verbs != {"chow", "pass"}
            if verbs == {"discard"}:
                me.tap(me.page.locator(HAND).last)
            else:
                me.client().act(prompt, prompt["actions"][-1]).raise_for_status()
            me.page.wait_for_selector(f".bar[data-prompt='{prompt['id']}']", state="detached")
        passes.clear()
    raise AssertionError("no chow came")


def test_undo_brings_back_a_skipped_chow_and_then_goes_past_it(host, visit):
    me = with_settings(visit(host, "phone"), "one-tap", "skip-chows", "buzz")
    play_until_a_chow_is_skipped(me, host)
    buzzes = me.page.evaluate("device.buzzes")
    assert buzzes > 0

    me.press("Undo")
    chow = me.page.get_by_role("button", name="Chow!")
    expect(chow.first).to_be_visible()
    assert me.page.evaluate("device.buzzes") == buzzes
    me.page.reload()
    expect(chow.first).to_be_visible()
    before = me.table()["prompt"]["id"]
    me.press("Undo")
    me.page.wait_for_selector(f".bar[data-prompt]:not([data-prompt='{before}'])")
    assert me.table()["taken_back"] == 2


def test_a_win_is_taken_at_once_and_offered_if_that_fails(host, visit):
    me = with_settings(visit(host, "phone"), "skip-chows", "win-at-once", "buzz")
    sent = note_actions(me)
    staged = stage(me.page, own_turn(), 1)
    ask(staged, 2, seven_claims(), 1)
    expect_sent(me, sent, ["win"])
    expect(me.page.locator(".buttons .button")).to_have_count(0)
    assert me.page.evaluate("device.buzzes") == 0

    refusal = {"code": "server.table-full", "values": {}, "message": "No"}
    me.page.route("**/actions", lambda route: route.fulfill(status=409, json=refusal))
    ask(staged, 3, seven_claims(), 1)
    expect(me.page.get_by_role("button", name="Win!")).to_be_visible()
    expect(me.page.locator(".notice")).to_be_visible()


SPOKEN = [
    ("en-US", ["en-GB Five bamboo", "en-GB Pung!", "en-GB One dots"]),
    ("zh-HK", ["zh-HK 五索", "zh-HK 碰！", "zh-HK 一筒"]),
    ("zh-CN", ["zh-CN 五条", "zh-CN 碰！", "zh-CN 一筒"]),
]


@on_hosts(("locale", "calls"), SPOKEN, in_pocket=SPOKEN[:1])
def test_new_moves_are_called_aloud_and_old_ones_are_not(host, visit, locale, calls):
    me = with_settings(visit(host, "phone", locale=locale), "voice")
    hands = ["147m147p5s1234567z", "3455567s123m123p", "369m369p19s12567z", "147m147p29s34567z"]
    state = chaguan.load("majiang").setup(hands=hands, wall="8s 8p 8m", dealer=0)
    staged = stage(me.page, state, 1)
    for seat, action in [(0, "discard 5s"), (1, "pung"), (2, "pass"), (3, "pass")]:
        state = state.play(seat, action)
        staged.show(state, 1)
    state = state.play(1, "discard 1p")
    staged.show(state, 1)
    assert me.page.evaluate("device.said") == calls

    stage(me.page, state, 1)
    wait_for_frames(me.page)
    assert me.page.evaluate("device.said") == []


SAY_CALLS = """async ([game, events]) => {
  const files = performance.getEntriesByType("resource").map(({ name }) => name);
  const { loadGame } = await import(files.find((name) => name.endsWith("game-client/load.js")));
  const { sayCall } = await (await loadGame(game)).comforts.load();
  return JSON.parse(events).map((event) => sayCall(event) ?? "");
}"""


def test_every_game_has_calls_and_none_tells_a_secret(server, visit):
    me = visit(server, "phone")
    stage(me.page, own_turn(), 1)
    for game in every_rule_set():
        *_, end = states_of_a_deal(game, 1)
        heard = []
        for seat in (None, 0):
            events = json.dumps(end.view(seat).to_json()["history"])
            heard.append(list(filter(None, me.page.evaluate(SAY_CALLS, [game.name, events]))))
        public, own = heard
        assert own == public
        assert len(public) >= 2
        assert "undefined" not in "".join(public)


@on_hosts("game", GAMES, in_pocket=["mahjong"])
def test_a_game_offers_only_its_own_comforts_and_all_are_off(host, visit, game):
    me = with_settings(visit(host, "phone"))
    stage(me.page, chaguan.load(game).deal(1))
    loaded = me.page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name)")
    assert [name for name in loaded if "comforts" in name or "/settings." in name] == []
    me.press("Settings")
    playing = me.page.locator("dialog section").first.locator(".field > span")
    expect(playing).to_have_text(["Pace", *COMFORTS[game], "Play forced moves for me"])
    on = me.page.locator(".field:has(:checked[role=switch]) > span")
    expect(on).to_have_text(["Labels on pieces", "Sound", "Keep the screen on"])
    expect(switch(me, "Phrases")).to_have_count(0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_settings_fit_a_phone(server, visit, language):
    me = with_settings(visit(server, "phone"))
    me.store({"setting.language": language, "setting.large": language == "en"})
    stage(me.page, own_turn(), 1)
    me.tap(me.page.locator(".top nav button").last)
    expect(me.page.locator("dialog h3")).to_have_count(5)
    assert me.page.locator(".dialog-body").evaluate("part => part.scrollWidth <= part.clientWidth")
    if language == "en":
        assert me.serious_faults() == []


def test_a_setting_says_why_the_device_cannot(relative):
    me = with_settings(relative("phone"), "voice")
    me.page.add_init_script("delete Navigator.prototype.vibrate")
    me.page.add_init_script("device.voices[0].localService = false")
    stage(me.page, own_turn(), 1)
    me.press("Settings")
    for reason in ("has no English voice", "cannot make the device buzz", "secure address"):
        expect(switch(me, reason)).to_be_disabled()
        expect(switch(me, reason)).not_to_be_checked()

    me.page.evaluate("device.voices[0].localService = true")
    me.page.evaluate("speechSynthesis.dispatchEvent(new Event('voiceschanged'))")
    voice = switch(me, "Call the moves aloud")
    me.tap(voice)
    me.tap(voice)
    assert me.page.evaluate("device.said") == ["en-GB The moves will be called in this voice."]
    me.tap(switch(me, "Soft clicks"))
    expect(switch(me, "Switch on Sound first")).to_be_disabled()


def test_two_people_at_one_device_hear_each_throw_once_and_feel_no_buzz(host, visit):
    me = with_settings(visit(host, "phone"), "voice", "buzz", "one-tap", "win-at-once")
    opened = host.open_table("shuanglu", name="Mei", seats=["human", "human"])
    joining = {"invite": opened["invite"], "name": "Wen"}
    other = host.http.post(f"/api/tables/{opened['id']}/join", json=joining).json()
    seat = {"game": "shuanglu", "opened": 0, "otherToken": other["token"]}
    me.store({f"seat.{opened['id']}": opened | seat})
    me.join(opened)
    for _ in range(2):
        me.wait_for_turn()
        me.take_turn()
    me.wait_for_turn()
    history = me.table()["view"]["history"]
    throws = [event["values"]["dice"] for event in history if "threw" in event["code"]]
    said = me.page.evaluate("device.said")
    assert [call[-4:] for call in said] == [f"{one}, {two}" for one, two in throws[1:]]
    assert me.page.evaluate("device.buzzes") == 0
    expect_awake(me, True)
    me.press("Settings")
    expect(switch(me, "Call the moves aloud")).to_be_checked()
    expect(switch(me, "Buzz")).to_have_count(0)


def test_the_screen_stays_on_until_the_match_is_over(host, visit):
    me = with_settings(visit(host, "phone"))
    me.join(host.open_table("heaven-nine", options={"deals": 1}))
    expect_awake(me, True)
    me.press("Settings")
    for is_on in (False, True):
        me.tap(switch(me, "Keep the screen on"))
        expect_awake(me, is_on)
    me.client().play_deal()
    expect_awake(me, False)


def test_the_screen_stays_on_at_a_sheet_until_it_is_finished(host, visit):
    sheet = start_sheet(host, "mahjong")
    me = with_settings(visit(host, "phone"))
    me.page.goto(f"/sheet/{sheet.id}#key={sheet.token}")
    expect_awake(me, True)
    me.press("More")
    expect(switch(me, "Keep the screen on")).to_be_checked()
    sheet.change("finish")
    expect_awake(me, False)
