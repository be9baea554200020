"""A PostgreSQL database: its lock, its settings, and connecting again.

The lock ends with the connection. So each server writes its name in `owner` as it starts, and one
that comes back to find another name there knows that its tables in memory are out of date.
"""

import secrets
import socket
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import psycopg
from sqlalchemy import URL, Connection, NullPool, create_engine, delete, event, func, select, text
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, IntegrityError

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable
from chaguan.server.storage import database, schema
from chaguan.server.storage.database import Stale, first_line, transaction
from chaguan.server.storage.schema import OWNER

CONNECT_SECONDS = 5
ANSWER_SECONDS = 10.0
LOCK_SECONDS = 2.0

_CHECKS_IN_A_TIMEOUT = 10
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
    """A `Database` on a PostgreSQL server. After a lost connection, its next use makes another."""

    def __init__(self, url: URL) -> None:
        public_url = URL.create("postgresql", host=url.host, port=url.port, database=url.database)
        shown = printable(str(public_url))
        self._name = f"chaguan-{secrets.token_hex(16)}"
        self._connection: Connection | None = None
        self._watchdog = _Watchdog(ANSWER_SECONDS)
        try:
            with _opening_errors(shown):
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
            raise _storage_error(error) from None

    def confirm(self) -> None:
        """Do nothing: a connection that works is to the same database, and still has the lock."""

    def clear_journal(self) -> bool:
        """Do nothing: PostgreSQL clears old rows and its WAL in its own time."""
        return True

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
        """Take the lock, migrate the database, and record this server as its owner."""
        with self._watchdog.timing():
            connection = self._connect()
            # The session of a server that was killed may take a moment to end, so this waits.
            connection.execute(select(func.pg_advisory_lock(_LOCK)))
            of_extensions = set(connection.scalars(_RELATIONS_OF_EXTENSIONS))
            revision = schema.revision_of(connection, shown, ignoring=of_extensions)
        with transaction(connection):
            # A migration may wait for a dump to finish, and then take its time.
            connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
            if revision != schema.latest_revision():
                schema.upgrade(connection)
            self._write_owner(connection)

    def _write_owner(self, connection: Connection) -> None:
        connection.execute(delete(OWNER))
        connection.execute(OWNER.insert().values(name=self._name))

    def _reconnect(self) -> Connection:
        """Connect and take the lock again. Raise `Stale` if another server has come between."""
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
            raise database.Unreachable(first_line(error)) from None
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


class _Watchdog:
    """Cuts a connection that has stopped answering.

    TCP's own time-outs notice a host that has gone, but not a frozen database or a stuck proxy.
    """

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self._socket: socket.socket | None = None
        self._changing = threading.Lock()
        self._closed = threading.Event()
        threading.Thread(target=self._run, name="storage-watchdog", daemon=True).start()

    def watch(self, descriptor: int | None) -> None:
        """Watch this socket from now on, or none."""
        with self._changing:
            if self._socket:
                self._socket.close()
            # The driver may close its own descriptor, whose number then goes to another socket.
            self._socket = None
            if descriptor is not None:
                self._socket = socket.socket(fileno=socket.dup(descriptor))

    @contextmanager
    def timing(self) -> Iterator[None]:
        """Cut the connection if the block takes too long."""
        self._deadline = time.monotonic() + self._seconds
        try:
            yield
        finally:
            self._deadline = None

    def close(self) -> None:
        self._closed.set()
        self.watch(None)

    def _run(self) -> None:
        while not self._closed.wait(self._seconds / _CHECKS_IN_A_TIMEOUT):
            with self._changing, suppress(OSError):
                deadline = self._deadline
                if self._socket and deadline is not None and time.monotonic() > deadline:
                    self._socket.shutdown(socket.SHUT_RDWR)


@contextmanager
def _opening_errors(shown: str) -> Iterator[None]:
    """Raise the block's errors as InvalidInput, which the command line can show."""
    try:
        yield
    except ArgumentError:
        raise InvalidInput("database.bad-url") from None
    except DBAPIError as error:
        if isinstance(error.orig, psycopg.errors.LockNotAvailable):
            raise InvalidInput("database.in-use", path=shown) from None
        raise InvalidInput("database.unusable", path=shown, cause=first_line(error)) from None


def _storage_error(error: DBAPIError) -> database.StorageError:
    if error.connection_invalidated:
        return database.ConnectionLost(first_line(error))
    if isinstance(error, IntegrityError | DataError):
        return database.BadRows(first_line(error))
    if isinstance(error.orig, psycopg.errors.DiskFull):
        return database.DiskFull(first_line(error))
    return database.StorageError(first_line(error))
