"""How soon a tap shows, and what a table weighs: `python -m benchmarks.taps`.

Each game is played on a real server at a phone's size, with motion and sound on and Chromium's
processor slowed four times. `shown` runs from the tap to the end of the next frame. For a tap that
confirms a move, `played` runs on to the frame that has the server's answer.
"""

import random
import statistics
import sys
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Locator, Page

from scripts.local_server import LocalServer
from scripts.staging import skip_the_welcome, take_seat
from scripts.studio import studio

TABLES: dict[str, dict[str, str]] = {
    "mahjong": {"rules": "hong-kong"},
    "heaven-nine": {},
    "shuanglu": {},
    "ta-gou-ta-doi": {"rules": "hard"},
}
TURNS = 20
SLOWED = 4
REQUIRED_MS = 100
REQUIRED_KB = 300
A_PLAYERS_PAUSE_MS = 400

_CONFIRM = ".buttons .primary:not([aria-disabled])"
_PICKS = (".item.target", ".item.playable:not(.chosen)")
_ALL_AT_REST = "() => document.getAnimations().every((each) => each.playState !== 'running')"
_BYTES = """() => ["navigation", "resource"]
  .flatMap((kind) => performance.getEntriesByType(kind))
  .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def tap(page: Page, target: Locator) -> None:
    """Tap after a pause, by when Playwright's own checks, which run in the page, are over."""
    box = target.bounding_box()
    assert box is not None
    page.wait_for_timeout(A_PLAYERS_PAUSE_MS)
    taps_before = page.evaluate("taps.shown.length")
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_timeout(A_PLAYERS_PAUSE_MS)
    assert page.evaluate("taps.shown.length") > taps_before


def take_turn(page: Page, luck: random.Random) -> None:
    while not page.locator(_CONFIRM).count():
        picks = next(filter(None, (page.locator(each).all() for each in _PICKS)), [])
        if not picks:
            tap(page, page.locator(".buttons .button").first)
            return
        tap(page, luck.choice(picks))
    tap(page, page.locator(_CONFIRM).first)


def wait_for_turn(page: Page) -> None:
    """Wait for a turn, in the next deal if this one ends first."""
    while True:
        page.wait_for_selector(".bar[data-prompt], dialog.result")
        page.wait_for_function(_ALL_AT_REST)
        if not page.locator("dialog.result").count():
            return
        tap(page, page.locator("dialog.result .primary"))


def slow_down(page: Page) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})


def on_a_phone(browser: Browser, server: LocalServer, game: str, options: dict[str, str]) -> Page:
    """Return a page that is seated at a match long enough for all the turns."""
    page = browser.new_page(
        viewport={"width": 360, "height": 640},
        device_scale_factor=2,
        has_touch=True,
        is_mobile=True,
    )
    page.add_init_script(path=Path(__file__).with_suffix(".js"))
    skip_the_welcome(page)
    length = {"tokens": 15} if game == "shuanglu" else {"deals": 100}
    take_seat(page, server, server.open_table(game, options=options | length, pace="fast"))
    return page


def measure(browser: Browser, server: LocalServer, game: str) -> tuple[float, dict[str, Any]]:
    page = on_a_phone(browser, server, game, TABLES[game])
    page.evaluate("document.fonts.ready")
    kilobytes = page.evaluate(_BYTES) / 1000

    slow_down(page)
    luck = random.Random(1)
    for _ in range(TURNS):
        wait_for_turn(page)
        take_turn(page, luck)
    taps = page.evaluate("taps")
    page.close()
    return kilobytes, taps


def summary(times: list[float]) -> str:
    median, slowest = statistics.median(times), max(times)
    return f"{median:.0f} ms median, {slowest:.0f} ms slowest of {len(times)}"


def main() -> int:
    is_met = True
    with studio() as (browser, server):
        for game in sys.argv[1:] or TABLES:
            kilobytes, taps = measure(browser, server, game)
            print(f"{game}: {kilobytes:.0f} KB")
            print(f"  shown:  {summary(taps['shown'])}")
            print(f"  played: {summary(taps['played'])}")
            is_met &= max(taps["shown"]) < REQUIRED_MS and kilobytes < REQUIRED_KB
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
