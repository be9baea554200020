"""A room's seasons through the service, from real sheets: what is shown, to whom, and as files."""

import asyncio
import csv
import gc
import io
import json
import weakref

import pytest

from chaguan.core.words import LANGUAGES
from chaguan.server.local_time import time_writer
from chaguan.service.context import Client
from chaguan.service.membership.live_room import IDLE_SECONDS
from chaguan.service.seasons.cache import SEASONS
from chaguan.service.seasons.exports import FILES, MONEY_FILES
from chaguan.service.seasons.queries import ExportQuery, MatchesQuery, StandingsQuery
from tests.rooms import tables
from tests.rooms.family import Family, refusal_of
from tests.rooms.test_sheets_and_tournaments import open_sheet, open_tournament, write
from tests.service.fakes import settle, with_a_service

FOUR = ["Mum", "Dad", "Mei", "Gran"]


async def play(family, winner, players=FOUR, **options):
    """Finish a sheet on which one seat wins 3 points from the others, a minute from now."""
    await family.service.clock.advance(60)
    sheet = await open_sheet(family, "Mum", players, options={"stake": "0.1", **options})
    await write(family, sheet, "Mum", "add", entry={"winner": winner})
    await write(family, sheet, "Mum", "finish")
    await family.service.clock.advance(1)
    return sheet


async def view(family, name, *details, asker=None):
    answer = await getattr(family.service.seasons, name)(await family.visit(asker), *details)
    return answer if isinstance(answer, dict) else json.loads(answer.plain)


async def totals(family, season=1):
    standings = await view(family, "standings", season, StandingsQuery())
    return {row["member"]: row["total"] for row in standings["rows"]}


async def debts(family, season=1):
    return [tuple(debt.values()) for debt in (await view(family, "debts", season))["debts"]]


async def exported(family, name, asker=None, **query):
    visit, write_time = await family.visit(asker), time_writer("", 0)
    seasons = family.service.seasons
    file = await seasons.export(visit, name, ExportQuery(**query), write_time, Client())
    return list(csv.reader(io.StringIO(file.content.decode("utf-8-sig"))))


async def watched(service):
    family = await Family.open(service)
    family.tokens["watcher"] = await family.link("watch")
    return family


@with_a_service
async def test_a_correction_and_a_deletion_flow_through_every_view(service):
    family = await Family.open(service)
    sheet = await play(family, winner=0)

    async def leaders():
        (top, *_) = (await view(family, "glance"))["rows"]
        (rated, *_) = (await view(family, "ratings"))["games"]["mahjong"]
        (match,) = (await view(family, "matches", MatchesQuery()))["matches"]
        creditors = {payee for _, payee, _ in await debts(family)}
        return {top["member"], rated["member"], match["players"][0]["member"], *creditors}

    assert await leaders() == {1}
    await write(family, sheet, "Mum", "correct", line=1, entry={"winner": 2})
    assert await leaders() == {3}
    (figures,) = (await view(family, "member", 3, None))["figures"]
    wins = figures["season"]["figures"][0]
    assert wins == {"name": "wins", "value": 1, "share": 1, "share_of": "deals"}
    await service.sheets.delete(sheet.id, family.tokens["Mum"])
    assert (await totals(family), await debts(family)) == ({}, [])
    assert (await view(family, "ratings"))["games"] == {}


@with_a_service
async def test_a_closed_season_keeps_its_standings_and_its_debts_until_they_are_paid(service):
    family = await Family.open(service)
    await play(family, winner=0)
    await family.change("close-season", season=1)
    await play(family, winner=1, stake=None)
    assert await totals(family, 1) == {1: 3, 2: -1, 3: -1, 4: -1}
    assert await totals(family, 2) == {1: -1, 2: 3, 3: -1, 4: -1}
    (figures,) = (await view(family, "member", 1, None))["figures"]
    assert (figures["season"]["total"], figures["all_time"]["total"]) == (-1, 2)
    assert (await view(family, "glance", asker="Dad"))["unpaid"] == [{"season": 1, "own": "-0.1"}]
    money = await view(family, "debts", 1)
    for debt in money["debts"]:
        await family.change("pay", season=1, seen=money["version"], **debt)
    assert (await view(family, "unpaid"))["unpaid"] == []
    (last, *_) = (await view(family, "debts", 1))["payments"]
    await family.change("unpay", season=1, payment=last["id"])
    assert await debts(family) == [(4, 1, "0.1")]
    assert (await view(family, "unpaid", asker="Dad"))["unpaid"] == [{"season": 1, "own": None}]


@with_a_service
async def test_a_merge_makes_one_of_two_and_one_who_left_stays_in_the_figures(service):
    family = await Family.open(service)
    await play(family, winner=3)
    await play(family, winner=3, players=["Mum", "Dad", "Mei", "Granny"])
    assert await totals(family) == {1: -2, 2: -2, 3: -2, 4: 3, 5: 3}
    await view(family, "ratings")
    await family.change("merge", member=5, into=4)
    await family.change("remove", member=3, takes_name_off=True)
    assert await totals(family) == {1: -2, 2: -2, 3: -2, 4: 6}
    ratings = (await view(family, "ratings"))["games"]["mahjong"]
    assert [row["matches"] for row in ratings] == [2, 2, 2, 2]
    assert (await view(family, "member", 5, None))["member"] == 4
    assert (await view(family, "matches", MatchesQuery(member=5)))["count"] == 2
    for name in FILES:
        assert "Mei" not in str(await exported(family, name))


@with_a_service
async def test_tables_and_tournaments_count_and_a_match_with_bots_alone_is_only_listed(service):
    family = await Family.open(service)
    for names in (["Mum", "Dad"], ["Mum"]):
        table_id = await tables.table_of(family, *names)
        await tables.play(service, table_id, [family.tokens[name] for name in names])
        await service.clock.advance(1)
    tournament_id = await open_tournament(family)
    for table in (1, 2):
        sheet = await service.sheets.find(f"{tournament_id}-1-{table}")
        await write(family, sheet, "Mum", "add", entry={"winner": 0})
        await write(family, sheet, "Mum", "finish")
    listed = (await view(family, "matches", MatchesQuery(season=1)))["matches"]
    assert [match["item"] for match in listed[:3]] == [tournament_id, tournament_id, table_id]
    standings = await view(family, "standings", 1, StandingsQuery(game="heaven-nine"))
    assert [each["matches"] for each in standings["played"]] == [2, 1]
    assert {row["member"]: row["matches"] for row in standings["rows"]} == {1: 1, 2: 1}
    (figures,) = (await view(family, "member", 1, None))["figures"]
    assert (figures["has_bots"], figures["all_time"]["deals"]) == (True, 2)


@with_a_service
async def test_matches_come_in_pages_with_the_newest_first(service):
    family = await Family.open(service)
    ids = [(await play(family, winner=0)).id for _ in range(11)]
    first, last = [await view(family, "matches", MatchesQuery(page=page)) for page in (1, 99)]
    assert [match["id"] for match in first["matches"] + last["matches"]] == ids[::-1]
    assert (last["page"], last["pages"]) == (2, 2)


@with_a_service
async def test_a_watcher_sees_results_and_no_money(service):
    family = await watched(service)
    await play(family, winner=0)
    glance = await view(family, "glance", asker="watcher")
    assert (len(glance["rows"]), glance["unpaid"]) == (4, [])
    calls = [view(family, "debts", 1, asker="watcher"), view(family, "unpaid", asker="watcher")]
    calls += [exported(family, name, "watcher") for name in MONEY_FILES]
    assert {await refusal_of(call) for call in calls} == {"room.watching-only"}
    theirs, ours = [await exported(family, "matches", asker) for asker in ("watcher", "Dad")]
    assert ours[1][-3:] == ["3", "0.1", "0.3"]
    assert theirs == [row[:-3] for row in ours]


@with_a_service
async def test_what_the_room_lacks_is_refused(service):
    family = await Family.open(service)
    for call, code in [
        (view(family, "standings", 2, StandingsQuery()), "room.no-season"),
        (view(family, "debts", 0), "room.no-season"),
        (view(family, "member", 1, -1), "room.no-season"),
        (view(family, "member", 9, None), "room.no-member"),
        (view(family, "matches", MatchesQuery(member=0)), "room.no-member"),
        (exported(family, "figures", season=2), "room.no-season"),
        (exported(family, "secrets"), "server.no-route"),
        (exported(family, "members", language="fr"), "terminal.bad-language"),
    ]:
        assert await refusal_of(call) == code


@with_a_service
async def test_every_file_is_a_table_in_every_language_and_names_stay_text(service):
    family = await Family.open(service, "Mum", "=1+1", "007", "Gran")
    await play(family, winner=1, players=list(family.tokens))
    await family.change("pay", season=1, payer=1, payee=2, amount="0.05", seen=0)
    for name in FILES:
        for language in LANGUAGES:
            headings, *rows = await exported(family, name, language=language)
            assert {len(row) for row in rows} == {len(headings)}
            assert {cell for row in rows for cell in row if "=1+1" in cell} == {"'=1+1"}
    (_, payment), when = await exported(family, "payments"), service.clock.unix_time()
    assert payment == ["Season 1", time_writer("", 0)(when), "Mum", "'=1+1", "0.05", "Mum"]
    (_, leader, *_) = await exported(family, "standings", by="best", best=2)
    assert leader[3:] == ["Best 2", "1", "'=1+1", "2", "1", "1", "3", "3.0", "3", "1"]


@pytest.mark.parametrize(
    ("zone", "summer"),
    [("Europe/London", "01:00"), ("", "05:30"), ("Nowhere", "05:30"), ("Europe", "05:30")],
)
def test_a_date_follows_the_readers_zone_or_else_their_offset(zone, summer):
    midnight_in_july = 1_782_864_000
    assert time_writer(zone, 330)(midnight_in_july) == f"2026-07-01 {summer}"


@with_a_service
async def test_many_who_ask_at_once_share_one_job_even_if_the_first_gives_up(service):
    family = await Family.open(service)
    await play(family, winner=0)
    service.runner.hold(SEASONS)
    first, *others = [asyncio.create_task(totals(family)) for _ in range(200)]
    await settle()
    first.cancel()
    service.runner.release()
    service.runner.hold(SEASONS)
    answers = await asyncio.gather(*others, totals(family))
    assert all(answer == {1: 3, 2: -1, 3: -1, 4: -1} for answer in answers)
    assert service.runner.held == []


@with_a_service
async def test_what_was_worked_out_leaves_memory_with_its_room(service):
    family = await Family.open(service)
    await totals(family)
    snapshot = weakref.ref(await service.seasons._snapshots.of(await family.visit()))
    await service.clock.advance(2 * IDLE_SECONDS)
    gc.collect()
    assert snapshot() is None
