"""The service's `LogStore`, in SQLite or PostgreSQL. `store.py` is the place to start reading."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from chaguan.core.errors import InvalidInput
from chaguan.server.storage.database import Database, is_postgres, postgres_url, sqlite_path
from chaguan.server.storage.sqlite import SQLite
from chaguan.server.storage.store import SqlLogStore


@contextmanager
def open_storage(path_or_url: str) -> Iterator[SqlLogStore]:
    """Open the store that `--db` names, for the length of the block."""
    with closing(open_database(path_or_url)) as database, closing(SqlLogStore(database)) as store:
        yield store


def open_database(path_or_url: str) -> Database:
    """Open and migrate the database, and lock it against other servers until it is closed."""
    if not is_postgres(path_or_url):
        return SQLite(sqlite_path(path_or_url))
    url = postgres_url(path_or_url)
    try:
        from chaguan.server.storage.postgres import Postgres
    except ImportError:
        raise InvalidInput("database.no-driver") from None
    return Postgres(url)
