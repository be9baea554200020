"""Make the README's pictures: `python -m scripts.screenshot`.

Bots play a seeded deal of each game up to a chosen moment, which Chromium photographs on a phone
and on a desktop.
"""

from typing import Any, NamedTuple

from playwright.sync_api import Browser

import chaguan
from chaguan.core.action import PASS
from scripts.local_server import LocalServer
from scripts.staging import stage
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


def photograph(browser: Browser, server: LocalServer, game: str, screen: str) -> None:
    moment = MOMENTS[game]
    page = browser.new_page(base_url=server.address, reduced_motion="reduce", **SCREENS[screen])
    stage(page, position(game, moment))
    if moment.tap:
        page.locator(moment.tap).first.click()
    page.evaluate("document.fonts.ready")
    path = DOCS / "pictures" / f"{game}-{screen}.jpg"
    page.screenshot(path=path, quality=86, animations="disabled")
    page.close()


def main() -> None:
    with studio() as (browser, server):
        for game in MOMENTS:
            for screen in SCREENS:
                photograph(browser, server, game, screen)


if __name__ == "__main__":
    main()
