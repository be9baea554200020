"""The checks on a sheet's entries, and the payments and totals that follow."""

from itertools import groupby, product

import pytest

import chaguan
from chaguan.club.sheet import new_sheet, read_entry
from chaguan.club.totals import summarise
from chaguan.core.match import all_options, finished_deals
from chaguan.core.transfers import transfers
from tests.club.played_entries import entries_for
from tests.extent import usually
from tests.playing import every_game, finish_deal, label

PLAYERS = ["East", "South", "West", "North"]
WONG = new_sheet("heaven-nine", {}, PLAYERS, {"dealer": 1, "streak": 2})
HONG_KONG = new_sheet("mahjong", {"rules": "hong-kong"}, PLAYERS)
SIMPLE = new_sheet("mahjong", {}, PLAYERS)
SHUANGLU = new_sheet("shuanglu", {"rules": "qiliang", "head_start": 3}, PLAYERS[:2])


def entered(sheet, *entries):
    return summarise(sheet, [read_entry(sheet, entry) for entry in entries])


@pytest.mark.parametrize("game", list(every_game()), ids=label)
def test_a_sheet_fed_from_a_played_match_gives_its_totals(game):
    short = {"shuanglu": {"tokens": usually(2, thoroughly=15)}}.get(game.name, {})
    match = finish_deal(chaguan.Match(game, seed=5, **short))
    seen = entries_for(match.state)
    while not match.is_over:
        match = finish_deal(match.next_deal())
        seen += entries_for(match.state)
    deals = finished_deals(match)
    first = {name: deals[0].conditions.get(name) for name in ("dealer", "turner")}
    sheet = new_sheet(game.name, all_options(match), PLAYERS[: game.num_seats], first)

    summary = entered(sheet, *seen)
    assert summary.totals == match.totals
    assert summary.left == 0
    assert summary.leaders == match.view(None).match.winners
    assert sum(summary.balances) == 0
    assert entered(sheet, *seen[:-1]).left > 0
    for _, lines in groupby(summary.lines, key=lambda line: line.deal):
        sheet.rules.check_deal(sheet.game, [line.entry for line in lines])
    for line in summary.lines:
        played = deals[line.deal - 1].conditions
        for name in ("dealer", "streak", "round_wind", "turner"):
            assert line.conditions.get(name) == played.get(name)


@pytest.mark.parametrize(
    ("sheet", "entry", "scores"),
    [
        (WONG, {"winner": 1, "won": [1, 1, 0, 6]}, (-9, 18, -15, 6)),
        (WONG, {"winner": 0, "won": [5, 1, 2, 0]}, (16, -9, -2, -5)),
        (WONG, {"winner": 0, "won": [5, 1, 2, 0], "endings": ["supreme"]}, (32, -18, -4, -10)),
        (
            WONG,
            {"winner": 2, "won": [2, 3, 2, 1], "endings": ["caught"], "caught_seat": 0},
            (-24, 0, 24, 0),
        ),
        (WONG, {"kind": "bonus", "seat": 3, "bonus": "supreme"}, (-2, -6, -2, 10)),
        (
            WONG,
            {"winner": 0, "won": [7, 0, 0, 0], "endings": "seven-straight"},
            (75, -45, -15, -15),
        ),
        (HONG_KONG, {"winner": 0, "fed_by": 2, "faan": 3}, (32, 0, -32, 0)),
        (HONG_KONG, {"winner": 0, "fed_by": None, "faan": 13}, (768, -256, -256, -256)),
        (HONG_KONG, {"winner": 1, "faan": 7, "liable": 3}, (0, 288, 0, -288)),
        (HONG_KONG, {"kind": "false-win", "seat": 2}, (256, 256, -768, 256)),
        (SIMPLE, {"kind": "false-win", "seat": 2}, (1, 1, -3, 1)),
        (SIMPLE, {"kind": "adjustment", "scores": [5, -5, 0, 0]}, (5, -5, 0, 0)),
        (SHUANGLU, {"kind": "gain", "seat": 0, "gain": "lifted-head"}, (3, 0)),
        (SHUANGLU, {"winner": 1, "way": "no-pattern"}, (0, 2)),
    ],
)
def test_what_an_entry_pays(sheet, entry, scores):
    (line,) = entered(sheet, entry).lines
    assert line.scores == scores
    assert all(str(step) for payment in line.payments for step in payment.working)


@pytest.mark.parametrize(
    ("sheet", "entry", "reason"),
    [
        (WONG, {"winner": 0, "won": [5, 1, 1, 0]}, "total 7, and must total 8"),
        (WONG, {"winner": 3, "won": [5, 1, 2, 0]}, "won at least one tile"),
        (WONG, {"winner": 0, "won": [9, -1, 0, 0]}, "Tiles won: a whole number from 0 to 8"),
        (WONG, {"winner": 0, "won": [8, 0, 0, 0]}, "seven straight or eight straight"),
        (WONG, {"winner": 0, "won": [6, 2, 0, 0], "endings": "eight-straight"}, "nobody but"),
        (WONG, {"winner": 0, "won": [3, 5, 0, 0], "endings": "full-set"}, "has only 3"),
        (WONG, {"winner": 0, "won": [4, 4, 0, 0], "endings": "caught"}, "Who was caught"),
        (WONG, {"winner": 0, "won": [4, 4, 0, 0], "caught_seat": 1}, "only when that is"),
        (WONG, {"winner": 0, "won": [4, 4, 0, 0], "endings": ["supreme", "full-set"]}, "at once"),
        (WONG, {"winner": 0, "won": [4, 4, 0, 0], "endings": "caught", "caught_seat": 2}, "led"),
        (WONG, {"won": [4, 4, 0, 0]}, "Still to say: Winner"),
        (WONG, {"kind": "bonus", "seat": 0, "bonus": "scholar-supreme"}, "not a choice"),
        (WONG, {"kind": "draw"}, "not a choice"),
        (HONG_KONG, {"winner": 0, "faan": 2}, "needs at least 3"),
        (HONG_KONG, {"winner": 0, "fed_by": 0, "faan": 3}, "cannot be the winner"),
        (HONG_KONG, {"winner": 0, "fed_by": 1, "faan": 7, "liable": 0}, "self-drawn"),
        (HONG_KONG, {"winner": 0, "fed_by": 1, "faan": 3, "by_flowers": True}, "nobody fed"),
        (HONG_KONG, {"winner": 0, "faan": 3, "note": "x" * 301}, "at most 300"),
        (SIMPLE, {"winner": 0, "faan": 3}, "has no “faan”"),
        (SIMPLE, {"winner": 4}, "from 0 to 3"),
        (SIMPLE, {"kind": "adjustment", "scores": [5, 0, 0, 0]}, "must total 0"),
    ],
)
def test_an_impossible_entry_is_refused_with_the_reason(sheet, entry, reason):
    with pytest.raises(chaguan.InvalidInput, match=reason):
        read_entry(sheet, entry)


def test_seven_flowers_win_under_any_minimum():
    sheet = new_sheet("mahjong", {"rules": "hong-kong", "min_faan": 5}, PLAYERS)
    assert entered(sheet, {"winner": 0, "faan": 3, "by_flowers": True}).totals[0] == 48


def test_the_round_wind_moves_on_but_not_for_a_false_win_or_a_draw():
    passing = [{"winner": (dealer + 1) % 4, "faan": 3} for dealer in range(4)]
    staying = [{"kind": "false-win", "seat": 0}, {"kind": "draw"}]
    before = entered(HONG_KONG, *passing[:3], *staying)
    assert (before.deal, before.left) == (5, 1)
    assert before.conditions == {"dealer": 3, "round_wind": "E", "seat_winds": tuple("SWNE")}
    assert entered(HONG_KONG, *passing).conditions["round_wind"] == "S"


def test_shuanglu_is_settled_by_the_difference_in_tokens():
    summary = entered(SHUANGLU, {"winner": 0, "way": "single"})
    assert summary.totals == (1, 3)
    assert transfers(summary.balances) == [(0, 1, 2)]


@pytest.mark.parametrize("twin", ["east", "ＥＡＳＴ", " East "])
def test_two_players_cannot_share_a_name(twin):
    with pytest.raises(chaguan.InvalidInput, match="Two players are called"):
        new_sheet("shuanglu", {}, ["East", twin])


def test_transfers_settle_everybody_in_the_fewest_steps():
    for three in product(range(-4, 5), repeat=3):
        balances = [*three, -sum(three)]
        owed = [balance for balance in balances if balance]
        is_two_pairs = len(owed) == 4 and -owed[0] in owed
        settling = transfers(balances)
        assert len(settling) == (2 if is_two_pairs else max(len(owed) - 1, 0))
        for payer, payee, amount in settling:
            assert balances[payer] < 0 < balances[payee]
            balances[payer] += amount
            balances[payee] -= amount
        assert balances == [0, 0, 0, 0]
