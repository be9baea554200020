"""Parsed Markdown as a tree of elements, which the page builds without reading any markup."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from markdown_it.tree import SyntaxTreeNode

from chaguan.core.words import ENGLISH, TRADITIONAL

Node = str | dict[str, Any]
"""Text, an element with `tag`, `attributes` and `children`, or a `picture`."""

_EVIDENCE = re.compile(r"\[(\w+)\]")
_CHINESE = re.compile(r"([\u3400-\u9fff]+)")


def element(tag: str, children: list[Node], attributes: dict[str, str] | None = None) -> Node:
    return {"tag": tag, "attributes": attributes or {}, "children": children}


@dataclass(frozen=True)
class Typesetter:
    language: str
    anchors: Iterator[str]
    """One for each heading, in order."""
    address: Callable[[str], str]
    read_picture: Callable[[str], dict[str, Any]]

    def inside(self, parent: SyntaxTreeNode) -> list[Node]:
        return [made for child in parent.children for made in self._set(child)]

    def _set(self, node: SyntaxTreeNode) -> list[Node]:
        match node.type:
            case "text":
                return self._words(node.content)
            case "softbreak":
                return [" "]
            case "code_inline":
                return [{"picture": self.read_picture(node.content)}]
            case "fence":
                figures = [self._figure(line) for line in node.content.splitlines()]
                return [element("div", figures, {"class": "plate"})]
            case _ if node.type == "inline" or node.hidden:
                return self.inside(node)
            case _:
                return [element(node.tag, self.inside(node), self._attributes(node))]

    def _attributes(self, node: SyntaxTreeNode) -> dict[str, str]:
        if node.type == "heading":
            return {"id": next(self.anchors)}
        if node.type == "link":
            return {"href": self.address(str(node.attrs["href"]))}
        # The page's policy allows no `style`, which is how a column's alignment comes.
        return {"class": "number"} if node.attrs.get("style") == "text-align:right" else {}

    def _figure(self, line: str) -> Node:
        notation, caption = line.split(" | ")
        picture = {"picture": self.read_picture(notation.strip())}
        return element("figure", [picture, element("figcaption", self._words(caption))])

    def _words(self, text: str) -> list[Node]:
        """A word in square brackets says what a rule rests on."""
        nodes: list[Node] = []
        for place, part in enumerate(_EVIDENCE.split(text)):
            nodes += [element("small", [part])] if place % 2 else self._by_language(part)
        return nodes

    def _by_language(self, text: str) -> list[Node]:
        """Chinese within English is marked, for its font and for a screen reader's voice."""
        parts = _CHINESE.split(text) if self.language == ENGLISH else [text]
        return [
            element("span", [part], {"lang": TRADITIONAL}) if place % 2 else part
            for place, part in enumerate(parts)
            if part
        ]
