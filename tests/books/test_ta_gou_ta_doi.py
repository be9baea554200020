"""The Ta Gou Ta Doi book beside the rules."""

import pytest

import chaguan
from chaguan.core.words import LANGUAGES, written_entries
from chaguan.games.ta_gou_ta_doi.rules.options import MAX_TAKES_IN_A_ROW, RULE_SETS, split
from chaguan.games.ta_gou_ta_doi.rules.tiles import COPIES, value
from tests.books.parsed import book, number

BOOK = book("ta-gou-ta-doi")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_piece_has_its_value_character_and_copies(language):
    listed = []
    for picture, worth, name, copies in book("ta-gou-ta-doi", language).rows("the-pieces"):
        pieces = picture.pictures[0].split()
        listed += pieces
        assert number(copies) == sum(COPIES[piece] for piece in pieces)
        for piece in pieces:
            assert number(worth) == value(piece)
            assert written_entries(language)[f"ta-gou-ta-doi.character.{piece}"] in name.text
    assert listed == list(COPIES)


@pytest.mark.parametrize(
    ("label", "rules", "sets"), [("easy", "easy", 1), ("hard", "hard", 1), ("no-set", "hard", 0)]
)
def test_the_sets_are_what_they_are_called(label, rules, sets):
    for plate in BOOK.plates(label):
        for group in ",".join(plate.notations).split(","):
            made, _ = split(RULE_SETS[rules], tuple(group.split()))
            assert len(made) == sets, group


def test_the_stock_and_the_limit_on_takes():
    ((players, stocks),) = BOOK.tables("the-deal")
    for count, stock in zip(map(number, players[1:]), map(number, stocks[1:]), strict=True):
        state = chaguan.load("ta-gou-ta-doi", players=count).deal(seed=1)
        assert state.view(0).stock_size == stock
    assert f"the {MAX_TAKES_IN_A_ROW}th take" in BOOK.words("a-turn")
