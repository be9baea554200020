"""Withdrawing the keys of sheets and tournaments that are in no room, and deleting them."""

import asyncio
import json
from pathlib import Path

from chaguan.service.club import keys
from chaguan.service.club.tournaments import Attend
from chaguan.service.context import Client, Entry
from chaguan.service.tokens import derived, hashed
from tests.rooms.family import refusal_of
from tests.service.fakes import FakeService, settle, with_a_service
from tests.service.test_club import NEW_SHEET, NEW_TOURNAMENT, win

GOLDEN = Path(__file__).parents[1] / "golden" / "tournament-log.json"
ONCE = Client(idempotency_key="once")


async def open_tournament(service):
    opened = await service.tournaments.open(NEW_TOURNAMENT, Client())
    return opened["id"], opened["token"]


async def table_keys(service, cup, token):
    organiser = await service.tournaments.organiser(cup, token)
    return (await service.tournaments.table_keys(organiser))["keys"]


async def may_write(service, sheet_id, token):
    return json.loads(await (await service.sheets.find(sheet_id)).show(token))["may_write"]


@with_a_service
async def test_a_sheets_old_key_stops_at_once_and_a_repeat_gets_the_same_new_one(service):
    opened = await service.sheets.open(NEW_SHEET, Client())
    sheet, old = await service.sheets.find(opened["id"]), opened["token"]
    socket = service.sheets.follow(sheet.id, old)
    await anext(socket)
    assert await refusal_of(sheet.renew_key(None, Client())) == "sheet.no-key"
    assert await refusal_of(sheet.renew_key("wrong", Client())) == "sheet.bad-key"
    renewed = await sheet.renew_key(old, ONCE)
    assert await refusal_of(anext(socket)) == "sheet.key-withdrawn"

    restarted = FakeService(service.store)
    sheet = await restarted.sheets.find(sheet.id)
    assert await sheet.renew_key(old, ONCE) == renewed
    assert await refusal_of(sheet.renew_key("wrong", ONCE)) == "server.key-reused"
    stopped = [
        sheet.change(win(0, seen=0), old),
        sheet.renew_key(old, Client(idempotency_key="another")),
        restarted.sheets.delete(sheet.id, old),
    ]
    assert {await refusal_of(call) for call in stopped} == {"sheet.key-withdrawn"}
    # An entry that was begun under the old key does not clash.
    await sheet.change(win(0, seen=0), renewed["token"])


@with_a_service
async def test_the_organiser_renews_one_tables_key_and_the_other_slips_go_on(service, monkeypatch):
    cup, token = await open_tournament(service)
    before = await table_keys(service, cup, token)
    # The slips that earlier releases printed have this key.
    assert before[0][1] == derived(token, "table:1-2")
    table, old = await service.sheets.find(f"{cup}-1-2"), before[0][1]
    assert await refusal_of(table.renew_key(old, Client())) == "sheet.organiser-renews"
    new = (await table.renew_key(token, ONCE))["token"]
    assert await table.renew_key(token, ONCE) == {"token": new}

    restarted = FakeService(service.store)
    assert await table_keys(restarted, cup, token) == [[before[0][0], new], before[1]]
    assert await may_write(restarted, table.id, new)
    assert await may_write(restarted, f"{cup}-1-1", before[0][0])
    assert await refusal_of(may_write(restarted, table.id, old)) == "sheet.key-withdrawn"
    monkeypatch.setattr(keys, "MAX_RENEWALS", 1)
    assert await refusal_of(table.renew_key(token, Client())) == "sheet.too-many-keys"


@with_a_service
async def test_a_new_organisers_key_stops_every_slip_and_an_edit_that_is_being_seated(service):
    cup, old = await open_tournament(service)
    tournaments = service.tournaments
    await (await service.sheets.find(f"{cup}-1-1")).renew_key(old, Client())
    slips, socket = await table_keys(service, cup, old), tournaments.follow(cup, old)
    await anext(socket)
    organiser = await tournaments.organiser(cup, old)
    new = (await tournaments.renew_key(cup, old, ONCE))["token"]
    assert await tournaments.renew_key(cup, old, ONCE) == {"token": new}

    arrival = Attend(do="attend", seen=0, from_round=1, arrive=["Ida"])
    stopped = [anext(socket), tournaments.edit(organiser, arrival), tournaments.delete(cup, old)]
    assert {await refusal_of(call) for call in stopped} == {"tournament.key-withdrawn"}
    restarted = FakeService(service.store)
    fresh = await table_keys(restarted, cup, new)
    for round_index, table_index in ((0, 0), (0, 1), (1, 0), (1, 1)):
        sheet_id = f"{cup}-{round_index + 1}-{table_index + 1}"
        assert await may_write(restarted, sheet_id, fresh[round_index][table_index])
        for key in (old, slips[round_index][table_index]):
            assert await refusal_of(may_write(restarted, sheet_id, key)) == "sheet.key-withdrawn"


@with_a_service
async def test_whoever_has_the_key_deletes_and_followers_are_told(service):
    sheets, tournaments = service.sheets, service.tournaments
    sheet = await sheets.open(NEW_SHEET, Client())
    cup, token = await open_tournament(service)
    slip = (await table_keys(service, cup, token))[0][0]
    assert await refusal_of(sheets.delete(sheet["id"], None)) == "sheet.no-key"
    assert await refusal_of(sheets.delete(f"{cup}-1-1", token)) == "sheet.part-of-tournament"
    assert await refusal_of(tournaments.delete(cup, slip)) == "tournament.bad-key"

    sockets = [sheets.follow(sheet["id"], None), sheets.follow(f"{cup}-1-1", slip)]
    sockets.append(tournaments.follow(cup))
    for socket in sockets:
        await anext(socket)
    endings = asyncio.gather(*(refusal_of(anext(socket)) for socket in sockets))
    await settle()
    for _ in range(2):
        await sheets.delete(sheet["id"], sheet["token"])
        await tournaments.delete(cup, token)
    assert await endings == ["sheet.no-sheet", "tournament.missing", "tournament.missing"]
    assert await service.store.entries(f"sheet-{sheet['id']}") == []
    assert await service.store.entries(f"tournament-{cup}") == []


@with_a_service
async def test_a_tournament_that_an_earlier_release_stored_takes_new_keys(service):
    first, *rest = (Entry(*entry) for entry in json.loads(GOLDEN.read_bytes())["log"])
    with_known_key = Entry(first.kind, {**first.data, "token_hash": hashed("old")})
    await service.store.append("tournament-ab", 0, [with_known_key, *rest])
    before = json.loads((await service.tournaments.show("ab")).plain)
    new = (await service.tournaments.renew_key("ab", "old", Client()))["token"]

    restarted = FakeService(service.store)
    after = json.loads((await restarted.tournaments.show("ab")).plain)
    assert (after["rounds"], after["standings"]) == (before["rounds"], before["standings"])
    assert await may_write(restarted, "ab-1-1", (await table_keys(restarted, "ab", new))[0][0])
