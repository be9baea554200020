"""Make the docs' pictures: `python -m scripts.screenshot`.

Bots play a seeded deal of each game up to a chosen moment, which Chromium photographs on a phone
and on a desktop.
"""

import time
from typing import Any, NamedTuple

from playwright.sync_api import Browser, Page

import chaguan
from chaguan.core.action import PASS
from scripts.chromium import tap_like_a_person
from scripts.local_server import LocalServer
from scripts.staging import as_pushed, stage
from scripts.studio import DOCS, studio


class Moment(NamedTuple):
    rules: str
    seed: int
    turn: int
    """How many turns seat 0 has had before this one."""
    tap: str | None = None
    """A piece that is picked for the picture."""


MOMENTS = {
    "mahjong": Moment("hong-kong", seed=0, turn=9),
    "heaven-nine": Moment("wong", seed=24, turn=2, tap=".item.playable"),
    "shuanglu": Moment("ping", seed=3, turn=4, tap=".item.playable"),
    "ta-gou-ta-doi": Moment("easy", seed=7, turn=2),
}
AT_HOME = "http://192.168.1.5:8108"
SCREENS: dict[str, dict[str, Any]] = {
    "phone": {"viewport": {"width": 375, "height": 667}, "device_scale_factor": 1.5},
    "desktop": {"viewport": {"width": 1280, "height": 760}},
}


def position(game: str, moment: Moment) -> chaguan.State:
    state = chaguan.load(game, rules=moment.rules).deal(moment.seed)
    bot, turns = chaguan.bot("regular", seed=1), 0
    while True:
        seat = state.to_act[0]
        if seat == 0 and state.legal_actions(0) != (PASS,):
            if turns == moment.turn:
                return state
            turns += 1
        state = state.play(seat, bot.choose(state.view(seat)))


def new_page(browser: Browser, server: LocalServer, screen: str) -> Page:
    page = browser.new_page(base_url=server.address, reduced_motion="reduce", **SCREENS[screen])
    return tap_like_a_person(page)


def save(page: Page, name: str) -> None:
    page.evaluate("document.fonts.ready")
    page.screenshot(path=DOCS / "pictures" / f"{name}.jpg", quality=86, animations="disabled")
    page.close()


def photograph(browser: Browser, server: LocalServer, game: str, screen: str) -> None:
    moment = MOMENTS[game]
    page = new_page(browser, server, screen)
    stage(page, position(game, moment))
    if moment.tap:
        page.locator(moment.tap).first.click()
    save(page, f"{game}-{screen}")


def photograph_an_invitation(browser: Browser, server: LocalServer) -> None:
    host, guest = (new_page(browser, server, "phone") for _ in range(2))
    host.route("**/shared-address", lambda route: route.fulfill(json={"address": AT_HOME}))
    host.goto("/")
    host.get_by_role("button", name="Mahjong with friends").click()
    host.get_by_label("Your name").fill("Mei")
    host.get_by_role("button", name="Sit down and invite").click()
    invitation = host.get_by_role("textbox", name="Invitation link").input_value()
    guest.goto(invitation.removeprefix(AT_HOME))
    guest.wait_for_selector(".picture svg", state="attached")
    save(guest, "invited-phone")
    save(host, "inviting-phone")


def photograph_a_family(browser: Browser, server: LocalServer) -> None:
    page, state = new_page(browser, server, "phone"), position("mahjong", MOMENTS["mahjong"])
    staged, table = stage(page, state), as_pushed(state)
    for player, name in zip(table["players"], ("Mei", "Wen", "婆婆", "Kit"), strict=True):
        player.update(kind="human", name=name, away=name == "Kit")
    table["players"][2]["said"] = {"phrase": "your-turn", "at": time.time()}
    staged.push(table)
    page.wait_for_selector(".bubble")
    save(page, "together-phone")


def main() -> None:
    with studio() as (browser, server):
        for game in MOMENTS:
            for screen in SCREENS:
                photograph(browser, server, game, screen)
        photograph_an_invitation(browser, server)
        photograph_a_family(browser, server)


if __name__ == "__main__":
    main()
