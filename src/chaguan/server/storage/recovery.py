"""Keeps the database equal to what was acknowledged, across lost connections.

If a connection is lost during a commit, nobody knows whether the commit happened. So the rows of
each append bear a stamp, and those in doubt are deleted before any other work.
"""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from chaguan.server.storage import statements
from chaguan.server.storage.database import ConnectionLost, Database, Stale
from chaguan.server.storage.statements import Append

T = TypeVar("T")


class Recovery:
    """Runs statements on a database. Its methods block, and belong to the storage thread."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Appends that may be stored, though nobody was told so.
        self._unacknowledged: list[Append] = []
        self._latest: Append | None = None
        self._was_disconnected = False
        self._why_stale: str | None = None

    @property
    def has_rows_to_undo(self) -> bool:
        return bool(self._unacknowledged)

    def store(self, appends: Sequence[Append]) -> None:
        """Commit all of the appends, or raise a StorageError and leave none."""
        self.run(lambda connection: statements.insert(connection, appends), appends)
        self._latest = appends[-1]

    def withdraw(self, append: Append) -> None:
        """Have the append deleted before the next statement."""
        self._unacknowledged.append(append)
        if self._latest is append:
            self._latest = None

    def delete_log(self, log_id: str, connection: Connection) -> None:
        """Delete a log, whose latest append is then not missed. Give this to `run`."""
        if self._latest and self._latest.log_id == log_id:
            self._latest = None
        statements.delete_log(log_id, connection)

    def run(self, work: Callable[[Connection], T], stores: Sequence[Append] = ()) -> T:
        """Return the result of the work. `stores` are the appends that it inserts."""
        try:
            return self._attempt(work, stores)
        except ConnectionLost:
            # The database may be well, and only have dropped this connection.
            return self._attempt(work, stores)

    def _attempt(self, work: Callable[[Connection], T], stores: Sequence[Append]) -> T:
        if self._why_stale:
            raise Stale(self._why_stale)
        sent: Sequence[Append] = ()
        try:
            with self._database.connected() as connection:
                self._repair(connection)
                sent = stores
                result = work(connection)
                self._confirm(connection, stores)
                return result
        except ConnectionLost:
            self._unacknowledged += sent
            self._was_disconnected = True
            raise
        except Stale as stale:
            self._why_stale = str(stale)
            self._database.abandon()
            raise

    def _confirm(self, connection: Connection, stored: Sequence[Append]) -> None:
        """Check the database after the commit, since a file can go at any moment before it."""
        try:
            self._database.confirm()
        except Stale:
            # They will be refused, so they must not be in what is saved.
            with suppress(DBAPIError):
                statements.undo(connection, [*self._unacknowledged, *stored])
            raise

    def _repair(self, connection: Connection) -> None:
        """Check that nothing acknowledged has been lost, and delete what was not acknowledged."""
        if self._was_disconnected:
            # After a restore, or a switch to a replica that lagged, appending would leave gaps.
            if self._latest and not statements.is_stored(connection, self._latest):
                raise Stale("it has lost moves that it had stored. Restart this server")
            self._was_disconnected = False
        if self._unacknowledged:
            statements.undo(connection, self._unacknowledged)
            self._unacknowledged = []
