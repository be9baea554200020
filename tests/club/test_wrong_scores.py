"""The ways in which a score could go wrong with nobody told, on a sheet or in a tournament."""

import random

import pytest

from chaguan.club.sheet import note_of
from chaguan.club.tournament.standings import standings
from chaguan.club.tournament.state import Place
from chaguan.core.words import in_language
from tests.club.keeper import PLAYERS, Keeper, start_sheet
from tests.club.organiser import expected_standings, start_tournament
from tests.club.test_tournaments import LocalTournament, refusal
from tests.server.client import refused

EIGHT = ["Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal"]
HONG_KONG = {"rules": "hong-kong"}
SWAPPED = ["South", "East", "West", "North"]
PAPER = [-50, 100, -20, -30]


def totals_by_name(sheet):
    return dict(zip(sheet["players"], sheet["totals"], strict=True))


@pytest.mark.parametrize("ending", ["filled", "waived"])
@pytest.mark.parametrize("players", [8, 16])
def test_nothing_is_final_until_a_missing_table_is_filled_or_waived(players, ending):
    cup, luck, gap = LocalTournament(players, 3), random.Random(1), Place(1, 1)
    tables = [cup.score(Place(1, table), [3, -1, -1, -1]) for table in range(2, players // 4 + 1)]
    assert (cup.now.current, cup.now.gaps) == (1, [gap])
    tables += cup.play(2, luck)
    assert (cup.now.current, cup.now.gaps) == (3, [gap])
    tables += cup.play(3, luck)
    assert (cup.now.is_over, cup.now.gaps) == (False, [gap])

    if ending == "filled":
        tables.append(cup.score(gap, PAPER))
    else:
        cup.change(gap, "waive")
    assert (cup.now.is_over, cup.now.gaps) == (True, [])
    assert cup.ranked == expected_standings(tables)


def test_a_table_that_stopped_halfway_is_a_gap_too():
    cup = LocalTournament(4, 2)
    cup.change(Place(1, 1), "add", entry={"winner": 0})
    cup.score(Place(2, 1), PAPER)
    assert not cup.now.is_over
    assert Place(1, 1) in cup.now.gaps


@pytest.mark.parametrize("slip", [2, 3])
@pytest.mark.parametrize("players", [5, 9, 16])
def test_a_line_on_a_later_slip_neither_advances_the_round_nor_counts(players, slip):
    cup, stray = LocalTournament(players, 3, deals=1), Place(slip, 1)
    cup.attend(3, arrive=["Late"])
    cup.change(stray, "add", entry={"winner": 0})
    now = cup.now
    assert (now.current, now.begun, now.ahead, cup.ranked) == (1, 0, [stray], {})
    assert not any(row.missed for row in standings(now))
    advice = refusal("tournament.scores-ahead", cup.attend, 2, arrive=["Later"])
    assert f"Round {slip}, table 1" in advice

    cup.change(stray, "clear")
    assert [line.is_struck for line in cup.now.table_at(stray).sheet_state.lines] == [True]
    cup.attend(1, arrive=["Later"])


def test_reopening_an_old_sheet_does_not_put_the_round_back():
    cup = LocalTournament(12, 3)
    list(cup.play(1, random.Random(1)))
    cup.change(Place(2, 1), "add", entry={"winner": 0})
    cup.change(Place(1, 3), "reopen")
    assert (cup.now.current, cup.now.gaps) == (2, [Place(1, 3)])


@pytest.mark.parametrize(
    ("do", "details"),
    [("strike", {}), ("correct", {"entry": {"winner": 2, "fed_by": 3, "faan": 7}})],
)
def test_scores_from_paper_are_what_was_typed_or_a_clash(server, do, details):
    table = start_tournament(server, "mahjong", EIGHT, 1, options=HONG_KONG).keeper(1, 1)
    seen = table.change("add", entry={"winner": 0, "fed_by": 1, "faan": 8})["version"]
    table.change(do, line=1, **details)
    for stale in (table.send("final-scores", seen, totals=PAPER), table.send("waive", seen)):
        refused(stale, 409, "sheet.clash")
    refused(table.send("final-scores", totals=[1, 0, 0, 0]), 422, "entry.totals-unbalanced")
    sheet = table.change("final-scores", totals=PAPER)
    assert (sheet["totals"], sheet["is_finished"]) == (PAPER, True)

    # Nor does a later correction move them.
    sheet = table.change("correct", line=1, entry={"winner": 3, "faan": 5})
    assert sheet["totals"] == PAPER
    assert sheet["lines"][1]["entry"]["scores"] == sheet["lines"][1]["scores"]
    table.change("strike", line=2)
    assert table.change("restore", line=2)["totals"] == PAPER


@pytest.mark.parametrize("stored", [{"final_totals": PAPER}, {"note": "抄自紙上"}])
def test_a_line_from_paper_is_noted_in_the_readers_language(server, stored):
    entry = {"kind": "adjustment", "scores": PAPER, "note": "", **stored}
    [line] = start_sheet(server, "mahjong").change("add", entry=entry)["lines"]
    assert (line["entry"]["is_from_paper"], line["entry"]["note"]) == (True, "")
    with in_language("zh-Hans"):
        assert note_of(entry) == "抄自纸上"


def test_a_finished_sheet_changes_only_for_a_keeper_who_knows(server):
    keeper = start_sheet(server, "mahjong")
    seen = keeper.change("add", entry={"winner": 0})["version"]
    settled, win = keeper.change("finish"), {"winner": 1}
    for late in (
        keeper.send("add", seen, entry=win),
        keeper.send("add", seen, entry=win, before=1),
        keeper.send("correct", seen, entry=win, line=1),
        keeper.send("strike", seen, line=1),
        keeper.send("add", entry=win),
    ):
        refused(late, 409, "sheet.finished")
    assert keeper.sheet() == settled
    sheet = keeper.change("add-to-finished", entry=win)
    assert (sheet["totals"], sheet["is_finished"]) == ([2, 2, -2, -2], True)


def test_a_hand_that_brings_liability_needs_an_answer(server):
    keeper = start_sheet(server, "mahjong", options=HONG_KONG)
    ways = {"seat_wind": "E", "round_wind": "E", "self_drawn": True}
    counted = {"tiles": "[555z] [666z] [777z] 123m99p", **ways}
    win = {"winner": 0, "fed_by": None, "faan": 10, "counted": counted}
    assert "Liable" in refused(keeper.send("add", entry=win), 422, "entry.missing")
    assert keeper.change("add", entry={**win, "liable": 2})["totals"] == [768, 0, -768, 0]


@pytest.mark.parametrize(
    ("game", "options", "entries"),
    [
        ("mahjong", HONG_KONG, [{"winner": 0, "fed_by": 1, "faan": 3}, {"winner": 2, "faan": 4}]),
        (
            "heaven-nine",
            {},
            [{"winner": 0, "won": [5, 1, 2, 0]}, {"winner": 1, "won": [1, 7, 0, 0]}],
        ),
        (
            "ta-gou-ta-doi",
            {"players": 4},
            [{"winner": 1}, {"kind": "adjustment", "scores": [5, -3, -2, 0]}],
        ),
    ],
)
def test_a_name_in_another_seat_takes_its_scores_or_not_as_the_keeper_says(
    server, game, options, entries
):
    keeper = start_sheet(server, game, options=options)
    for entry in entries:
        before = keeper.change("add", entry=entry)
    refused(keeper.send("set-up", players=SWAPPED), 409, "sheet.names-moved")

    moved = keeper.change("swap-seats", players=["South", "West", "East", "North"])
    assert totals_by_name(moved) == totals_by_name(before)
    renamed = keeper.change("swap-names", players=PLAYERS)
    assert renamed["totals"] == moved["totals"] != before["totals"]
    assert renamed["seated_at"] == renamed["version"]
    assert keeper.change("set-up", players=["Mei", *PLAYERS[1:]])["totals"] == moved["totals"]


@pytest.mark.parametrize(("first", "streak"), [({}, 1), ({"streak": 2}, 2)])
def test_a_first_streak_that_was_not_touched_follows_the_rules(server, first, streak):
    keeper = start_sheet(server, "heaven-nine", first=first)
    assert keeper.change("set-up", options=HONG_KONG)["first"]["streak"] == streak


def test_nobody_changes_seats_at_a_tournaments_table(server):
    organiser = start_tournament(server, "mahjong", EIGHT, 1)
    table = Keeper(server, organiser.keeper(1, 1).id, organiser.token)
    for entry in ({"kind": "seating"}, {"winner": 0, "seating": [1, 0, 2, 3]}):
        refused(table.send("add", entry=entry), 403, "sheet.set-by-tournament")
    assert table.change("add", entry={"winner": 0, "seating": [0, 1, 2, 3]})["totals"][0] == 3


def test_only_the_organiser_changes_a_tables_first_dealer(server):
    organiser = start_tournament(server, "heaven-nine", EIGHT, 2)
    table, dealer = organiser.keeper(1, 1), {"dealer": 2}
    as_organiser = Keeper(server, table.id, organiser.token)
    refused(table.send("set-up", first=dealer), 403, "sheet.set-by-tournament")
    refused(as_organiser.send("swap-names", players=PLAYERS), 403, "sheet.set-by-tournament")
    as_organiser.change("set-up", first=dealer)
    organiser.edit("rename", player=0, name="Ace")
    assert table.sheet()["conditions"]["dealer"] == 2
