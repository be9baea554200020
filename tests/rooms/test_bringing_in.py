"""Sheets and records that are brought into a room as files, and count once only."""

import asyncio
import gzip
import json

import pytest

import chaguan
from chaguan.club.season.fingerprints import fingerprint_of_match
from chaguan.core.errors import Refusal
from chaguan.core.replay import resumed
from chaguan.games import open_match
from chaguan.service.club.imports import Upload
from chaguan.service.club.sheets import NewRoomSheet, NewSheet, SheetChange
from chaguan.service.club.tournaments import NewRoomTournament
from chaguan.service.context import Client
from tests.club.spreadsheets import as_xlsx, rows_in
from tests.playing import every_rule_set, finish_deal, golden_record, label
from tests.rooms.family import Family, refusal_of
from tests.rooms.tables import play, table_of
from tests.service.fakes import FakeService, with_a_service

NAMES = ["Mum", "Dad", "Mei", "Gran"]
EVERYBODY = [1, 2, 3, 4]
DAY = 24 * 3600
PLAIN = b"Deal,Mum,Dad,Mei,Gran\n1,24,-8,-8,-8\n2,-4,0,4,0\n3,0,16,-16,0\n"
RECORD = golden_record(chaguan.load("heaven-nine")) | {"players": NAMES}
BOT = "Pu'er"


def upload(file, **choices):
    content = file if isinstance(file, bytes) else json.dumps(file).encode()
    written = json.dumps(choices).encode()

    async def read(check_size):
        check_size(len(written + content))
        return written + content

    return Upload(read, len(written), "en")


async def preview(family, file, name=None):
    imports, visit = family.service.room_imports, await family.visit(name)
    return json.loads(await imports.preview(visit, upload(file), "tea.json", Client()))


async def bring(family, file, players=EVERYBODY, name=None, days_ago=0, despite=()):
    at = family.service.clock.unix_time() - days_ago * DAY if days_ago else None
    sent = upload(file, bringing={"players": players, "at": at, "despite": despite})
    visit = await family.visit(name)
    return (await family.service.room_imports.bring_in(visit, sent, "tea.json", Client()))["id"]


async def duplicates(call):
    """Return the ids that a refusal names, each with whether it is certain."""
    with pytest.raises(Refusal) as refused:
        await call
    return [(each["id"], each["is_certain"]) for each in refused.value.values["duplicates"]]


async def results(family):
    return await (await family.visit()).live.results.rows()


async def write(service, sheet_id, token, *winners, **change):
    sheet = await service.sheets.find(sheet_id)
    changes = [{"do": "add", "entry": {"winner": winner}} for winner in winners] or [change]
    for each in changes:
        seen = json.loads(await sheet.show(token))["version"]
        await sheet.change(SheetChange(seen=seen, **each), token)


async def export(service, sheet_id, token=None, language="en"):
    return (await (await service.sheets.find(sheet_id)).export(language, token)).content


async def kept_elsewhere(service, *winners):
    body = NewSheet(game="mahjong", options={"deals": 16}, players=NAMES)
    opened = await service.sheets.open(body, Client())
    await write(service, opened["id"], opened["token"], *winners)
    return opened["id"], opened["token"]


@with_a_service
async def test_a_sheet_becomes_a_finished_sheet_of_members_and_guests_and_can_be_corrected(service):
    family = await Family.open(service)
    sheet_id, _ = await kept_elsewhere(service, 0, 3)
    file = (await export(service, sheet_id)).replace(b"Gran", b"Kit").replace(b"Dad", b"DAD")
    match = (await preview(family, file))["match"]
    assert [(each["member"], each["total"]) for each in match["players"]] == [
        (1, 2),
        (2, -2),
        (3, -2),
        (None, 2),
    ]
    assert await results(family) == {}

    brought = await bring(family, file, [1, 4, 3, "Kit"], name="Mei", days_ago=3)
    result = (await results(family))[brought]
    assert [(each.member, each.score) for each in result.players] == [
        (1, 2),
        (4, -2),
        (3, -2),
        (5, 2),
    ]
    assert result.at == service.clock.unix_time() - 3 * DAY
    room = await family.show()
    assert (room["open"], room["members"][4]["role"]) == ([], "guest")
    assert b"#finished" in await export(service, brought, family.tokens["Mei"])

    await write(service, brought, family.tokens["Mei"], do="correct", line=2, entry={"winner": 0})
    assert (await results(family))[brought].players[0].score == 6
    assert await duplicates(bring(family, file, days_ago=9, despite=[brought])) == [(brought, True)]


@with_a_service
async def test_every_export_of_one_sheet_is_the_same_match(service):
    family = await Family.open(service)
    sheet_id, key = await kept_elsewhere(service, 0)
    files = [await export(service, sheet_id)]
    await write(service, sheet_id, key, 1, 2)
    brought = await bring(family, await export(service, sheet_id))

    files.append(await export(service, sheet_id, language="zh-Hant"))
    files.append(as_xlsx(Sheet=rows_in(files[-1])))
    await write(service, sheet_id, key, 3)
    await write(service, sheet_id, key, do="correct", line=1, entry={"winner": 2})
    await write(service, sheet_id, key, do="set-up", players=list("ABCD"), title="Another")
    files.append(await export(service, sheet_id))
    copy = await service.imports.open_sheet(upload(files[-1]), Client())
    files.append(await export(service, copy["id"]))
    files.append(await export(service, brought, family.tokens["Mum"]))
    for file in files:
        assert (await preview(family, file))["match"]["duplicates"][0]["id"] == brought
        again = bring(family, file, list("WXYZ"), name="Dad", days_ago=5, despite=[brought])
        assert await duplicates(again) == [(brought, True)]
    assert list(await results(family)) == [brought]
    assert len((await family.show())["members"]) == 4

    neighbours = await Family.open(service)
    assert await bring(neighbours, files[0]) != brought
    await service.sheets.delete(brought, family.tokens["Mum"])
    assert [await bring(family, files[3])] == list(await results(family))


@with_a_service
async def test_two_evenings_with_the_same_scores_both_come_in_after_a_question(service):
    family = await Family.open(service)
    sheets = [await kept_elsewhere(service, 0, 1) for _ in range(2)]
    first, second = [await export(service, sheet_id) for sheet_id, _ in sheets]
    brought = await bring(family, first)
    assert await duplicates(bring(family, second)) == [(brought, False)]
    await bring(family, second, despite=[brought])

    last_week = await bring(family, PLAIN, days_ago=7)
    assert await duplicates(bring(family, PLAIN)) == [(last_week, False)]
    today = await bring(family, PLAIN, despite=[last_week])
    assert len(await results(family)) == 4
    third = bring(family, PLAIN, name="Dad", despite=[last_week, today])
    assert await duplicates(third) == [(today, True), (last_week, False)]


@with_a_service
async def test_a_spreadsheet_with_no_origin_is_known_by_its_scores(service):
    family = await Family.open(service)
    brought = await bring(family, PLAIN, days_ago=2)
    moved = b"Gran;Mei;Dad;Mum\n-8;-8;-8;24\n0;4;0;-4\n0;-16;16;0\n"
    assert await duplicates(bring(family, moved, [4, 3, 2, 1], days_ago=2)) == [(brought, True)]
    longer, shorter = PLAIN + b"4,1,-1,0,0\n", PLAIN.rpartition(b"3,0")[0]
    for file in (longer, shorter, b"Mum,Dad,Mei,Gran\n20,8,-20,-8\n"):
        assert await duplicates(bring(family, file)) == [(brought, False)]
    assert await duplicates(bring(family, PLAIN, list("WXYZ"))) == [(brought, False)]

    await write(service, brought, family.tokens["Mum"], do="strike", line=1)
    assert await duplicates(bring(family, PLAIN, name="Dad")) == [(brought, False)]
    await bring(family, PLAIN.replace(b"24,-8", b"-8,24"))
    assert len(await results(family)) == 2


@pytest.mark.parametrize("file", [PLAIN, RECORD], ids=["sheet", "record"])
@with_a_service
async def test_two_people_at_once_and_a_repeated_request_count_once(service, file):
    family = await Family.open(service)
    calls = [bring(family, file, [1, 2, 3, "Kit"], name) for name in ("Dad", "Mei", "Dad")]
    first, second, repeat = await asyncio.gather(*calls, return_exceptions=True)
    assert (second.code, repeat) == ("bring-in.already-here", first)
    assert list(await results(family)) == [first]


@with_a_service
async def test_what_was_played_in_the_room_is_there_already(service):
    family = await Family.open(service)
    visit, token = await family.visit(), family.tokens["Mum"]
    table_id = await table_of(family, "Mum", "Dad")
    await play(service, table_id, [token, family.tokens["Dad"]], deals=1)
    record = (await service.reviews.download(table_id, token)).content
    assert await duplicates(bring(family, record, [1, 2, None, None])) == [(table_id, True)]

    body = NewRoomSheet(game="mahjong", players=NAMES)
    sheet_id = (await service.sheets.open_in_room(visit, body, Client()))["id"]
    body = NewRoomTournament(game="mahjong", players=NAMES, rounds=2)
    tournament_id = (await service.tournaments.open_in_room(visit, body, Client()))["id"]
    for kept in (sheet_id, f"{tournament_id}-1-1"):
        await write(service, kept, token, 0)
        file = await export(service, kept, token)
        assert kept.encode()[:32] not in file
        assert (await duplicates(bring(family, file)))[0] == (kept, True)


@pytest.mark.parametrize("game", list(every_rule_set()), ids=label)
def test_a_table_that_is_loaded_again_has_the_fingerprint_of_its_record(game):
    record = golden_record(game)
    loaded = resumed(open_match(game.name, record["options"]), record["deals"])
    first_deal = chaguan.replay(record | {"deals": record["deals"][:1]})
    origins = {fingerprint_of_match("table", match).origin for match in (loaded, first_deal)}
    assert len(origins) == 1


def test_two_matches_from_one_seed_differ_by_their_moves():
    match = chaguan.Match(chaguan.load("heaven-nine"), seed=7)
    played = [finish_deal(match, level) for level in ("novice", "random")]
    assert len({fingerprint_of_match("record", each).origin for each in played}) == 2


@with_a_service
async def test_a_name_that_was_merged_is_taken_for_the_member_who_stayed(service):
    family = await Family.open(service)
    sheet_id, _ = await kept_elsewhere(service, 0, 3)
    await family.change("add-member", name="Nana")
    await family.change("merge", member=5, into=4)
    file = (await export(service, sheet_id)).replace(b"Gran", b"nana")
    players = (await preview(family, file))["match"]["players"]
    assert [each["member"] for each in players] == [1, 2, 3, 4]


@with_a_service
async def test_a_record_counts_is_reviewed_by_the_room_alone_and_holds_no_name(service):
    family = await Family.open(service)
    deals = [RECORD["deals"][0] | {"stood_in": [0]}, *RECORD["deals"][1:]]
    file = RECORD | {"players": ["Mother", "Father", "Mei", BOT], "deals": deals}
    shown = (await preview(family, file))["match"]["players"]
    assert [(each["member"], each["is_bot"]) for each in shown[1:]] == [
        (None, False),
        (3, False),
        (None, True),
    ]
    brought = await bring(family, file, [1, 2, "Kit", None], name="Dad")
    result = (await results(family))[brought]
    assert (result.kind, result.bots) == ("record", 1)
    assert [(each.member, each.helped) for each in result.players] == [(1, 1), (2, 0), (5, 0)]
    assert sum(each.balance for each in result.players) == 0
    stored = repr(await service.store.entries(f"record-{brought}"))
    assert not any(name in stored for name in ("Mother", "Mum", "Mei", "Kit"))

    await family.change("remove", member=2, takes_name_off=True)
    restarted = FakeService(service.store)
    for token in (family.tokens["Gran"], await family.link("watch")):
        source = await restarted.reviews.find(brought, token)
        assert [player.name for player in source.record.players] == ["Mum", "№2", "Kit", None]
        assert json.loads(await restarted.reviews.steps(source, "1", "0", Client()))["steps"]
    saved = json.loads((await restarted.reviews.download(brought, token)).content)
    assert saved == file | {"players": ["Mum", "№2", "Kit", BOT]}
    await restarted.close()

    stranger = (await Family.open(service)).tokens["Mum"]
    for token in (None, stranger, family.tokens["Dad"]):
        for ask in (service.reviews.find, service.reviews.download):
            assert await refusal_of(ask(brought, token)) in ("room.members-only", "room.bad-link")
    await family.change("delete")
    assert await service.store.entries(f"record-{brought}") == []


@with_a_service
async def test_a_record_of_any_length_is_the_same_match_until_a_keeper_deletes_it(service):
    family = await Family.open(service)
    shorter = RECORD | {"deals": RECORD["deals"][:1], "players": None}
    brought = await bring(family, shorter, name="Dad")
    resaved = json.dumps(RECORD, indent=4, sort_keys=True).encode("utf-16")
    assert await duplicates(bring(family, resaved, list("WXYZ"))) == [(brought, True)]

    delete = service.room_imports.records.delete_for
    assert await refusal_of(delete(brought, family.tokens["Dad"])) == "room.keepers-delete"
    assert await refusal_of(delete(brought, await family.link("watch"))) == "room.watching-only"
    assert await refusal_of(delete(brought, None)) == "room.members-only"
    for _ in range(2):
        await delete(brought, family.tokens["Mum"])
    assert (
        await refusal_of(service.reviews.find(brought, family.tokens["Mum"])) == "server.no-table"
    )
    whole = await bring(family, resaved)
    assert [each.players[0].deals for each in (await results(family)).values()] == [
        len(RECORD["deals"])
    ]
    assert whole != brought


@with_a_service
async def test_the_day_picks_the_season_and_a_closed_one_is_for_keepers(service):
    family = await Family.open(service)
    await family.change("close-season", season=1)
    for file in (PLAIN, RECORD):
        assert await refusal_of(bring(family, file, days_ago=-1)) == "bring-in.bad-day"
        late = bring(family, file, list("WXYZ"), name="Dad", days_ago=1)
        assert await refusal_of(late) == "bring-in.season-closed"
        brought = await bring(family, file, days_ago=1)
        assert (await family.visit()).caller.room.season_at(
            (await results(family))[brought].at
        ) == 1
    assert len((await family.show())["members"]) == 4


@with_a_service
async def test_what_cannot_be_brought_in_is_refused_with_its_reason(service):
    family = await Family.open(service, *NAMES, "Kit")
    await family.change("remove", member=5)
    backup = b'{"format":"chaguan-backup","version":1}\n'
    with_bot = RECORD | {"players": [*NAMES[:3], BOT]}
    forged = RECORD | {"deals": [RECORD["deals"][0] | {"scores": [3, -1, -1, -1]}]}
    for file, players, code in [
        (gzip.compress(backup), EVERYBODY, "bring-in.backup"),
        (backup, EVERYBODY, "bring-in.backup"),
        (b'{"tea": 1}', EVERYBODY, "record.foreign-file"),
        (b"Sent by Mum\n" + json.dumps(RECORD).encode(), EVERYBODY, "terminal.not-json"),
        (forged, EVERYBODY, "record.bad-deal"),
        (RECORD | {"deals": []}, EVERYBODY, "review.no-deals"),
        (with_bot, EVERYBODY, "bring-in.other-players"),
        (RECORD, [1, 2, 3, None], "bring-in.other-players"),
        (PLAIN, [1, 2, 3], "bring-in.other-players"),
        (PLAIN, [1, 2, "New", "mum"], "bring-in.plays-twice"),
        (PLAIN, [1, 2, 3, 5], "room.no-member"),
        (PLAIN, [1, 2, 3, 99], "room.no-member"),
        (PLAIN, [1, 2, 3, 4.5], "server.bad-field"),
        (b"", EVERYBODY, "files.not-opened"),
        (bytes(6 * 2**20), [], "files.too-large"),
    ]:
        assert await refusal_of(bring(family, file, players)) == code
    assert await results(family) == {}
    assert len((await family.show())["members"]) == 5


@with_a_service
async def test_a_watcher_is_refused_before_the_file_is_read(service):
    family = await Family.open(service)
    visit = await service.rooms.logs.visit(family.id, await family.link("watch"))
    unread = Upload(lambda _: pytest.fail("The file was read."), 0, "en")
    for ask in (service.room_imports.preview, service.room_imports.bring_in):
        assert await refusal_of(ask(visit, unread, "", Client())) == "room.watching-only"


def test_the_route_takes_a_large_file_from_a_member_and_none_from_a_stranger(server):
    opened = server.http.post("/club/rooms", json={"title": "The Chans", "name": "Mum"}).json()
    path, large = f"/club/rooms/{opened['id']}/files", PLAIN + b"\n" * 100_000
    member = {"Authorization": f"Bearer {opened['token']}"}
    answer = server.http.post(path, content=large, headers=member).json()
    assert [player["total"] for player in answer["match"]["players"]] == [20, 8, -20, -8]
    assert server.http.post(path, content=large).json()["code"] == "room.members-only"
