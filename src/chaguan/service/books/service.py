"""Finding a book, and where its links lead in the browser."""

import re
from functools import partial
from importlib import import_module
from importlib.resources import files
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode

from chaguan.games import PACKAGES
from chaguan.locales import ENGLISH
from chaguan.server.book.passages import name_passages
from chaguan.server.book.typesetting import Node, Typesetter

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "typographer": True})
_MARKDOWN.enable(["table", "smartquotes"])
_ANOTHER_BOOK = re.compile(r"([a-z-]+)\.md")


def open_book(game: str, language: str) -> list[Node]:
    text = parse(source(game, language))
    english = text if language == ENGLISH else parse(source(game, ENGLISH))
    # Every language has the English anchors, so a link or a switch of language keeps its place.
    anchors = dict(zip(slugs(text), slugs(english), strict=True))
    pictures = import_module(f"{__package__}.pictures.{PACKAGES[game]}")
    typesetter = Typesetter(
        language, iter(anchors.values()), partial(_address, anchors), pictures.read
    )
    nodes = typesetter.inside(text)
    name_passages(nodes)
    return nodes


def source(game: str, language: str) -> str:
    return files("chaguan").joinpath("books", language, f"{game}.md").read_text(encoding="utf-8")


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
    if book is None or book[1] not in PACKAGES:
        raise ValueError(f"{link} is neither a heading nor another book")
    return f"/book/{book[1]}"
