"""The Heaven-Nine book beside the rules."""

import re

import pytest

from chaguan.core.payments import scores_from
from chaguan.core.words import ENGLISH, LANGUAGES, TRADITIONAL, written_entries
from chaguan.games.heaven_nine import settle
from chaguan.games.heaven_nine.rules.options import RULE_SETS
from chaguan.games.heaven_nine.rules.scoring import BONUSES, Dealer, bonus_payments
from chaguan.games.heaven_nine.rules.tiles import FAMILIES, SCHOLARS
from chaguan.games.heaven_nine.rules.tricks import ALL_SETS, Play, beats
from tests.books.parsed import book, number, plate_of, within

BOOK = book("heaven-nine")
WONG, HONG_KONG = RULE_SETS["wong"], RULE_SETS["hong-kong"]
EAST, SOUTH, WEST, NORTH = range(4)


def pictured_under(anchor):
    (fence, *_) = (each for block in BOOK.sections[anchor] for each in within(block, "fence"))
    return plate_of(fence).notations


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    ("anchor", "ranks"), [("scholars", [(tile,) for tile in SCHOLARS]), ("knights", WONG.knights)]
)
def test_the_ranks_and_names(language, anchor, ranks):
    other = TRADITIONAL if language == ENGLISH else ENGLISH
    listed = [
        (tuple(tiles.pictures[0].split()), number(rank), name.text, other_name.text)
        for tiles, rank, name, other_name in book("heaven-nine", language).rows(anchor)
    ]
    assert listed == [
        (
            tiles,
            rank,
            *(written_entries(each)[f"heaven-nine.tile.{tiles[0]}"] for each in (language, other)),
        )
        for rank, tiles in enumerate(ranks, 1)
    ]


def test_the_families_and_hong_kongs_knights():
    families = [tuple(dict.fromkeys(tiles.split())) for tiles in pictured_under("families")]
    assert families == list(FAMILIES[:4])
    (knights,) = pictured_under("the-hong-kong-game")
    assert tuple(tuple(equals.split()) for equals in knights.split(",")) == HONG_KONG.knights


def test_in_a_pictured_trick_each_set_beats_the_one_before():
    for plate in BOOK.plates("trick"):
        trick = ()
        for seat, notation in enumerate(plate.notations):
            tiles, face_up = tuple(notation.split()), "??" not in notation
            if face_up:
                assert tiles in ALL_SETS
                assert not trick or beats(WONG, tiles, trick, is_last=True)
            trick += (Play(seat, face_up, len(tiles), tiles),)
        assert [play.size for play in trick] == [trick[0].size] * 4


def test_the_debts():
    ((counts, debts),) = BOOK.tables("the-score")
    for won, debt in zip(map(number, counts[1:]), map(number, debts[1:]), strict=True):
        tiles = (2, won, 6 - won, 0)
        assert settle(won=tiles, winner=EAST, dealer=NORTH).scores[SOUTH] == -debt


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_endings(language):
    listed = [
        (about.stressed[0].rstrip(":").lower(), number(wong), number(hong_kong))
        for about, wong, hong_kong in book("heaven-nine", language).rows("endings")
    ]
    names = written_entries(language)
    assert listed == [
        (names[f"heaven-nine.ending.{ending}"].lower(), times, HONG_KONG.endings[ending])
        for ending, times in WONG.endings.items()
    ]


@pytest.mark.parametrize(
    ("row", "outcome"),
    [
        (0, {"winner": SOUTH}),
        (1, {"winner": EAST}),
        (2, {"winner": EAST, "endings": ["supreme"]}),
        (3, {"winner": WEST, "endings": ["caught"], "caught_seat": EAST}),
    ],
)
def test_wongs_examples(row, outcome):
    cells = BOOK.rows("wongs-examples")[row][1:]
    won = [int(re.search(r"\((\d)\)", cell.text)[1]) for cell in cells]
    assert settle(won=won, dealer=SOUTH, streak=2, **outcome).scores == tuple(map(number, cells))


def test_the_bonuses():
    paid = scores_from(bonus_payments(NORTH, "supreme", Dealer(SOUTH, streak=2)), 4)
    assert tuple(map(number, BOOK.rows("wongs-examples")[-1][1:])) == paid
    stated = re.findall(r"\d+", BOOK.words("bonuses"))
    assert list(map(int, stated)) == [BONUSES["supreme"], BONUSES["full-set"]]


def test_the_first_dealers_multiplier():
    stated = BOOK.rows("the-hong-kong-game")[-1][1:]
    assert list(map(number, stated)) == [WONG.first_streak + 1, HONG_KONG.first_streak + 1]
