"""The real site: one visit, and then flight mode. And browsers in which that cannot be."""

import gzip
import hashlib
from collections import Counter

import pytest
from playwright.sync_api import expect

from chaguan.core.words import LANGUAGES, in_language, say
from chaguan.games import GAMES
from chaguan.site import pages
from scripts.chromium import INSECURE_HOST
from tests.browser.pocket import NO_SERVICE_WORKER
from tests.pocket.file_host import FileHost, pack_of, release_in
from tests.pocket.offline_device import COLD_START_MS, Tab, device
from tests.server.client import eventually, sit

__all__ = ["device"]

# The shell is asked for again as a check for a new release, and the rest by the browser itself.
NOT_OF_A_RELEASE = ("index.html", "service-worker.js", "manifest.webmanifest", "icons/")
# A tap as soon as the button is there, however slow this test's own process is.
PLAY_AT_ONCE = """() => {
  const page = document.querySelector("iframe")?.contentDocument;
  const play = page?.querySelector("[aria-label='Play Shuanglu']");
  play?.click();
  return Boolean(play);
}"""


def test_after_one_visit_everything_works_in_flight_mode(site, visit):
    release = release_in(site.files)
    later = {pack["file"] for pack in release["packs"].values() if not pack["isNeededToStart"]}
    # Some file hosts send a .mjs file with a type that a browser refuses.
    assert not any(path.endswith(".mjs") for path in site.files)
    with FileHost(site.files) as host:
        me = visit(host, "phone")
        me.page.set_default_timeout(COLD_START_MS)
        tab = Tab(me.page.shell, me.page.root)
        tab.shell.goto(tab.root, wait_until="commit")
        tab.shell.wait_for_function(PLAY_AT_ONCE)
        tab.wait_for_selector(".name-tag")
        tab.wait_until_saved()
        before_saving = host.requested[: host.requested.index("service-worker.js")]
        assert f"{release['files']}games/shuanglu/web/table.js" in before_saving
        assert later
        assert later.isdisjoint(before_saving)
        counts = Counter(path for path in host.sent if not path.startswith(NOT_OF_A_RELEASE))
        assert [path for path, count in counts.items() if count > 1] == []
        tab.enter_flight_mode(host)

    me.page.reload()
    me.page.wait_for_selector(".name-tag")
    me.go_home()
    me.press("Play Mahjong")
    assert me.wait_for_turn()
    me.take_turn()

    against_master = sit(me.server, "shuanglu", seats=["human", "master"])
    for _ in range(2):
        against_master.act(against_master.decision()).raise_for_status()
    against_master.decision()
    # A hint is ranked only if that takes under 3 s, and this game's are by far the quickest.
    learner = sit(me.server, "ta-gou-ta-doi")
    learner.decision()
    eventually(lambda: not learner.get("/hints").json()["is_first_thought"])

    players = {"game": "mahjong", "players": list("ABCD")}
    sheet = me.server.http.post("/club/sheets", json=players).json()
    csv = me.server.http.get(f"/club/sheets/{sheet['id']}/sheet.csv").content
    me.server.http.post("/club/files/sheet", content=csv).raise_for_status()

    me.page.evaluate(f"localStorage['{tab.storage_prefix}setting.language'] = '\"zh-Hans\"'")
    me.page.goto(f"/book/{GAMES[-1]}")
    me.page.wait_for_selector("html[lang=zh-Hans] article")
    assert {path for path in site.files if path.startswith(("static/", "packs/"))} <= tab.stored()


def test_a_page_goes_on_once_python_has_come_and_a_later_pack_shows_its_progress(site, device):
    device.context.add_init_script(NO_SERVICE_WORKER)
    device.context.set_default_timeout(COLD_START_MS)
    with FileHost(site.files) as host:
        host.faults = {"packs/": "down"}
        tab = device.open(host.address, "/learn/shuanglu")
        bar = tab.shell.locator(".pocket-progress")
        tab.wait_until("python.status.failure && python.isAnswering")
        host.faults = {"packs/spreadsheets": "paused"}
        bar.get_by_role("button", name="Try again").tap()
        tab.wait_for_selector(".lessons")

        tab.ask("void python.request({ address: '/club/files/sheet', content: '' })")
        size = len(site.files[pack_of(site.files, "spreadsheets")])
        expect(bar.locator("progress")).to_have_js_property("value", size // 2)
        expect(bar).to_contain_text(say("pocket.downloading"))
        host.resumed.set()
        bar.wait_for(state="hidden")


def test_over_plain_http_it_plays_and_says_why_it_will_not_work_offline(site, visit):
    me = visit(site, "phone", host=INSECURE_HOST)
    me.page.set_default_timeout(COLD_START_MS)
    me.go_home()
    expect(Tab(me.page.shell, me.page.root).section()).to_have_text(say("offline.insecure"))
    me.press("Play Shuanglu")
    me.page.wait_for_selector(".name-tag")


@pytest.mark.parametrize(
    "lack",
    [
        "delete window.WebAssembly",
        "WebAssembly.validate = () => false",
        "delete window.DecompressionStream",
        "delete window.HTMLDialogElement",
    ],
)
def test_an_unfit_browser_is_told_so_in_every_language_and_downloads_no_python(site, device, lack):
    device.context.add_init_script(lack)
    with FileHost(site.files) as host:
        message = device.open(host.address).shell.get_by_role("alert")
        for language in LANGUAGES:
            with in_language(language):
                expect(message.locator(f"[lang={language}]")).to_have_text(say("offline.unfit"))
    assert not any(path.startswith("packs/") for path in host.requested)


def test_a_browser_that_refuses_the_interpreter_says_so_and_does_not_hang(site, device):
    release = release_in(site.files)
    refused = gzip.compress(b"\0asm of a later day")
    pack = release["packs"]["interpreter"]
    pack |= {"size": len(refused), "sha256": hashlib.sha256(refused).hexdigest()}
    device.context.add_init_script(NO_SERVICE_WORKER)
    files = {**site.files, pack["file"]: refused, "index.html": pages.shell(release)}
    with FileHost(files) as host:
        bar = device.open(host.address).shell.locator(".pocket-progress")
        expect(bar).to_contain_text(say("error.offline.cannot-run"))
