"""A book parsed into sections, tables and pictures, found by their headings' English anchors."""

from functools import cache
from typing import NamedTuple

from chaguan.core.words import ENGLISH
from chaguan.service.books import parse, slugs, source


class Cell(NamedTuple):
    text: str
    stressed: list[str]
    pictures: list[str]
    is_number: bool


class Plate(NamedTuple):
    """A fenced block of pictures, each with its caption."""

    label: str
    notations: list[str]
    captions: list[str]


class Book:
    def __init__(self, markdown, anchors=None):
        self.tree = parse(markdown)
        self.anchors = anchors or slugs(self.tree)
        self.sections = {}
        headings = iter(self.anchors)
        for block in self.tree.children:
            if block.type == "heading":
                section = self.sections[next(headings)] = []
            section.append(block)

    def words(self, anchor):
        return " ".join(map(text_of, self.sections[anchor]))

    def tables(self, anchor):
        """Return each table in a section as its rows, the head first."""
        return [rows_of(block) for block in self.sections[anchor] if block.type == "table"]

    def rows(self, anchor, table=0):
        return self.tables(anchor)[table][1:]

    def plates(self, *labels):
        plates = (plate_of(block) for block in self.tree.children if block.type == "fence")
        found = [plate for plate in plates if plate.label in labels]
        assert found, f"no picture is labelled {labels}"
        return found


@cache
def book(game, language=ENGLISH):
    return Book(source(game, language), None if language == ENGLISH else book(game).anchors)


def within(node, kind):
    """Return all the nodes of one type under this one."""
    return [each for each in node.walk() if each.type == kind]


def text_of(node):
    pieces = (each for each in node.walk() if each.type in ("text", "softbreak"))
    text = "".join(each.content if each.type == "text" else " " for each in pieces)
    return text.replace("’", "'")


def rows_of(table):
    return [[_cell(cell) for cell in row.children] for row in within(table, "tr")]


def _cell(node):
    return Cell(
        text=text_of(node).strip(),
        stressed=[text_of(each) for each in within(node, "strong")],
        pictures=[each.content for each in within(node, "code_inline")],
        is_number="right" in node.attrs.get("style", ""),
    )


def plate_of(fence):
    notations, captions = zip(
        *(line.split(" | ") for line in fence.content.splitlines()), strict=True
    )
    return Plate(fence.info, list(notations), list(captions))


def number(cell):
    """Return the number that a cell starts with."""
    return int(cell.text.split()[0].replace("−", "-").removeprefix("×"))
