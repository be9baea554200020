"""What one member cannot do to a room: use up its limits, cut play short, or hide a loss."""

import json

import pytest

from chaguan.club.room import limits
from chaguan.service.membership import live_room
from tests.rooms.family import Family, refusal_of
from tests.rooms.results import room_of
from tests.rooms.tables import shown, table_of
from tests.rooms.test_sheets_and_tournaments import WIN, open_sheet, open_tournament, write
from tests.service.fakes import AWAY_AFTER, UNIX_START, FakeService, with_a_service

DAY = 24 * 3600


@with_a_service
async def test_a_keeper_of_a_full_room_still_withdraws_and_issues_links(service, monkeypatch):
    family = await Family.open(service)
    monkeypatch.setattr(limits, "MAX_CHANGES", 1)
    own = family.change("new-link", asker="Dad", member=2)
    assert await refusal_of(own) == "room.too-many-changes"
    await family.change("new-link", member=2)
    assert await refusal_of(family.show("Dad")) == "room.bad-link"
    await family.change("set-role", member=3, role="keeper")
    await family.link("watch")

    monkeypatch.setattr(limits, "RESERVED_CHANGES", 0)
    assert await refusal_of(family.change("new-link", member=2)) == "room.too-many-changes"
    await family.change("withdraw-link", link="watch")
    assert not (await family.show())["is_watchable"]


@with_a_service
async def test_members_share_a_daily_limit_that_outlasts_a_restart(service, monkeypatch):
    family = await Family.open(service)
    monkeypatch.setattr(limits, "MAX_MEMBERS_CHANGES_A_DAY", 5)
    await family.change("rename", asker="Dad", member=2, name="Papa")
    family.service = restarted = FakeService(service.store)
    refused = [
        family.change("rename", asker="Dad", member=2, name="Baba"),
        family.join("Kit"),
        open_sheet(family, players=list("ABCD")),
    ]
    assert {await refusal_of(call) for call in refused} == {"room.too-many-changes-today"}
    await family.change("add-member", name="Uncle")
    await family.change("remove", asker="Mei", member=3)
    restarted.clock.unix_time = lambda: UNIX_START + DAY
    await family.join("Kit")
    await restarted.close()


@with_a_service
async def test_one_member_cannot_fill_the_list_of_what_is_open(service, monkeypatch):
    family = await Family.open(service)
    monkeypatch.setattr(live_room, "MAX_OWN_OPEN_ITEMS", 1)
    for opener in ("Dad", "Mei", "Mum", "Mum"):
        await open_sheet(family, opener)
    assert await refusal_of(open_sheet(family, "Dad")) == "room.too-many-own-open"


def test_a_chain_of_merges_leads_to_its_end():
    merges = [{"member": number, "into": number + 1} for number in range(1, 12)]
    room = room_of(12, *({"do": "merge", "link_of": 1, "role": "member", **m} for m in merges))
    assert room.merged == dict.fromkeys(range(1, 12), 12)


@pytest.mark.parametrize("way", ["put away", "delete"])
@with_a_service
async def test_a_member_cannot_end_a_deal_that_somebody_else_is_playing(service, way):
    family = await Family.open(service)
    table_id, token = await table_of(family, "Dad", "Mei"), family.tokens["Dad"]

    async def end():
        if way == "delete":
            await service.tables.delete(table_id, token)
        else:
            await service.rooms.put_away(await family.visit("Dad"), table_id)

    assert await refusal_of(end()) == "room.deal-in-play"
    await service.clock.advance(2 * AWAY_AFTER)
    await shown(service, table_id, token)
    await end()
    assert (await family.show())["open"] == []


@with_a_service
async def test_a_tournament_is_put_away_by_its_organiser_and_not_by_a_player(service):
    family = await Family.open(service)
    cup = await open_tournament(family, "Dad")
    for name in ("Mei", "Dad"):
        seen = json.loads((await service.tournaments.show(cup, family.tokens[name])).plain)
        assert seen["may_put_away"] == (name == "Dad")
    by_player = service.rooms.put_away(await family.visit("Mei"), cup)
    assert await refusal_of(by_player) == "room.organisers-only"
    await service.rooms.put_away(await family.visit("Dad"), cup)
    assert (await family.show())["open"] == []


@with_a_service
async def test_only_a_keeper_makes_a_sheet_vanish_by_striking_out_its_scores(service):
    family = await Family.open(service)
    cleared, finished, put_away = sheets = [await open_sheet(family) for _ in range(3)]
    for sheet in sheets:
        await write(family, sheet, "Dad", "add", **WIN)
    await write(family, cleared, "Dad", "clear")
    await write(family, finished, "Dad", "finish")
    dad = await family.visit("Dad")
    await service.rooms.put_away(dad, put_away.id)
    refused = [
        service.rooms.put_away(dad, cleared.id),
        write(family, cleared, "Dad", "finish"),
        write(family, finished, "Dad", "strike", line=1),
        write(family, put_away, "Dad", "clear"),
    ]
    assert {await refusal_of(call) for call in refused} == {"room.all-struck-out"}
    await write(family, finished, "Mum", "strike", line=1)
    await service.rooms.put_away(await family.visit(), cleared.id)
    assert (await family.show())["open"] == []
