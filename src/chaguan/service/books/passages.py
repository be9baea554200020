"""A book cut into passages for its search: headings, paragraphs, items, rows and captions."""

from collections.abc import Iterator
from typing import Any

from chaguan.service.books.markup import Node

Element = dict[str, Any]

_HEADINGS = {"h2", "h3"}
_PASSAGES = {*_HEADINGS, "p", "li", "tr", "figure"}
_GLOSSARY = "glossary"
_GLOSSARY_NAMES = 2
"""A row of the glossary starts with its term in two languages."""


def name_passages(text: list[Node]) -> None:
    """Give each passage an `anchor`. The translations have the same passages, and so anchors."""
    for number, passage in enumerate(_passages_in(text), 1):
        passage["anchor"] = passage["attributes"].get("id", f"passage-{number}")


def plain_passages(text: list[Node]) -> Iterator[dict[str, Any]]:
    """Each passage's words, the heading above it, and the terms that it explains."""
    heading, section = "", ""
    for passage in _passages_in(text):
        words, children = _words_of(passage), passage["children"]
        if passage["tag"] in _HEADINGS:
            heading, section = words, passage["anchor"]
            kind, terms = "heading", [words]
        elif section == _GLOSSARY and passage["tag"] == "tr":
            kind, terms = _GLOSSARY, [_words_of(cell) for cell in children[:_GLOSSARY_NAMES]]
        else:
            kind, terms = "text", [_words_of(each) for each in _tagged(children, {"strong"})]
        found = {"anchor": passage["anchor"], "heading": heading, "kind": kind}
        yield found | {"words": words, "terms": terms}


def _passages_in(text: list[Node]) -> Iterator[Element]:
    """A table's head is no passage."""
    return (each for each in _tagged(text, {*_PASSAGES, "thead"}) if each["tag"] != "thead")


def _tagged(nodes: list[Node], tags: set[str]) -> Iterator[Element]:
    """The outermost elements with one of those tags."""
    for node in nodes:
        if isinstance(node, str) or "picture" in node:
            continue
        if node["tag"] in tags:
            yield node
        else:
            yield from _tagged(node["children"], tags)


def _words_of(node: Node) -> str:
    """Without pictures, and without the marks that say what a rule rests on."""
    if isinstance(node, str):
        return node
    if "picture" in node or node["tag"] == "small":
        return ""
    parts = [_words_of(child) for child in node["children"]]
    if node["tag"] == "tr":
        return " · ".join(part.strip() for part in parts if part.strip())
    return "".join(parts)
