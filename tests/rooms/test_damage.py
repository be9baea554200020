"""A log that cannot be loaded can still be deleted, and does not keep a name from being erased."""

import json

import pytest

from chaguan.service.context import Client
from tests.rooms.family import Family, refusal_of
from tests.rooms.tables import results_of, table_of
from tests.rooms.test_sheets_and_tournaments import WIN, open_sheet, open_tournament, write
from tests.service.fakes import FakeService, with_a_service
from tests.service.test_club import NEW_SHEET, NEW_TOURNAMENT
from tests.service.test_hand_overs import three_friends

NOT_JSON = '["played", {'
NOT_AN_ENTRY = '["played", {}]'


async def restarted_with(service, damage, *log_ids):
    await service.close()
    for log_id in log_ids:
        service.store.logs[log_id].append(damage)
    return FakeService(service.store)


@pytest.mark.parametrize("damage", [NOT_JSON, NOT_AN_ENTRY])
@with_a_service
async def test_outside_a_room_the_host_or_the_keys_holder_deletes(service, damage):
    table_id, (host, guest, _) = await three_friends(service)
    sheet = await service.sheets.open(NEW_SHEET, Client())
    renewed = await (await service.sheets.find(sheet["id"])).renew_key(sheet["token"], Client())
    cup = await service.tournaments.open(NEW_TOURNAMENT, Client())
    service = await restarted_with(service, damage, *service.store.logs)

    for owner, item_id, own, other in (
        (service.tables, table_id, host, guest),
        (service.sheets, sheet["id"], renewed["token"], sheet["token"]),
        (service.tournaments, cup["id"], cup["token"], None),
    ):
        assert "damaged" in await refusal_of(owner.delete(item_id, other))
        await owner.delete(item_id, own)
    assert not service.store.logs
    await service.close()


@with_a_service
async def test_in_a_room_a_keeper_deletes_and_the_lists_follow(service):
    family = await Family.open(service)
    table_id, cup = await table_of(family, "Dad", "Mei"), await open_tournament(family)
    sheet = await open_sheet(family)
    await write(family, sheet, "Dad", "add", **WIN)
    await write(family, sheet, "Dad", "finish")
    log_ids = table_id, f"tournament-{cup}", sheet.live.log_id
    service = family.service = await restarted_with(service, NOT_JSON, *log_ids)
    before = await family.show()
    assert (len(before["open"]), len(await results_of(family))) == (2, 1)

    owners = {table_id: service.tables, cup: service.tournaments, sheet.id: service.sheets}
    for item_id, owner in owners.items():
        assert await refusal_of(owner.delete(item_id, family.tokens["Dad"])) == "room.keepers-only"
        await owner.delete(item_id, family.tokens["Mum"])
    after = await family.show()
    assert (after["open"], await results_of(family)) == ([], {})
    assert after["results"] != before["results"]
    await service.close()


@with_a_service
async def test_a_name_leaves_the_sound_logs_at_once_and_a_damaged_one_when_it_is_mended(service):
    family = await Family.open(service)
    damaged, _ = sorted([(await open_sheet(family)).live.log_id for _ in range(2)])
    service = family.service = await restarted_with(service, NOT_JSON, damaged)
    logs = service.store.logs
    await family.change("remove", member=family.numbers["Gran"], takes_name_off=True)
    assert [log_id for log_id, log in logs.items() if "Gran" in json.dumps(log)] == [damaged]

    logs[damaged].pop()
    service = await restarted_with(service, None)
    service.rooms.eraser.resume()
    await service.clock.advance(1)
    assert "Gran" not in json.dumps(logs)
    await service.close()
