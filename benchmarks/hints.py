"""How soon a hint shows: `python -m benchmarks.hints`.

Each game is played on a real server at a phone's size, with Chromium's processor slowed four times.
At each choice Hint is tapped, and timed until the frame that has the hints. The best is then
played. Timing starts once the coach is ready.
"""

import sys
import time

from playwright.sync_api import Browser, Page

from benchmarks.taps import TABLES, TURNS, on_a_phone, slow_down, summary, tap, wait_for_turn
from scripts.local_server import LocalServer
from scripts.studio import studio

REQUIRED_MS = 1000
CASES = [*TABLES.items(), ("mahjong", {"rules": "simple"}), ("shuanglu", {"rules": "sanliang"})]

_COMPILING_SECONDS = 600
_CONFIRM = ".buttons .primary"
_TIME_EACH_HINT = """() => {
  window.hintTimes = [];
  document.querySelector(".ask-hint").addEventListener("click", ({ timeStamp }) => {
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => hintTimes.push(performance.now() - timeStamp)));
    });
    watcher.observe(document.querySelector(".options"), { childList: true });
  });
}"""


def wait_for_the_coach(server: LocalServer, game: str, **options: str) -> float:
    """Return the seconds until the coach is ready. Other tables are asked, not the timed one."""
    began = time.monotonic()
    while time.monotonic() - began < _COMPILING_SECONDS:
        opened = server.open_table(game, options=options)
        headers = {"Authorization": f"Bearer {opened['token']}"}
        time.sleep(0.5)
        advice = server.http.get(f"/api/tables/{opened['id']}/hints", headers=headers).json()
        if advice["hints"] and not advice["is_first_thought"]:
            return time.monotonic() - began
    sys.exit(f"The coach for {game} never got ready: {server.logged()}")


def play_by_hints(page: Page) -> list[float]:
    page.evaluate(_TIME_EACH_HINT)
    slow_down(page)
    for turn in range(TURNS):
        wait_for_turn(page)
        tap(page, page.locator(".ask-hint"))
        page.wait_for_function("turn => hintTimes.length > turn", arg=turn)
        tap(page, page.locator(".option").first)
        tap(page, page.locator(_CONFIRM).first)
    times: list[float] = page.evaluate("hintTimes")
    return times


def measure(
    browser: Browser, server: LocalServer, game: str, options: dict[str, str]
) -> list[float]:
    page = on_a_phone(browser, server, game, options)
    times = play_by_hints(page)
    page.close()
    return times


def main() -> int:
    is_met = True
    with studio() as (browser, server):
        for game, options in CASES:
            if game not in (sys.argv[1:] or TABLES):
                continue
            seconds = wait_for_the_coach(server, game)
            times = measure(browser, server, game, options)
            print(game, *options.values(), f"(ready after {seconds:.0f} s): {summary(times)}")
            is_met &= max(times) < REQUIRED_MS
    return 0 if is_met else 1


if __name__ == "__main__":
    sys.exit(main())
