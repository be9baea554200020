"""Finding the verb at the start of a typed action."""

import re
from collections.abc import Mapping, Sequence

from chaguan.core.errors import IllegalAction
from chaguan.core.text import quote


def split_verb(text: str, verbs: Mapping[str, Sequence[str]]) -> tuple[str, str]:
    """The verb of folded `text`, and what follows it. `verbs` gives each one's other words."""
    text = text.replace("!", " ").strip()
    spellings = {word: verb for verb, words in verbs.items() for word in (verb, *words)}
    for word in sorted(spellings, key=len, reverse=True):
        rest = text.removeprefix(word)
        runs_on = word.isascii() and re.match("[a-z](?![0-9])", rest)
        if text.startswith(word) and not runs_on:
            return spellings[word], rest.strip()
    raise IllegalAction("unknown-verb", text=quote(text), choices=list(verbs))
