"""Sheets out to CSV and in again, and sheets that people made themselves."""

import csv
import io
import json
import random
from itertools import cycle

import pytest

from chaguan.club.files.csv_writer import as_csv
from chaguan.club.files.grid import as_number
from chaguan.club.files.preview import ImportChoices
from chaguan.club.files.sheet_import import import_sheet
from chaguan.club.sheet import new_sheet, read_entry
from chaguan.club.sheet_state import as_stored
from chaguan.club.totals import summarise
from chaguan.core.errors import InvalidInput
from chaguan.core.frozen import to_plain
from chaguan.core.words import LANGUAGES
from tests.club.spreadsheets import (
    AWKWARD_NAMES,
    GOLDEN,
    as_text,
    as_xlsx,
    exported,
    imported,
    key_of,
    marks_in,
    outcome_of,
    random_entries,
    rows_in,
    sheet_preview,
)
from tests.extent import usually
from tests.playing import every_game, label

PLAYERS = ["Mei", "Wen", "Bo", "Lan"]
SHEET = new_sheet("mahjong", {"rules": "hong-kong"}, PLAYERS, title="Friday")
ENTRIES = [
    read_entry(SHEET, {"winner": 1, "fed_by": 2, "faan": 3}),
    read_entry(SHEET, {"winner": 3, "faan": 4, "note": "=last tile"}),
]
TAGS, HEADER, FIRST_LINE, TOTAL = -5, -4, -3, -1
OWN = "Friday\nDeal,Mei,Wen,Bo,Lan,Sum,Notes\n1,+8,−8,,-,0,lucky\n2,(2),6.0,-2,-2,0,\n3,,,,,,\n"


def totals_of(content, **choices):
    """Return the totals that the preview shows, after checking that the sheet has them."""
    totals = summarise(*imported(content, **choices)).totals
    assert tuple(outcome_of(sheet_preview(content, **choices)).totals) == totals
    return totals


def edited(row, **cells):
    """Return the export of `SHEET`, with other text under some of its tags."""
    rows = rows_in(exported(SHEET, ENTRIES))
    for tag, text in cells.items():
        rows[row][rows[TAGS].index("#" + tag.replace("__", "."))] = text
    return as_text(rows)


def test_text_stays_text_and_numbers_stay_numbers():
    row = ["=1+1", "+1", "-x", "@a", "\t=1", "1-2", "'a", "Table 1", "陳", -8, 0.5, None]
    written = "'=1+1,'+1,'-x,'@a,'\t=1,'1-2,''a,Table 1,陳,-8,0.5,\r\n"
    assert as_csv([row]) == b"\xef\xbb\xbf" + written.encode()


@pytest.mark.parametrize("name", ["Ann;=1+1;", 'a;"=1+1"', "a; @b", "a;;-1+1", "a,b;+1"])
def test_no_formula_appears_where_a_spreadsheet_cuts_at_semicolons(name):
    sheet = new_sheet("shuanglu", {}, [name, "Mei"], title=name)
    entries = [read_entry(sheet, {"kind": "adjustment", "scores": [1, 0], "note": name})]
    for content in (exported(sheet, entries), as_csv([[1, name, 0.5]])):
        rows = csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), delimiter=";")
        starts = {cell.lstrip(' "')[:1] for row in rows for cell in row}
        assert not starts & set("=+-@")
    assert imported(exported(sheet, entries)) == (sheet, entries)


def test_it_comes_back_when_excel_has_kept_each_line_in_one_cell():
    sheet = new_sheet("ta-gou-ta-doi", {"players": 2}, ["a;b", '"Bo"'], title="Friday night")
    entries = random_entries(sheet, 8)
    lines = exported(sheet, entries).decode("utf-8-sig").splitlines()
    assert imported(as_text(([line] for line in lines), ";")) == (sheet, entries)


def test_an_apostrophe_after_a_semicolon_is_the_users_own_in_the_first_format():
    content = exported(SHEET, ENTRIES).replace(b"sheet=2", b"sheet=1")
    assert imported(content.replace(b"Friday", b"a;'=1"))[0].title == "a;'=1"


@pytest.mark.parametrize("ending", [{}, {"is_finished": True}, {"plays_on": True}])
def test_a_sheet_comes_back_finished_or_playing_on(ending):
    read = import_sheet(exported(SHEET, ENTRIES, "zh-Hant", **ending), ImportChoices())
    assert (read.is_finished, read.plays_on) == ("is_finished" in ending, "plays_on" in ending)


@pytest.mark.parametrize(
    ("language", "header", "story"),
    [
        ("en", ["Deal", "Dealer", "What happened"], "Win, Winner: Wen, Who fed: Bo, Faan: 3"),
        ("zh-Hant", ["局", "莊家", "經過"], "食糊，贏家：Wen，誰出銃：Bo，番數：3"),
    ],
)
def test_an_export_reads_as_a_score_sheet(language, header, story):
    rows = rows_in(exported(SHEET, ENTRIES, language))
    assert rows[HEADER][:7] == [*header, *PLAYERS]
    assert rows[FIRST_LINE][:7] == ["1", "Mei", story, "0", "32", "-32", "0"]
    assert rows[TOTAL][3:7] == ["-32", "0", "-64", "96"]


def test_every_game_comes_back_with_its_names_options_and_entries():
    names, languages = cycle(AWKWARD_NAMES), cycle(LANGUAGES)
    for seed, game in enumerate(every_game()):
        players = [next(names) for _ in range(game.num_seats)]
        sheet = new_sheet(game.name, game.options, players, title=next(names))
        entries = random_entries(sheet, usually(9, thoroughly=300), seed)
        assert imported(exported(sheet, entries, next(languages))) == (sheet, entries), label(game)


def test_any_name_comes_back_in_any_place():
    for name in AWKWARD_NAMES:
        sheet = new_sheet("ta-gou-ta-doi", {"players": 2}, ["Mei", name], {"turner": 1}, name)
        entries = [read_entry(sheet, {"winner": 1, "note": name})]
        assert imported(exported(sheet, entries)) == (sheet, entries)
    assert imported(exported(SHEET, [])) == (SHEET, [])


def test_it_comes_back_after_a_spreadsheet_has_saved_it():
    sheet = new_sheet("heaven-nine", {}, ['North, "Jr"', "東，南", "=1+1", "1-2"], {"streak": 2})
    entries = random_entries(sheet, 6)
    content = exported(sheet, entries, "zh-Hant")
    rows = rows_in(content)
    typed = [[float(cell) if cell.lstrip("-").isdigit() else cell for cell in row] for row in rows]
    moved = [["Our club"], *(["", *row[:3], "", *row[:2:-1]] for row in rows), [], ["Thanks"]]
    for saved in (
        as_text(rows, ";", "utf-8-sig"),
        as_text(rows, "\t", "utf-16"),
        as_text(rows, ",", "big5hkscs"),
        as_text(moved),
        as_text(([line] for line in content.decode("utf-8-sig").splitlines()), ";"),
        as_xlsx(Notes=[["Tea", 3]], Scores=typed),
    ):
        assert imported(saved) == (sheet, entries)
        assert marks_in(sheet_preview(saved)) == {}


@pytest.mark.parametrize("file", sorted(GOLDEN.glob("*-1.csv")), ids=lambda file: file.name)
def test_it_comes_back_with_its_columns_in_any_order_and_remarks_beside_them(file):
    rows = [[*row, "checked"] for row in rows_in(file.read_bytes())]
    for seed in range(3):
        order = random.Random(seed).sample(range(len(rows[0])), len(rows[0]))
        shuffled = as_text([row[place] for place in order] for row in rows)
        assert imported(shuffled) == imported(file.read_bytes())


@pytest.mark.parametrize("file", sorted(GOLDEN.glob("*-*")), ids=lambda file: file.name)
def test_a_file_from_an_earlier_release_opens(file):
    """These files never change. Those named `libreoffice` were saved again by that program."""
    expected = json.loads((GOLDEN / "expected.json").read_bytes())[file.name.partition(".")[0]]
    sheet, entries = imported(file.read_bytes())
    stored = as_stored(sheet)
    # A later release may add an option or a field.
    assert stored.pop("options").items() >= expected["sheet"].pop("options").items()
    assert stored == expected["sheet"]
    for entry, then in zip(to_plain(entries), expected["entries"], strict=True):
        assert entry.items() >= then.items()
    assert list(summarise(sheet, entries).totals) == expected["totals"]


@pytest.mark.parametrize(
    ("row", "cells", "words", "can_be_confirmed"),
    [
        (FIRST_LINE, {"score__2": "30"}, "Wen 30, and what is entered in it pays 32", False),
        (FIRST_LINE, {"faan": "4"}, "pays 64", False),
        (TOTAL, {"score__4": "100"}, "come to 96", True),
        (FIRST_LINE, {"winner": "Ann"}, "“Ann” is none of the players", False),
        (FIRST_LINE, {"score__2": "3.5"}, "“3.5” must be a whole number", False),
        (FIRST_LINE, {"faan": "2"}, "2 faan is too few", False),
    ],
)
def test_an_edit_that_disagrees_is_marked_on_its_row(row, cells, words, can_be_confirmed):
    preview = sheet_preview(edited(row, **cells))
    assert words in preview.rows[row].doubt
    assert (preview.problem == "") is can_be_confirmed


def test_running_totals_are_worked_out_again_whatever_the_file_says():
    assert imported(edited(FIRST_LINE, total__1="5")) == (SHEET, ENTRIES)


def test_the_user_says_whether_the_entry_or_the_scores_are_right():
    content = edited(FIRST_LINE, score__2="30", score__3="-30")
    with pytest.raises(InvalidInput, match="Choose which are right"):
        imported(content)
    assert imported(content, reading="entries") == (SHEET, ENTRIES)
    assert totals_of(content, reading="scores") == (-32, -2, -62, 96)


def test_a_file_that_was_cut_short_is_marked():
    content = as_text(rows_in(exported(SHEET, ENTRIES))[:-2])
    assert "cut short" in sheet_preview(content).rows[-1].doubt


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("#chaguan-sheet=2", "#chaguan-sheet=4", "Upgrade"),
        ("#chaguan-sheet=2", "", "#chaguan-sheet is missing"),
        ("Hong Kong", "Simple", "Make them agree"),
        ("#option.limit", "#option.ceiling", "ceiling"),
        ("#total.1", "#faan", "#faan comes twice"),
        (",Mei,Wen,Bo", ",Mei,MEI,Bo", "Mei"),
    ],
)
def test_damaged_settings_are_refused(old, new, words):
    assert words in sheet_preview(exported(SHEET, ENTRIES).decode().replace(old, new)).problem


def test_somebodys_own_spreadsheet_loads_as_the_game_that_is_chosen():
    assert sheet_preview(OWN).game == "mahjong"
    assert "has 2 players" in sheet_preview(OWN, game="shuanglu").problem
    sheet, entries = imported(OWN + "Total,6,-2,-2,-2,0,", game="mahjong", options={"deals": 9})
    assert (sheet.title, list(sheet.players), sheet.options["deals"]) == ("Friday", PLAYERS, 9)
    assert [dict(entry) for entry in entries] == [
        {"kind": "adjustment", "scores": (8, -8, 0, 0), "note": "lucky"},
        {"kind": "adjustment", "scores": (-2, 6, -2, -2), "note": ""},
    ]
    assert totals_of("Runde;Sum;文\n1;2;\n2;;1\n3;1;") == (3, 1)


HEAD, ONE, TWO = "Deal,Mei,Wen,Bo,Lan", "1,12,-4,-4,-4", "2,0,8,-8,0"


@pytest.mark.parametrize(
    "lines",
    [
        [HEAD, ONE, TWO],
        [HEAD, ONE, TWO, "Overall,12,4,-12,-4"],
        [HEAD, ONE, TWO, ",12,4,-12,-4"],
        [HEAD, "Total,12,4,-12,-4", ONE, TWO],
        [HEAD, ONE, "So far,12,-4,-4,-4", TWO, "Overall,12,4,-12,-4"],
        [HEAD, "合計,12,4,-12,-4", ONE, "Round 1,12,-4,-4,-4", HEAD, TWO, "Round 2,0,8,-8,0"],
        ["Mei,Wen,Bo,Lan", "12,-4,-4,-4", "0,8,-8,0", "12,4,-12,-4"],
        ["Mei Wen Bo Lan", "12  -4  -4  -4", "0   8   -8  0"],
        ["Wer,1,2,Summe", "Mei,12,0,12", "Wen,-4,8,4", "Bo,-4,-8,-12", "Lan,-4,0,-4"],
        [",East,South", "Mei,12,0", "Wen,-4,8", "Bo,-4,-8", "Lan,-4,0"],
        ["Deal,Faan,Mei,Wen,Bo,Lan,Pot", "1,3,12,-4,-4,-4,5", "2,4,0,8,-8,0,5"],
        ["Mei,Wen,Bo,Lan", "HK$12.00,-$4,($4),￥-4", "-,8 €,-8 €,"],
    ],
)
def test_arithmetic_finds_the_deals(lines):
    text = "\n".join(lines)
    assert totals_of(text) == (12, 4, -12, -4)
    assert list(imported(text)[0].players) == PLAYERS


def test_a_column_of_sums_is_no_player_where_nothing_balances():
    assert totals_of("Mei,Wen,Sum\n2,0,2\n0,1,1") == (2, 1)


def test_a_total_on_top_is_found_though_a_deal_is_by_chance_a_sum():
    assert totals_of("Mei,Wen\n1,4\n0,1\n0,1\n0,2\n1,0") == (1, 4)


def test_a_column_of_fractions_is_a_players_and_is_marked():
    assert "“1.5” must be a whole" in sheet_preview("Mei,Wen\n1.5,0\n2.5,1").problem


def test_a_sum_is_marked_and_can_be_ticked_as_a_deal():
    text = f"{HEAD}\n{ONE}\n{TWO}\nOverall,12,4,-12,-4"
    assert marks_in(sheet_preview(text)) == {"Overall 12 4 -12 -4": False}
    assert totals_of(text, ticks={key_of(sheet_preview(text), 4): True}) == (24, 8, -24, -8)


def test_a_numbered_row_that_is_a_sum_is_a_deal_and_is_marked():
    text = f"{HEAD}\n{ONE}\n{TWO}\n3,12,4,-12,-4"
    assert totals_of(text, reading="payments") == (24, 8, -24, -8)
    assert marks_in(sheet_preview(text)) == {"3 12 4 -12 -4": True}


def test_a_total_that_does_not_add_up_is_marked_and_left_out():
    text = f"{HEAD}\n{ONE}\n{TWO}\nTotal,13,3,-12,-4"
    assert marks_in(sheet_preview(text)) == {"Total 13 3 -12 -4": False}
    assert totals_of(text) == (12, 4, -12, -4)


def test_other_names_further_down_are_marked():
    text = f"{HEAD}\n{ONE}\nDeal,Wen,Mei,Bo,Kit\n{TWO}"
    assert marks_in(sheet_preview(text)) == {"Deal Wen Mei Bo Kit": None}


def test_a_first_row_of_scores_in_place_of_names_is_marked():
    assert marks_in(sheet_preview("12,-3,-4,-5\n0,8,-8,0")) == {"12 -3 -4 -5": None}


def test_running_totals_are_offered_beside_payments_and_neither_is_assumed():
    text = f"{HEAD}\n1,12,-4,-4,-4\n2,12,4,-12,-4\n3,4,4,-12,4"
    preview = sheet_preview(text)
    offered = {name: outcome.totals for name, outcome in preview.outcomes.items()}
    assert offered == {"payments": [28, 4, -28, -4], "running": [4, 4, -12, 4]}
    assert preview.reading is None
    assert totals_of(text, reading="running") == (4, 4, -12, 4)
    banked = f"{HEAD}\n1,112,96,96,96\n2,112,104,88,96\n3,104,104,88,104"
    assert totals_of(banked, reading="running") == (4, 4, -12, 4)


@pytest.mark.parametrize(
    ("last_row", "words"),
    [("4,9,-3,-3,-2", "total"), ("4,x,-3,-3,-3", "“x”"), ("4,9.5,-3,-3,-3", "“9.5”")],
)
def test_a_fault_is_reported_by_row_and_corrected_in_the_preview(last_row, words):
    text = OWN + last_row
    preview = sheet_preview(text)
    assert preview.problem.startswith("Row 6: ")
    assert words in preview.rows[-1].doubt
    key = key_of(preview, 6)
    assert totals_of(text, edits={key: {1: "9", 4: "-3"}}) == (15, -5, -5, -5)
    assert totals_of(text, ticks={key: False}) == (6, -2, -2, -2)


def test_a_number_that_depends_on_the_country_is_not_guessed():
    cells = ["1,024", "1 024", "-8,00", "１２", "1.024", "1,000", "1,5", "1e3"]
    assert [as_number(cell) for cell in cells] == [1024, 1024, -8, 12, None, None, None, None]
