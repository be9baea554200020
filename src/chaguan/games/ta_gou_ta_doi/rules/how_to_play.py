"""How to play, in brief."""

from collections.abc import Iterator, Mapping
from typing import Any

from chaguan.core.words import Paragraph, paragraph


def how_to_play(options: Mapping[str, Any]) -> Iterator[Paragraph]:
    for name in ("aim", options["rules"], "start", "turn", "score"):
        yield paragraph(f"ta-gou-ta-doi.help.{name}")
