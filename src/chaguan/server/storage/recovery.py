"""Keeping the database equal to what was acknowledged, across lost connections."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from chaguan.server.storage import statements
from chaguan.server.storage.database import Database
from chaguan.server.storage.failures import ConnectionLost, Stale
from chaguan.server.storage.rows import Append

T = TypeVar("T")


class Recovery:
    """Everything here waits for the database, and belongs to the storage thread."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Appends that may be stored though nobody was told so. They go before any other work.
        self._unacknowledged: list[Append] = []
        self._latest: Append | None = None
        self._was_cut_off = False
        self._why_stale: str | None = None

    @property
    def is_in_doubt(self) -> bool:
        return bool(self._unacknowledged)

    def store(self, appends: Sequence[Append]) -> None:
        self.run(lambda connection: statements.store(connection, appends), appends)
        self._latest = appends[-1]

    def withdraw(self, append: Append) -> None:
        self._unacknowledged.append(append)
        if self._latest is append:
            self._latest = None

    def run(self, work: Callable[[Connection], T], stores: Sequence[Append] = ()) -> T:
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
                self._put_right(connection)
                sent = stores
                result = work(connection)
                self._confirm(connection, stores)
                return result
        except ConnectionLost:
            self._unacknowledged += sent
            self._was_cut_off = True
            raise
        except Stale as stale:
            self._why_stale = str(stale)
            self._database.abandon()
            raise

    def _confirm(self, connection: Connection, stored: Sequence[Append]) -> None:
        """This comes after the commit, since a file can go at any moment before it."""
        try:
            self._database.confirm()
        except Stale:
            # They will be refused, so they must not be in what is saved.
            with suppress(DBAPIError):
                statements.erase(connection, [*self._unacknowledged, *stored])
            raise

    def _put_right(self, connection: Connection) -> None:
        if self._was_cut_off:
            # After a restore, or a switch to a replica that lagged, appending would leave gaps.
            if self._latest and not statements.is_stored(connection, self._latest):
                raise Stale("it has lost moves that it had stored. Restart this server")
            self._was_cut_off = False
        if self._unacknowledged:
            statements.erase(connection, self._unacknowledged)
            self._unacknowledged = []
