"""How a database fails: what players are told, and what goes to the log."""

import logging
import time

from sqlalchemy.exc import DBAPIError

from chaguan.core.errors import Refusal
from chaguan.core.text import printable

QUIET_SECONDS = 60.0

_log = logging.getLogger(__name__)


class Failure(Exception):
    """Its text may name a host or a file, so a player is told only the `cause`."""

    cause = "other"

    def refusal(self) -> Refusal:
        return Refusal("server.storage-failed", cause=self.cause)


class BadRows(Failure):
    """The database works, but will not take these rows."""


class DiskFull(Failure):
    cause = "full"


class Unreachable(Failure):
    cause = "unreachable"


class ConnectionLost(Unreachable):
    """Whatever was sent may have been committed, or not."""


class Stale(Failure):
    """The database has changed behind this server, whose tables in memory are now wrong."""

    cause = "stale"


def reason(error: Exception) -> str:
    """The driver's first line. The lines after it may quote a row, with a seed in it."""
    original = error.orig if isinstance(error, DBAPIError) else error
    first_line = str(original).partition("\n")[0]
    return printable(" ".join(first_line.split()).rstrip("."))


class FailureLog:
    """Logs when trouble starts and ends: for each kind, at most once in `QUIET_SECONDS`."""

    def __init__(self) -> None:
        self._ongoing: set[str] = set()
        self._quiet_until: dict[str, float] = {}

    def failed(self, failure: Failure) -> None:
        now = time.monotonic()
        if failure.cause in self._ongoing or now < self._quiet_until.get(failure.cause, now):
            return
        self._ongoing.add(failure.cause)
        self._quiet_until[failure.cause] = now + QUIET_SECONDS
        _log.error("The database failed, so moves are being refused: %s", failure)

    def wrote(self) -> None:
        if self._ongoing:
            self._ongoing.clear()
            _log.warning("The database is storing moves again")
