"""The mahjong book beside the rules."""

import pytest

import chaguan
from chaguan.core.payments import scores_from
from chaguan.core.words import ENGLISH, LANGUAGES, written_entries
from chaguan.games import mahjong
from chaguan.games.mahjong.hands.shapes import is_complete
from chaguan.games.mahjong.hands.tiles import RUNS, read_tiles
from chaguan.games.mahjong.hands.wins import Win
from chaguan.games.mahjong.rule_sets import rule_set
from chaguan.games.mahjong.rule_sets.hong_kong import FLOWER_WINS, SCALES
from chaguan.games.mahjong.rule_sets.hong_kong_faan import FAAN
from tests.books.parsed import book, number

BOOK = book("mahjong")
HONG_KONG = rule_set(chaguan.load("mahjong", rules="hong-kong").options)


def patterns_in(cell, language):
    names = {written_entries(language)[f"mahjong.pattern.{name}"].lower(): name for name in FAAN}
    return [names[words.lower()] for words in cell.stressed]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_pattern_has_its_faan(language):
    listed = [
        (name, number(faan))
        for faan, about in book("mahjong", language).rows("faan")
        for name in patterns_in(about, language)
    ]
    assert sorted(listed) == sorted(FAAN.items())


def test_each_pictured_hand_has_its_pattern():
    pictured = [about for _, about in BOOK.rows("faan") if about.pictures]
    assert pictured
    for about in pictured:
        (name,) = patterns_in(about, ENGLISH)
        groups = about.pictures[0].split()
        # Four concealed pungs would hide all pungs.
        claimed = {"all-pungs": groups[:1], "four-kongs": groups[:4]}.get(name, [])
        score = mahjong.score(" ".join(groups[len(claimed) :]), exposed=claimed, self_drawn=True)
        assert name in dict(score.patterns)


def test_the_shares():
    rows = [list(map(number, row)) for row in BOOK.rows("payment")]
    scales = zip(SCALES["half-spicy"], SCALES["full-spicy"], strict=True)
    assert rows == [[faan, *shares] for faan, shares in enumerate(scales)]


@pytest.mark.parametrize(("row", "fed_by"), [(0, 1), (1, None)])
def test_the_worked_payment(row, fed_by):
    claimed, *rest = BOOK.plates("complete")[-1].notations[0].split()
    score = mahjong.score(
        " ".join(rest), win="2z", exposed=[claimed], self_drawn=fed_by is None, flowers="3f"
    )
    paid = scores_from(HONG_KONG.payments(Win(0, "2z", fed_by, (), score.faan)), 4)
    stated = list(map(number, BOOK.rows("payment", table=1)[row][1:]))
    assert stated == [score.faan, SCALES[HONG_KONG.scale][score.faan], paid[0]]


def test_the_hands_and_groups_are_what_they_are_called():
    for plate in BOOK.plates("complete"):
        assert all(is_complete(read_tiles(hand)) for hand in plate.notations)
    for plate in BOOK.plates("ready"):
        hand, waits = plate.notations
        assert mahjong.waits(hand) == read_tiles(waits)
    for plate in BOOK.plates("no-group"):
        for tiles in map(read_tiles, plate.notations):
            assert tuple(sorted(tiles)) not in RUNS
            assert len(set(tiles)) > 1


def test_the_figures_in_its_sentences():
    simple = rule_set(chaguan.load("mahjong").options)
    seven, eight = (FLOWER_WINS[count].faan for count in (7, 8))
    for anchor, words in [
        ("the-tiles", f"{simple.full_wall} in all"),
        ("the-deal", f"wall of {simple.full_wall // 8} stacks"),
        ("the-hong-kong-game", f"needs {HONG_KONG.min_faan} faan"),
        ("winds-and-flowers", f"the set to {HONG_KONG.full_wall}"),
        ("winds-and-flowers", f"for {seven} faan, and with all eight for {eight}"),
        ("payment", f"limit of {HONG_KONG.limit}."),
    ]:
        assert words in BOOK.words(anchor)
    usual = [number(row[1]) for row in BOOK.rows("house-rules")[:2]]
    assert usual == [HONG_KONG.min_faan, HONG_KONG.limit]
