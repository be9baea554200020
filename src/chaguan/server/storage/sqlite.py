"""A SQLite database: opening it, its settings, and its errors."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable
from chaguan.server.storage import revisions
from chaguan.server.storage.copying import SYNC_SETTINGS, checked_copy, clear_abandoned_copies
from chaguan.server.storage.database import transaction
from chaguan.server.storage.failures import BadRows, DiskFull, Failure, Stale, reason
from chaguan.server.storage.sqlite_closing import checkpoint, close_safely
from chaguan.server.storage.sqlite_files import SQLiteFiles

# A quota or a limit on a file's size is reported as a failed write, and not as a full disk.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


class SQLite:
    """One connection in all: SQLite before 3.51.3 has a WAL race between two that write."""

    def __init__(self, path: Path) -> None:
        shown = printable(str(path))
        with ExitStack() as held, _explained(shown):
            self._files = held.enter_context(closing(SQLiteFiles(path)))
            clear_abandoned_copies(path.parent)
            self._driver = held.enter_context(closing(_open_file(path)))
            self._connection = held.enter_context(_connect(self._driver))
            revision = revisions.revision_of(self._connection, shown)
            self._claim()
            if revision != revisions.latest():
                self._migrate(revision)
            held.pop_all()
        self._is_open = True

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        # A commit can start a checkpoint, which must not write into another database.
        self._check_contents()
        try:
            yield self._connection
        except (IntegrityError, DataError) as error:
            raise BadRows(reason(error)) from None
        except DBAPIError as error:
            is_full = getattr(error.orig, "sqlite_errorcode", None) in _NO_ROOM
            raise (DiskFull if is_full else Failure)(reason(error)) from None

    def confirm(self) -> None:
        if displaced := self._files.displaced():
            raise Stale(f"{displaced} was deleted, moved or replaced. Restart this server")
        self._check_contents()

    def abandon(self) -> None:
        """The lock stays held, so that no second server starts beside this one."""
        with suppress(OSError):
            self._files.restore_lock_file()
        self._disconnect()

    def close(self) -> None:
        self._disconnect()
        self._files.close()

    def _claim(self) -> None:
        """Set the database up, and write a random number in it by which to know it again."""
        for setting in (*SYNC_SETTINGS, "foreign_keys = ON", "journal_mode = WAL"):
            self._driver.execute(f"PRAGMA {setting}").close()
        # This write also makes a file that can only be read fail now, and not at the first move.
        user_version = 1 + secrets.randbits(30)
        self._driver.execute(f"PRAGMA user_version = {user_version}")
        checkpoint(self._driver, "PASSIVE")
        self._files.lock_database()
        self._files.watch(user_version)

    def _migrate(self, revision: str | None) -> None:
        path = self._files.database
        if revision is not None:
            with checked_copy(self._driver, path.parent) as copy:
                copy.replace(f"{path}.{revision}.backup")
        with transaction(self._connection):
            revisions.upgrade(self._connection)

    def _check_contents(self) -> None:
        if overwritten := self._files.overwritten():
            raise Stale(f"{overwritten} was overwritten. Restart this server")

    def _disconnect(self) -> None:
        if self._is_open:
            self._is_open = False
            close_safely(self._driver, self._files)
            # Closing alone would first try a rollback on the closed driver.
            self._connection.invalidate()
            self._connection.close()


@contextmanager
def _explained(shown: str) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise InvalidInput("database.in-use", path=shown) from None
    except OSError as error:
        raise InvalidInput("database.unwritable", path=shown, cause=error.strerror) from None
    except (DBAPIError, sqlite3.Error) as error:
        raise InvalidInput("database.unusable", path=shown, cause=reason(error)) from None


def _open_file(path: Path) -> sqlite3.Connection:
    driver = sqlite3.connect(path, check_same_thread=False)
    # A damaged byte must spoil its own table. The driver's error would quote the text.
    driver.text_factory = lambda text: text.decode(errors="surrogateescape")
    return driver


def _connect(driver: sqlite3.Connection) -> Connection:
    engine = create_engine(
        URL.create("sqlite"),
        creator=lambda: driver,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
    )
    return engine.connect()
