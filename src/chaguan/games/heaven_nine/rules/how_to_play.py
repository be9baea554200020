"""How to play, in brief."""

from collections.abc import Iterator, Mapping
from typing import Any

from chaguan.core.words import Paragraph, paragraph


def how_to_play(options: Mapping[str, Any]) -> Iterator[Paragraph]:
    names = [
        "aim",
        "lead-whole" if options["whole_set_lead"] else "lead-any",
        "must-beat" if options["must_beat"] else "may-beat",
        "trick",
        "shut-out",
        f"knights.{options['rules']}",
        "score",
        "supreme",
        *(["scholar-supreme"] if options["scholar_supreme"] else []),
        f"endings.{options['rules']}",
    ]
    return (paragraph(f"heaven-nine.help.{name}") for name in names)
