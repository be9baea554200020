"""The errors that can stop a run once it has begun."""

import traceback
from concurrent.futures import BrokenExecutor
from pathlib import Path

from chaguan.core.errors import Refusal
from chaguan.core.text import printable
from chaguan.core.words import say

_LONGEST_CAUSE = 500
_MOST_FRAMES = 20


class BotFailed(Refusal):
    """A bot raised, exited or played illegally.

    `values` has `bot`, `deal`, `seat` and `position`, which `Game.from_text` reads.
    """

    def __str__(self) -> str:
        values = dict(self.values)
        # The rules' reason is worded here, since a worker does not know the reader's language.
        if refusal := values.get("refusal"):
            values["reason"] = str(Refusal(refusal["code"], **refusal["values"]))
        lines = [say(f"error.{self.code}", values), say("arena.position", values)]
        return "\n".join([*lines, *values.get("frames", ())])


class WorkersFailed(Refusal, BrokenExecutor):
    """The executor could not do its work."""


def cause_of(error: BaseException) -> str:
    """Describe another's exception in one line, with no control characters."""
    try:
        message = " ".join(str(error).split())
    except Exception:
        message = ""
    if len(message) > _LONGEST_CAUSE:
        message = message[:_LONGEST_CAUSE] + "…"
    kind = type(error).__name__
    return printable(f"{kind}: {message}" if message else kind)


def frames_of(error: BaseException) -> list[str]:
    """Return the lines of a traceback, without the arena's own frames."""
    arena = Path(__file__).parent
    frames = traceback.extract_tb(error.__traceback__)
    theirs = [frame for frame in frames if Path(frame.filename).parent != arena]
    text = "".join(traceback.format_list(theirs[-_MOST_FRAMES:]))
    return [printable(line) for line in text.splitlines()]
