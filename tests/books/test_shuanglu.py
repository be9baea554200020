"""The Shuanglu book beside the rules."""

import re

import pytest

import chaguan
from chaguan.core.words import LANGUAGES, written_entries
from chaguan.games.shuanglu.book import read_picture
from chaguan.games.shuanglu.rules.board import BAR, OFF, pips
from chaguan.games.shuanglu.rules.variants import SEVEN_BEAMS, VARIANTS
from tests.books.parsed import book

BOOK = book("shuanglu")


def boards(language):
    for plate in book("shuanglu", language).plates("board"):
        yield from zip(plate.notations, plate.captions, strict=True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_variant_is_listed_with_its_region(language):
    rows = book("shuanglu", language).rows("the-fourteen-games")
    words = written_entries(language)
    assert [(name.text, region.text) for name, region, _ in rows] == [
        (words[f"shuanglu.rules.{name}"], words[f"shuanglu.region.{variant.region}"])
        for name, variant in VARIANTS.items()
    ]
    assert set(VARIANTS) - set(BOOK.anchors) == {"ping"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_caption_names_the_points_that_its_picture_has(language):
    for notation, caption in boards(language):
        picture = read_picture(notation)
        named = set(map(int, re.findall(r"\d+", caption)))
        if "steps" in picture:
            white, black = picture["horses"]
            held = {point for point in range(1, BAR) if white[point] or black[25 - point]}
            assert named <= held.union(*picture["steps"]), caption
        elif named:
            white = picture["horses"][0]
            assert named == {point for point in range(1, BAR) if white[point]}, caption


def test_every_start_is_pictured():
    starts = [
        read_picture(notation) for notation, _ in boards("en") if notation.startswith("start")
    ]
    pictured = {tuple(picture["horses"][0]) for picture in starts}
    assert pictured == {variant.starting_side for variant in VARIANTS.values()}


@pytest.mark.parametrize("name", [name for name, variant in VARIANTS.items() if variant.pattern])
def test_a_pictured_pattern_stands(name):
    white, _ = read_picture(f"pattern of {name}")["horses"]
    assert VARIANTS[name].pattern.standing(white)
    assert not white[OFF]
    assert sum(white) <= VARIANTS[name].horses


def test_the_calls_of_buda():
    notations = [each for plate in BOOK.plates("pieces") for each in plate.notations]
    calls = [
        read_picture(notation)["call"] for notation in notations if notation.startswith("call")
    ]
    assert tuple(calls) == VARIANTS["buda"].calls


def test_the_figures_in_its_sentences():
    ping, faces = VARIANTS["ping"], VARIANTS["nanpi"].faces
    beams = [point for shape in SEVEN_BEAMS.shapes for point in shape.points]
    gate = VARIANTS["dashi"].gate
    for anchor, words in [
        ("bearing-off", f"wins {ping.win_tokens} token, or {ping.double_tokens} if"),
        ("qiliang", f"within points {min(beams)} to {max(beams)}"),
        ("qiliang", f"the other side {VARIANTS['qiliang'].lifting_tokens} tokens"),
        ("fo", f"holds {VARIANTS['fo'].horses} horses"),
        ("nanpi", f"the faces {min(faces)} to {max(faces)}"),
        ("dashi", f"between points {gate + 1} and {gate}"),
        ("house-rules", f"{ping.stack_limit} in the North"),
    ]:
        assert words in BOOK.words(anchor)


def test_the_pips_at_the_start_and_on_the_bar():
    at_the_start = chaguan.load("shuanglu").deal(seed=1).view(0).horses[0]
    assert f"Both start with {pips(at_the_start)}." in BOOK.words("the-board")
    assert f"with {BAR} for each on the bar" in BOOK.words("glossary")
