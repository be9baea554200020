"""Sheets, tournaments and their files, on the service with no server."""

import asyncio
import json
from collections import defaultdict
from contextlib import aclosing
from statistics import mean

import pytest

from chaguan.core.errors import Refusal
from chaguan.service.club import live_logs
from chaguan.service.club.imports import IMPORTS, Upload
from chaguan.service.club.sheets import FinalScores, NewSheet, SheetChange
from chaguan.service.club.tournaments import SEATING, Attend, NewTournament
from chaguan.service.context import Client
from tests.service.fakes import FakeService, settle, with_a_service

EIGHT = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
NEW_SHEET = NewSheet(game="mahjong", players=EIGHT[:4], title="Friday")
NEW_TOURNAMENT = NewTournament(game="mahjong", players=EIGHT, rounds=2)


def win(seat, seen):
    return SheetChange(do="add", seen=seen, entry={"winner": seat})


async def refusal_of(call):
    with pytest.raises(Refusal) as refused:
        await call
    return refused.value.code, refused.value.values


@with_a_service
async def test_a_sheet_is_kept_followed_and_loaded_again_from_its_log(service):
    opened = await service.sheets.open(NEW_SHEET, Client(idempotency_key="once"))
    sheet, token = await service.sheets.find(opened["id"]), opened["token"]
    async with aclosing(service.sheets.follow(opened["id"], None)) as updates:
        assert json.loads(await anext(updates))["totals"] == [0, 0, 0, 0]
        await sheet.change(win(0, seen=0), token)
        assert json.loads(await anext(updates))["totals"] == [3, -1, -1, -1]
    assert await refusal_of(sheet.change(win(1, seen=0), token)) == ("sheet.clash", {"version": 1})
    correction = SheetChange(do="correct", seen=1, line=1, entry={"winner": 1})
    corrected = await sheet.change(correction, token)
    assert json.loads(corrected)["totals"] == [-1, 3, -1, -1]

    restarted = FakeService(service.store)
    assert await restarted.sheets.open(NEW_SHEET, Client(idempotency_key="once")) == opened
    assert await (await restarted.sheets.find(opened["id"])).show(token) == corrected


@with_a_service
async def test_a_tournament_is_run_to_its_end_and_loaded_again_from_its_one_log(service):
    opened = await service.tournaments.open(NEW_TOURNAMENT, Client())
    organiser = await service.tournaments.organiser(opened["id"], opened["token"])
    arrival = Attend(do="attend", seen=0, from_round=2, arrive=["Ida"])
    await service.tournaments.edit(organiser, arrival)
    entered = defaultdict(list)
    all_keys = (await service.tournaments.table_keys(organiser))["keys"]
    for round_number, keys in enumerate(all_keys, 1):
        for table, key in enumerate(keys, 1):
            sheet = await service.sheets.find(f"{opened['id']}-{round_number}-{table}")
            blank = json.loads(await sheet.show(key))
            scores = FinalScores(do="final-scores", seen=blank["version"], totals=[4, 0, 0, -4])
            await sheet.change(scores, key)
            for name, total in zip(blank["players"], scores.totals, strict=True):
                entered[name].append(total)

    answer = (await service.tournaments.show(opened["id"])).plain
    shown = json.loads(answer)
    assert (shown["is_over"], shown["changes"]) == (True, 5)
    means = {shown["names"][row["player"]]: row["score"] for row in shown["standings"]}
    assert means == {name: mean(entered[name]) for name in [*EIGHT, "Ida"]}
    assert list(service.store.logs) == [f"tournament-{opened['id']}"]
    restarted = FakeService(service.store)
    assert (await restarted.tournaments.show(opened["id"])).plain == answer


@with_a_service
async def test_a_sheet_stays_in_memory_only_while_it_is_used_or_followed(service):
    idle, followed = [(await service.sheets.open(NEW_SHEET, Client()))["id"] for _ in range(2)]
    async with aclosing(service.sheets.follow(followed, None)) as updates:
        await anext(updates)
        await service.clock.advance(2 * live_logs.IDLE_SECONDS)
        assert list(service.sheets.logs.loaded) == [followed]
    assert json.loads(await (await service.sheets.find(idle)).show(None))["title"] == "Friday"


@with_a_service
async def test_a_full_log_and_a_damaged_one_are_refused(service, monkeypatch):
    monkeypatch.setattr(live_logs, "MAX_ENTRIES", 2)
    opened = await service.sheets.open(NEW_SHEET, Client())
    sheet, token = await service.sheets.find(opened["id"]), opened["token"]
    await sheet.change(win(0, seen=0), token)
    refusal = await refusal_of(sheet.change(win(0, seen=1), token))
    assert refusal == ("sheet.too-many-changes", {"limit": 2})

    service.store.logs[f"sheet-{opened['id']}"].append('["sheet-changed", {}]')
    restarted = FakeService(service.store)
    assert await refusal_of(restarted.sheets.find(opened["id"])) == ("sheet.damaged", {})


@with_a_service
async def test_eight_searches_for_a_seating_may_wait_and_hold_up_no_sheet(service):
    service.runner.hold(SEATING)
    waiting = asyncio.gather(*(service.tournaments.open(NEW_TOURNAMENT, Client()) for _ in EIGHT))
    await settle()
    ninth = service.tournaments.open(NEW_TOURNAMENT, Client())
    assert await refusal_of(ninth) == ("tournament.busy", {})
    opened = await service.sheets.open(NEW_SHEET, Client())
    await (await service.sheets.find(opened["id"])).change(win(0, seen=0), opened["token"])
    assert not waiting.done()
    service.runner.release()
    assert len({each["id"] for each in await waiting}) == 8


@with_a_service
async def test_a_file_is_read_only_if_the_queue_has_room_for_it_and_for_its_address(service):
    read_from = []

    def preview(address):
        async def read(check_size):
            read_from.append(address)
            return b"Mei\nWen"

        return service.imports.preview_players(Upload(read, 0, "en"), Client(address))

    service.runner.hold(IMPORTS)
    eager = asyncio.gather(*(preview("eager") for _ in range(4)))
    await settle()
    assert await refusal_of(preview("eager")) == ("files.busy", {"limit": 4})
    others = asyncio.gather(*(preview(f"other {number}") for number in range(12)))
    await settle()
    assert await refusal_of(preview("late")) == ("files.busy", {"limit": 16})
    assert len(read_from) == 16

    service.runner.release()
    for answer in (*await eager, *await others):
        assert json.loads(answer)["outcomes"]["list"]["players"] == ["Mei", "Wen"]


@with_a_service
async def test_a_tournament_stays_in_memory_while_an_edit_waits_for_its_seating(service):
    opened = await service.tournaments.open(NEW_TOURNAMENT, Client())
    organiser = await service.tournaments.organiser(opened["id"], opened["token"])
    service.runner.hold(SEATING)
    edit = Attend(do="attend", seen=0, from_round=2, arrive=["Ida"])
    editing = asyncio.create_task(service.tournaments.edit(organiser, edit))
    await service.clock.advance(2 * live_logs.IDLE_SECONDS)
    # If this loaded a second copy, that would never hear of the edit.
    await service.tournaments.show(opened["id"])
    service.runner.release()
    await editing
    assert "Ida" in json.loads((await service.tournaments.show(opened["id"])).plain)["names"]
