import re

import pytest
from fontTools.ttLib import TTFont

from chaguan.core.match import all_options
from chaguan.games import open_match
from chaguan.locales import catalogue, say
from scripts.cut_font import PACKAGE, TARGET, characters_in_use

SOURCE = "\n".join(
    file.read_text(encoding="utf-8") for kind in ("py", "js") for file in PACKAGE.rglob(f"*.{kind}")
)


@pytest.mark.parametrize(
    ("call", "prefix"),
    [
        ("InvalidInput|IllegalAction|Refusal", "error."),
        ("event|announce", "event."),
        ("say|paragraph", ""),
    ],
)
def test_every_code_in_the_source_has_words(call, prefix):
    codes = set(re.findall(rf'\b(?:{call})\(\s*"([\w.-]+)"', SOURCE))
    assert len(codes) > 20
    assert {prefix + code for code in codes} - set(catalogue()) == set()


def test_every_error_in_the_catalogue_can_be_raised():
    codes = [key.removeprefix("error.") for key in catalogue() if key.startswith("error.")]
    assert [c for c in codes if f'"{c}"' not in SOURCE and f'"{c[:-4]}"' not in SOURCE] == []


def test_templates():
    took = "event.heaven-nine.took"
    assert say(took, {"seat": 1, "count": 1}) == "Seat 1 took the trick, winning 1 tile"
    assert say(took, {"seat": 0, "count": 2}, ["{count}"]).startswith("{count} took")
    assert say("event.heaven-nine.led", {"seat": 0, "tiles": ["66", "54"]}).endswith("Heaven, Nine")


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
    text = " ".join(map(str, match.game.rulebook.in_brief(all_options(match))))
    assert said in text
    assert unsaid not in text


def test_the_font_has_every_chinese_character_in_use():
    assert characters_in_use() <= set(map(chr, TTFont(TARGET).getBestCmap()))
