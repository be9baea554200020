"""How to play, in brief."""

from collections.abc import Iterator, Mapping
from typing import Any

from chaguan.core.brief import Paragraph, paragraph


def in_brief(options: Mapping[str, Any]) -> Iterator[Paragraph]:
    for name in ("aim", options["rules"], "start", "turn", "score"):
        yield paragraph(f"ta-gou-ta-doi.help.{name}")
