"""Closing a SQLite database so that one whole file is left, whatever was done to its files."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from chaguan.server.storage.copying import OWNER_ONLY, checked_copy, rename_without_replacing
from chaguan.server.storage.failures import reason
from chaguan.server.storage.sqlite_files import SQLiteFiles

_log = logging.getLogger(__name__)


def close_safely(driver: sqlite3.Connection, files: SQLiteFiles) -> None:
    """Close the connection, and log anything unusual that the host should know."""
    try:
        # On Windows, SQLite can delete the WAL only once our own handle is closed.
        with closing(driver), files.wal_file:
            if overwritten := files.overwritten():
                _set_wal_aside(files, overwritten)
            elif not files.is_in_place(files.database):
                _rescue_database(driver, files)
            else:
                _empty_wal(driver, files)
    except (OSError, sqlite3.Error) as error:
        _log.error("%s could not be left whole: %s", files.database, reason(error))


def checkpoint(driver: sqlite3.Connection, mode: str = "TRUNCATE") -> bool:
    """Copy the WAL into the database, and say whether all of it went."""
    _, frames, copied = driver.execute(f"PRAGMA wal_checkpoint({mode})").fetchone()
    return bool(frames == copied >= 0)


def _empty_wal(driver: sqlite3.Connection, files: SQLiteFiles) -> None:
    """SQLite does this itself as it closes, but not if another program has the database open."""
    is_whole, has_wal = checkpoint(driver), files.is_in_place(files.wal)
    if is_whole and not has_wal:
        _log.warning("%s was lost, but all that it held is in %s", files.wal, files.database)
    elif not has_wal:
        _save_copy(driver, _dated(files.database, "rescued"))
    elif not is_whole:
        _log.warning("Another program is reading the database, so keep %s with it", files.wal)


def _rescue_database(driver: sqlite3.Connection, files: SQLiteFiles) -> None:
    """The connection can still read the lost file. It goes back, unless its place is taken."""
    # A file that was only moved should be whole too.
    checkpoint(driver)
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
    """The WAL and the database no longer belong together, and a checkpoint would ruin the file.

    Python 3.11 cannot turn off the checkpoint on closing, but it stops at an empty WAL.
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
