import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

import chaguan
from chaguan.games import GAMES
from scripts.staging import stage
from tests.browser.hosts import on_hosts
from tests.extent import usually
from tests.playing import every_rule_set, states_of_a_deal
from tests.rooms.staged_room import StagedRoom

IN_CHINESE = [*zip(GAMES, cycle(["zh-HK", "zh-CN"]))]
HOW_TO_GET_A_SERVER = {"Python", "README", "Wi", "Fi"}
EVERY_WORD = """() => {
  const labels = [...document.querySelectorAll("[aria-label]")].map((each) => each.ariaLabel);
  const texts = [...document.querySelectorAll("body > :not(noscript)")].map((e) => e.textContent);
  return [document.title, ...labels, ...texts].join(" ");
}"""


def english_words(page):
    text = page.evaluate(EVERY_WORD)
    for code in sorted(page.locator("code").all_text_contents(), key=len, reverse=True):
        text = text.replace(code, " ")
    return set(re.findall(r"[A-Za-z]{2,}", text)) - {"English"}


@pytest.mark.parametrize(
    ("locale", "language", "name"),
    [
        ("fr-FR", "en", "Mahjong"),
        ("zh-HK", "zh-Hant", "麻將"),
        ("zh", "zh-Hans", "麻将"),
        ("zh-Hans-HK", "zh-Hans", "麻将"),
    ],
)
def test_the_browsers_language_is_the_default(host, visit, locale, language, name):
    page = visit(host, locale=locale).page
    page.goto("/")
    expect(page.locator(".card h2").first).to_contain_text(name)
    expect(page.locator("html")).to_have_attribute("lang", language)


@pytest.mark.thorough
def test_players_at_one_table_differ_and_a_switch_is_kept(server, visit):
    opened = server.open_table("shuanglu", seats=["human", "human"])
    path = f"/api/tables/{opened['id']}/join"
    joined = server.http.post(path, json={"invite": opened["invite"]}).json()
    me, other = visit(server), visit(server, locale="zh-CN")
    me.join(opened)
    other.join(opened | joined)
    expect(me.page.locator("h1")).to_contain_text("Shuanglu")
    expect(other.page.locator("h1")).to_contain_text("双陆")

    me.press("Settings")
    me.page.get_by_label("Language").select_option("zh-Hant")
    expect(me.page.locator("h1")).to_contain_text("雙陸")
    me.go_home()
    expect(me.page.locator(".unfinished")).to_contain_text("雙陸")
    expect(other.page.locator("h1")).to_contain_text("双陆")


@on_hosts(("name", "locale"), IN_CHINESE, in_pocket=IN_CHINESE[:2])
def test_no_english_is_left_at_a_chinese_table(host, visit, name, locale):
    me = visit(host, locale=locale)
    staged = stage(me.page, chaguan.load(name).deal(1))
    games = [game for game in every_rule_set() if game.name == name]
    for game in usually(games[-1:], thoroughly=games):
        *_, late, over = states_of_a_deal(game, seed=2)
        staged.show(late, late.to_act[0])
        me.tap(me.page.locator("nav .button").nth(2))
        assert english_words(me.page) == set()
        staged.show(over)
        me.page.wait_for_selector("dialog.result")
        assert english_words(me.page) == set()


def test_no_english_is_left_on_the_chinese_home_page(host, visit):
    me = visit(host, locale="zh-HK")
    me.go_home()
    for place in range(len(GAMES)):
        me.tap(me.page.locator(".card .button:not(.primary)").nth(place))
        me.page.wait_for_selector("#new-table, dialog.needs-server")
        # A variant's other names are quoted from the English translation of its manual.
        me.page.locator(".rule-set-card small").evaluate_all(
            "all => all.map((each) => each.remove())"
        )
        assert english_words(me.page) == (HOW_TO_GET_A_SERVER if me.in_pocket else set())
        me.page.keyboard.press("Escape")


def test_no_english_is_left_in_a_chinese_room(server, visit):
    me = visit(server, locale="zh-HK")
    room = StagedRoom(server, ["媽媽", "婆婆"], title="陳家")
    room.open_table("婆婆")
    pages = {
        room.link("join"): "details",
        room.link("媽媽"): ".open-items li",
        f"{room.path}/members": ".member-list li",
        f"{room.path}/settings": ".action-list",
    }
    for address, content in pages.items():
        me.page.goto(address)
        me.page.wait_for_selector(content)
        assert english_words(me.page) == set()
