"""Closing a SQLite database so that one whole file is left, whatever was done to its files."""

import logging
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from chaguan.server.storage.copying import checked_copy, rename_without_replacing
from chaguan.server.storage.failures import reason
from chaguan.server.storage.sqlite_files import SQLiteFiles

_log = logging.getLogger(__name__)


def close_safely(driver: sqlite3.Connection, files: SQLiteFiles) -> None:
    """Close the connection, and log anything unusual that the host should know."""
    try:
        with closing(driver):
            if overwritten := files.overwritten():
                _close_without_checkpoint(driver, files, overwritten)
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


def _close_without_checkpoint(
    driver: sqlite3.Connection, files: SQLiteFiles, overwritten: Path
) -> None:
    """The WAL and the database no longer belong together, and a checkpoint would ruin both."""
    if files.is_in_place(files.wal):
        files.wal.rename(_dated(files.wal, "unused"))
    if files.is_in_place(files.database):
        # SQLite skips its checkpoint for a file that has moved. Python 3.11 has no other way.
        aside = files.database.rename(_dated(files.database, "closing"))
        try:
            driver.close()
        finally:
            aside.rename(files.database)
    _log.error("%s was overwritten, and what it held before cannot be saved", overwritten)


def _dated(path: Path, ending: str) -> Path:
    return Path(f"{path}.{time.strftime('%Y-%m-%d-%H%M%S')}.{ending}")
