"""Jobs in threads and in worker processes, and the queues in front of them."""

import asyncio
import os
import sys
import threading
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import partial

import psutil
import pytest

from chaguan.core.errors import Refusal
from chaguan.core.text import read_number
from chaguan.server import worker_process
from chaguan.server.executors import Executors
from chaguan.service.jobs import JobKind, Jobs, ProcessLimits

LIMITS = ProcessLimits(5, "review.too-much-work", "review.failed")
IN_A_PROCESS = JobKind("reviews", LIMITS)
ENDLESS = partial(exec, "while True: pass")


@pytest.fixture
def runner():
    with closing(Executors()) as opened:
        yield opened


def limited(**limits):
    return replace(IN_A_PROCESS, process=replace(LIMITS, **limits))


async def refusal_of(work):
    with pytest.raises(Refusal) as refused:
        await work
    return refused.value.code


async def wait_for_exit(pid):
    async with asyncio.timeout(20):
        while psutil.pid_exists(pid):  # noqa: ASYNC110
            await asyncio.sleep(0.01)


def test_a_worker_has_low_priority_and_no_failure_stops_the_next_job(runner, monkeypatch, caplog):
    async def story():
        run = partial(runner.start, IN_A_PROCESS)
        first = await run(os.getpid)
        assert first != os.getpid()
        if os.name == "posix":
            assert psutil.Process(first).nice() > psutil.Process().nice()
        assert await refusal_of(run(partial(read_number, 9, "n", 0, 1))) == "bad-number"
        assert await refusal_of(run(partial(divmod, 1, 0))) == "review.failed"
        assert "ZeroDivisionError" in caplog.text
        assert await run(os.getpid) == first

        too_slow = runner.start(limited(cpu_seconds=0), ENDLESS)
        assert await refusal_of(too_slow) == "review.too-much-work"
        assert not psutil.pid_exists(first)
        assert await refusal_of(run(partial(os._exit, 3))) == "review.failed"
        assert "exit status 3" in caplog.text

        monkeypatch.setattr(worker_process, "IDLE_SECONDS", 0)
        await wait_for_exit(await run(os.getpid))

    asyncio.run(story())


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_memory_limit_holds_for_its_own_kind_only(runner, caplog):
    async def story():
        large = partial(exec, "bytes(300 * 2**20)")
        assert await refusal_of(runner.start(limited(memory_mb=200), large)) == "review.failed"
        assert "MemoryError" in caplog.text
        await runner.start(JobKind("files", LIMITS), large)

    asyncio.run(story())


def test_no_job_waits_for_another_and_closing_kills_the_workers(runner, caplog):
    async def story():
        may_end = threading.Event()
        busy = await runner.start(IN_A_PROCESS, os.getpid)
        endless = runner.start(limited(cpu_seconds=600), ENDLESS)
        waiting = [runner.start(JobKind(str(n)), partial(may_end.wait, 60)) for n in range(20)]
        idle = await runner.start(JobKind("files", LIMITS), os.getpid)
        await runner.start(JobKind("last"), may_end.set)
        assert all(await asyncio.gather(*waiting))

        runner.close()
        assert endless.cancelled()
        assert [psutil.pid_exists(pid) for pid in (busy, idle)] == [False, False]

    asyncio.run(story())
    assert caplog.text == ""


def test_a_worker_imports_nothing_from_the_current_folder(runner, tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit", encoding="utf-8")
    monkeypatch.chdir(tmp_path)

    async def story():
        return await runner.start(IN_A_PROCESS, os.getcwd)

    assert tmp_path.samefile(asyncio.run(story()))


def test_a_queue_is_short_and_no_one_address_fills_it(runner):
    kind = replace(IN_A_PROCESS, max_pending=16, max_pending_per_caller=4, busy_code="review.busy")
    reserve = partial(Jobs(runner).reserve, replace(kind, busy_names_limit=True))
    with ExitStack() as queue:
        for _ in range(4):
            queue.enter_context(reserve("eager"))
        with pytest.raises(Refusal, match="busy"):
            queue.enter_context(reserve("eager"))
        for number in range(16 - 4):
            queue.enter_context(reserve(f"other {number}"))
        with pytest.raises(Refusal, match="busy"):
            queue.enter_context(reserve(None))
    with reserve("eager"):
        pass
