"""A SQLite database: opening it, and closing it so that one whole file is left."""

import logging
import secrets
import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from filelock import Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable
from chaguan.server.storage import schema
from chaguan.server.storage.backup import (
    OWNER_ONLY,
    SYNC_SETTINGS,
    checked_copy,
    clear_abandoned_copies,
    rename_without_replacing,
)
from chaguan.server.storage.database import (
    BadRows,
    DiskFull,
    Stale,
    StorageError,
    first_line,
    transaction,
)
from chaguan.server.storage.sqlite_files import SQLiteFiles

# A quota or a limit on a file's size is reported as a failed write, and not as a full disk.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)

_log = logging.getLogger(__name__)


class SQLite:
    """A `Database` in a file.

    It has one connection in all, since SQLite before 3.51.3 has a WAL race between two that write.
    """

    def __init__(self, path: Path) -> None:
        shown = printable(str(path))
        with ExitStack() as held, _opening_errors(shown):
            self._files = held.enter_context(closing(SQLiteFiles(path)))
            clear_abandoned_copies(path.parent)
            self._driver = held.enter_context(closing(_open_file(path)))
            self._connection = held.enter_context(_connect(self._driver))
            revision = schema.revision_of(self._connection, shown)
            self._claim()
            if revision != schema.latest_revision():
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
            raise BadRows(first_line(error)) from None
        except DBAPIError as error:
            is_full = getattr(error.orig, "sqlite_errorcode", None) in _NO_ROOM
            raise (DiskFull if is_full else StorageError)(first_line(error)) from None

    def confirm(self) -> None:
        if displaced := self._files.displaced():
            raise Stale(f"{displaced} was deleted, moved or replaced. Restart this server")
        self._check_contents()

    def abandon(self) -> None:
        """Disconnect, but keep the lock, so that no second server starts beside this one."""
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
        _checkpoint(self._driver, "PASSIVE")
        self._files.lock_database()
        self._files.watch(user_version)

    def _migrate(self, revision: str | None) -> None:
        """Migrate the database, having first copied it beside itself unless it is empty."""
        path = self._files.database
        if revision is not None:
            with checked_copy(self._driver, path.parent) as copy:
                copy.replace(f"{path}.{revision}.backup")
        with transaction(self._connection):
            schema.upgrade(self._connection)

    def _check_contents(self) -> None:
        if overwritten := self._files.overwritten():
            raise Stale(f"{overwritten} was overwritten. Restart this server")

    def _disconnect(self) -> None:
        if self._is_open:
            self._is_open = False
            _close_safely(self._driver, self._files)
            # Closing alone would first try a rollback on the closed driver.
            self._connection.invalidate()
            self._connection.close()


@contextmanager
def _opening_errors(shown: str) -> Iterator[None]:
    """Raise the block's errors as InvalidInput, which the command line can show."""
    try:
        yield
    except Timeout:
        raise InvalidInput("database.in-use", path=shown) from None
    except OSError as error:
        raise InvalidInput("database.unwritable", path=shown, cause=error.strerror) from None
    except (DBAPIError, sqlite3.Error) as error:
        raise InvalidInput("database.unusable", path=shown, cause=first_line(error)) from None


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


def _close_safely(driver: sqlite3.Connection, files: SQLiteFiles) -> None:
    """Close the connection, save what can be saved of lost files, and log what was done."""
    try:
        # On Windows, SQLite can delete the WAL only once our own handle is closed.
        with closing(driver), files.wal_file:
            if overwritten := files.overwritten():
                _set_wal_aside(files, overwritten)
            elif not files.is_in_place(files.database):
                _rescue_database(driver, files)
            else:
                _merge_wal(driver, files)
    except (OSError, sqlite3.Error) as error:
        _log.error("%s could not be left whole: %s", files.database, first_line(error))


def _checkpoint(driver: sqlite3.Connection, mode: str = "TRUNCATE") -> bool:
    """Copy the WAL into the database, and return whether all of it went."""
    _, frames, copied = driver.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    return bool(frames == copied >= 0)


def _merge_wal(driver: sqlite3.Connection, files: SQLiteFiles) -> None:
    """Move the WAL's contents into the database.

    SQLite does this itself as it closes, but not if another program has the database open.
    """
    is_whole, has_wal = _checkpoint(driver), files.is_in_place(files.wal)
    if is_whole and not has_wal:
        _log.warning("%s was lost, but all that it held is in %s", files.wal, files.database)
    elif not has_wal:
        _save_copy(driver, _dated(files.database, "rescued"))
    elif not is_whole:
        _log.warning("Another program is reading the database, so keep %s with it", files.wal)


def _rescue_database(driver: sqlite3.Connection, files: SQLiteFiles) -> None:
    """Save a lost file, which the connection can still read, in its old place if that is free."""
    # A file that was only moved should be whole too.
    _checkpoint(driver)
    # SQLite would apply these to whichever database it next found beside them.
    for path in (files.wal, files.shm):
        if files.is_in_place(path):
            path.unlink()
    is_taken = files.database.exists() or files.wal.exists()
    _save_copy(driver, _dated(files.database, "rescued") if is_taken else files.database)


def _save_copy(driver: sqlite3.Connection, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with checked_copy(driver, target.parent) as copy:
        rename_without_replacing(copy, target)
    _log.warning("Everything that this server had stored is saved in %s", target)


def _set_wal_aside(files: SQLiteFiles, overwritten: Path) -> None:
    """Move the WAL's contents to another file, since it no longer belongs with the database.

    A checkpoint would ruin the database. Python 3.11 cannot turn off the one on closing, but that
    stops at an empty WAL.
    """
    try:
        files.wal_file.seek(0)
        kept = _dated(files.wal, "unused")
        kept.touch(OWNER_ONLY)
        kept.write_bytes(files.wal_file.readall())
    finally:
        files.wal_file.truncate(0)
    _log.error("%s was overwritten, and what it held before cannot be saved", overwritten)


def _dated(path: Path, ending: str) -> Path:
    return Path(f"{path}.{time.strftime('%Y-%m-%d-%H%M%S')}.{ending}")
