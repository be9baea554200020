"""What holds for every book, in every language."""

import re
from urllib.parse import unquote

import pytest

from chaguan.core.words import ENGLISH, LANGUAGES, SIMPLIFIED, TRADITIONAL, written_entries
from chaguan.games import GAMES, find_rulebook, folder_of, spec_of
from chaguan.service import books
from tests.books.parsed import Book, book, plate_of, rows_of, text_of, within
from tests.words.translating import narrow_punctuation

CHINESE = [TRADITIONAL, SIMPLIFIED]
MARKS = {
    ENGLISH: ["ours", "inferred", "departs"],
    TRADITIONAL: ["自訂", "推斷", "改動"],
    SIMPLIFIED: ["自定", "推断", "改动"],
}
every_game = pytest.mark.parametrize("game", GAMES)


def outline(text, language):
    """Return all that a translation must keep, which is everything but the words."""
    anchors = dict(zip(books.slugs(text.tree), text.anchors, strict=True))

    def kept(block):
        if block.type == "fence":
            return plate_of(block)[:2]
        links = [unquote(link.attrs["href"]) for link in within(block, "link")]
        # A link to another book must be to that book in the same language.
        links = [link.replace(f"/{language}.md", "/LANGUAGE.md") for link in links]
        marks = re.findall(r"\[(\w+)\]", text_of(block))
        rows = rows_of(block)
        return (
            block.tag,
            len(block.children),
            [anchors.get(link.removeprefix("#"), link) for link in links],
            sorted(MARKS[language].index(mark) for mark in marks),
            [[cell.text if cell.is_number else cell.pictures for cell in row] for row in rows[1:]],
        )

    return {anchor: list(map(kept, blocks)) for anchor, blocks in text.sections.items()}


def every_node(nodes):
    for node in nodes:
        yield node
        if "children" in node and not isinstance(node, str):
            yield from every_node(node["children"])


@every_game
@pytest.mark.parametrize("language", CHINESE)
def test_a_translation_has_the_same_sections_pictures_and_figures(game, language):
    assert outline(book(game, language), language) == outline(book(game), ENGLISH)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [
        ("`66`", "`11`"),
        ("55 55 |", "33 33 |"),
        ("| ×2 |", "| ×3 |"),
        ("[自訂]", ""),
        ("(#結法)", "(#一場)"),
    ],
)
def test_a_translation_that_strays_is_noticed(right, wrong):
    english = book("heaven-nine")
    spoiled = books.source("heaven-nine", TRADITIONAL).replace(right, wrong, 1)
    assert outline(Book(spoiled, english.anchors), TRADITIONAL) != outline(english, ENGLISH)


@every_game
def test_the_glossaries_have_the_same_terms(game):
    terms = {
        language: [(row[0].text, row[1].text) for row in book(game, language).rows("glossary")]
        for language in LANGUAGES
    }
    english = [term for term, _ in terms[ENGLISH]]
    assert english == sorted(english, key=str.lower)
    assert [(term, chinese) for chinese, term in terms[TRADITIONAL]] == terms[ENGLISH]
    assert [term for _, term in terms[SIMPLIFIED]] == english


@pytest.mark.parametrize(
    ("game", "terms"),
    [
        ("shuanglu", "pips, bar, step, lone horse, in hand, caller, head start, third beam"),
        ("mahjong", "claim, wait, unseen, share, replacement, half flush, half spicy, exposed"),
        ("heaven-nine", "multiplier, streak, ending, shut out, rank, unseen"),
        ("ta-gou-ta-doi", "stock, partner, identical, unseen"),
    ],
)
def test_the_glossary_has_the_words_that_the_table_and_the_coach_use(game, terms):
    explained = {row[0].text for row in book(game).rows("glossary")}
    assert set(terms.split(", ")) <= explained


@every_game
def test_the_search_has_the_same_passages_in_each_language_and_the_page_has_each(server, game):
    translations = server.http.get("/book/passages.json").json()[game]
    outlines = []
    for language in LANGUAGES:
        passages = translations[language]
        nodes = every_node(server.http.get(f"/book/{game}/{language}.json").json()["text"])
        anchors = [node["anchor"] for node in nodes if isinstance(node, dict) and "anchor" in node]
        assert [passage["anchor"] for passage in passages] == anchors
        assert len(set(anchors)) == len(anchors)
        glossary = [passage["terms"] for passage in passages if passage["kind"] == "glossary"]
        rows = book(game, language).rows("glossary")
        assert glossary == [[cell.text for cell in row[:2]] for row in rows]
        outlines.append([(passage["anchor"], passage["kind"]) for passage in passages])
    assert outlines == [outlines[0]] * len(LANGUAGES)


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_a_book_names_every_rule_set_as_the_menu_does(game, language):
    (rules,) = (option for option in find_rulebook(game).options if option.name == "rules")
    names = [written_entries(language)[f"{game}.rules.{name}"] for name in rules.choices]
    text = books.source(game, language).lower()
    assert [name for name in names if name.lower() not in text] == []


@every_game
@pytest.mark.parametrize(
    ("language", "encoding", "carved_or_rare"),
    [(TRADITIONAL, "big5hkscs", "拪"), (SIMPLIFIED, "gb2312", "萬發帥將俥車傌馬砲冧吔拪啰囋阇")],
    ids=CHINESE,
)
def test_chinese_keeps_to_its_script_and_punctuation(game, language, encoding, carved_or_rare):
    text = books.source(game, language)
    characters = set(re.findall(r"[\u3400-\u9fff]", text)) - set(carved_or_rare)
    assert [each for each in characters if not each.encode(encoding, "ignore")] == []
    lines = map(text_of, within(book(game, language).tree, "inline"))
    assert narrow_punctuation({}, {line: line for line in lines}) == set()
    assert within(book(game, language).tree, "softbreak") == []


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_server_renders_every_picture_and_link(server, game, language):
    """Rendering a picture checks it against the rules."""
    nodes = list(every_node(server.http.get(f"/book/{game}/{language}.json").json()["text"]))
    words = "".join(node for node in nodes if isinstance(node, str))
    assert not re.search(r"[*`\[\]|]", words)
    parts = [node for node in nodes if isinstance(node, dict)]
    tree = book(game, language).tree
    lines = sum(len(plate_of(fence).notations) for fence in within(tree, "fence"))
    assert sum("picture" in part for part in parts) == lines + len(within(tree, "code_inline"))

    attributes = [part.get("attributes", {}) for part in parts]
    anchors = [each["id"] for each in attributes if "id" in each]
    assert anchors == list(book(game).sections)
    assert anchors[-2:] == ["glossary", "sources"]
    places = {f"#{anchor}" for anchor in anchors} | {f"/book/{other}" for other in GAMES}
    assert {each["href"] for each in attributes if "href" in each} <= places


@pytest.mark.parametrize(
    ("game", "notation", "cause"),
    [
        ("mahjong", "8z", "8z"),
        ("mahjong", "111m 11m", "1m"),
        ("heaven-nine", "66 70", "70"),
        ("heaven-nine", "42, 42", "42"),
        ("ta-gou-ta-doi", "b1", "b1"),
        ("ta-gou-ta-doi", "ring r2 r2", "r2"),
        ("shuanglu", "dice 17", "17"),
        ("shuanglu", "pattern of ping", "no pattern"),
        ("shuanglu", "white 24:2; black 6:2; throw 52; play 24/19 24/22", "19"),
    ],
)
def test_an_impossible_picture_is_refused(game, notation, cause):
    with pytest.raises(ValueError, match=cause):
        spec_of(game).read_picture(notation)


def test_markup_stays_text_and_a_link_stays_among_the_books(monkeypatch):
    monkeypatch.setattr(books, "source", lambda *_: "<b>tea</b>")
    (paragraph,) = books.render("mahjong", ENGLISH)
    assert paragraph["children"] == ["<b>tea</b>"]
    for link in ("../../go/book/en.md", "go.md", "#nowhere"):
        monkeypatch.setattr(books, "source", lambda *_, link=link: f"[tea]({link})")
        with pytest.raises(ValueError, match=link):
            books.render("mahjong", ENGLISH)


@pytest.mark.parametrize("path", ["go", "majiang", "go/en.json", "mahjong/fr.json"])
def test_there_is_no_other_book(server, path):
    refused = server.http.get(f"/book/{path}")
    assert (refused.status_code, refused.json()["code"]) == (404, "server.no-route")


@every_game
def test_the_docs_lead_to_the_book_and_its_headings(game, pytestconfig):
    page = (pytestconfig.rootpath / "docs" / f"{game}.md").read_text(encoding="utf-8")
    links = re.findall(rf"games/{folder_of(game).name}/book/([\w-]+)\.md(?:#([\w-]+))?", page)
    assert {language for language, _ in links} == set(LANGUAGES)
    assert {anchor for _, anchor in links if anchor} <= set(book(game).anchors)
