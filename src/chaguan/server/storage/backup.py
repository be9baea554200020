"""Checked copies of a SQLite database: as a backup, before a migration, and as a rescue."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

from filelock import FileLock

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable
from chaguan.server.storage.database import first_line, is_postgres, sqlite_path
from chaguan.server.storage.schema import OUR_TABLES

# A database holds the seeds of the deals in play, and so every hand.
OWNER_ONLY = 0o600
# On macOS a plain sync stops at the drive's cache, which a power cut empties.
SYNC_SETTINGS = ("synchronous = FULL", "fullfsync = ON")

_FOLDER_PREFIX = ".chaguan-"
_COPY = "copy"
_LOCK = "copy.lock"


def back_up(path_or_url: str, target: Path) -> int:
    """Copy the database to a new file, even while a server writes. Return its number of logs."""
    if is_postgres(path_or_url):
        raise InvalidInput("database.use-pg-dump")
    source = sqlite_path(path_or_url)
    shown = {"path": printable(str(source)), "target": printable(str(target))}
    try:
        if not source.is_file():
            raise InvalidInput("database.missing", path=shown["path"])
        with closing(sqlite3.connect(read_only_uri(source), uri=True)) as original:
            names = {name for (name,) in original.execute("SELECT name FROM sqlite_master")}
            if not names >= OUR_TABLES:
                raise InvalidInput("database.foreign", path=shown["path"])
            if os.path.lexists(target):
                raise InvalidInput("database.backup-exists", path=shown["target"])
            return _copy_and_count(original, target)
    except OSError as error:
        raise InvalidInput("database.backup-failed", **shown, cause=error.strerror) from None
    except sqlite3.Error as error:
        raise InvalidInput("database.backup-failed", **shown, cause=first_line(error)) from None


def read_only_uri(path: PurePath) -> str:
    """Return the URI that opens the file for reading only."""
    # SQLite refuses a URI that has a host, so a Windows share's goes in the path.
    after_scheme = path.as_uri().removeprefix("file://")
    if not after_scheme.startswith("/"):
        after_scheme = f"//{after_scheme}"
    return f"file://{after_scheme}?mode=ro"


@contextmanager
def checked_copy(original: sqlite3.Connection, folder: Path) -> Iterator[Path]:
    """Make a hidden copy in the folder, and check it. It is deleted unless the block renames it."""
    # A folder of its own also takes away any journal that a failed copy leaves.
    with (
        tempfile.TemporaryDirectory(prefix=_FOLDER_PREFIX, dir=folder) as hidden,
        FileLock(Path(hidden, _LOCK)),
    ):
        path = Path(hidden, _COPY)
        path.touch(OWNER_ONLY)
        _copy(original, path)
        yield path
    _sync_folder(folder)


def clear_abandoned_copies(folder: Path) -> None:
    """Delete the hidden copies whose makers were killed. A maker that lives holds its lock."""
    for hidden in folder.glob(f"{_FOLDER_PREFIX}*"):
        # The lock's time-out is an OSError too.
        with suppress(OSError):
            names = [file.name for file in hidden.iterdir()]
            if _COPY in names and all(name.startswith(_COPY) for name in names):
                with FileLock(hidden / _LOCK, timeout=0):
                    (hidden / _COPY).unlink()
                shutil.rmtree(hidden)


def rename_without_replacing(copy: Path, target: Path) -> None:
    """Give the copy its name. Raise FileExistsError if that is taken."""
    try:
        target.hardlink_to(copy)
    except OSError:
        # A USB stick may have no hard links. If the name was taken meanwhile, this fails too.
        target.touch(OWNER_ONLY, exist_ok=False)
        copy.replace(target)


def _copy_and_count(original: sqlite3.Connection, target: Path) -> int:
    target.parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned_copies(target.parent)
    with checked_copy(original, target.parent) as copy:
        with closing(sqlite3.connect(copy)) as connection:
            count: int = connection.execute("SELECT count(*) FROM tables").fetchone()[0]
        rename_without_replacing(copy, target)
    return count


def _copy(original: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as copy:
        for setting in SYNC_SETTINGS:
            copy.execute(f"PRAGMA {setting}")
        # All the pages in one step are one snapshot, which in WAL mode holds up no writer.
        original.backup(copy, pages=-1)
        copy.execute("PRAGMA journal_mode = DELETE")
        # A running server knows its own file by this number, and must not take a copy for it.
        copy.execute("PRAGMA user_version = 0")
        if copy.execute("PRAGMA integrity_check").fetchall() != [("ok",)]:
            raise sqlite3.DatabaseError("database disk image is malformed")


def _sync_folder(folder: Path) -> None:
    """Make a new name outlast a power cut. Windows cannot open a folder."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
            if sys.platform == "darwin":
                import fcntl

                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        finally:
            os.close(descriptor)
