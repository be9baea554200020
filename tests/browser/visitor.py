"""Somebody at a browser, who plays by tapping only what the page shows."""

import random
from functools import partial
from pathlib import Path

from axe_playwright_python.base import AXE_SCRIPT

from chaguan.core.words import say
from scripts.chromium import tap_like_a_person
from scripts.local_site import SUB_PATH, LocalSite
from scripts.pocket_page import PocketPage, storage_prefix
from scripts.staging import skip_the_welcome, store, take_seat
from tests.browser.pocket import NO_SERVICE_WORKER, PocketHost, SharedPocket, complaints_in
from tests.browser.tabs import tabs_of
from tests.server.client import Client

DEVICES = {
    "phone": {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True},
    "sideways": {"viewport": {"width": 640, "height": 360}, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": {"width": 1366, "height": 768}},
    # The narrowest with a side panel, and the narrowest with the words beside the buttons.
    "small laptop": {"viewport": {"width": 1000, "height": 600}},
    "laptop": {"viewport": {"width": 1280, "height": 720}},
    "tablet": {"viewport": {"width": 768, "height": 1024}, "has_touch": True},
    "wide": {"viewport": {"width": 1920, "height": 1080}},
}
PRIMARY = ".bar .button.primary:not([aria-disabled])"
PATIENCE_MS = 20_000
AXE_CHECK = Path(__file__).with_name("axe.js").read_text(encoding="utf-8")
LOADED_MODULE = """(ending) => import(
  performance.getEntriesByType("resource").find(({ name }) => name.endsWith(ending)).name
)"""
LOSE_ANSWERS = """(ending) => {
  const send = fetch;
  window.fetch = async (address, request) => {
    const answer = await send(address, request);
    if (String(address).endsWith(ending)) throw new TypeError("lost");
    return answer;
  };
}"""
LAYOUT_CHECK = Path(__file__).with_name("layout.js")


class Visitor:
    """`server` may also be the `pocket` fixture, or a `LocalSite` for a device of one's own."""

    def __init__(
        self, browser, server, device, *, is_new=False, no_cache=False, host="127.0.0.1", **settings
    ):
        self.server = server
        self.address = f"http://{host}:{server.port}"
        self.has_touch = DEVICES[device].get("has_touch", False)
        settings = {"reduced_motion": "reduce"} | DEVICES[device] | settings
        self.problems = []
        self._open_tab(browser, settings, no_cache)
        self.in_pocket = isinstance(self.page, PocketPage)
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.add_init_script(path=LAYOUT_CHECK)
        tap_like_a_person(self.page)
        # An open speaker costs a tenth of a test, so it comes only with motion.
        if settings["reduced_motion"] == "reduce":
            self.page.add_init_script("delete window.AudioContext")
        if not is_new:
            skip_the_welcome(self.page)
        self.luck = random.Random(1)
        self.page.on("pageerror", lambda error: self.problems.append(error.stack))
        self.page.on("console", self._note_policy_violation)
        # This browser finds no other host, so a request to one fails.
        self.page.on("requestfailed", self._note_outside_request)

    def _open_tab(self, browser, settings, no_cache):
        server = self.server
        if isinstance(server, SharedPocket) and not no_cache:
            self.page = server.lend(settings)
            self.leave = partial(server.take_back, self.page)
        elif isinstance(server, SharedPocket | LocalSite):
            context = browser.new_context(**settings)
            context.on("console", lambda said: self.problems.extend(complaints_in(said)))
            context.on("request", self._note_outside_request)
            if isinstance(server, SharedPocket):
                context.add_init_script(NO_SERVICE_WORKER)
            self.page = PocketPage(context.new_page(), self.address + SUB_PATH)
            self.server = PocketHost(self.page.shell, self.page.root)
            self.leave = context.close
        else:
            tabs = tabs_of(browser)
            self.page = tabs.lend({"base_url": self.address, **settings}, unused=no_cache)
            self.leave = partial(tabs.take_back, self.page)

    def _note_policy_violation(self, message):
        if "Content Security Policy" in message.text:
            self.problems.append(message.text)

    def _note_outside_request(self, request):
        ours = self.href_of("/") if self.in_pocket else self.address
        if not request.url.startswith((ours, f"blob:{self.address}")):
            self.problems.append(request.url)

    def href_of(self, address):
        """Return what a link to an address has as its `href`."""
        return self.page.href_of(address) if self.in_pocket else address

    @property
    def words_for_no_answer(self):
        """What the page says of a call that the test has aborted."""
        return say("error.pocket.failed" if self.in_pocket else "error.page.unreachable")

    def stored(self, name):
        """Return what the page has in localStorage under a name such as `setting.labels`."""
        key = storage_prefix(self.page) + name
        return self.page.evaluate("key => JSON.parse(localStorage.getItem(key))", key)

    def store(self, values):
        """Have the next page find these values in localStorage, by their names."""
        store(self.page, values)

    def module(self, path):
        """Return a handle on the page's own copy of a module, by its path in `web/`."""
        return self.page.evaluate_handle(LOADED_MODULE, f"/web/{path}")

    def lose_answers_to(self, ending):
        """Let the server hear each such request, and the page nothing, until it is reloaded."""
        self.page.evaluate(LOSE_ANSWERS, ending)

    def layout_faults(self):
        return self.page.evaluate("layoutFaults()")

    def serious_faults(self):
        """Return axe-core's findings. It tells what lies over what by where a tap would land."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE_SCRIPT)
        return self.page.evaluate(AXE_CHECK)

    def tap(self, target, **how):
        target = self.page.locator(target) if isinstance(target, str) else target
        if self.has_touch:
            target.tap(**how)
        else:
            target.click(**how)

    def middle_of(self, target):
        target = self.page.locator(target) if isinstance(target, str) else target
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap_at(self, point, *, after_ms=None):
        """Tap whatever is there. The page takes it as `after_ms` since the last tap, if given."""
        if after_ms is not None:
            self.page.evaluate("ms => tapTimes.planned.push(tapTimes.current + ms)", after_ms)
        (self.page.touchscreen.tap if self.has_touch else self.page.mouse.click)(*point)

    def tap_twice(self, target, apart_ms=150, between=lambda: None):
        """Tap twice. The second tap lands on whatever is there after `between`."""
        point = self.middle_of(target)
        self.tap_at(point)
        between()
        self.tap_at(point, after_ms=apart_ms)

    def count_taps(self, selector):
        """Count the taps that reach an element from now on, in the page's `taps`."""
        counting = "(part) => { window.taps = 0; part.addEventListener('click', () => taps++) }"
        self.page.locator(selector).first.evaluate(counting)

    def press(self, name, **how):
        self.tap(self.page.get_by_role("button", name=name, exact=True).last, **how)

    def go_home(self):
        """Open the home page and wait: one that is left sooner reports its broken requests."""
        self.page.goto("/")
        self.page.wait_for_selector(".card")

    def sit_down(self, game, **options):
        """Go from the home page, through the options form, to a table where bots do not pause."""
        self.go_home()
        self.press(f"Options for {game}")
        if variant := options.pop("variant", None):
            self.tap(".chosen-rule-set .button")
            self.press(f"Choose {variant}")
        self._fill_in(options)
        self.press("Sit down")
        self.page.wait_for_selector(".name-tag")

    def _fill_in(self, options):
        self.page.wait_for_selector("#new-table")
        folded = self.page.locator("#new-table details:not([open]) > summary:visible")
        for label, value in {"Pace": "instant", **options}.items():
            while folded.count():
                self.tap(folded.first)
            control = self.page.locator(".field").filter(
                has=self.page.get_by_text(label, exact=True)
            )
            control = control.locator("input, select")
            is_select = control.evaluate("control => control.tagName") == "SELECT"
            (control.select_option if is_select else control.fill)(value)

    def invite_friends(self, game, name, **options):
        """Open a table at which all the other seats are for friends, and give its invitation."""
        self.go_home()
        self.press(f"{game} with friends")
        self._fill_in({"Your name": name, **options})
        self.press("Sit down and invite")
        return self.link("Invitation link")

    def link(self, name):
        return self.page.get_by_role("textbox", name=name).input_value()

    def accept(self, invitation, name):
        self.page.goto(invitation)
        self.page.locator(".guest input").fill(name)
        self.tap(".guest [type=submit]")
        self.page.wait_for_selector(".guest", state="hidden")

    def join(self, opened):
        """Go to a table that was opened over HTTP, holding its token."""
        take_seat(self.page, self.server, opened, self.address)

    def host(self, game, name, seats, **fields):
        """Like `invite_friends`, but without the form, which takes a page more."""
        opened = self.server.open_table(game, name=name, seats=["human"] * seats, **fields)
        self.join(opened)
        return f"{self.address}/t/{opened['id']}#invite={opened['invite']}"

    def client(self):
        """Return a program that holds this browser's seat."""
        table_id = self.page.url.rpartition("/")[2]
        return Client(self.server, table_id, self.stored(f"seat.{table_id}")["token"])

    def table(self):
        """Return what the server has for this browser's seat."""
        return self.client().table()

    def wait_for_turn(self):
        """Wait for this player's turn, and return False if the deal ends first."""
        self.page.wait_for_selector(".bar[data-prompt], dialog.result")
        return self.page.locator("dialog.result").count() == 0

    def take_turn(self, *, by_program=False):
        prompt = self.page.locator(".bar").get_attribute("data-prompt")
        if by_program:
            client = self.client()
            client.act(client.prompt()).raise_for_status()
        else:
            self.tap(self.prepare_turn())
        self.page.wait_for_selector(f".bar[data-prompt='{prompt}']", state="detached")

    def prepare_turn(self):
        """Tap pieces until a button can confirm them, and return that button."""
        for _ in range(60):
            if self.page.locator(PRIMARY).count():
                return self.page.locator(PRIMARY).first
            for selector in (".item.target", ".item.playable:not(.chosen)"):
                if choices := self.page.locator(selector).all():
                    self.tap(self.luck.choice(choices))
                    break
            else:
                # Nothing to pick: these are the buttons of a claim.
                return self.page.locator(".buttons .button").first
        raise AssertionError("no button came to confirm the choice")

    def play_deal(self, after_each_turn=lambda: None, *, most_turns=None, tapping_one_in=1):
        """Play to the deal's end. A program plays the turns that are not tapped."""
        turns = 0
        while self.wait_for_turn():
            if turns == most_turns:
                self.client().play_deal()
                self.page.wait_for_selector("dialog.result")
                break
            self.take_turn(by_program=turns % tapping_one_in > 0)
            turns += 1
            after_each_turn()
        return turns
