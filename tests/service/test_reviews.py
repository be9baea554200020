"""The queues, caches and waits of reviews, on the service with no server."""

import asyncio
import json

import pytest

from chaguan.core.errors import Refusal
from chaguan.service.context import Client
from chaguan.service.review import service as review_service
from chaguan.service.review.notes import COUNT_DECISIONS
from chaguan.service.review.records import CHECK_FILE, CHECK_SLOW_FILE
from chaguan.service.review.service import REPLAY_DEAL
from tests.review.records import two_deals
from tests.service.fakes import FakeService, settle, with_a_service


async def upload(service, first_player="Mei", address=None):
    """Upload a record, and return its id. Another name makes it another file."""

    async def read(check_size):
        return json.dumps(two_deals() | {"players": [first_player, "B", "C", "D"]}).encode()

    return (await service.reviews.upload(read, "tea.json", "en", Client(address)))["id"]


async def is_cached(service, file_id):
    try:
        await service.reviews.find(file_id)
    except Refusal:
        return False
    return True


async def run_out_of_time(service):
    """End the job that was held last as the runner does when its processor time is spent."""
    await settle()
    _, running = service.runner.held.pop()
    running.set_exception(Refusal("review.too-much-work", seconds=3))
    await settle()


@with_a_service
async def test_a_file_that_is_slow_to_check_gets_longer_in_another_queue(service):
    service.runner.hold(CHECK_FILE, CHECK_SLOW_FILE)
    slow = asyncio.create_task(upload(service))
    await run_out_of_time(service)
    assert CHECK_SLOW_FILE.process.cpu_seconds > CHECK_FILE.process.cpu_seconds

    service.runner.hold(CHECK_SLOW_FILE)
    assert await is_cached(service, await upload(service, "Quick"))
    assert not slow.done()
    service.runner.release()
    assert (await service.reviews.find(await slow)).record.num_deals == 2


@with_a_service
async def test_only_four_slow_files_may_wait_whoever_sent_them(service):
    service.runner.hold(CHECK_FILE, CHECK_SLOW_FILE)
    uploads = []
    for address in "abcde":
        uploads.append(asyncio.create_task(upload(service, address=address)))
        await run_out_of_time(service)
    with pytest.raises(Refusal, match="busy"):
        await uploads.pop()
    service.runner.release()
    assert len(await asyncio.gather(*uploads)) == 4


@with_a_service
async def test_sixteen_replays_may_wait_and_four_of_them_from_one_address(service):
    source = await service.reviews.find(await upload(service))

    async def refused_limit(address):
        await settle()
        with pytest.raises(Refusal, match="busy") as refused:
            await service.reviews.steps(source, "1", "0", Client(address))
        return refused.value.values["limit"]

    def replays(addresses):
        return asyncio.gather(
            *(service.reviews.steps(source, "1", "0", Client(each)) for each in addresses)
        )

    service.runner.hold(REPLAY_DEAL)
    first = replays("aaaa")
    assert await refused_limit("a") == 4
    rest = replays("bbbbccccdddd")
    assert await refused_limit("e") == 16
    service.runner.release()
    assert len({*await first, *await rest}) == 1


@with_a_service
async def test_a_slow_batch_of_notes_is_waited_for_two_seconds_and_is_not_started_twice(service):
    source = await service.reviews.find(await upload(service))
    service.runner.hold(COUNT_DECISIONS)
    for _ in range(2):
        asking = asyncio.create_task(service.reviews.notes(source, "1", "0", Client()))
        await service.clock.advance(1.9)
        assert not asking.done()
        await service.clock.advance(0.2)
        assert await asking == {"total": None, "notes": [], "marked": None}

    service.runner.release()
    await settle()
    progress = await service.reviews.notes(source, "1", "0", Client())
    assert progress["total"] > 0
    # Had a second batch been waiting, it would have made notes by now.
    assert progress["notes"] == []


@with_a_service
async def test_a_batch_that_is_waiting_when_the_service_closes_never_reaches_the_runner(service):
    source = await service.reviews.find(await upload(service))
    service.runner.hold(COUNT_DECISIONS)
    asking = asyncio.gather(*(service.reviews.notes(source, "1", seat, Client()) for seat in "01"))
    await service.clock.advance(3)
    await asking
    await service.close()

    _, running = service.runner.held.pop()
    running.cancel()
    await settle()
    assert service.runner.held == []


def test_a_full_cache_drops_the_record_that_has_gone_unused_for_longest(monkeypatch):
    async def story():
        service = FakeService()
        first, second = [await upload(service, name) for name in ("Ann", "Bo")]
        await is_cached(service, first)  # Looking at it is a use.
        third = await upload(service, "Cy")
        return [await is_cached(service, each) for each in (first, second, third)]

    # A short record counts as 16 KB.
    monkeypatch.setattr(review_service, "CACHED_RECORD_BYTES", 32 * 1024)
    assert asyncio.run(story()) == [True, False, True]
    # The newest stays, even if it is larger than the whole cache.
    monkeypatch.setattr(review_service, "CACHED_RECORD_BYTES", 100)
    assert asyncio.run(story()) == [False, False, True]
