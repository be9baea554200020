"""Backing up a SQLite database, even while a server writes to it."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path, PurePath

from chaguan.core.errors import InvalidInput
from chaguan.core.text import printable
from chaguan.server.storage.copying import (
    checked_copy,
    clear_abandoned_copies,
    rename_without_replacing,
)
from chaguan.server.storage.failures import reason
from chaguan.server.storage.location import is_postgres, sqlite_path
from chaguan.server.storage.revisions import OUR_TABLES


def back_up(path_or_url: str, target: Path) -> int:
    """Copy the database to a new file. Returns how many logs the copy holds."""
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
        raise InvalidInput("database.backup-failed", **shown, cause=reason(error)) from None


def read_only_uri(path: PurePath) -> str:
    """SQLite refuses a URI that has a host, so a Windows share's goes in the path."""
    after_scheme = path.as_uri().removeprefix("file://")
    if not after_scheme.startswith("/"):
        after_scheme = f"//{after_scheme}"
    return f"file://{after_scheme}?mode=ro"


def _copy_and_count(original: sqlite3.Connection, target: Path) -> int:
    target.parent.mkdir(parents=True, exist_ok=True)
    clear_abandoned_copies(target.parent)
    with checked_copy(original, target.parent) as copy:
        with closing(sqlite3.connect(copy)) as connection:
            count: int = connection.execute("SELECT count(*) FROM tables").fetchone()[0]
        rename_without_replacing(copy, target)
    return count
