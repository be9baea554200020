"""The stake on a score sheet, in a tournament, and in a sheet's file."""

import pytest

from chaguan.club.sheet import new_sheet, read_entry
from chaguan.core.words import LANGUAGES
from tests.club.keeper import PLAYERS, start_sheet
from tests.club.organiser import start_tournament
from tests.club.spreadsheets import as_text, as_xlsx, exported, imported, rows_in, sheet_preview
from tests.server.client import refused


def money_in(sheet):
    return [transfer["money"] for transfer in sheet["transfers"]]


def sheet_with(stake):
    sheet = new_sheet("mahjong", {"stake": stake}, PLAYERS)
    return sheet, [read_entry(sheet, {"winner": 1})]


def with_stake_row(cell, tag="#option.stake=0.125"):
    rows = rows_in(exported(*sheet_with("0.125")))
    [row] = [row for row in rows if "#option.stake=0.125" in row]
    assert row[1] == "0.125"
    row[1:3] = cell, tag
    return rows


def test_a_sheets_stake_can_be_given_changed_and_taken_away(server):
    keeper = start_sheet(server, "mahjong", options={"stake": 0.1})
    for _ in range(3):
        sheet = keeper.change("add", entry={"winner": 0})
    assert money_in(sheet) == ["0.3"] * 3
    assert money_in(keeper.change("set-up", options={"stake": "2.50"})) == ["7.5"] * 3
    refused(keeper.send("set-up", options={"stake": "$5"}), 422, "bad-amount")
    assert money_in(keeper.change("set-up", title="Sunday")) == ["7.5"] * 3
    assert money_in(keeper.change("set-up", options={})) == [None] * 3


def test_each_table_of_a_tournament_has_its_stake(server):
    organiser = start_tournament(server, "mahjong", PLAYERS, 1, options={"stake": "0.5"})
    assert money_in(organiser.keeper(1, 1).change("add", entry={"winner": 0})) == ["0.5"] * 3


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("stake", ["0.0001", "1.125", "2", "1000000", None])
def test_the_stake_goes_out_to_a_file_and_comes_back(stake, language):
    sheet, entries = sheet_with(stake)
    assert imported(exported(sheet, entries, language))[0] == sheet


@pytest.mark.parametrize("cell", ["0,125", "HK$0.13", "0.1250"])
def test_a_spreadsheet_may_show_the_stake_its_own_way(cell):
    assert imported(as_text(with_stake_row(cell), ";"))[0].options["stake"] == "0.125"


def test_the_stake_is_read_from_a_workbooks_number():
    assert imported(as_xlsx(sheet=with_stake_row(0.125)))[0].options["stake"] == "0.125"


@pytest.mark.parametrize("cell", ["0.13", "125", ""])
def test_a_stake_that_was_rounded_or_edited_is_not_guessed(cell):
    assert "its tag says 0.125" in sheet_preview(as_text(with_stake_row(cell))).problem


def test_a_stake_can_be_added_to_a_file_by_hand():
    assert imported(as_text(with_stake_row("3", "#option.stake")))[0].options["stake"] == "3"
    assert "“lots”" in sheet_preview(as_text(with_stake_row("lots", "#option.stake"))).problem
