"""Large text and tiles: everything is larger, and it all still fits."""

from itertools import product
from pathlib import Path

import pytest
from playwright.sync_api import expect

import chaguan
from chaguan.games import GAMES
from scripts.screenshot import MOMENTS, position
from scripts.staging import stage, wait_for_frames
from tests.browser.hosts import on_hosts
from tests.browser.positions import crowded, early_and_late
from tests.browser.test_layout import OTHER_SEATINGS, check_that_all_fit
from tests.browser.test_review import REVIEWED, coached
from tests.club.keeper import start_sheet
from tests.club.organiser import start_tournament
from tests.games.test_shuanglu_variants import board
from tests.playing import every_rule_set, states_of_a_deal
from tests.review.records import opened, two_deals
from tests.rooms.staged_room import StagedRoom

TEXT_CHECK = Path(__file__).with_name("text.js").read_text(encoding="utf-8")
SMALLEST_TYPE_PX = 14
PLAYERS = ["Grandmother Wong", "Wen", "婆婆", "Christopher"]
WINNING_HAND = "1m 2m 3m 4p 5p 6p 7s 8s 9s 5z 5z 5z 1z 1z"
SCREENS = [("phone", "en"), ("sideways", "zh-HK"), ("small laptop", "zh-CN")]
# Each game's own hand, and the piece that a player looks at next.
IN_HAND_AND_IN_PLAY = {
    "mahjong": ("[data-key^='hand:']", "[data-key^='discard:'].latest"),
    "heaven-nine": ("[data-key^='hand:']", "[data-key^='trick:'].latest"),
    "shuanglu": ("[data-key^='horse:']", "[data-key^='die:']"),
    "ta-gou-ta-doi": ("[data-key^='hand:']", "[data-key^='offered:']"),
}
TAP_TILES = """names => {
  for (const name of names) document.querySelector(`.faan-tiles [value="${name}"]`).click();
}"""
PLACES = """items => Object.fromEntries(
  items.map(({ dataset, style }) => [dataset.key, [style.translate, style.width, style.height]])
)"""


def with_large_text(me):
    me.store({"setting.large": True})
    return me


def text_faults(me):
    wait_for_frames(me.page)
    return me.page.evaluate(TEXT_CHECK, SMALLEST_TYPE_PX)


def width_of(me, selector):
    return me.page.locator(selector).first.evaluate("piece => piece.offsetWidth")


def faces_on_show(me):
    """Return the spoken name of every piece that lies face up, and of each point of a board."""
    pieces = me.page.locator(".item[aria-label]:has(.face, .disc .brush, .die, .spot):visible")
    return sorted(pieces.evaluate_all("pieces => pieces.map((piece) => piece.ariaLabel)"))


def switch_size(me):
    me.press("Settings")
    me.tap(me.page.get_by_role("switch", name="Large text and tiles"))
    me.press("Close")
    wait_for_frames(me.page)


@pytest.mark.parametrize("game", GAMES)
def test_the_switch_enlarges_a_table_at_once_hides_no_piece_and_can_be_undone(server, visit, game):
    me = visit(server, "phone")
    stage(me.page, position(game, MOMENTS[game]))
    items = me.page.locator(".item")
    places, faces = items.evaluate_all(PLACES), faces_on_show(me)
    usual = [width_of(me, piece) for piece in IN_HAND_AND_IN_PLAY[game]]

    switch_size(me)
    large = [width_of(me, piece) for piece in IN_HAND_AND_IN_PLAY[game]]
    assert min(now / before for before, now in zip(usual, large, strict=True)) >= 1.2, large
    assert faces_on_show(me) == faces
    assert me.layout_faults() + text_faults(me) == []

    switch_size(me)
    assert items.evaluate_all(PLACES) == places


@on_hosts("game", ["shuanglu"], in_pocket=["mahjong"])
def test_the_size_is_chosen_at_home_and_holds_at_a_table_with_every_help(host, visit, game):
    me = visit(host, "phone")
    me.store({f"setting.{name}": True for name in ("unseen", "waits", "shots")})
    me.go_home()
    me.press("Large text")
    me.join(host.open_table(game))
    for _ in range(2):
        assert me.wait_for_turn()
        assert me.layout_faults() + text_faults(me) == []
        me.take_turn()
    assert me.serious_faults() == []


@pytest.mark.parametrize(("name", "screen"), list(product(GAMES, SCREENS)), ids=str)
def test_a_large_table_fits_early_late_and_crowded(server, visit, name, screen):
    device, locale = screen
    games = [game for game in (*every_rule_set(), *OTHER_SEATINGS) if game.name == name]
    states = [*early_and_late(games[0])]
    if device == "phone":
        states += [early_and_late(game)[1] for game in games[1:]]
    positions = [(state, state.to_act[0]) for state in states] + crowded(name)
    # A page does not expect its table to gain a seat.
    positions.sort(key=lambda each: -each[0].game.num_seats)
    check_that_all_fit(with_large_text(visit(server, device, locale=locale)), positions)


def test_horses_that_are_piled_up_are_counted_and_leave_from_the_top(server, visit):
    me = with_large_text(visit(server, "phone"))
    stage(me.page, board("luoying", "13:6 6:4", "6:15", "21"))
    horses = me.page.locator("[data-key^='horse:0:13:']:visible")
    expect(horses).to_have_text(["", "", "", "6"])
    for remaining in (["", "", "", "5"], ["", "", "", ""]):
        me.tap("[data-key='point:13']")
        me.tap(me.page.locator(".item.target").first)
        expect(horses).to_have_text(remaining)


# Each tour yields a name whenever there is something new to look at.


def arrive(me, path, content):
    me.page.goto(path)
    me.page.wait_for_selector(content)
    return path


def look_into(me, button):
    """Open a dialog, and close it again once it has been looked at."""
    me.tap(button)
    me.page.wait_for_selector("dialog[open]:not([aria-busy]) .dialog-body > :visible")
    me.page.locator("dialog details").evaluate_all("all => all.forEach((it) => it.open = true)")
    yield str(button)
    me.page.keyboard.press("Escape")


def tour_of_home(me):
    yield arrive(me, "/", ".card")
    buttons = me.page.locator(".choices .button:not(.primary)")
    for place in (0, 1, 4):
        yield from look_into(me, buttons.nth(place))
    me.tap(buttons.nth(4))
    yield from look_into(me, ".chosen-rule-set .button")


def tour_of_a_table(me, game):
    *_, late, over = states_of_a_deal(chaguan.load(game), seed=2)
    staged = stage(me.page, late, late.to_act[0])
    yield game
    tools = me.page.locator(".top nav .tool:visible")
    for place in (1, 2, -1):
        yield from look_into(me, tools.nth(place))
    staged.show(over)
    me.page.wait_for_selector("dialog.result")
    yield "result"


def tour_of_learning(me, game):
    yield arrive(me, f"/learn/{game}", ".lessons a")
    me.tap(me.page.locator(".lessons a").nth(1))
    me.page.wait_for_selector("dialog.idea")
    yield "idea"
    me.tap("dialog.idea .primary")
    me.page.wait_for_selector("[data-phase=asking]")
    yield "lesson"
    yield arrive(me, f"/book/{game}", "article")
    record = two_deals(game)
    coached(me.page, record, lambda _deal, _decisions: [2])
    yield arrive(me, opened(me.server, record) + "?hands=open", REVIEWED)
    me.tap(".replay-bar .worst")
    me.page.wait_for_selector(".comment.has-mistake")
    yield "a mistake"


def tour_of_the_club(me):
    yield arrive(me, "/club", ".game-options .field")
    sheet = start_sheet(me.server, "mahjong", PLAYERS, options={"rules": "hong-kong"})
    sheet.change("add", entry={"winner": 1, "fed_by": 2, "faan": 8})
    yield arrive(me, f"/sheet/{sheet.id}#key={sheet.token}", "[data-line]")
    for button in (".entry-bar .primary", "[data-line]"):
        yield from look_into(me, me.page.locator(button).first)
    yield arrive(me, "/faan", ".faan-tiles")
    me.page.evaluate(TAP_TILES, WINNING_HAND.split())
    me.page.wait_for_selector(".faan-answer:not([aria-busy]) .faan-patterns")
    yield "a counted hand"
    yield arrive(me, "/tournament/new", "textarea")
    names = [*PLAYERS, *(f"{name} Lam" for name in PLAYERS)]
    organiser = start_tournament(me.server, "mahjong", names, 3)
    yield arrive(me, f"/tournament/{organiser.id}#key={organiser.token}", ".table-card")
    yield from look_into(me, me.page.locator(".table-card h3 button").first)
    if (standings := me.page.locator("[value=standings]")).is_visible():
        me.tap(standings)
        yield "standings"


def tour_of_a_room(me):
    room = StagedRoom(me.server, PLAYERS)
    room.open_table(PLAYERS[1])
    yield arrive(me, "/room/new", "form")
    yield arrive(me, room.path, ".numbered")
    yield arrive(me, room.link("join"), "details")
    yield arrive(me, f"{room.link(PLAYERS[0])}&new", ".open-items li")
    for button in (".next-steps .button", ".open-items .more", "[data-key=add]"):
        yield from look_into(me, me.page.locator(button).first)
    yield arrive(me, f"{room.path}/members", ".member-list li")
    yield from look_into(me, me.page.locator(".member-list .more").last)
    yield arrive(me, f"{room.path}/settings", ".action-list")
    yield from look_into(me, me.page.locator(".action-list button").last)
    yield arrive(me, "/", ".card")


TOURS = [
    ("phone", "en", tour_of_a_room, ()),
    ("phone", "en", tour_of_home, ()),
    ("phone", "en", tour_of_the_club, ()),
    ("phone", "zh-HK", tour_of_a_table, ("mahjong",)),
    ("phone", "zh-CN", tour_of_learning, ("heaven-nine",)),
    ("sideways", "en", tour_of_learning, ("ta-gou-ta-doi",)),
    ("sideways", "en", tour_of_the_club, ()),
    ("desktop", "zh-HK", tour_of_a_table, ("shuanglu",)),
]


@pytest.mark.parametrize(("device", "locale", "tour", "arguments"), TOURS)
def test_the_words_of_every_page_are_large_and_whole(
    server, visit, device, locale, tour, arguments
):
    me = with_large_text(visit(server, device, locale=locale))
    faults = []
    for sight in tour(me, *arguments):
        is_a_table = me.page.locator("body:not(:has(dialog[open])) .name-tag").count() > 0
        found = text_faults(me) + (me.layout_faults() if is_a_table else [])
        faults += [f"{fault}, at {sight}" for fault in found]
    assert faults == []


def test_a_fault_in_the_words_is_seen(server, visit):
    me = with_large_text(visit(server, "phone"))
    me.page.goto("/tea")
    me.page.evaluate(
        """() => {
          document.body.innerHTML = "<p>small</p><p>clipped</p><p>above</p><p>below</p>";
          const [small, clipped, ...others] = document.body.children;
          small.style.fontSize = "12px";
          Object.assign(clipped.style, { width: "20px", overflow: "hidden" });
          for (const { style } of others) Object.assign(style, { position: "absolute", bottom: 0 });
        }"""
    )
    assert text_faults(me) == [
        '"small" has type of 12 px',
        '"clipped" is cut off',
        '"below" overlaps "above"',
    ]
