"""Sheets and tournaments in a room: who plays, who may write, and what counts."""

import json
from contextlib import aclosing

from chaguan.club.files.preview import ImportedSheet
from chaguan.club.sheet import new_sheet, read_entry
from chaguan.club.sheet_changes import fingerprint_of
from chaguan.core.errors import Refusal
from chaguan.service.club.sheets import FinalScores, LinePreview, NewRoomSheet, SheetChange
from chaguan.service.club.tournaments import Attend, NewRoomTournament, Rename
from chaguan.service.context import Client
from tests.rooms.family import Family, refusal_of
from tests.service.fakes import FakeService, with_a_service

FOUR = ["Dad", "Mei", "Gran", "Uncle"]
EIGHT = [*FOUR, "Kit", "Bo", "Cy", "Di"]
WIN = {"entry": {"winner": 0}}


async def big_family(service):
    """Mum keeps the room and Kit is a member too. Neither is among `FOUR`, and Uncle is unknown."""
    return await Family.open(service, "Mum", "Dad", "Mei", "Gran", "Kit")


async def open_sheet(family, opener="Dad", players=FOUR, client=None, **fields):
    body = NewRoomSheet(game="mahjong", players=players, **fields)
    sheets = family.service.sheets
    opened = await sheets.open_in_room(await family.visit(opener), body, client or Client())
    return await sheets.find(opened["id"])


async def open_tournament(family, opener="Dad"):
    body = NewRoomTournament(game="mahjong", players=EIGHT, rounds=1)
    visit = await family.visit(opener)
    return (await family.service.tournaments.open_in_room(visit, body, Client()))["id"]


async def shown(family, sheet, name="Mum"):
    return json.loads(await sheet.show(family.tokens[name]))


async def write(family, sheet, name, do, **details):
    seen = (await shown(family, sheet))["version"]
    return await sheet.change(SheetChange(do=do, seen=seen, **details), family.tokens[name])


async def edit(family, tournament_id, name, body):
    tournaments = family.service.tournaments
    organiser = await tournaments.organiser(tournament_id, family.tokens[name])
    return json.loads((await tournaments.edit(organiser, body)).plain)


async def roles(family):
    return {member["name"]: member["role"] for member in (await family.show())["members"]}


async def balances(family):
    """Return each counted match's balances by name, by the match's id."""
    live = (await family.visit()).live
    return {
        key: {live.state.person(each.member).name: each.balance for each in result.players}
        for key, result in (await live.results.rows()).items()
    }


@with_a_service
async def test_a_sheet_counts_once_it_is_over_and_a_correction_flows_through(service):
    family = await big_family(service)
    sheet = await open_sheet(family, players=["dad", *FOUR[1:]])
    assert (await shown(family, sheet))["players"] == FOUR
    assert (await shown(family, sheet))["room"] == {"id": family.id, "name": "The Chans"}
    assert (await roles(family))["Uncle"] == "guest"
    await write(family, sheet, "Mei", "add", **WIN)
    assert [item["id"] for item in (await family.show())["open"]] == [sheet.id]
    assert await balances(family) == {}

    await write(family, sheet, "Mei", "finish")
    assert (await family.show())["open"] == []
    assert await balances(family) == {sheet.id: {"Dad": 3, "Mei": -1, "Gran": -1, "Uncle": -1}}
    await write(family, sheet, "Gran", "correct", line=1, entry={"winner": 2})
    await write(family, sheet, "Gran", "set-up", players=[*FOUR[:3], "Kit"])
    assert await balances(family) == {sheet.id: {"Dad": -1, "Mei": -1, "Gran": 3, "Kit": -1}}
    restarted = await FakeService(service.store).sheets.find(sheet.id)
    assert await shown(family, restarted) == await shown(family, sheet)


@with_a_service
async def test_players_and_the_opener_write_until_the_season_closes_and_keepers_always(service):
    family = await big_family(service)
    family.tokens["watcher"] = await family.link("watch")
    sheet = await open_sheet(family)
    assert await refusal_of(write(family, sheet, "Kit", "add", **WIN)) == "room.not-yours"
    assert await refusal_of(write(family, sheet, "watcher", "add", **WIN)) == "room.watching-only"
    assert not (await shown(family, sheet, "watcher"))["may_write"]
    await write(family, await open_sheet(family, "Kit"), "Kit", "add", **WIN)
    await write(family, sheet, "Mei", "add", **WIN)
    await write(family, sheet, "Mei", "finish")

    await service.clock.advance(1)
    await family.change("close-season", season=1, title="Spring")
    assert await refusal_of(write(family, sheet, "Dad", "strike", line=1)) == "room.season-closed"
    await write(family, sheet, "Mum", "strike", line=1)


@with_a_service
async def test_every_route_refuses_a_stranger_and_a_socket_ends_with_its_link(service):
    family = await big_family(service)
    sheets, tournaments = service.sheets, service.tournaments
    cup = await open_tournament(family)
    handles = [await open_sheet(family), await sheets.find(f"{cup}-1-1")]
    handles.append(await sheets.find(f"{cup}-9-9"))
    for token, code in ((None, "room.members-only"), ("0" * 32, "room.bad-link")):
        calls = [
            tournaments.show(cup, token),
            tournaments.export_standings(cup, "en", token),
            tournaments.organiser(cup, token),
            tournaments.renew_key(cup, token, Client()),
            tournaments.delete(cup, token),
            anext(tournaments.follow(cup, token)),
        ]
        for sheet in handles:
            calls += [
                sheet.show(token),
                sheet.preview(LinePreview(**WIN), token),
                sheet.change(SheetChange(do="finish", seen=0), token),
                sheet.export("en", token),
                sheet.renew_key(token, Client()),
                sheets.delete(sheet.id, token),
                anext(sheets.follow(sheet.id, token)),
            ]
        assert {await refusal_of(call) for call in calls} == {code}
    assert await refusal_of(handles[0].renew_key(family.tokens["Mum"], Client())) == "room.no-keys"

    token = family.tokens["Mei"]
    sockets = [sheets.follow(handles[0].id, token), tournaments.follow(cup, token)]
    for socket in sockets:
        await anext(socket)
    await family.change("new-link", member=family.numbers["Mei"])
    assert [await refusal_of(anext(socket)) for socket in sockets] == ["room.bad-link"] * 2


@with_a_service
async def test_a_refused_request_leaves_no_guest_and_a_repeated_one_opens_one_sheet(service):
    def at_the_cap():
        raise Refusal("server.too-many-tables", limit=1)

    family = await big_family(service)
    sheet = await open_sheet(family, client=Client(idempotency_key="once"))
    assert (await open_sheet(family, client=Client(idempotency_key="once"))).id == sheet.id
    cup = await open_tournament(family)
    await family.change("rename", member=family.numbers["Mei"], name="May")
    before, new = await roles(family), ["New", *FOUR[1:]]
    refused = {
        "entry.same-name": open_sheet(family, players=["New", "new", "A", "B"]),
        "room.no-rules": open_sheet(family, players=new, rules=99),
        "room.name-is-a-number": open_sheet(family, players=["New", "No1", "A", "B"]),
        "server.too-many-tables": open_sheet(family, players=new, client=Client(None, at_the_cap)),
        "room.not-yours": write(family, sheet, "Kit", "set-up", players=new),
        "room.plays-twice": write(family, sheet, "Dad", "set-up", players=[*new[:3], "May"]),
        "tournament.clash": edit(
            family, cup, "Dad", Rename(do="rename", seen=9, player=0, name="N")
        ),
    }
    assert [await refusal_of(call) for call in refused.values()] == list(refused)
    assert await roles(family) == before


@with_a_service
async def test_a_name_on_a_sheet_keeps_its_member_who_has_since_been_renamed(service):
    family = await big_family(service)
    sheet = await open_sheet(family)
    await family.change("rename", member=family.numbers["Mei"], name="May")
    await write(family, sheet, "Mei", "set-up", players=FOUR, title="Sunday")
    assert "Mei" not in await roles(family)
    assert (await shown(family, sheet, "Mei"))["may_write"]

    leaving = SheetChange(do="set-up", seen=2, players=["Dad", "Kit", *FOUR[2:]])
    answers = [await sheet.change(leaving, family.tokens["Mei"]) for _ in range(2)]
    assert answers[0] == answers[1]
    assert not json.loads(answers[0])["may_write"]


@with_a_service
async def test_sheets_and_tournaments_show_the_names_that_members_have_now(service):
    family = await big_family(service)
    sheet, cup = await open_sheet(family), await open_tournament(family)
    token, tournaments = family.tokens["Mum"], service.tournaments
    await write(family, sheet, "Dad", "add", **WIN)
    async with aclosing(tournaments.follow(cup, token)) as updates:
        before = await anext(updates)
        await family.change("rename", member=family.numbers["Dad"], name="Papa")
        assert await anext(updates) != before

    assert (await shown(family, sheet))["players"] == ["Papa", *FOUR[1:]]
    assert json.loads((await tournaments.show(cup, token)).plain)["names"] == ["Papa", *EIGHT[1:]]
    tables = [await service.sheets.find(f"{cup}-1-{table}") for table in (1, 2)]
    assert "Papa" in [name for each in tables for name in (await shown(family, each))["players"]]
    for file in (
        await sheet.export("en", token),
        await tournaments.export_standings(cup, "en", token),
    ):
        assert "Papa" in repr(file)
        assert "Dad" not in repr(file)

    await family.change("add-member", name="Dad")
    arrival = Attend(do="attend", seen=0, from_round=1, arrive=["Dad"])
    assert (await edit(family, cup, "Mum", arrival))["names"] == ["Papa", *EIGHT[1:], "Dad"]
    await write(family, sheet, "Mum", "set-up", players=["Dad", *FOUR[1:]])
    await write(family, sheet, "Mum", "finish")
    assert (await balances(family))[sheet.id]["Dad"] == 3


@with_a_service
async def test_a_merged_name_comes_back_to_a_sheet_when_the_merge_is_undone(service):
    family = await big_family(service)
    sheet = await open_sheet(family)
    uncle = (await family.visit()).caller.room.named("Uncle").id
    await family.change("merge", member=uncle, into=family.numbers["Kit"])
    merged = (await shown(family, sheet))["players"]
    assert merged == [*FOUR[:3], "Kit"]
    await write(family, sheet, "Mum", "set-up", players=merged, title="Sunday")
    assert "Kit" not in repr(await service.store.entries(sheet.live.log_id))
    await family.change("unmerge", member=uncle)
    assert (await shown(family, sheet))["players"] == FOUR


@with_a_service
async def test_a_name_that_is_taken_off_is_nowhere_in_the_store_or_in_an_answer(service):
    family = await big_family(service)
    sheet, cup = await open_sheet(family), await open_tournament(family)
    renaming = SheetChange(do="set-up", seen=0, players=["Dad", "Mei", "Gran", "Kit"])
    await sheet.change(renaming, family.tokens["Dad"])
    await edit(family, cup, "Dad", Attend(do="attend", seen=0, from_round=1, arrive=["Ed"]))
    tables = [await service.sheets.find(f"{cup}-1-{table}") for table in (1, 2)]
    for table in tables:
        await write(family, table, "Dad", "set-up", first={"dealer": 1})
    async with aclosing(service.tournaments.follow(cup, family.tokens["Mum"])) as updates:
        before = await anext(updates)
        await family.change("remove", member=family.numbers["Gran"], takes_name_off=True)
        assert await anext(updates) != before

    logs = [await service.store.entries(each.live.log_id) for each in (sheet, tables[0])]
    assert "Gran" not in repr(logs)
    assert fingerprint_of(dict(renaming)) not in repr(logs)
    for each in (service, FakeService(service.store)):
        names = json.loads((await each.tournaments.show(cup, family.tokens["Mum"])).plain)["names"]
        players = (await shown(family, await each.sheets.find(sheet.id)))["players"]
        assert names[2] == players[2] == "№4"
    await write(family, sheet, "Dad", "set-up", players=players, title="Still open")


@with_a_service
async def test_each_table_of_a_tournament_is_written_by_its_players_and_is_a_match(service):
    family = await big_family(service)
    cup = await open_tournament(family, "Mum")
    arrival = Attend(do="attend", seen=0, from_round=1, arrive=["Ed"], leave=[7])
    assert await refusal_of(edit(family, cup, "Mei", arrival)) == "room.organisers-only"
    await edit(family, cup, "Mum", arrival)
    assert (await roles(family))["Ed"] == "guest"

    own, other = [await service.sheets.find(f"{cup}-1-{table}") for table in (1, 2)]
    if "Mei" not in (await shown(family, own))["players"]:
        own, other = other, own
    assert await refusal_of(write(family, other, "Mei", "add", **WIN)) == "room.not-yours"
    first_deal = write(family, own, "Mei", "set-up", first={"dealer": 1})
    assert await refusal_of(first_deal) == "sheet.set-by-tournament"
    expected = {}
    for table, writer in ((own, "Mei"), (other, "Mum")):
        sheet, totals = await shown(family, table), [6, -1, -2, -3]
        scores = FinalScores(do="final-scores", seen=sheet["version"], totals=totals)
        await table.change(scores, family.tokens[writer])
        expected[table.id] = dict(zip(sheet["players"], totals, strict=True))
    assert await balances(family) == expected


@with_a_service
async def test_the_opener_deletes_only_what_never_had_a_score_and_a_keeper_anything(service):
    family = await big_family(service)
    tokens, sheets, tournaments = family.tokens, service.sheets, service.tournaments
    blank, sheet, cup = [await each(family) for each in (open_sheet, open_sheet, open_tournament)]
    assert await refusal_of(sheets.delete(blank.id, tokens["Mei"])) == "room.keepers-delete"
    await sheets.delete(blank.id, tokens["Dad"])
    for each in (sheet, await sheets.find(f"{cup}-1-1")):
        await write(family, each, "Dad", "add", **WIN)
        await write(family, each, "Dad", "clear")
    await write(family, sheet, "Dad", "restore", line=1)
    await service.rooms.put_away(await family.visit("Mei"), sheet.id)
    assert list(await balances(family)) == [sheet.id]

    for owner, item_id in ((sheets, sheet.id), (tournaments, cup)):
        assert await refusal_of(owner.delete(item_id, tokens["Dad"])) == "room.keepers-delete"
        await owner.delete(item_id, tokens["Mum"])
    assert (await family.show())["open"] == []
    assert await balances(family) == {}


@with_a_service
async def test_an_imported_sheet_is_brought_in_once_and_counts_at_its_own_date(service):
    family = await big_family(service)
    setup = new_sheet("mahjong", {}, FOUR)
    start = ImportedSheet(setup, [read_entry(setup, WIN["entry"])])
    visit = await family.visit("Mei")
    were_new = [await service.sheets.bring_in(visit, "ab", start, 5.0, Client()) for _ in range(2)]
    assert were_new == [True, False]
    assert [(key, row.at) for key, row in (await visit.live.results.rows()).items()] == [("ab", 5)]
    assert (await family.show())["open"] == []
    await family.change("close-season", season=1, title="Spring")
    late = service.sheets.bring_in(visit, "cd", start, 5.0, Client())
    assert await refusal_of(late) == "room.season-closed"


@with_a_service
async def test_a_form_that_was_open_does_not_bring_back_a_name_that_was_taken_off(service):
    family = await big_family(service)
    sheet, cup = await open_sheet(family), await open_tournament(family)
    await family.change("remove", member=family.numbers["Gran"], takes_name_off=True)
    stale = [
        write(family, sheet, "Dad", "set-up", players=FOUR, title="Sunday"),
        edit(family, cup, "Dad", Rename(do="rename", seen=0, player=2, name="Gran")),
    ]
    assert {await refusal_of(call) for call in stale} == {"room.name-was-taken-off"}
    assert "Gran" not in json.dumps(service.store.logs)
    await write(family, sheet, "Dad", "set-up", players=["Dad", "Mei", "Kit", "Uncle"])


@with_a_service
async def test_one_who_owes_for_a_head_start_and_never_played_is_in_the_result(service):
    family = await big_family(service)
    options = {"tokens": 7, "head_start": 3, "stake": "1"}
    body = NewRoomSheet(game="shuanglu", options=options, players=FOUR[:3])
    opened = await service.sheets.open_in_room(await family.visit(), body, Client())
    sheet = await service.sheets.find(opened["id"])
    await write(family, sheet, "Dad", "add", entry={"kind": "seating", "seating": [2, 1]})
    await write(family, sheet, "Dad", "add", entry={"winner": 0, "way": "single"})
    await write(family, sheet, "Dad", "finish")
    counted = (await balances(family))[sheet.id]
    assert (counted["Dad"], sum(counted.values())) == (-3, 0)
