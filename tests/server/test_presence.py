"""Coming and going, and the clocks, at live tables whose seconds are very short."""

import asyncio
import gc
import weakref

import pytest

from chaguan.core.errors import Refusal
from chaguan.games import open_match
from chaguan.service.idempotency import IdempotentRequest
from chaguan.service.tables import entries
from chaguan.service.tables.entries import TableSetup
from chaguan.service.tables.timing import Timing
from tests.server.tables import House, hold_the_bots, in_a_teahouse, seen, until

BRIEFLY = 0.05
TWO = ["human", "human"]


@pytest.fixture(autouse=True)
def same_luck(monkeypatch):
    monkeypatch.setattr(entries, "fresh_seed", lambda: 1)


def who_is_away(live):
    return [player["away"] for player in seen(live)["players"]]


async def play(live, seat):
    prompt = seen(live, seat)["prompt"]
    await live.answer(seat, prompt["id"], prompt["actions"][-1])
    return prompt


async def play_out_the_deal(live):
    while live.table.to_act:
        seat = live.table.to_act[0]
        if live.table.must_pass(seat):
            await until(live, lambda seat=seat: seat not in live.table.to_act)
        else:
            await play(live, seat)


def test_a_bot_sits_in_for_somebody_who_drops_out_and_gives_the_seat_back(tmp_path):
    async def story(house):
        live, tokens = await house.table_for("shuanglu", TWO, first="black")
        with live.watching(0):
            missed = seen(live, 1)["prompt"]
            await until(live, lambda: live.table.to_act == (0,))
            assert (who_is_away(live), seen(live)["paused"]) == ([False, True], False)

            with live.watching(live.visit(tokens[1])):
                assert who_is_away(live) == [False, False]
                late = set(missed["actions"]) - set(live.table.seats[1].answer_to(missed["id"]))
                with pytest.raises(Refusal, match="not open"):
                    await live.answer(1, missed["id"], late.pop())
                await play(live, 0)
                await asyncio.sleep(4 * BRIEFLY)
                assert (await play(live, 1))["id"] == missed["id"] + 1

    in_a_teahouse(tmp_path, story, away_after=BRIEFLY)


def test_what_a_stand_in_was_thinking_is_dropped_when_its_player_is_back(tmp_path, monkeypatch):
    thinking, may_answer = hold_the_bots(monkeypatch)

    async def story(house):
        live, tokens = await house.table_for("shuanglu", TWO, first="black")
        with live.watching(0):
            await asyncio.to_thread(thinking.wait, 20)
            with live.watching(live.visit(tokens[1])):
                may_answer.set()
                await asyncio.sleep(4 * BRIEFLY)
                assert seen(live, 1)["prompt"]["id"] == 1

    in_a_teahouse(tmp_path, story, away_after=BRIEFLY)


def test_with_nobody_present_the_table_pauses_and_a_spectator_does_not_wake_it(tmp_path):
    async def story(house):
        timing = Timing("instant", turn_seconds=1)
        live, tokens = await house.table_for("shuanglu", ["human", "random"], timing, first="white")
        with live.watching(None):
            first_due = seen(live, 0)["prompt"]["due"]
            await until(live, lambda: seen(live)["paused"])
            paused = live.table
            await asyncio.sleep(timing.turn_seconds + BRIEFLY)
            assert live.table is paused

            assert (seen(live)["due"], seen(live, 0)["prompt"]["due"]) == (None, None)
            with live.watching(live.visit(tokens[0])):
                assert not seen(live)["paused"]
                assert seen(live, 0)["prompt"]["due"] > first_due + timing.turn_seconds

    in_a_teahouse(tmp_path, story, away_after=BRIEFLY)


async def after_a_restart(house, live):
    """What a spectator first sees of each seat, on a server that is slow to miss anybody."""
    restarted = House(house._storage, away_after=60)
    table = seen(await restarted.find(live.table.id))
    await restarted.close()
    return [(player["away"], player["stand_in"]) for player in table["players"]]


def test_a_restart_leaves_away_whoever_was_away_and_gives_the_rest_time(tmp_path):
    async def story(house):
        live, tokens = await house.table_for("shuanglu", TWO, first="white")
        with live.watching(live.visit(tokens[0])):
            await until(live, lambda: live.table.absences.stood_in == {1})
            assert await after_a_restart(house, live) == [(False, None), (True, "regular")]
            with live.watching(live.visit(tokens[1])):
                await until(live, lambda: not live.table.absences.away)
                assert await after_a_restart(house, live) == [(False, None), (False, None)]
        await until(live, lambda: live.table.absences.away == {0, 1})
        assert await after_a_restart(house, live) == [(True, None), (True, None)]

    in_a_teahouse(tmp_path, story, away_after=BRIEFLY)


def test_whoever_opens_an_empty_table_chooses_when_to_go_on(tmp_path):
    async def story(house):
        timing = Timing("instant", turn_seconds=600)
        live, tokens = await house.table_for("shuanglu", TWO, timing, first="black")
        await until(live, lambda: seen(live)["paused"])
        with live.watching(live.visit(tokens[0], waits=True)):
            await asyncio.sleep(4 * BRIEFLY)
            table = seen(live, 0)
            assert [player["awaited"] for player in table["players"]] == [False, True]
            assert (table["paused"], table["due"], live.table.to_act) == (False, None, (1,))
            live.go_on()
            await until(live, lambda: live.table.to_act == (0,))
            assert [player["stand_in"] for player in seen(live)["players"]] == [None, "regular"]

    in_a_teahouse(tmp_path, story, away_after=BRIEFLY)


def test_the_next_deal_is_not_dealt_to_somebody_who_is_awaited(tmp_path):
    async def story(house):
        live, tokens = await house.table_for("ta-gou-ta-doi", TWO, players=2)
        with live.watching(live.visit(tokens[0])), live.watching(live.visit(tokens[1])):
            await play_out_the_deal(live)
        await until(live, lambda: seen(live)["paused"])
        with live.watching(live.visit(tokens[0], waits=True)):
            await play(live, 0)
            await asyncio.sleep(4 * BRIEFLY)
            assert live.table.ready == {0}
            live.go_on()
            await until(live, lambda: not live.table.ready)

    in_a_teahouse(tmp_path, story, away_after=BRIEFLY)


def test_the_next_deal_does_not_wait_for_somebody_who_has_left(tmp_path):
    async def story(house):
        live, tokens = await house.table_for("ta-gou-ta-doi", TWO, players=2)
        with live.watching(live.visit(tokens[0])):
            with live.watching(live.visit(tokens[1])):
                await play_out_the_deal(live)
                await play(live, 0)
                await asyncio.sleep(4 * BRIEFLY)
                assert [player["ready"] for player in seen(live, 1)["players"]] == [True, False]
                prompt = seen(live, 1)["prompt"]
            await until(live, lambda: live.table.to_act == (0,))
            dealt = live.table
            await live.answer(1, prompt["id"], "next")
            assert live.table is dealt

    in_a_teahouse(tmp_path, story, away_after=BRIEFLY)


def test_a_turn_timer_plays_a_deal_and_waits_for_somebody_to_want_the_next(tmp_path):
    async def story(house):
        timing = Timing("instant", turn_seconds=0.001)
        live, _ = await house.table_for("ta-gou-ta-doi", TWO, timing, players=2)
        await until(live, lambda: live.table.deals_played == 1)
        await asyncio.sleep(BRIEFLY)
        assert seen(live, 1)["prompt"]["due"] is None
        await play(live, 0)
        await until(live, lambda: live.table.deals_played == 2)
        assert who_is_away(live) == [False, False]

    in_a_teahouse(tmp_path, story)


def test_every_discard_lies_for_the_whole_claim_window(tmp_path):
    async def story(house):
        timing = Timing("instant", claim_seconds=60)
        live, _ = await house.table_for("mahjong", ["human"] * 4, timing)
        discarder = live.table.to_act[0]
        assert seen(live, discarder)["prompt"]["due"] is None
        await play(live, discarder)
        for seat in live.table.to_act:
            if not live.table.must_pass(seat):
                await play(live, seat)
        await asyncio.sleep(4 * BRIEFLY)
        assert seen(live)["view"]["phase"] == "asking"

        timing = Timing("instant", claim_seconds=0.001)
        live, _ = await house.table_for("mahjong", ["human"] * 4, timing)
        for _ in range(12):
            await play(live, live.table.to_act[0])
            await until(live, lambda: seen(live)["view"]["phase"] == "drawn")

    in_a_teahouse(tmp_path, story)


def test_bots_go_on_once_the_database_is_back(tmp_path, monkeypatch):
    monkeypatch.setattr("chaguan.service.tables.live_table._RETRY_SECONDS", BRIEFLY)

    async def story(house):
        live, _ = await house.table_for("shuanglu", ["human", "random"], first="black")
        append, failures = house._storage.append, [Refusal("server.storage-failed")] * 2

        async def fail_twice(*arguments):
            if failures:
                raise failures.pop()
            await append(*arguments)

        house._storage.append = fail_twice
        await until(live, lambda: live.table.to_act == (0,))
        assert failures == []

    in_a_teahouse(tmp_path, story)


def test_a_call_that_waited_while_its_seat_was_freed_is_refused(tmp_path):
    async def story(house):
        once, match = IdempotentRequest(None, ""), open_match("mahjong", {})
        host = await house.open_table(TableSetup(match, ["human"] * 4, Timing()), None, once)
        live = await house.find(host.table_id)
        await house.join(live, host.keys.invite, None, once)
        calls = live.vacate(0, 1), live.answer(1, 1, "pass")
        _, refusal = await asyncio.gather(*calls, return_exceptions=True)
        assert refusal.code == "server.bad-token"

    in_a_teahouse(tmp_path, story)


def test_an_idle_table_leaves_memory_and_comes_back_the_same(tmp_path):
    async def story(house):
        idle, _ = await house.table_for("shuanglu", TWO)
        watched, _ = await house.table_for("shuanglu", TWO)
        await until(idle, lambda idle=idle: idle.table.absences.away == {0, 1})
        table, has_gone = idle.table, asyncio.Event()
        weakref.finalize(idle, has_gone.set)
        del idle
        with watched.watching(None):
            await has_gone.wait()
            assert await house.find(watched.table.id) is watched
        loaded = await asyncio.gather(house.find(table.id), house.find(table.id))
        assert loaded[0] is loaded[1]
        assert loaded[0].table == table
        assert seen(loaded[0])["paused"]

    # A server seldom searches its oldest objects for cycles, so a table must go without that.
    gc.disable()
    try:
        in_a_teahouse(tmp_path, story, away_after=BRIEFLY)
    finally:
        gc.enable()
