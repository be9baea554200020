"""Each game's figures, and the results that a room makes of matches and sheets."""

import json
import random
from dataclasses import replace

import pytest

import chaguan
from chaguan.club.season.counting import sheet_result, table_result, tally_of, tally_of_scores
from chaguan.club.season.member_totals import figure_totals
from chaguan.club.season.results import read_result
from chaguan.club.sheet import new_sheet, read_entry
from chaguan.club.sheet_state import initial_state
from chaguan.core.deal import Move, TakeBack
from chaguan.core.figures import DEALS, WINS
from chaguan.core.match import all_options, deal_on_the_table, finished_deals, with_result
from chaguan.core.replay import match_at_each_move
from chaguan.games import GAMES, open_match, spec_of
from tests.club.played_entries import entries_for
from tests.extent import usually
from tests.playing import every_rule_set, golden_record, label

NAMES = ["Mei", "Wen", "Bo", "Lan"]
HONG_KONG = {"rules": "hong-kong"}


def on_a_sheet(game, options, entries, **first):
    seats = open_match(game, options).game.num_seats
    sheet = new_sheet(game, options, NAMES[:seats], first)
    state = initial_state(sheet, [read_entry(sheet, entry) for entry in entries])
    return sheet_result("sheet", state, range(seats), "", 0)


def at_a_table(game, options, deals, members=None):
    """Each deal is its tally's payments, its figures by seat, and the seats that were helped."""
    match = open_match(game, options, seed=1)
    seats, blank = range(match.game.num_seats), deal_on_the_table(match)
    tallies = []
    for payments, figures, helped in deals:
        # Odd seats are helped by a take-back, and even ones by a stand-in.
        take_backs = tuple(TakeBack(seat, 0, (Move(seat, ""),)) for seat in helped if seat % 2)
        stood_in = tuple(seat for seat in helped if not seat % 2)
        deal = replace(blank, scores=(0,) * len(seats), stood_in=stood_in, take_backs=take_backs)
        match = with_result(match, deal)
        tallies.append({"payments": payments, "figures": [figures.get(s, {}) for s in seats]})
    return table_result("table", match, tallies, members or seats, "", 0)


def column(result, name):
    return [getattr(player, name) for player in result.players]


def totals_of(game, seat, *results):
    played = [(result, result.players[seat]) for result in results]
    return {each.figure.name: (each.total, each.out_of) for each in figure_totals(game, played)}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_figures_are_declared_soundly(game):
    figures = spec_of(game).figures().figures
    names = [figure.name for figure in figures]
    assert WINS in figures
    assert len(set(names)) == len(names)
    for figure in figures:
        is_divided = figure.shown_as in ("share", "average")
        assert figure.out_of in ([DEALS, *names] if is_divided else [None])


@pytest.mark.parametrize("game", list(every_rule_set()), ids=label)
def test_a_match_counts_the_same_at_a_table_and_on_a_sheet(game):
    match = chaguan.replay(golden_record(game))
    deals = finished_deals(match)
    ends = [match_at_each_move(match, number + 1)[-1].state for number in range(len(deals))]
    tallies = json.loads(json.dumps([tally_of(state) for state in ends]))
    online = table_result("table", match, tallies, range(game.num_seats), "", 0)
    first = {name: deals[0].conditions.get(name) for name in ("dealer", "turner")}
    entries = [entry for state in ends for entry in entries_for(state)]
    written = on_a_sheet(game.name, all_options(match), entries, **first)

    def told_by_both(player):
        unknown = {*online.unknown, *written.unknown}
        return player._replace(
            figures={n: v for n, v in player.figures.items() if n not in unknown}
        )

    assert list(map(told_by_both, online.players)) == list(map(told_by_both, written.players))
    wins = [player.figures.get("wins", 0) for player in online.players]
    assert wins == list(match.view(None).match.wins)
    assert read_result(json.loads(json.dumps(online))).players == online.players

    from_scores = [tally_of_scores(game, deal) for deal in deals]
    outdated = table_result("record", match, from_scores, range(game.num_seats), "", 0)
    assert [player[:6] for player in outdated.players] == [player[:6] for player in online.players]


def test_mahjongs_figures():
    entries = [
        {"winner": 0, "fed_by": 1, "faan": 3},
        {"winner": 0, "fed_by": None, "faan": 12, "liable": 2},
        {"kind": "false-win", "seat": 3},
        {"kind": "draw"},
    ]
    result = on_a_sheet("mahjong", HONG_KONG, entries)
    assert column(result, "figures") == [
        {"wins": 2, "self-draws": 1, "biggest-hand": 12, "faan": 15, "limit-hands": 1},
        {"dealt-in": 1},
        {"liable": 1},
        {"false-wins": 1},
    ]
    assert column(result, "deals") == [3] * 4
    totals = totals_of("mahjong", 0, result, result)
    assert (totals["wins"], totals["faan"], totals["biggest-hand"]) == ((4, 6), (30, 4), (12, None))


def test_heaven_nines_figures():
    entries = [
        {"kind": "bonus", "seat": 2, "bonus": "full-set"},
        {"winner": 0, "won": [3, 1, 4, 0], "endings": ["caught"], "caught_seat": 1},
        {"winner": 3, "won": [0, 0, 0, 8], "endings": ["seven-straight"]},
    ]
    assert column(on_a_sheet("heaven-nine", {}, entries), "figures") == [
        {
            "wins": 1,
            "tiles-won": 3,
            "dealer-wins": 1,
            "big-endings": 1,
            "catches": 1,
            "no-tiles": 1,
        },
        {"tiles-won": 1, "caught": 1, "no-tiles": 1},
        {"bonus-sets": 1, "tiles-won": 4, "no-tiles": 1},
        {"no-tiles": 1, "wins": 1, "tiles-won": 8, "big-endings": 1, "straight-wins": 1},
    ]


def test_shuanglus_figures_and_a_match_that_games_decide():
    entries = [
        {"kind": "gain", "seat": 0, "gain": "lifted-head"},
        {"kind": "gain", "seat": 0, "gain": "seven-beams"},
        {"winner": 0, "way": "double"},
        {"winner": 1, "way": "single"},
        {"winner": 1, "way": "single"},
    ]
    result = on_a_sheet("shuanglu", {"rules": "qiliang", "games": 3}, entries)
    white, black = result.players
    assert white.figures.items() >= {"wins": 1, "double-wins": 1, "patterns": 1}.items()
    assert black.figures == {"lifted-heads": 1, "double-losses": 1, "wins": 2, "tokens": 2}
    assert white.balance == white.figures["tokens"] - 2 > 0
    assert column(result, "place") == [2, 1]


def test_what_a_sheet_cannot_tell_does_not_lower_a_share():
    written = on_a_sheet("mahjong", {"rules": "simple"}, [{"winner": 0}] * 3)
    self_draw = ([], {0: {"wins": 1, "self-draws": 1}}, [])
    online = at_a_table("mahjong", {"rules": "simple"}, [self_draw])
    assert written.players[0].figures == {"wins": 3}
    assert totals_of("mahjong", 0, written, online) == {
        "wins": (4, 4),
        "self-draws": (1, 1),
        "dealt-in": (0, 1),
        "false-wins": (0, None),
    }


def test_adjustments_and_final_scores_count_but_are_not_deals():
    entries = [
        {"kind": "adjustment", "scores": [5, -5, 0, 0]},
        {"kind": "adjustment", "scores": [0, 0, 0, 0], "final_totals": [1, 1, 7, -9]},
    ]
    result = on_a_sheet("mahjong", {"stake": "0.5"}, entries)
    assert (column(result, "score"), column(result, "place")) == ([1, 1, 7, -9], [2, 2, 1, 4])
    assert (result.stake, column(result, "deals")) == ("0.5", [0] * 4)
    assert totals_of("mahjong", 0, result) == {}


def test_each_player_has_the_deals_and_figures_of_the_seats_that_they_sat_in():
    sheet = new_sheet("mahjong", HONG_KONG, [*NAMES, "Kit", "Gran"])
    win = {"winner": 0, "fed_by": 1, "faan": 3}
    seating = {"kind": "seating", "seating": [4, 0, 2, 3], "waiting": [1, 5]}
    entries = [win, seating, {**win, "seating": [4, 0, 2, 3]}]
    state = initial_state(sheet, [read_entry(sheet, entry) for entry in entries])
    result = sheet_result("sheet", state, range(6), "", 0)
    assert (column(result, "member"), column(result, "deals")) == ([0, 1, 2, 3, 4], [2, 1, 2, 2, 1])
    assert [figures.get("wins") for figures in column(result, "figures")] == [
        1,
        None,
        None,
        None,
        1,
    ]
    assert [figures.get("dealt-in") for figures in column(result, "figures")[:2]] == [1, 1]
    assert column(result, "place") == [2, 5, 2, 2, 1]


def test_what_a_bot_pays_or_is_paid_does_not_count():
    deals = [([[2, 0, 64]], {0: {"wins": 1}}, []), ([[0, 1, 8], [3, 1, 8]], {1: {"wins": 1}}, [])]
    result = at_a_table("mahjong", HONG_KONG, deals, members=[7, 9, None, None])
    assert (result.bots, column(result, "member")) == (2, [7, 9])
    assert (column(result, "balance"), column(result, "place")) == ([-8, 8], [2, 1])


def test_a_match_that_a_stand_in_won_has_no_winner_but_is_paid():
    result = at_a_table("shuanglu", {}, [([[None, 0, 2]], {0: {"wins": 1}}, [0])])
    assert (column(result, "balance"), column(result, "score")) == ([2, -2], [0, -2])
    assert (column(result, "place"), column(result, "figures")) == ([2, 2], [{}, {}])


def random_deal(luck, helped):
    winner, loser = luck.sample(range(4), 2)
    faan = luck.randint(3, 9)
    figures = {winner: {"wins": 1, "faan": faan, "biggest-hand": faan}}
    if luck.random() < 0.4:
        figures[winner]["self-draws"] = 1
        return [[seat, winner, faan] for seat in range(4) if seat != winner], figures, helped
    return [[loser, winner, 2 * faan]], figures | {loser: {"dealt-in": 1}}, helped


def test_help_never_flatters_anybody():
    """Nobody does better than they did in fact, nor than in the deals that they played alone."""
    luck = random.Random(19)
    for _ in range(usually(150, thoroughly=3000)):
        members = [0, 1, *luck.choices([2, None]), *luck.choices([3, None])]
        seats = [seat for seat in members if seat is not None]
        helps = [[s for s in seats if luck.random() < 0.3] for _ in range(luck.randint(1, 6))]
        deals = [random_deal(luck, helped) for helped in helps]
        result = at_a_table("mahjong", HONG_KONG, deals, members)
        in_fact = at_a_table("mahjong", HONG_KONG, [(*deal[:2], []) for deal in deals], members)
        assert column(result, "balance") == column(in_fact, "score")
        assert sum(column(result, "balance")) == 0

        for index, seat in enumerate(seats):
            own_deals = [(*deal[:2], []) for deal in deals if seat not in deal[2]]
            alone = at_a_table("mahjong", HONG_KONG, own_deals, members)
            player = result.players[index]
            assert player.helped == len(deals) - len(own_deals)
            if not player.helped:
                assert player == in_fact.players[index]
            for other in (in_fact, alone):
                assert player.score <= other.players[index].score
                assert player.place >= other.players[index].place
                check_no_better_per_deal(result, other, index)


def check_no_better_per_deal(result, other, index):
    mine, theirs = (totals_of("mahjong", index, each) for each in (result, other))
    for name, (total, out_of) in theirs.items():
        own_total, own_out_of = ({"biggest-hand": (0, None)} | mine)[name]
        if name == "dealt-in":
            assert own_total >= total
            assert own_total * out_of >= total * own_out_of
        else:
            assert own_total <= total
        if name == "wins":
            assert own_total * out_of <= total * own_out_of
