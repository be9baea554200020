"""Each table's append-only log, in SQLite or PostgreSQL."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from chaguan.core.errors import InvalidInput
from chaguan.server.storage.database import Database
from chaguan.server.storage.location import is_postgres, postgres_url, sqlite_path
from chaguan.server.storage.rows import Entry, Receipt
from chaguan.server.storage.sqlite import SQLite
from chaguan.server.storage.store import SqlLogStore

__all__ = ["Entry", "Receipt", "SqlLogStore", "open_storage"]


@contextmanager
def open_storage(path_or_url: str) -> Iterator[SqlLogStore]:
    with closing(open_database(path_or_url)) as database, closing(SqlLogStore(database)) as storage:
        yield storage


def open_database(path_or_url: str) -> Database:
    """The database, up to date, and locked against other servers until it is closed."""
    if not is_postgres(path_or_url):
        return SQLite(sqlite_path(path_or_url))
    url = postgres_url(path_or_url)
    try:
        from chaguan.server.storage.postgres import Postgres
    except ImportError:
        raise InvalidInput("database.no-driver") from None
    return Postgres(url)
