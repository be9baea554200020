import pytest
from fontTools.ttLib import TTFont

from chaguan.core.match import all_options
from chaguan.core.words import TRADITIONAL, in_language, say
from chaguan.games import open_match
from scripts.cut_font import TARGET, characters_in_use


def test_templates():
    put_down = "event.heaven-nine.discarded"
    assert say(put_down, {"seat": 1, "count": 1}) == "Seat 1 put a tile face down"
    assert say(put_down, {"seat": 0, "count": 2}, ["{count}"]).startswith("{count} put")
    assert say("event.heaven-nine.led", {"seat": 0, "tiles": ["66", "54"]}).endswith("Heaven, Nine")


def test_a_language_is_spoken_only_within_its_block():
    moved = {"seat": 1, "seen": ["bar/22", "6/off"]}
    with in_language(TRADITIONAL):
        assert say("event.shuanglu.moved", moved, ["甲", "乙"]) == "乙走盤外/22、6/拈出"
        assert say("match.deals-left", {"count": 1}) == "還有1局"
    assert say("event.shuanglu.moved", moved) == "Seat 1 moved bar/22, 6/off"


@pytest.mark.parametrize(
    ("game", "options", "said", "unsaid"),
    [
        ("mahjong", {"rules": "majiang"}, "kong", "faan"),
        ("mahjong", {"rules": "simple"}, "pung", "kong"),
        (
            "mahjong",
            {"rules": "hong-kong", "min_faan": 1, "flowers": False},
            "**1 faan**",
            "season",
        ),
        ("heaven-nine", {"must_beat": False}, "would rather not", "you must"),
        ("shuanglu", {"rules": "buda"}, "hidden caller", "**hit**"),
        ("shuanglu", {"rules": "riben"}, "no bearing off", "bears off"),
        ("shuanglu", {"stack_limit": 10}, "**10**", "**6**"),
        ("shuanglu", {"one_horse": True}, "mistranslation", "22"),
    ],
)
def test_how_to_play_follows_the_options(game, options, said, unsaid):
    match = open_match(game, options)
    text = " ".join(map(str, match.game.rulebook.how_to_play(all_options(match))))
    assert said in text
    assert unsaid not in text


def test_the_font_has_every_chinese_character_in_use():
    assert characters_in_use() <= set(map(chr, TTFont(TARGET).getBestCmap()))


@pytest.mark.parametrize(
    "error", ["mahjong.bad-hand-size", "mahjong.bad-row-size", "record.wrong-throws", "wrong-total"]
)
def test_an_error_that_counts_one_has_no_plural_after_it(error):
    said = say(f"error.{error}", {"found": 1, "expected": 2, "row": 0, "choices": [13, 14]})
    assert "is 1, and" in said
