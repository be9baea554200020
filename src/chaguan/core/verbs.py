"""Finding the verb at the start of a typed action."""

from collections.abc import Mapping, Sequence

from chaguan.core.errors import IllegalAction
from chaguan.core.text import quote


def split_verb(text: str, verbs: Mapping[str, Sequence[str]]) -> tuple[str, str]:
    """The verb of folded `text`, and what follows it. `verbs` gives each one's other words."""
    text = text.replace("!", " ").strip()
    spellings = {word: verb for verb, words in verbs.items() for word in (verb, *words)}
    for word in sorted(spellings, key=len, reverse=True):
        if text.startswith(word):
            return spellings[word], text.removeprefix(word).strip()
    raise IllegalAction("unknown-verb", text=quote(text), choices=list(verbs))
