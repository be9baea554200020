"""The pocket's Python in several tabs of one device, with a fake in place of each worker."""

import asyncio
import gc
import json
from collections import defaultdict
from functools import partial, wraps
from itertools import count
from types import SimpleNamespace

from chaguan.games import GAMES
from chaguan.pocket.app import CHANGED_ELSEWHERE
from chaguan.pocket.browser import Inbox
from chaguan.service.jobs import JobKind, ProcessLimits
from chaguan.service.tables import auto_play
from chaguan.service.tables.live_table import LiveTable
from tests.service.fakes import FakeClock, settle

FULL = "pocket.store-full"
PLAYERS = ["Ann", "Bo", "Cy", "Di"]
NEWS_SECONDS = 0.3
"""Long enough for both tabs to make a bot's move."""
_numbers = count()


class Device:
    """What the tabs share. `failure` refuses every append, and `carries_news` is the channel."""

    def __init__(self):
        self.logs = defaultdict(list)
        self.clock = FakeClock()
        self.tabs = []
        self.failure = None
        self.carries_news = True
        self.races = 0


class Tab:
    """Stands in for worker.js, and for the page behind it."""

    def __init__(self, device):
        self.device = device
        self.pushes = []
        self.told = []
        self._replies = {}
        self.inbox = Inbox(self, device.clock)
        device.tabs.append(self)

    async def append(self, log_id, first, entries, _receipt):
        device = self.device
        await asyncio.sleep(0)
        if device.failure:
            return json.dumps({"code": device.failure})
        if first != len(device.logs[log_id]):
            device.races += 1
            return json.dumps({"code": CHANGED_ELSEWHERE})
        device.logs[log_id] += json.loads(entries)
        for other in device.tabs:
            if other is not self and device.carries_news:
                device.clock.call_later(NEWS_SECONDS, partial(other.inbox.changed, log_id))
        return "{}"

    async def entries(self, log_id):
        await asyncio.sleep(0)
        return json.dumps({"value": self.device.logs[log_id]})

    async def length(self, log_id):
        await asyncio.sleep(0)
        return json.dumps({"value": len(self.device.logs[log_id])})

    def interrupt(self, _seconds):
        pass

    def announce_job(self, job):
        self.told.append(json.loads(job))

    def crash(self):
        self.told.append("crash")

    def push(self, _socket_id, message):
        self.pushes.append(json.loads(message))

    def reply(self, request_id, _ok, content, _name):
        self._replies[request_id].set_result(json.loads(content))

    async def ask(self, address, body=None, token=None):
        number = next(_numbers)
        self._replies[number] = asyncio.get_running_loop().create_future()
        content = body and SimpleNamespace(to_bytes=json.dumps(body).encode)
        self.inbox.request(number, json.dumps({"address": address, "token": token}), content)
        try:
            return await self._replies[number]
        finally:
            del self._replies[number]
            await settle()

    async def open_table(self, game="mahjong", **fields):
        opened = await self.ask("/api/tables", {"game": game, "pace": "fast", **fields})
        return await self.follow(f"/api/tables/{opened['id']}", opened["token"])

    async def open_sheet(self):
        opened = await self.ask("/club/sheets", {"game": "mahjong", "players": PLAYERS})
        return await self.follow(f"/club/sheets/{opened['id']}", opened["token"])

    async def follow(self, address, token):
        self.address, self.token = address, token
        self.inbox.follow(0, f"{address}/live", token)
        await settle()
        return address, token

    async def wait_for_turn(self):
        while not self.pushes[-1].get("prompt"):
            await self.device.clock.advance(1)

    async def act(self, choice=0):
        prompt = self.pushes[-1]["prompt"]
        answer = {"prompt": prompt["id"], "action": prompt["actions"][choice]}
        return await self.ask(f"{self.address}/actions", answer, self.token)

    async def change(self, **change):
        change["seen"] = self.pushes[-1]["version"]
        return await self.ask(f"{self.address}/changes", change, self.token)

    async def close(self):
        self.device.tabs.remove(self)
        self.inbox.unfollow(0)
        await self.inbox.pocket.service.close()


def on_a_device(test):
    """Run an `async` test, whose first parameter is given a `Device`."""

    async def run(monkeypatch):
        device = Device()
        device.monkeypatch = monkeypatch
        async with asyncio.timeout(120):
            await test(device)
        for tab in list(device.tabs):
            await tab.close()

    @wraps(test)
    def plain_test(monkeypatch):
        asyncio.run(run(monkeypatch))

    del plain_test.__wrapped__
    return plain_test


async def as_stored(tab):
    """Return what a new tab shows, which knows only the store."""
    fresh = Tab(tab.device)
    shown = await fresh.ask(tab.address, token=tab.token)
    await fresh.close()
    return shown


@on_a_device
async def test_two_tabs_at_one_table_show_the_same_and_no_bot_moves_twice(device):
    for game in GAMES:
        tabs = [Tab(device), Tab(device)]
        await tabs[1].follow(*await tabs[0].open_table(game))
        device.races = 0
        for turn in range(4):
            await tabs[turn % 2].wait_for_turn()
            await device.clock.advance(NEWS_SECONDS)
            # A second move for one prompt would make the log unreadable.
            assert tabs[0].pushes[-1] == tabs[1].pushes[-1] == await as_stored(tabs[0])
            assert "code" not in await tabs[turn % 2].act()
            await device.clock.advance(NEWS_SECONDS)
        assert device.races > 0
        for tab in tabs:
            assert [push for push in tab.pushes if "code" in push] == []
            await tab.close()


@on_a_device
async def test_of_two_answers_to_one_prompt_the_second_is_refused_and_its_tab_catches_up(device):
    one, other = Tab(device), Tab(device)
    table = await one.open_table()
    await one.wait_for_turn()
    await other.follow(*table)
    device.carries_news = False
    await one.act(0)
    assert (await other.act(-1))["code"] == "server.stale-prompt"
    assert other.pushes[-1] == one.pushes[-1]


@on_a_device
async def test_a_tab_that_missed_news_of_a_sheet_still_makes_its_change(device):
    one, other = Tab(device), Tab(device)
    await other.follow(*await one.open_sheet())
    device.carries_news = False
    await one.change(do="add", entry={"kind": "draw"})
    changed = await other.change(do="set-up", title="Friday")
    assert (changed["title"], len(changed["lines"]), device.races) == ("Friday", 1, 1)

    assert one.pushes[-1]["title"] == ""
    one.inbox.changed()
    await settle()
    assert one.pushes[-1] == other.pushes[-1] == changed


@on_a_device
async def test_late_news_of_a_change_does_not_cut_a_tab_off_from_its_own_move(device):
    tab = Tab(device)
    address, _ = await tab.open_sheet()
    for delay in range(12):
        changing = asyncio.create_task(tab.change(do="set-up", title=f"Day {delay}"))
        for _ in range(delay):
            await asyncio.sleep(0)
        tab.inbox.changed(f"sheet-{address.rpartition('/')[2]}")
        assert await changing == tab.pushes[-1]


@on_a_device
async def test_a_table_that_was_deleted_elsewhere_says_so(device):
    tab = Tab(device)
    await tab.open_table()
    await tab.wait_for_turn()
    device.logs.clear()
    assert (await tab.act())["code"] == tab.pushes[-1]["code"] == "server.no-table"


@on_a_device
async def test_a_move_that_cannot_be_stored_is_refused_and_never_shown(device):
    tab = Tab(device)
    await tab.open_table()
    await tab.wait_for_turn()
    device.failure, before = FULL, list(tab.pushes)
    assert (await tab.act())["code"] == FULL
    assert tab.pushes == before
    device.failure = None
    assert await tab.act() == tab.pushes[-1] != before[-1]


@on_a_device
async def test_a_bots_move_that_cannot_be_stored_is_explained_until_there_is_room(device):
    tab = Tab(device)
    table = await tab.open_table()
    await tab.wait_for_turn()
    await tab.act()
    device.failure, shown = FULL, len(tab.pushes)
    for _ in range(4):
        await device.clock.advance(2)
        # As a page does after a refusal.
        await tab.follow(*table)
    assert [push.get("code") for push in tab.pushes[shown:]] == [FULL] * 4
    device.failure = None
    await tab.wait_for_turn()
    assert tab.pushes[-1] == await as_stored(tab)


@on_a_device
async def test_a_bot_that_runs_out_of_memory_has_the_worker_replaced(device):
    tab = Tab(device)
    await tab.open_table()
    await tab.wait_for_turn()
    device.monkeypatch.setattr(auto_play, "next_moves", lambda *_, **__: bytearray(2**62))
    await tab.act()
    assert tab.told == ["crash"]


@on_a_device
async def test_the_shell_knows_the_limits_of_a_job_when_it_crashes(device):
    tab = Tab(device)
    kind = JobKind("files", ProcessLimits(2, "files.too-much-work", "files.failed"))
    jobs = tab.inbox.pocket.service.context.jobs
    await asyncio.gather(jobs.run(kind, bytearray, 2**62), return_exceptions=True)
    job = {"seconds": 6, "tooSlowCode": "files.too-much-work", "failedCode": "files.failed"}
    assert tab.told == [job, "crash", None]


@on_a_device
async def test_matches_that_were_left_leave_nothing_in_memory(device):
    tab = Tab(device)
    await settle()
    tasks = len(asyncio.all_tasks())
    for game in GAMES:
        await tab.open_table(game)
        await tab.wait_for_turn()
        await tab.act()
    tab.inbox.unfollow(0)
    await device.clock.advance(400)
    gc.collect()
    tables = (each for each in gc.get_objects() if type(each) is LiveTable)
    assert [live for live in tables if live.context.clock is device.clock] == []
    assert len(asyncio.all_tasks()) == tasks
