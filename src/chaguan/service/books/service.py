"""Finding a book, and where its links lead in the browser."""

import re
from functools import partial
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from chaguan.core.words import ENGLISH
from chaguan.games import GAMES, folder_of, spec_of
from chaguan.service.books.markup import Node, Typesetter
from chaguan.service.books.passages import name_passages

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes"])
_ANOTHER_BOOK = re.compile(r"\.\./\.\./([a-z_]+)/book/[\w-]+\.md")


def open_book(game: str, language: str) -> list[Node]:
    text = parse(source(game, language))
    english = text if language == ENGLISH else parse(source(game, ENGLISH))
    # Every language has the English anchors, so a link or a switch of language keeps its place.
    anchors = dict(zip(slugs(text), slugs(english), strict=True))
    typesetter = Typesetter(
        language, iter(anchors.values()), partial(_address, anchors), spec_of(game).read_picture
    )
    nodes = typesetter.inside(text)
    name_passages(nodes)
    return nodes


def source(game: str, language: str) -> str:
    return (folder_of(game) / "book" / f"{language}.md").read_text(encoding="utf-8")


def parse(markdown: str) -> SyntaxTreeNode:
    return SyntaxTreeNode(_MARKDOWN.parse(markdown))


def slugs(text: SyntaxTreeNode) -> list[str]:
    """The anchors that a code host gives to the headings."""
    headings = (node.children[0].content for node in text.children if node.type == "heading")
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def _address(anchors: dict[str, str], link: str) -> str:
    if link.startswith("#") and (anchor := anchors.get(unquote(link[1:]))):
        return f"#{anchor}"
    book = _ANOTHER_BOOK.fullmatch(link)
    game = book[1].replace("_", "-") if book else None
    if game not in GAMES:
        raise ValueError(f"{link} is neither a heading nor another book")
    return f"/book/{game}"
