"""How many tiles, dominoes, horses or pieces each game is played with."""

import pytest

from tests.playing import every_game, label

SIZES = {"mahjong": 136, "heaven-nine": 32, "shuanglu": 30, "ta-gou-ta-doi": 32}


@pytest.mark.parametrize("game", [each for each in every_game() if each.name in SIZES], ids=label)
def test_a_deal_has_the_whole_set(game):
    flowers = 8 if game.options.get("flowers") else 0
    unused_horses = 6 if game.options["rules"] == "fo" else 0
    assert game.deal(99).count_tiles().total() == SIZES[game.name] + flowers - unused_horses
