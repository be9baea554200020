import asyncio
import json
import os
from contextlib import ExitStack, closing
from functools import partial

import psutil
import pytest

from chaguan.core.errors import Refusal
from chaguan.core.text import read_number
from chaguan.server import executors
from chaguan.server.executors import MAX_IN_LINE, MAX_IN_LINE_FROM_AN_ADDRESS, BackRoom
from chaguan.service.review import service
from chaguan.service.review.cache import Shelf
from tests.review.records import two_deals


async def refusal_of(work):
    with pytest.raises(Refusal) as refused:
        await work
    return refused.value.code


def test_a_job_runs_apart_behind_the_server_and_no_failure_stops_the_next(monkeypatch, caplog):
    async def story(room):
        first = await room.run(os.getpid, 5)
        assert first != os.getpid()
        if os.name == "posix":
            assert psutil.Process(first).nice() > psutil.Process().nice()
        assert await refusal_of(room.run(partial(read_number, 9, "n", 0, 1), 5)) == "bad-number"
        assert await refusal_of(room.run(partial(divmod, 1, 0), 5)) == "review.failed"
        assert "ZeroDivisionError" in caplog.text
        assert await room.run(os.getpid, 5) == first

        endless = partial(exec, "while True: pass")
        assert await refusal_of(room.run(endless, 0)) == "review.too-much-work"
        assert not psutil.pid_exists(first)

        monkeypatch.setattr(executors, "IDLE_SECONDS", 0)
        second = await room.run(os.getpid, 5)
        async with asyncio.timeout(20):
            while psutil.pid_exists(second):  # noqa: ASYNC110
                await asyncio.sleep(0.01)

    with closing(BackRoom()) as room:
        asyncio.run(story(room))


def test_the_line_is_short_and_no_one_address_fills_it():
    with closing(BackRoom()) as room:
        with ExitStack() as line:
            for _ in range(MAX_IN_LINE_FROM_AN_ADDRESS):
                line.enter_context(room.place_in_line("eager"))
            with pytest.raises(Refusal, match="busy"):
                line.enter_context(room.place_in_line("eager"))
            for number in range(MAX_IN_LINE - MAX_IN_LINE_FROM_AN_ADDRESS):
                line.enter_context(room.place_in_line(f"other {number}"))
            with pytest.raises(Refusal, match="busy"):
                line.enter_context(room.place_in_line(None))
        with room.place_in_line("eager"):
            pass


def test_a_full_shelf_drops_what_has_gone_unused_for_longest():
    shelf = Shelf(6, len)
    for key in "abc":
        shelf.put(key, "xx")
    shelf.get("a")
    shelf.put("d", "x")
    assert [shelf.get(key) for key in "abcd"] == ["xx", None, "xx", "x"]
    shelf.put("d", "xxxx")
    assert [shelf.get(key) for key in "acd"] == [None, "xx", "xxxx"]


def test_a_file_that_is_slow_to_check_gets_longer_in_another_room(monkeypatch):
    allowed = []

    async def run(room, job, seconds):
        allowed.append((room, seconds))
        if seconds < service.FILE_SECONDS:
            raise Refusal("review.too-much-work", seconds=seconds)
        return job()

    async def read():
        return json.dumps(two_deals()).encode()

    monkeypatch.setattr(BackRoom, "run", run)
    with closing(service.Archive()) as records:
        file_id = asyncio.run(records.take_in(read, "tea.json", "en", None))
        assert records.of_file(file_id).num_deals == 2
    (quick_room, _), (slow_room, _) = allowed
    assert quick_room is not slow_room
