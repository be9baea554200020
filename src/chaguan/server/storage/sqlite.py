"""A SQLite file: its lock, its settings, and its errors."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, NullPool, create_engine
from sqlalchemy.exc import DataError, DBAPIError, IntegrityError

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable
from chaguan.server.storage import revisions
from chaguan.server.storage.backup import OWNER_ONLY, checked_copy
from chaguan.server.storage.database import transaction
from chaguan.server.storage.failures import BadRows, DiskFull, Failure, reason

# A quota or a limit on a file's size is reported as a failed write, and not as a full disk.
_NO_ROOM = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_WRITE, sqlite3.SQLITE_IOERR_SHMSIZE)


class SQLite:
    """One connection in all: SQLite before 3.51.3 has a WAL race between two that write."""

    def __init__(self, path: Path) -> None:
        shown = printable(str(path))
        with ExitStack() as held, _explained(shown):
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(f"{path}.lock", timeout=0, thread_local=False))
            # SQLite gives its -wal and -shm files the same mode.
            with suppress(FileExistsError):
                path.touch(OWNER_ONLY, exist_ok=False)
            self._connection = held.enter_context(_connect(path))
            _prepare(self._connection, path, shown)
            self._held = held.pop_all()

    @contextmanager
    def connected(self) -> Iterator[Connection]:
        try:
            yield self._connection
        except (IntegrityError, DataError) as error:
            raise BadRows(reason(error)) from None
        except DBAPIError as error:
            is_full = getattr(error.orig, "sqlite_errorcode", None) in _NO_ROOM
            raise (DiskFull if is_full else Failure)(reason(error)) from None

    def close(self) -> None:
        self._held.close()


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


def _connect(path: Path) -> Connection:
    def open_file() -> sqlite3.Connection:
        driver = sqlite3.connect(path, check_same_thread=False)
        # A damaged byte must spoil its own table. The driver's error would quote the text.
        driver.text_factory = lambda text: text.decode(errors="surrogateescape")
        return driver

    engine = create_engine(
        URL.create("sqlite"),
        creator=open_file,
        poolclass=NullPool,
        isolation_level="AUTOCOMMIT",
        hide_parameters=True,
    )
    return engine.connect()


def _prepare(connection: Connection, path: Path, shown: str) -> None:
    revision = revisions.revision_of(connection, shown)
    for setting in ("synchronous = FULL", "foreign_keys = ON", "journal_mode = WAL"):
        connection.exec_driver_sql(f"PRAGMA {setting}").close()
    # A file that can only be read should fail now, and not at the first move.
    for statement in ("BEGIN IMMEDIATE", "PRAGMA user_version = 0", "ROLLBACK"):
        connection.exec_driver_sql(statement)
    if revision == revisions.latest():
        return
    if revision is not None:
        backup = Path(f"{path}.{revision}.backup")
        with checked_copy(path, beside=backup) as copy:
            copy.replace(backup)
    with transaction(connection):
        revisions.upgrade(connection)
