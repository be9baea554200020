"""Recognising the names that Chaguan makes up for players, which a record keeps in English."""

from collections.abc import Mapping
from typing import NamedTuple

from chaguan.bots import LEVELS
from chaguan.core.words import ENGLISH, in_language, say


class DefaultName(NamedTuple):
    """The catalogue's entry for such a name, so that it can be shown in another language."""

    key: str
    values: Mapping[str, object]
    is_bot: bool = False
    level: str | None = None


def default_name_entry(name: str | None, seat: int) -> DefaultName | None:
    """Return how a record's name for this seat was made up, or None if a person chose it."""
    candidates = [
        DefaultName("terminal.you", {}),
        DefaultName("player", {"number": seat + 1}),
        DefaultName(f"bot-name.{seat}", {}, is_bot=True),
        *(
            DefaultName("bot-with-level", {"seat": seat, "level": level}, is_bot=True, level=level)
            for level in LEVELS
        ),
    ]
    with in_language(ENGLISH):
        return next((each for each in candidates if say(each.key, each.values) == name), None)
