"""Whatever a file holds, it is refused in our own words, or gives what can be written out again."""

from functools import partial

from chaguan.club.files.csv_writer import as_csv
from tests.club.spreadsheets import GOLDEN, exported, imported, list_preview, players
from tests.fuzz.mangler import Mangler
from tests.fuzz.settings import TIMES
from tests.fuzz.test_parsers import outcome

LISTS = [
    "Friday:\n1. Mei\n2. 陳大文\n3. Bo",
    'Time;First name;Surname\n19:05;Mei;"Chan; Jr"\n19:06;Wen;\n\nTotal;;',
    "Mei、Wen, Bo",
    "1\tMei\ta@b.c\n2\tWen\tBo\n",
]
OWN_SHEET = "Friday\nDeal,Mei,Wen,Bo,Lan,Note\n1,8,-8,,,x\n2,(2),6,-2,-2,\nTotal,6,-2,-2,-2,"
ENCODINGS = ["utf-8"] * 5 + ["utf-16", "utf-16-be", "big5", "gbk"]


def damaged(mangler, text):
    return mangler.text(text).encode(mangler.choice(ENCODINGS), "replace")


def test_lists_of_players():
    mangler, loaded = Mangler("lists", LISTS), 0
    for text in LISTS * 100 * TIMES:
        read = partial(
            list_preview,
            delimiter=mangler.choice([None, None, "parts", "comma"]),
            is_transposed=mangler.choice([None, None, True]),
            lists=mangler.choice([None, "all"]),
        )
        preview = outcome(read, damaged(mangler, text))
        if preview and not preview.problem and (names := preview.outcomes[preview.reading].players):
            rows = ([place, name, 0] for place, name in enumerate(names))
            assert players(as_csv([["Rank", "Name", "Points a round"], *rows])) == names
            loaded += 1
    assert loaded


def test_sheets():
    ours = [file.read_text(encoding="utf-8") for file in sorted(GOLDEN.glob("*-1.csv"))]
    texts = [*[OWN_SHEET] * 6, *ours]
    mangler, loaded = Mangler("sheets", texts), 0
    for text in texts * 12 * TIMES:
        reading = mangler.choice([None, "entries", "scores", "payments", "running"])
        if read := outcome(partial(imported, reading=reading), damaged(mangler, text)):
            assert imported(exported(*read)) == read
            loaded += 1
    assert loaded


def test_workbooks():
    content, mangler = (GOLDEN / "mahjong-1.libreoffice.xlsx").read_bytes(), Mangler("workbooks")
    whole = imported(content)
    for _ in range(20 * TIMES):
        spoiled = bytearray(content)
        spoiled[mangler.randrange(len(content))] ^= 1 << mangler.randrange(8)
        assert outcome(imported, bytes(spoiled)) in (None, whole)
