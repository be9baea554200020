"""What the two kinds of database have in common."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Protocol

from sqlalchemy import Connection


class Database(Protocol):
    """One connection, on which each statement commits by itself, outside a `transaction`."""

    def connected(self) -> AbstractContextManager[Connection]:
        """The connection, with the lock held. The driver's errors come out as `Failure`s."""

    def confirm(self) -> None:
        """Raise `Stale` unless the next server to start would find what has been committed."""

    def abandon(self) -> None:
        """Stop using a database that has gone stale, and save what can be saved."""

    def close(self) -> None:
        """Let go of the connection and the lock. It may be called twice."""


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    try:
        connection.exec_driver_sql("BEGIN")
        yield
        connection.exec_driver_sql("COMMIT")
    except BaseException:
        connection.rollback()
        raise
