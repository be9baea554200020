"""Entries that are possible one by one, but not together in one deal."""

import pytest

from chaguan import InvalidInput
from chaguan.club.sheet import new_sheet
from chaguan.club.sheet_changes import preview_line, read_change
from chaguan.club.sheet_state import initial_state
from tests.club.keeper import PLAYERS

WONG = new_sheet("heaven-nine", {}, PLAYERS)
HONG_KONG = new_sheet("heaven-nine", {"rules": "hong-kong"}, PLAYERS)
SHUANGLU = new_sheet("shuanglu", {"rules": "qiliang"}, PLAYERS[:2])
LIFTED = {"kind": "gain", "seat": 0, "gain": "lifted-head"}


def paid(seat, bonus="supreme"):
    return {"kind": "bonus", "seat": seat, "bonus": bonus}


def east_wins(won, *endings):
    return {"winner": 0, "won": won, "endings": endings}


def changed(state, do, **details):
    change = read_change(state, {"do": do, "seen": state.version, **details})
    return state.after(change, state.version + 1)


def written(sheet, entries):
    state = initial_state(sheet)
    for entry in entries:
        state = changed(state, "add", entry=entry)
    return state


@pytest.mark.parametrize(
    ("sheet", "entries", "reason"),
    [
        (WONG, [paid(3), paid(0)], "paid in this deal already"),
        (WONG, [paid(3, "full-set"), paid(2, "full-set"), paid(3, "full-set")], "already"),
        (HONG_KONG, [paid(3, "full-set"), paid(2, "full-set")], "already"),
        (HONG_KONG, [paid(3), paid(1, "scholar-supreme"), paid(2, "full-set")], "all eight"),
        (WONG, [paid(3), east_wins([6, 0, 0, 2], "supreme")], "cannot end with"),
        (WONG, [paid(3), east_wins([6, 0, 0, 2], "thin-chicken")], "cannot end with"),
        (WONG, [paid(3), east_wins([7, 0, 0, 1])], "do not fit"),
        (WONG, [paid(0), east_wins([2, 2, 2, 2])], "do not fit"),
        (WONG, [paid(1, "full-set"), east_wins([5, 3, 0, 0])], "do not fit"),
        (SHUANGLU, [LIFTED, {**LIFTED, "seat": 1}, LIFTED], "only once"),
    ],
)
def test_the_line_that_makes_a_deal_impossible_is_refused(sheet, entries, reason):
    state = written(sheet, entries[:-1])
    with pytest.raises(InvalidInput, match=reason):
        preview_line(state, entries[-1], None, None)
    with pytest.raises(InvalidInput, match=reason):
        changed(state, "add", entry=entries[-1])


def test_the_sixes_may_end_a_deal_in_which_the_supreme_was_paid():
    state = written(HONG_KONG, [paid(3), east_wins([6, 0, 0, 2], "supreme")])
    with pytest.raises(InvalidInput, match="deal 1 is impossible"):
        changed(state, "set-up", options={"rules": "wong"})


def test_two_deals_that_a_strike_runs_together_still_open_and_can_be_corrected():
    win = east_wins([4, 0, 2, 2])
    state = written(WONG, [paid(3), win, paid(2), win])
    with pytest.raises(InvalidInput, match="already"):
        changed(state, "add", entry=paid(2), before=1)
    state = changed(changed(state, "strike", line=2), "set-up", title="Renamed")
    assert [line.deal for line in state.summary.lines] == [1, 1, 1]
    state = changed(changed(state, "add", entry=paid(1)), "restore", line=2)
    assert [line.deal for line in state.summary.lines] == [1, 1, 2, 2, 3]
