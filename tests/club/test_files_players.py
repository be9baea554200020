"""Lists of players as organisers have them, and what the user can correct in their preview."""

import pytest

from chaguan.club.files.csv_writer import as_csv
from chaguan.core.words import LANGUAGES, in_language
from tests.club.spreadsheets import AWKWARD_NAMES, as_text, key_of, list_preview, marks_in, players

NAMES = ["Mei", 'North, "Jr"', "東，南", "陳大文", "Zoë"]
FORM = [
    ["Timestamp", "Email Address", "What is your name? *", "Days"],
    *(
        [f"2026/3/{day} 19:05", f"p{day}@example.org", name, "Fri;Sat"]
        for day, name in enumerate(NAMES)
    ),
]
THREE = ["Mei", "Wen", "Bo"]
FOUR = [*THREE, "Lan"]
SUNDAY = "Sunday: 1. Mei\n2. Wen\n3. Bo\n4. Lan\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_a_form_loads_however_it_is_saved(encoding):
    padded = [["", *(f" {cell} " for cell in row), "", ""] for row in FORM]
    titled = [["Players"], ["Event name:", "Friday"], [], *FORM[:3], ["", ""], *FORM[3:], []]
    shouted = [[cell.upper() for cell in FORM[0]], *FORM[1:]]
    for rows in (FORM, padded, titled, shouted, [*FORM[:3], FORM[0], *FORM[3:]]):
        for delimiter, line_end in ((",", "\r\n"), (";", "\n"), ("\t", "\r")):
            assert players(as_text(rows, delimiter, encoding, lineterminator=line_end)) == NAMES


def test_excels_own_hint_names_the_delimiter():
    assert players(b"sep=|\r\n" + as_text(FORM, "|")) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "Mei\nWen\n\nBo\n",
        "Mei, Wen, Bo",
        "Players: Mei、Wen，Bo",
        "Mei\tWen\tBo",
        "1. Mei 2. Wen 3. Bo",
        "Coming on Friday:\n- Mei\n- Wen\n- Bo",
        "#接龙\n周五, 七点, 三楼\n\n1、Mei\n2．Wen\n3) Bo\n4.\n5.",
        "1.\u2060 \u2060Mei\n2.\u2060 \u2060Wen\n3 Bo",
        "No, Wer\n1, Mei\n2, Wen\n3, Bo",
        "#接龙\n周五, 七点, 三楼\n- Mei\n- Wen\n- Bo",
        "#,Wer\n1,Mei\n2,Wen\n3,Bo",
        "Wer,Tel,2026\nMei,555,3\nWen,556,4\nBo,557,5",
        "1. Mei,yes\n2. Wen,no\n3. Bo,yes",
        "14 March\n7 pm\n1. Mei\n2. Wen\n3. Bo",
        "3.14 麻将\n1.Mei\n2.Wen\n3.Bo",
        "0. Mei\n1. Wen\n2. Bo",
        "5. Mei\n7. Wen\n8. Bo",
        "1 - Mei\n2-Wen\n3，Bo",
        "一、Mei\n二、Wen\n十一、Bo",
        "9️⃣ Mei\n🔟 Wen\n1️⃣1️⃣ Bo",
        "Mei，\nWen\nBo",
        "Mei\u2028Wen\x0bBo",
        "Mei <m@example.org>; Wen <w@example.org>; Bo <b@example.org>",
        "```\n| Name | Paid |\n|:--|---|\n| Mei | y |\n| Wen | n |\n| Bo | |\n```",
        "姓名，電話\nMei，1\nWen，2\nBo，3",
        "Player #,Shown as\nT1,Mei\nT2,Wen\nT3,Bo",
        "*Mei*\n_Wen_\n~Bo",
        "Time,Name\n1 Mar 2026,Mei\n2 Mar 2026,Wen\n3 Mar 2026,Bo",
        "14.03.2026 19:05;Mei\n14.03.2026 19:06;Wen\n15.03.2026 08:00;Bo",
        "Wann,Wer\n4 March,Mei\n5 March,Wen\n17 March,Bo",
        "12.5,Mei\n12.5,Wen\n20.5,Bo",
        "Friday club\nNAME\nMei\nWen\nBo",
        "Players,\n1,Mei\n2,Wen\n3,Bo",
        "1,Mei\n2,Wen\n3,Bo",
        "1\tMei\n2\tWen\n3\tBo",
        "Wer;Telefon\nMei;555 01\nWen;555 02\nBo;555 03",
        "Player,Name,Paid\n1,Mei,yes\n2,Wen,\n3,Bo,no\n4,,\nTotal,3,",
        "Name,Your name,Team name\n,Mei,A\n,Wen,A\n,Bo,B",
        "時間戳記,姓名 Name,電郵\n1,Mei,\n2,Wen,\n3,Bo,",
        "序号,1、您的姓名是？,昵称\n1,Mei,a\n2,Wen,b\n3,Bo,c",
        "Place,Player,Total\n1,Mei,8\n2,Wen,0\n3,Bo,-8\n\nTies go by wins,,",
    ],
)
def test_a_list_loads_as_it_was_typed(text):
    assert players(text) == THREE


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("\n".join(NAMES), NAMES),
        ("1. Chan, Tai\n2. Lee, Siu", ["Chan, Tai", "Lee, Siu"]),
        ('Name\n"Chan, Tai"\n"Lee, Siu"', ["Chan, Tai", "Lee, Siu"]),
        ("Surname,First name\nChan,Tai Man\n陳,大文\n,Bo", ["Tai Man Chan", "陳大文", "Bo"]),
        ("Chan, Tai\nLee, Siu", ["Chan, Tai", "Lee, Siu"]),
        ("15. Oli", ["Oli"]),
        ("Mei\n15. Oli", ["Mei", "Oli"]),
        ("姓,名\n李,小龍", ["李小龍"]),
        ("101\n205\n317", ["101", "205", "317"]),
        ("Mei\nWen\nPlayer", ["Mei", "Wen", "Player"]),
        ("Mei", ["Mei"]),
        ("Mei\n7仔\n50 Cent", ["Mei", "7仔", "50 Cent"]),
        ("7仔", ["7仔"]),
        ("1阿明\n2阿強", ["阿明", "阿強"]),
        ("@王芳\u2005@张伟 刘小明", ["王芳", "张伟", "刘小明"]),
        ("陳 大文", ["陳 大文"]),
        ('Mei, Wen, Bo\nLan\n"Chan, Tai, Jr"\nKit', [*THREE, "Lan", "Chan, Tai, Jr", "Kit"]),
    ],
)
def test_names_keep_their_own_commas_and_numbers(text, names):
    assert players(text) == names


def test_any_name_comes_back_from_our_own_standings():
    standings = [[place, name, -place] for place, name in enumerate(AWKWARD_NAMES, 1)]
    assert players(as_csv([["Rank", "Name", "Points a round"], *standings])) == AWKWARD_NAMES


def test_a_plain_list_has_nothing_to_look_at():
    names = [f"Player {number}" for number in range(1, 401)]
    for plain in (names, FOUR, ["陳大文", "Ada Wong", "Ivy", "李小明"]):
        preview = list_preview("\n".join(plain))
        assert (marks_in(preview), preview.outcomes["list"].players) == ({}, plain)


@pytest.mark.parametrize(
    ("text", "marks"),
    [
        (SUNDAY, {"Sunday:": False}),
        (SUNDAY + "Bring snacks!", {"Sunday:": False, "Bring snacks!": False}),
        (SUNDAY + "Reserves:\n1. Kit", {"Sunday:": False, "Reserves:": False, "Kit": False}),
        (SUNDAY + "後備\n1. Kit", {"Sunday:": False, "後備": False, "Kit": False}),
        ("Mei\nWen\nBo\nLan\nReserves:\nKit", {"Reserves:": False, "Kit": False}),
        ("Spring Cup\n4 April\nMei\nWen\nBo\nLan", {"Spring Cup": False, "4 April": False}),
        ("春季盃\n4月4日\nMei\nWen\nBo\nLan", {"春季盃": False, "4月4日": False}),
        ("Spring Cup\n\nMei\nWen\nBo\nLan", {"Spring Cup": False}),
        ("Mei ✅\nWen\n~Kit~\nBo\nLan", {"Mei": True, "Kit": False}),
        ("Mei\nWen\nBo\nLan\nＭＥＩ", {"ＭＥＩ": False}),
        ("Mei\nWen\nBo\nLan\n" + "n" * 41, {"n" * 41: False}),
        ("Name,Mail\nMei,\nWen,\n,a@b.c\nBo,\nLan,", {"Name Mail": False, "a@b.c": False}),
    ],
)
def test_a_warning_is_shown_on_its_row_in_any_language(text, marks):
    for language in LANGUAGES:
        with in_language(language):
            assert players(text) == FOUR
            assert marks_in(list_preview(text)) == marks


def test_a_title_that_is_like_a_name_is_a_player_until_it_is_unticked():
    text = "報名名單\nMei\nWen\nBo"
    assert players(text) == ["報名名單", *THREE]
    assert players(text, ticks={key_of(list_preview(text), 1): False}) == THREE


def test_a_name_unlike_the_others_is_marked_and_a_bare_number_waits_for_its_tick():
    text = "'t Hart\n50 Cent\n007\nMei"
    assert marks_in(list_preview(text)) == {"50 Cent": True, "007": False}
    assert players(text, ticks={key_of(list_preview(text), 3): True}) == text.split("\n")
    assert marks_in(list_preview("Mei\nWen\nBring snacks!")) == {"Bring snacks!": True}
    for pair in ("阿明、阿芳", "Bo & Lan", "Bo/Lan", "Bo, Lan"):
        assert marks_in(list_preview(f"1. Mei\n2. Wen\n3. {pair}")) == {pair: True}


def test_two_columns_are_joined():
    text = "Prénom;Nom;Club\nJean;Dupont;Nord\n大文;陳;Nord"
    assert players(text) == ["Jean", "大文"]
    assert players(text, roles=["name", "surname", "ignore"]) == ["Jean Dupont", "陳大文"]
    assert players(text, roles=["name", "ignore", "name"]) == ["Jean Nord", "大文 Nord"]


def test_a_name_that_comes_twice_is_one_player_until_it_is_ticked_or_changed():
    text = "Time,Wer\n19:05,Mei\n19:06,Wen\n19:30,Mei"
    again = key_of(list_preview(text), 4)
    assert players(text) == ["Mei", "Wen"]
    assert players(text, ticks={again: True}) == ["Mei", "Wen", "Mei (2)"]
    assert players(text, edits={again: {1: "Mei ✅"}}) == ["Mei", "Wen", "Mei ✅"]
    assert players(text, taken=["WEN"]) == ["Mei"]


def test_a_tick_stays_with_its_row_when_lines_are_typed_above_it():
    ticks = {key_of(list_preview("Mei\nWen"), 2): False}
    assert players("Bo\nLan\nMei\nWen", ticks=ticks) == ["Bo", "Lan", "Mei"]


def test_the_shorter_lists_can_be_taken_too():
    text = SUNDAY + "Reserves:\n1. Kit"
    assert list(list_preview(text).menus["lists"].labels) == ["longest", "all"]
    assert players(text, lists="all") == [*FOUR, "Kit"]
    assert players("Table 1:\n1. Mei\n2. Wen\nTable 2:\n1. Bo\n2. Lan") == FOUR


def test_a_line_is_one_name_or_several_as_the_user_says():
    assert players("Chan, Tai Man") == ["Chan", "Tai Man"]
    assert players("Chan, Tai Man", delimiter="lines") == ["Chan, Tai Man"]
    assert players("Mei, Wen\nBo, Lan", delimiter="parts") == FOUR
    assert marks_in(list_preview("Mei、Wen\nBo")) == {"Mei、Wen": True}
    assert players("Mei、Wen\nBo", delimiter="parts") == THREE


def test_a_ticked_row_that_is_no_name_stops_the_list():
    text = "Mei\n" + "n" * 41
    assert list_preview(text, ticks={key_of(list_preview(text), 2): True}).problem[:6] == "Row 2:"
