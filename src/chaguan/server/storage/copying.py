"""Making a checked copy of a SQLite database, and clearing away those that a kill cut short."""

import os
import shutil
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

# A database holds the seeds of the deals in play, and so every hand.
OWNER_ONLY = 0o600
# On macOS a plain sync stops at the drive's cache, which a power cut empties.
SYNC_SETTINGS = ("synchronous = FULL", "fullfsync = ON")

_FOLDER_PREFIX = ".chaguan-"
_COPY = "copy"
_LOCK = "copy.lock"


@contextmanager
def checked_copy(original: sqlite3.Connection, folder: Path) -> Iterator[Path]:
    """A sound copy, hidden in the folder. It is deleted unless the block renames it."""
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
    try:
        target.hardlink_to(copy)
    except OSError:
        # A USB stick may have no hard links. If the name was taken meanwhile, this fails too.
        target.touch(OWNER_ONLY, exist_ok=False)
        copy.replace(target)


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
