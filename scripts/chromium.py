"""Finding Chromium for the browser tests. Run as a script, it also tries to install one."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Page, Playwright, sync_playwright

# A name for loopback under which, as on a home network, a page is not a secure context.
INSECURE_HOST = "teahouse.test"
SETTING = "CHAGUAN_CHROMIUM"
HOW_TO_GET_IT = f"""\
No Chromium was found, and none could be installed, so the browser tests cannot run.
Install Chrome, Edge or Chromium (on Debian: sudo apt-get install chromium),
or set {SETTING} to the full path of one."""

# The headless shell opens a page in half the time, having no window of its own to build.
_QUICKEST = "chromium-headless-shell"
_COMMANDS = (
    _QUICKEST,
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "msedge"),
)
_USUAL_PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)
# Sans, serif and Chinese.
_FONTS = ("fonts-liberation", "fonts-urw-base35", "fonts-droid-fallback")
_INSTALL_SECONDS = 400


def find(playwright: Playwright) -> str | None:
    if chosen := os.environ.get(SETTING):
        return shutil.which(chosen)
    places = [*map(shutil.which, _COMMANDS), *_USUAL_PLACES, playwright.chromium.executable_path]
    return next((place for place in places if place and Path(place).is_file()), None)


def launch(playwright: Playwright) -> Browser | None:
    path = find(playwright)
    if path is None:
        return None
    hosts = f"MAP {INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    flags = ["--no-proxy-server", f"--host-resolver-rules={hosts}"]
    return playwright.chromium.launch(executable_path=path, args=flags)


def tap_like_a_person(page: Page) -> Page:
    """Make the page take taps as a second apart, and so ignore none as a double tap."""
    page.add_init_script(path=Path(__file__).with_name("tap_times.js"))
    return page


def _ways_to_install() -> list[list[list[str]]]:
    ways = [[[sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]]]
    if _can_use_apt():
        ways = [_from_apt(_QUICKEST), _from_apt("chromium"), *ways]
    return ways


def _can_use_apt() -> bool:
    return bool(shutil.which("apt-get")) and hasattr(os, "geteuid") and os.geteuid() == 0


def _from_apt(package: str) -> list[list[str]]:
    # Chromium recommends a printing system, and much else that no test uses.
    install = ["apt-get", "install", "-qy", "--no-install-recommends", package, *_FONTS]
    return [["apt-get", "update", "-q"], install]


def _succeeds(command: list[str]) -> bool:
    print("Running", *command, flush=True)
    environment = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
    try:
        finished = subprocess.run(command, env=environment, timeout=_INSTALL_SECONDS)
    except (OSError, subprocess.TimeoutExpired):
        return False
    return finished.returncode == 0


def main() -> int:
    # CI has a time limit, so it takes the quickest even where another is installed.
    if os.environ.get("CI") and _can_use_apt() and not shutil.which(_QUICKEST):
        all(map(_succeeds, _from_apt(_QUICKEST)))
    with sync_playwright() as playwright:
        if find(playwright):
            return 0
        for commands in [] if os.environ.get(SETTING) else _ways_to_install():
            if all(map(_succeeds, commands)) and find(playwright):
                return 0
    print(HOW_TO_GET_IT, file=sys.stderr)
    return 1


if __name__ == "__main__":
    sys.exit(main())
