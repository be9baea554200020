"""Sheets on which people change seats, arrive late, and sit out in turn."""

import json
import random
from contextlib import suppress

import pytest

from chaguan.club.sheet import MAX_PLAYERS, new_sheet
from chaguan.club.sheet_changes import read_change
from chaguan.club.sheet_state import initial_state
from chaguan.core.errors import InvalidInput, Refusal
from chaguan.core.words import LANGUAGES
from tests.club.spreadsheets import (
    AWKWARD_NAMES,
    as_text,
    exported,
    imported,
    outcome_of,
    random_entries,
    rows_in,
    sheet_preview,
)
from tests.playing import every_game, label

NAMES = ["Mei", "Wen", "Bo", "Lan", "Uncle", "Kit"]
HONG_KONG = {"rules": "hong-kong", "rounds": 4}


class Evening:
    """A sheet that is changed as the service changes it, through JSON."""

    def __init__(self, players=5, game="mahjong", options=HONG_KONG, names=NAMES, **setup):
        self.state = initial_state(new_sheet(game, options, names[:players], **setup))

    def change(self, do, seen=None, **details):
        seen = self.state.version if seen is None else seen
        given = json.loads(json.dumps({"do": do, "seen": seen, **details}))
        if change := read_change(self.state, given):
            self.state = self.state.after(json.loads(json.dumps(change)), self.state.version + 1)

    def add(self, before=None, **entry):
        self.change("add", entry=entry, before=before)

    def win(self, winner, fed_by=None):
        seats = self.seated.split()
        self.add(winner=seats.index(winner), fed_by=fed_by and seats.index(fed_by), faan=3)

    @property
    def summary(self):
        return self.state.summary

    @property
    def seated(self):
        return " ".join(self.state.sheet.players[player] for player in self.summary.seating)

    @property
    def totals(self):
        return dict(zip(self.state.sheet.players, self.summary.totals, strict=True))


def refusal(action, *args, **details):
    with pytest.raises(Refusal) as caught:
        action(*args, **details)
    return caught.value.code


def test_after_a_redraw_scores_stay_with_people_and_the_deal_with_the_seat():
    evening = Evening(4)
    evening.win("Wen", fed_by="Bo")
    evening.add(kind="seating", seating=[2, 3, 1, 0])
    evening.win("Wen", fed_by="Mei")
    assert evening.totals == {"Mei": -32, "Wen": 64, "Bo": -32, "Lan": 0}
    assert [line.conditions["dealer"] for line in evening.summary.lines] == [0, 1, 1]
    assert (evening.summary.wins, evening.summary.left) == ((0, 2, 0, 0), 14)


@pytest.mark.parametrize(
    ("rotation", "sitting_out"),
    [
        ("by-hand", "Uncle Uncle Uncle Uncle Uncle"),
        ("each-deal", "Mei Wen Bo Lan Uncle"),
        ("each-round", "Uncle Uncle Uncle Uncle Mei"),
        ("dealer", "Uncle Mei Wen Bo Lan"),
        ("winner", "Mei Wen Bo Lan Uncle"),
        ("loser", "Wen Bo Lan Mei Uncle"),
    ],
)
def test_each_way_of_taking_turns(rotation, sitting_out):
    """The dealer wins the first deal, and the next four pass the deal right round the table."""
    evening = Evening()
    evening.add(kind="seating", rotation=rotation)
    found = []
    for winner in (0, 1, 2, 3, 0):
        evening.add(winner=winner, fed_by=(winner + 1) % 4, faan=3)
        found += [NAMES[player] for player in evening.summary.waiting]
    assert found == sitting_out.split()


def test_turns_begin_with_the_first_dealer_and_pass_over_one_who_went_home():
    evening = Evening(6, first={"dealer": 2})
    evening.add(kind="seating", rotation="each-deal", waiting=[5])
    evening.add(kind="false-win", seat=0)
    assert evening.seated == "Mei Wen Bo Lan"
    evening.add(kind="draw")
    evening.add(kind="draw")
    assert (evening.seated, evening.summary.waiting) == ("Mei Wen Kit Bo", (3,))


def test_a_latecomer_joins_the_queue_and_owes_nothing_for_earlier_deals():
    evening = Evening(5, "ta-gou-ta-doi", {"players": 4})
    evening.add(kind="seating", rotation="winner")
    evening.add(winner=1)
    evening.add(kind="adjustment", scores=[1, -1, 0, 0, 0])
    evening.change("set-up", players=NAMES)
    assert (evening.seated, evening.summary.waiting) == ("Mei Uncle Bo Lan", (1, 5))
    assert evening.summary.totals == (0, 2, -1, -1, 0, 0)


def test_a_change_of_seats_is_corrected_struck_and_restored_with_the_deals_after_it():
    evening = Evening()
    evening.add(kind="seating", seating=[0, 1, 4, 3])
    evening.win("Wen")
    uncle_for_bo = evening.totals
    assert uncle_for_bo == {"Mei": -16, "Wen": 48, "Bo": 0, "Lan": -16, "Uncle": -16}
    evening.change("strike", line=1)
    assert evening.totals == uncle_for_bo | {"Bo": -16, "Uncle": 0}
    evening.change("restore", line=1)
    assert evening.totals == uncle_for_bo
    evening.change("correct", line=1, entry={"kind": "seating", "seating": [1, 0, 2, 4]})
    assert evening.totals == uncle_for_bo | {"Bo": -16, "Lan": 0}
    assert (evening.seated, evening.summary.conditions["dealer"]) == ("Wen Mei Bo Uncle", 0)


def test_a_forgotten_redraw_puts_the_seats_right_through_later_turns():
    evening = Evening()
    evening.add(kind="seating", rotation="each-deal")
    evening.win("Wen")
    evening.win("Uncle", fed_by="Lan")
    totals = evening.totals
    evening.add(before=2, kind="seating", seating=[3, 2, 1, 0], rotation="each-deal")
    assert [line.seating for line in evening.summary.lines[2:]] == [(3, 2, 1, 0), (3, 2, 1, 4)]
    assert evening.totals == totals


def test_a_winner_is_never_unseated():
    evening = Evening()
    evening.add(kind="seating", seating=[0, 1, 4, 3])
    evening.win("Uncle")
    assert refusal(evening.change, "strike", line=1) == "sheet.would-sit-out"
    assert (
        refusal(evening.add, before=2, kind="seating", seating=[0, 1, 2, 3])
        == "sheet.would-sit-out"
    )
    assert (
        refusal(evening.change, "correct", line=1, entry={"kind": "draw"}) == "sheet.seating-stays"
    )


def test_an_entry_begun_before_seats_were_altered_clashes_and_a_repeat_counts_once():
    evening = Evening()
    evening.add(kind="seating", seating=[0, 1, 4, 3])
    evening.change("add", seen=0, entry={"kind": "seating", "seating": [0, 1, 4, 3]}, before=None)
    assert len(evening.state.lines) == 1
    evening.change("strike", line=1)
    assert refusal(evening.change, "add", seen=1, entry={"kind": "draw"}) == "sheet.clash"


@pytest.mark.parametrize(
    ("entry", "code"),
    [
        ({"seating": [0, 1, 2]}, "bad-list"),
        ({"seating": [0, 1, 2, 5]}, "bad-number"),
        ({"seating": [0, 1, 2, 2]}, "entry.seated-twice"),
        ({"waiting": [0]}, "entry.seated-twice"),
        ({"waiting": 4}, "entry.bad-waiting"),
        ({"winner": 1}, "entry.unknown-field"),
    ],
)
def test_an_impossible_change_of_seats_is_refused(entry, code):
    assert refusal(Evening().add, kind="seating", **entry) == code


def test_only_a_player_who_never_played_can_be_taken_off():
    evening = Evening(6)
    evening.add(kind="seating", seating=[0, 1, 2, 5])
    evening.win("Kit", fed_by="Mei")
    assert refusal(evening.change, "set-up", players=NAMES[:5]) == "sheet.player-has-lines"
    evening.change("set-up", players=[*NAMES[:4], "Kit"])
    assert evening.totals == {"Mei": -32, "Wen": 0, "Bo": 0, "Lan": 0, "Kit": 32}
    assert evening.seated == "Mei Wen Bo Kit"
    too_many = [f"Cousin {number}" for number in range(MAX_PLAYERS + 1)]
    assert refusal(evening.change, "set-up", players=too_many) == "sheet.too-many-players"


def test_another_order_of_names_leaves_everybody_their_scores_and_seats():
    evening = Evening()
    evening.win("Wen")
    totals, seated = evening.totals, evening.seated
    assert refusal(evening.change, "set-up", players=NAMES[4::-1]) == "sheet.names-moved"
    evening.change("swap-seats", players=NAMES[4::-1])
    assert (evening.totals, evening.seated) == (totals, seated)


def test_at_one_board_a_token_is_owed_by_the_opponent_and_wins_are_a_players():
    evening = Evening(3, "shuanglu", {"games": 3})
    evening.add(kind="seating", rotation="loser")
    way = evening.state.sheet.kinds[0].fields[-1].choices[0]
    evening.add(winner=0, way=way)
    evening.add(winner=1, way=way)
    assert (evening.seated, evening.summary.left) == ("Wen Bo", 1)
    assert evening.summary.balances == (0, -1, 1)
    evening.add(winner=1, way=way)
    assert (evening.state.is_over, evening.summary.leaders) == (True, (2,))


def test_everybody_has_the_bank_and_final_scores_are_everybodys():
    evening = Evening(5, "heaven-nine", {"bank": 100})
    evening.change("final-scores", totals=[90, 100, 100, 100, 110])
    evening.change("set-up", players=NAMES)
    assert evening.summary.balances == (-10, 0, 0, 0, 10, 0)
    assert evening.totals["Kit"] == 100


def play_at_random(evening, luck, steps):
    """Make random changes, and check that none alters who plays any other line."""
    sheet = evening.state.sheet
    seats, players = sheet.game.num_seats, len(sheet.players)
    just_seated = new_sheet(sheet.game.name, sheet.options, sheet.players[:seats])
    for entry in random_entries(just_seated, steps, luck.random()):
        lines = evening.state.lines
        line = luck.choice(lines) if lines and luck.random() < 0.4 else None
        do = luck.choice(["add", "correct", "strike", "restore"]) if line else "add"
        if luck.random() < 0.3:
            order = luck.sample(range(players), players)
            turns = {"waiting": order[seats + 1 :], "rotation": luck.choice(sheet.rotations)}
            entry = {"kind": "seating", "seating": order[:seats], **turns}
        place = {"before" if do == "add" else "line": line and line.id}
        with suppress(InvalidInput):
            evening.change("add-to-finished" if do == "add" else do, entry=entry, **place)
        changed = entry if do == "add" else line.entry
        if changed["kind"] != "seating":
            untouched = [each for each in lines if do == "add" or each.id != line.id]
            assert set(untouched) <= set(evening.state.lines)
        assert sum(evening.summary.balances) == 0


def test_in_every_game_old_lines_keep_their_players_and_an_export_comes_back():
    for seed, game in enumerate(every_game()):
        luck = random.Random(seed)
        names = luck.sample(AWKWARD_NAMES, game.num_seats + seed % 4)
        evening = Evening(len(names), game.name, game.options, names)
        play_at_random(evening, luck, steps=20)
        sheet, entries = evening.state.sheet, list(evening.state.entries)
        content = exported(sheet, entries, luck.choice(list(LANGUAGES)))
        assert imported(content) == (sheet, entries), label(game)


@pytest.mark.parametrize(
    ("tag", "text", "words"),
    [
        ("#winner", "Bo", "“Bo” is in none of this row's seats"),
        ("#in-seat.1", "", "Say who played"),
        ("#in-seat.1", "Lan", "two places"),
    ],
)
def test_an_export_whose_seats_were_edited_wrongly_is_marked(tag, text, words):
    evening = Evening()
    evening.add(winner=2, faan=3, seating=[0, 1, 4, 3])
    rows = rows_in(exported(evening.state.sheet, evening.state.entries))
    assert rows[-2][3:8] == ["-16", "-16", "", "-16", "48"]
    rows[-2][rows[-4].index(tag)] = text
    assert words in sheet_preview(as_text(rows)).problem


FIVE_IN_TURN = ["8,-8,0,0,", ",4,-4,0,0", "0,,2,-2,0", "-1,-1,,-1,3"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Mei,Wen,Bo,Lan,Uncle", *FIVE_IN_TURN],
        ["Mei,Wen,Bo,Lan,Uncle", *FIVE_IN_TURN, "7,-5,-2,-3,3"],
        ["Faan,Mei,Wen,Bo,Lan,Uncle,Sum", *(f"3,{line},0" for line in FIVE_IN_TURN)],
        ["Mei,8,,0,-1", "Wen,-8,4,,-1", "Bo,0,-4,2,", "Lan,0,0,-2,-1", "Uncle,,0,0,3"],
    ],
)
def test_a_spreadsheet_of_five_has_a_blank_for_whoever_sat_out(lines):
    sheet, entries = imported("\n".join(lines))
    assert list(sheet.players) == NAMES[:5]
    assert outcome_of(sheet_preview("\n".join(lines))).totals == [7, -5, -2, -3, 3]
    assert [10 - sum(sheet.seating_of(entry)) for entry in entries] == [4, 0, 1, 2]


def test_two_who_only_paid_each_other_are_players_and_running_totals_are_not():
    six = "Mei,Wen,Bo,Lan,Uncle,Kit\n3,-1,-1,-1,,\n0,0,,,2,-2\n1,-1,0,0,,"
    assert list(imported(six)[0].players) == NAMES
    running = "Mei,Wen,Bo,Lan,A,B,C,D\n1,-1,0,0,1,-1,0,0\n0,0,0,0,1,-1,0,0\n0,0,2,-2,1,-1,2,-2"
    assert list(imported(running, reading="payments")[0].players) == NAMES[:4]


def test_three_at_one_board_import_with_their_opponents():
    sheet, entries = imported("Mei,Wen,Bo\n2,0,\n0,,1\n,1,0", game="shuanglu", reading="payments")
    assert initial_state(sheet, entries).summary.balances == (1, -1, 0)
