"""The queues in front of the job runner: turns, places and fairness."""

import asyncio
from contextlib import ExitStack

import pytest

from chaguan.core.errors import Refusal
from chaguan.service.jobs import JobKind
from chaguan.service.tables.auto_play import BOTS
from chaguan.service.tables.hints import HELPS, HINTS
from tests.service.fakes import settle, with_a_service

SLOW = JobKind("slow")


@with_a_service
async def test_a_flood_of_hints_leaves_the_bots_a_turn_and_is_cut_short(service):
    jobs = service.context.jobs
    service.runner.hold(HINTS)

    async def ask(caller):
        with jobs.reserve(HINTS, caller):
            return await jobs.run(HINTS, lambda: caller)

    async def check_refused(caller):
        await settle()
        with pytest.raises(Refusal, match="too many") as refusal:
            await ask(caller)
        assert refusal.value.values == {}

    callers = ["Mei", "Mei", *range(HINTS.max_pending - 2)]
    waiting = [asyncio.create_task(ask(caller)) for caller in callers[:2]]
    await check_refused("Mei")
    waiting += [asyncio.create_task(ask(caller)) for caller in callers[2:]]
    await check_refused("Fu")
    assert len(service.runner.held) == 1
    assert [await jobs.run(kind, lambda: "done") for kind in (BOTS, HELPS)] == ["done"] * 2

    service.runner.release()
    assert await asyncio.gather(*waiting) == callers
    assert await ask("Mei") == "Mei"


@with_a_service
async def test_a_hint_takes_one_of_the_bots_turns(service):
    service.runner.hold(BOTS, HINTS)
    running = asyncio.gather(*(service.context.jobs.run(kind, int) for kind in (HINTS, BOTS, BOTS)))
    await settle()
    assert len(service.runner.held) == BOTS.concurrency == 2
    service.runner.release()
    assert await running == [0, 0, 0]


@with_a_service
async def test_a_running_job_keeps_its_turn_when_its_caller_has_gone(service):
    service.runner.hold(SLOW)
    running, waiting, last = (
        asyncio.create_task(service.context.jobs.run(SLOW, int)) for _ in range(3)
    )
    await settle()
    running.cancel()
    waiting.cancel()
    await settle()
    assert len(service.runner.held) == 1
    service.runner.release()
    assert await last == 0


@with_a_service
async def test_a_job_that_fails_gives_up_its_turn(service):
    with pytest.raises(ZeroDivisionError):
        await service.context.jobs.run(SLOW, lambda: 1 / 0)
    assert await service.context.jobs.run(SLOW, int) == 0


@with_a_service
async def test_a_caller_with_no_address_counts_only_towards_the_whole(service):
    kind = JobKind(
        "files",
        max_pending=3,
        max_pending_per_caller=1,
        busy_code="review.busy",
        busy_names_limit=True,
    )

    def limit_met_by(caller):
        with pytest.raises(Refusal) as refusal, service.context.jobs.reserve(kind, caller):
            pass
        return refusal.value.values["limit"]

    with ExitStack() as places:
        for caller in ("Mei", None):
            places.enter_context(service.context.jobs.reserve(kind, caller))
        assert limit_met_by("Mei") == 1
        places.enter_context(service.context.jobs.reserve(kind, None))
        assert limit_met_by(None) == limit_met_by("Wen") == 3
