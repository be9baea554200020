"""The faan calculator: the rules' examples, wins that were really played, waits and faults."""

from collections import Counter
from dataclasses import replace

import pytest

import chaguan
from chaguan.core.words import LANGUAGES, in_language
from chaguan.games.mahjong import waits
from chaguan.games.mahjong.calculator.hand import Hand, parse_hand
from chaguan.games.mahjong.calculator.verdict import game_with, verdict_on
from chaguan.games.mahjong.hands.tiles import WINDS
from tests.extent import IS_THOROUGH
from tests.playing import every_game, label, play_all

ORPHANS = "19m19p19s1234567z"
BIG_DRAGONS = "[555z] [666z] [777z] 123m 99p"
NO_FLOWERS = {"flowers": False}
DEALS = 100 if IS_THOROUGH else 6


def verdict(tiles, options=NO_FLOWERS, **ways):
    return verdict_on(replace(parse_hand(tiles), **ways), game_with(options))


def dues(result):
    return {due.role: due.amount for due in result.payments}


def test_the_example_in_the_rules():
    result = verdict("[555z] [7777s] 2f 123m456p11z", {}, self_drawn=True, seat_wind="S")
    assert dict(result.patterns) == {"white-dragon": 1, "self-drawn": 1, "own-flower": 1}
    assert (result.verdict, result.faan, result.win) == ("win", 3, "1z")
    assert (dues(result), result.total) == ({"each": 16}, 48)


@pytest.mark.parametrize(
    ("tiles", "patterns"),
    [
        ("[666z] 234p678s55577z", {"small-dragons": 5}),
        ("[222m] 444555666p99s", {"all-pungs": 3}),
        ("[678m] 1112345999m 5m", {"full-flush": 7}),
        (f"{ORPHANS} 1m", {"thirteen-orphans": 13}),
    ],
)
def test_the_best_reading_counts_and_each_pattern_once(tiles, patterns):
    assert dict(verdict(tiles).patterns) == patterns


def test_the_winning_tile_decides_whether_a_pung_is_concealed():
    assert verdict("222m444p666s888s 99m").faan == 8
    assert verdict("222m444p666s99m 888s").faan == 4


@pytest.mark.parametrize(
    ("options", "ways", "owed", "total"),
    [
        ({}, {}, {"discarder": 256}, 256),
        ({"payer": "shared"}, {}, {"discarder": 128, "onlooker": 64}, 256),
        ({"liability": False}, {"self_drawn": True}, {"each": 192}, 576),
        ({}, {"self_drawn": True}, {"liable": 576}, 576),
        ({"limit": 5}, {}, {"discarder": 96}, 96),
        ({"scale": "full-spicy"}, {}, {"discarder": 1024}, 1024),
        ({}, {"robbed": True}, {"robbed": 384}, 384),
    ],
)
def test_payments_follow_the_house_rules(options, ways, owed, total):
    result = verdict("[555z] [666z] [777z] 99p 123m", NO_FLOWERS | options, **ways)
    assert (dues(result), result.total) == (owed, total)


def test_a_hand_under_the_minimum_is_paid_nothing():
    result = verdict("[555z] 123m456p789s99m")
    assert (result.verdict, result.faan, result.short_by) == ("too-small", 1, 2)
    assert (result.payments, result.total) == ((), 0)
    assert verdict("[555z] 123m456p789s99m", {"min_faan": 2}).verdict == "win"


def test_liability_needs_a_big_hand_in_plain_sight_and_a_drawn_tile():
    assert verdict(BIG_DRAGONS, self_drawn=True).liability
    assert verdict("[123p] [456p] [789p] [111p] 55p", self_drawn=True).liability
    assert not verdict(BIG_DRAGONS).liability
    assert not verdict(BIG_DRAGONS, {"liability": False}, self_drawn=True).liability
    assert not verdict("[555z] [666z] 777z 123m 99p", self_drawn=True).liability


def test_flowers_win_whatever_the_hand_and_the_minimum():
    high = {"min_faan": 10}
    seven, eight = verdict("1234567f", high), verdict("12345678f 19m", high)
    assert (seven.faan, dues(seven), seven.by_flowers) == (3, {"each": 16}, True)
    assert (eight.faan, dues(eight), eight.by_flowers) == (8, {"each": 128}, True)

    better = "1234567f [555z] 123m456p789s99m"
    drawn = verdict(better, high, self_drawn=True)
    assert (drawn.verdict, drawn.faan, drawn.by_flowers) == ("win", 5, True)
    assert verdict(better, high).verdict == "too-small"


def test_each_wait_has_its_faan_both_ways():
    def figures(tiles, *options, **ways):
        return [tuple(vars(wait).values()) for wait in verdict(tiles, *options, **ways).waits]

    assert figures("1112345678999m") == [(f"{n}m", 10, 11) for n in range(1, 10)]
    assert len(figures(ORPHANS)) == 13
    assert figures("[123m] 456p789s99m55z") == [("9m", 0, 1), ("5z", 1, 2)]
    assert figures("[1111m] 23m456p789s99s", replacement=1, self_drawn=True) == [("4m", 0, 2)]
    assert figures("123m456p789s1122z", {"rules": "simple"})[1] == ("2z", None, None)


def hand_that_won(state, before):
    """What a player would read off the table."""
    win = state.win
    groups = state.exposed[win.seat]
    concealed = [tile for group in win.groups for tile in group]
    concealed.sort(key=lambda tile: tile == win.tile)
    return Hand(
        concealed=tuple(concealed),
        exposed=tuple(group.tiles for group in groups if group.fed_by is not None),
        concealed_kongs=tuple(group.tiles for group in groups if group.fed_by is None),
        flowers=state.flowers[win.seat],
        seat_wind=WINDS[(win.seat - state.dealer) % len(WINDS)],
        round_wind=state.round_wind or "E",
        self_drawn=win.fed_by is None,
        replacement=before.kongs_this_turn if before.is_replacement else 0,
        robbed=win.robbed,
        last_tile=not state.wall,
    )


def assert_agrees(state, before):
    hand = hand_that_won(state, before)
    result = verdict_on(hand, state.game)
    assert (result.faan, result.patterns) == (state.win.faan, state.win.patterns), hand
    assert (result.verdict, result.total) == ("win", state.scores[state.winner]), hand
    assert result.liability == (state.win.liable is not None), hand
    assert set(dues(result).values()) == {payment.amount for payment in state.payments}, hand

    one_short = replace(hand, concealed=hand.concealed[:-1])
    awaited = {wait.tile: wait for wait in verdict_on(one_short, state.game).waits}
    wait = awaited[state.win.tile]
    assert (wait.self_drawn if hand.self_drawn else wait.on_discard) == state.win.faan, hand
    dead = {tile for tile, count in Counter(one_short.tiles).items() if count == 4}
    assert set(awaited) == set(waits(one_short.concealed)) - dead, hand


@pytest.mark.parametrize("game", [g for g in every_game() if g.name == "mahjong"], ids=label)
def test_it_agrees_with_wins_that_were_played(game):
    bot = chaguan.bot("regular", seed=1)
    ways_won = set()
    for seed in range(DEALS):
        winds = {"round_wind": WINDS[seed % 4]} if "limit" in game.options else {}
        state = game.deal(seed, **winds)
        while not state.is_over:
            before, seat = state, state.to_act[0]
            first, *others = state.legal_actions(seat)
            state = state.play(seat, bot.choose(state.view(seat)) if others else first)
        # The calculator cannot know that a win by flowers was on offer and let pass.
        if state.win and len(state.flowers[state.winner]) < 7:
            assert_agrees(state, before)
            ways_won.add(state.win.fed_by is None)
    assert ways_won == {True, False}


def test_it_agrees_with_the_table_on_a_kongs_replacement():
    others = ["258m258p258s2346z"] * 3
    game = chaguan.load("mahjong", rules="hong-kong", flowers=False)
    state = game.setup(hands=["1111m345p345s777z9p", *others], wall="1s 1s 9p", dealer=0)
    before = play_all(state, "kong 1m", "pass", "pass", "pass")
    won = play_all(before, "win")
    assert "replacement" in dict(won.win.patterns)
    assert_agrees(won, before)


@pytest.mark.parametrize(
    "typed",
    [
        "[555z,123m] (7777s) 2f 456p11z",
        "【白白白】【一二三萬】（７７７７Ｓ） 蘭 四五六筒 東東",
        "456P, 1z + 1z [555z312m] (7s 7s 7s 7s) orchid",
        "[🀆🀆🀆] [1m 2m 3m] (7777s) | 456p / 11z / 2f",
    ],
)
def test_a_hand_is_read_as_people_type_it(typed):
    assert parse_hand(typed).to_text() == "[555z] [123m] (7777s) 2f 456p1z 1z"


FULL = "123m456p789s11122z"
FAULTS = [
    ("123m", {}, {}, "11 more tiles are needed"),
    (f"{FULL}3z", {}, {}, "one tile too many"),
    ("1111m456p789s11122z", {}, {}, "If four of the 1 of characters were declared"),
    ("[111m] 11m", {}, {}, "There are 5 of the 1 of characters"),
    ("11f", {}, {}, "A set has only one"),
    ("[124m]", {}, {}, "“124m” is not a chow"),
    ("[123z]", {}, {}, "“123z” is not a chow"),
    ("(111m)", {}, {}, "“111m” is not a kong"),
    ("[111m,222m,333m,444m,555m]", {}, {}, "5 groups"),
    ("123m456p789s11123z", {}, {}, "one tile short of four groups and a pair"),
    ("147m258p369s1234z", {}, {}, "tiles short of"),
    (f"{ORPHANS}5m", {}, {}, "one tile short of thirteen orphans"),
    ("1122m3344p5566s77z", {}, {}, "Seven pairs"),
    ("5555m234567p789s", {}, {}, "Only a fifth copy"),
    ("[555m] 5m234567p789s", {}, {}, "Only a fifth copy"),
    (FULL, {}, {"robbed": True, "self_drawn": True}, "both a self-drawn tile and a robbed kong"),
    (FULL, {}, {"robbed": True}, "can have only the winning one"),
    (FULL, {}, {"replacement": 1, "self_drawn": True}, "needs a kong"),
    (FULL, {}, {"heavenly": True}, "another player's discard"),
    (FULL, {}, {"earthly": True}, "Only East"),
    (BIG_DRAGONS, {}, {"earthly": True, "seat_wind": "S"}, "an exposed group"),
    ("1f", NO_FLOWERS, {}, "these rules leave them out"),
    ("[1111m]", {"rules": "simple"}, {}, "these rules have none"),
    (FULL, {"rules": "majiang"}, {"robbed": True}, "cannot be robbed"),
    (f"{ORPHANS}1m", {"rules": "majiang"}, {}, "Thirteen orphans does not win"),
    (ORPHANS, {"rules": "majiang"}, {}, "short of four groups and a pair"),
    (FULL, {"min_faan": 9, "limit": 8}, {}, "above the limit of 8"),
    ("123m [555z", {}, {}, "123m [555z"),
]


@pytest.mark.parametrize(("tiles", "options", "ways", "words"), FAULTS)
def test_each_fault_is_named(tiles, options, ways, words):
    with pytest.raises(chaguan.InvalidInput) as refused:
        verdict(tiles, options, **ways)
    assert words in str(refused.value)
    for language in LANGUAGES:
        with in_language(language):
            assert not set(str(refused.value)) & set("{}_")


def test_the_page_is_told_of_a_wrong_hand_and_refused_what_cannot_be_read(server):
    def ask(tiles, **more):
        return server.http.post("/faan/verdict", json={"options": {}, "tiles": tiles, **more})

    won = ask(FULL, options={"rules": "hong-kong", "rounds": 4}, ways={"self_drawn": True}).json()
    assert (won["result"]["faan"], won["is_full"]) == (5, True)
    assert ask("123m").json()["problem"]["values"] == {"count": 11}
    assert ask(FULL, options={"limit": [1]}).json()["problem"]["code"] == "bad-number"
    assert ask("12x").json()["code"] == "mahjong.bad-tile"
    assert ask("1m" * 501).status_code == ask(FULL, ways={"seat_wind": "X"}).status_code == 422
