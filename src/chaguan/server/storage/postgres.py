"""A PostgreSQL database: its lock, its settings, and connecting again.

The lock ends with the connection. So each server writes its name in `owner` as it starts, and one
that comes back to find another name there knows that its tables in memory are out of date.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

import psycopg
from sqlalchemy import URL, Connection, NullPool, create_engine, delete, event, func, select, text
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, IntegrityError

from chaguan.core.errors import InvalidInput
from chaguan.server.storage import revisions
from chaguan.server.storage.database import transaction
from chaguan.server.storage.failures import (
    BadRows,
    ConnectionLost,
    DiskFull,
    Failure,
    Stale,
    Unreachable,
    reason,
)
from chaguan.server.storage.location import without_secrets
from chaguan.server.storage.schema import OWNER
from chaguan.server.storage.watchdog import Watchdog

CONNECT_SECONDS = 5
ANSWER_SECONDS = 10.0
LOCK_SECONDS = 2.0

_LOCK = int.from_bytes(b"chaguan")
_SETTINGS = """
    SET synchronous_commit = on;
    SET lock_timeout = {lock_milliseconds};
    -- If this machine loses power, the database frees the lock in 25 s, and not in two hours.
    SET tcp_keepalives_idle = 10;
    SET tcp_keepalives_interval = 5;
    SET tcp_keepalives_count = 3;
    SET tcp_user_timeout = 25000
"""
_END_OUR_OTHER_SESSIONS = text("""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE application_name = :name AND usename = session_user AND pid <> pg_backend_pid()
""")
# A host may put an extension's views and tables, such as pg_stat_statements, in every database.
_RELATIONS_OF_EXTENSIONS = text("""
    SELECT relname FROM pg_class JOIN pg_depend ON objid = pg_class.oid
    WHERE classid = 'pg_class'::regclass AND deptype = 'e' AND pg_table_is_visible(pg_class.oid)
""")


class Postgres:
    def __init__(self, url: URL) -> None:
        shown = without_secrets(url)
        self._name = f"chaguan-{secrets.token_hex(16)}"
        self._connection: Connection | None = None
        self._watchdog = Watchdog(ANSWER_SECONDS)
        try:
            with _explained(shown):
                self._create_engine(url)
                self._take_over(shown)
        except BaseException:
            self.close()
            raise

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        connection = self._connection or self._reconnect()
        try:
            with self._watchdog.timing():
                yield connection
        except DBAPIError as error:
            if error.connection_invalidated:
                self._disconnect()
            raise _failure(error) from None

    def confirm(self) -> None:
        """A connection that still works is to the same database, and still has the lock."""

    def abandon(self) -> None:
        self.close()

    def close(self) -> None:
        self._disconnect()
        self._watchdog.close()

    def _create_engine(self, url: URL) -> None:
        self._engine = create_engine(
            url,
            poolclass=NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            use_native_hstore=False,
            connect_args={
                "application_name": self._name,
                "client_encoding": "utf8",
                "connect_timeout": url.query.get("connect_timeout", CONNECT_SECONDS),
            },
        )

        # This comes before SQLAlchemy's own first queries, which could hang too.
        @event.listens_for(self._engine, "connect", insert=True)
        def watch(driver: psycopg.Connection, record: object) -> None:
            self._watchdog.watch(driver.fileno())

    def _take_over(self, shown: str) -> None:
        with self._watchdog.timing():
            connection = self._connect()
            # The session of a server that was killed may take a moment to end, so this waits.
            connection.execute(select(func.pg_advisory_lock(_LOCK)))
            of_extensions = set(connection.scalars(_RELATIONS_OF_EXTENSIONS))
            revision = revisions.revision_of(connection, shown, ignoring=of_extensions)
        with transaction(connection):
            # A migration may wait for a dump to finish, and then take its time.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            if revision != revisions.latest():
                revisions.upgrade(connection)
            self._sign(connection)

    def _sign(self, connection: Connection) -> None:
        connection.execute(delete(OWNER))
        connection.execute(OWNER.insert().values(name=self._name))

    def _reconnect(self) -> Connection:
        try:
            with self._watchdog.timing():
                connection = self._connect()
                # The database may not know that the old session is lost. It still has the lock,
                # so once we have that, nothing that was sent on it can be committed any more.
                connection.execute(_END_OUR_OTHER_SESSIONS, {"name": self._name})
                # The first look spares the wait for a lock that another server is holding.
                self._check_owner(connection)
                connection.execute(select(func.pg_advisory_lock(_LOCK)))
                self._check_owner(connection)
        except DBAPIError as error:
            self._disconnect()
            raise Unreachable(reason(error)) from None
        except BaseException:
            self._disconnect()
            raise
        return connection

    def _check_owner(self, connection: Connection) -> None:
        if connection.scalar(select(OWNER.c.name)) != self._name:
            raise Stale("another server has used it meanwhile. Stop or restart this one")

    def _connect(self) -> Connection:
        self._connection = self._engine.connect()
        settings = _SETTINGS.format(lock_milliseconds=round(LOCK_SECONDS * 1000))
        self._connection.exec_driver_sql(settings)
        return self._connection

    def _disconnect(self) -> None:
        if self._connection is not None:
            # Closing alone would first send a rollback, and wait for its answer.
            self._connection.invalidate()
            self._connection.close()
            self._connection = None
        self._watchdog.watch(None)


@contextmanager
def _explained(shown: str) -> Iterator[None]:
    try:
        yield
    except ArgumentError:
        raise InvalidInput("database.bad-url") from None
    except DBAPIError as error:
        if isinstance(error.orig, psycopg.errors.LockNotAvailable):
            raise InvalidInput("database.in-use", path=shown) from None
        raise InvalidInput("database.unusable", path=shown, cause=reason(error)) from None


def _failure(error: DBAPIError) -> Failure:
    if error.connection_invalidated:
        return ConnectionLost(reason(error))
    if isinstance(error, IntegrityError | DataError):
        return BadRows(reason(error))
    if isinstance(error.orig, psycopg.errors.DiskFull):
        return DiskFull(reason(error))
    return Failure(reason(error))
