import re

import pytest
from fontTools.ttLib import TTFont

from chaguan.locales import catalogue, how_to_play, say
from scripts.cut_font import PACKAGE, TARGET, characters_in_use

SOURCE = "\n".join(
    file.read_text(encoding="utf-8") for kind in ("py", "js") for file in PACKAGE.rglob(f"*.{kind}")
)


@pytest.mark.parametrize(
    ("call", "prefix"),
    [("InvalidInput|IllegalAction|Refusal", "error."), ("event|announce", "event."), ("say", "")],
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


def test_how_to_play_follows_the_rule_set():
    assert "kong" in " ".join(how_to_play("mahjong", "majiang"))
    assert "kong" not in " ".join(how_to_play("mahjong", "simple"))


def test_the_font_has_every_chinese_character_in_use():
    assert characters_in_use() <= set(map(chr, TTFont(TARGET).getBestCmap()))
