"""Each row of the faan table: a hand that earns it, and a near miss."""

import pytest

import chaguan
from chaguan.games.mahjong import score
from chaguan.games.mahjong.rule_sets.hong_kong_faan import FAAN

PLAIN = "123m456p789s99m"
"""With a claimed `222s`, this is worth nothing."""
SOUTH = {"seat_wind": "S", "round_wind": "W"}


def plain(**more):
    return score(PLAIN, "1m", **{"exposed": ["222s"]} | SOUTH | more)


def hand(concealed, win, *exposed, **more):
    return score(concealed, win, exposed=list(exposed), **SOUTH | more)


KONGS = {"exposed": ["2222s", "3333s"], "self_drawn": True}
ROWS = [
    (plain(), ""),
    (plain(exposed=["234s"]), "all-chows"),
    (hand("123m456p789s55z", "1m", "234s"), "all-chows"),
    (plain(self_drawn=True), "self-drawn"),
    (hand(PLAIN + "222s", "1m"), "concealed"),
    (plain(exposed=[], concealed_kongs=["2222s"]), ""),
    (plain(exposed=["555z"]), "white-dragon"),
    (hand("123m456p99m", "1m", "666z", "7777z"), "green-dragon red-dragon"),
    (plain(exposed=["222z"]), "seat-wind"),
    (plain(exposed=["333z"]), "round-wind"),
    (plain(exposed=["222z"], round_wind="S"), "seat-wind round-wind"),
    (plain(exposed=["111z"]), ""),
    (plain(robbed=True), "robbing"),
    (plain(last_tile=True), "last-tile"),
    (score("123m456p99m", "1m", **KONGS, replacement=1), "self-drawn replacement"),
    (score("123m456p99m", "1m", **KONGS, replacement=2), "second-kong self-drawn"),
    (score("123m456p99m", "1m", **KONGS), "self-drawn"),
    (plain(flowers=""), "no-flowers"),
    (plain(flowers="1f7f"), ""),
    (plain(flowers="26f"), "own-flower own-season"),
    (plain(flowers="1234f"), "all-flowers"),
    (plain(flowers="25678f"), "all-seasons own-flower"),
    (plain(flowers="1235f"), "own-flower"),
    (hand("111m444p777s99m", "9m", "222s"), "all-pungs"),
    (hand("111m444p789s99m", "9m", "222s"), ""),
    (hand("123456789m44z", "1m", "222m"), "half-flush"),
    (hand("123456m789p44z", "1m", "222m"), ""),
    (hand("111m999p111s44z", "4z", "999s"), "terminals-and-honours"),
    (hand("111m999p111s44z", "4z", "888s"), "all-pungs"),
    (hand("55577z234p678s", "7z", "666z"), "small-dragons"),
    (hand("55544z234p678s", "4z", "666z"), "white-dragon green-dragon"),
    (hand("22233344z234p", "4z", "111z"), "small-winds half-flush"),
    (hand("22233355z234p", "5z", "111z"), "half-flush seat-wind round-wind"),
    (hand("123456789m99m", "1m", "222m"), "full-flush"),
    (hand("555777z234p88s", "8s", "666z"), "big-dragons"),
    (hand("111m444p222777s99m", "9m"), "four-concealed-pungs"),
    (hand("111m444p222777s99m", "1m", self_drawn=True), "four-concealed-pungs self-drawn"),
    (hand("111m444p777s99m", "9m", concealed_kongs=["2222s"]), "four-concealed-pungs"),
    (hand("111m444p222777s99m", "1m"), "all-pungs concealed"),
    (hand("22255566677z", "7z", "333z"), "all-honours"),
    (
        hand("22255566677733z", "3z", self_drawn=True, flowers=""),
        "all-honours self-drawn no-flowers",
    ),
    (hand("111m999p111s99m", "9m", "999s"), "all-terminals"),
    (hand("11123455678999m", "5m"), "nine-gates"),
    (hand("11123455999m", "5m", "678m"), "full-flush"),
    (hand("11223345678999m", "1m"), "full-flush all-chows concealed"),
    (hand("222333444z99m", "9m", "111z", self_drawn=True, flowers=""), "big-winds"),
    (hand("119m19p19s1234567z", "1m", self_drawn=True), "thirteen-orphans"),
    (hand("99m", "9m", "1111m", "2222p", "3333s", concealed_kongs=["5555z"]), "four-kongs"),
    (hand("99m", "9m", "1111m", "2222p", "3333s", "444s"), "all-pungs"),
    (score(PLAIN + "222s", heavenly=True, flowers=""), "heavenly"),
    (hand(PLAIN + "222s", "1m", earthly=True, flowers=""), "earthly"),
]
TABLE = {
    1: "all-chows self-drawn concealed white-dragon green-dragon red-dragon seat-wind round-wind "
    "robbing last-tile replacement own-flower own-season no-flowers",
    2: "all-flowers all-seasons",
    3: "all-pungs half-flush",
    4: "terminals-and-honours",
    5: "small-dragons",
    6: "small-winds",
    7: "full-flush",
    8: "big-dragons second-kong four-concealed-pungs",
    10: "all-honours all-terminals nine-gates",
    13: "big-winds thirteen-orphans four-kongs heavenly earthly",
}
WORTH = {name: faan for faan, names in TABLE.items() for name in names.split()}


@pytest.mark.parametrize(("result", "names"), ROWS, ids=[names for _, names in ROWS])
def test_patterns(result, names):
    assert dict(result.patterns) == {name: WORTH[name] for name in names.split()}
    assert result.faan == sum(WORTH[name] for name in names.split())


def test_every_pattern_has_a_hand_above():
    assert {name for _, names in ROWS for name in names.split()} == set(FAAN)


def test_mistakes_that_others_have_made():
    assert score("55577z234p678s", win="7z", exposed=["666z"]).faan == 5
    assert score("444555666p99s", win="9s", exposed=["222m"]).faan == 3
    assert score("11123455999m", win="5m", exposed=["678m"]).faan == 7


def test_the_best_split_counts_and_has_no_limit():
    assert score("111222333m789p55s", win="7p").patterns == (("all-chows", 1), ("concealed", 1))
    assert score("555666777z11122m", win="2m").faan == 8 + 8 + 3


def test_a_hand_is_read_as_people_type_it():
    clean = score("123m456p11z", "1z", exposed=["555z", "7777s"], seat_wind="S", flowers="2f")
    typed = score(
        "東東, 4-5-6P 一二三萬", "East", exposed="555Z，7777s", seat_wind="南", flowers="蘭"
    )
    assert typed == clean
    assert plain(flowers=False) == plain()
    assert score(PLAIN + "222s", "1m", earthly=True).faan == 13
    assert score("123m456p99m", "1m", exposed=KONGS["exposed"], replacement=1).faan == 2


@pytest.mark.parametrize(
    ("call", "named"),
    [
        (lambda: score("123m456p789s1122z3m", "3m"), "not complete"),
        (lambda: score("1122m3344p5566s77z", "7z"), "not complete"),
        (lambda: score(PLAIN, "1m"), "number 14.*not 11"),
        (lambda: score(PLAIN, exposed=["222s"]), "“win” is missing"),
        (lambda: score(PLAIN, "5z", exposed=["222s"]), "5z, must be among"),
        (lambda: score(PLAIN, "12m", exposed=["222s"]), "one tile"),
        (lambda: score(PLAIN + "1f", "1m"), "1f is a flower"),
        (lambda: plain(exposed=["124s"]), "124s"),
        (lambda: plain(exposed=["999m"]), "5 of 9m"),
        (lambda: plain(exposed=7), "list of at most four"),
        (lambda: plain(exposed=[], concealed_kongs=["222s"]), "not a kong"),
        (lambda: plain(flowers="11f"), "2 of 1f"),
        (lambda: plain(flowers="1m"), "not a flower"),
        (lambda: plain(seat_wind="up"), "E, S, W, N"),
        (lambda: plain(replacement=1), "has 0"),
        (lambda: plain(robbed=True, self_drawn=True), "self_drawn and robbed"),
        (lambda: plain(heavenly=True), "heavenly and exposed"),
        (lambda: plain(last_tile="maybe"), "last_tile.*no, yes"),
        (lambda: score(PLAIN + "222s", "9m", robbed=True), "other three of 9m"),
        (lambda: score(PLAIN + "222s", heavenly=True, robbed=True), "heavenly and robbed"),
        (lambda: score(PLAIN + "222s", heavenly=True, last_tile=True), "heavenly and last_tile"),
        (lambda: score(PLAIN + "222s", heavenly=True, seat_wind="S"), "Only East"),
        (lambda: score(PLAIN + "222s", "1m", earthly=True, seat_wind="E"), "Only East"),
        (lambda: plain(flowers=True), "True is not a flower"),
    ],
)
def test_an_impossible_hand_is_named(call, named):
    with pytest.raises(chaguan.InvalidInput, match=named):
        call()
