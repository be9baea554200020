"""The files of an open SQLite database: their locks, and whether they are still the same files.

A process can go on writing to a file that has been deleted or replaced, and SQLite reports
success. What it wrote is then gone when the process ends.
"""

import errno
import os
import sys
from contextlib import ExitStack, suppress
from io import FileIO
from pathlib import Path

from filelock import FileLock, Timeout

from chaguan.server.storage.backup import OWNER_ONLY

# Both are from SQLite's file format: where `user_version` is, and how a WAL can begin.
_USER_VERSION_AT = 60
_WAL_BEGINNINGS = (b"", b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")


class SQLiteFiles:
    """Locks and watches a database's files.

    Close it after the connection: on Unix, closing any handle drops all of a file's locks.
    """

    def __init__(self, path: Path) -> None:
        self.database = path
        self.wal, self.shm, self.lock = (Path(f"{path}{end}") for end in ("-wal", "-shm", ".lock"))
        self._identities: dict[Path, os.stat_result] = {}
        with ExitStack() as self._held:
            self._take_lock_file()
            # SQLite gives its -wal and -shm files the same mode.
            with suppress(FileExistsError):
                path.touch(OWNER_ONLY, exist_ok=False)
            self._database_file = self._held.enter_context(FileIO(path, "r+"))
            self.lock_database()
            self._held = self._held.pop_all()

    def lock_database(self) -> None:
        """Lock a byte that SQLite never locks, to keep a server out if the lock file is deleted.

        SQLite drops this with its own locks until it is in WAL mode, so call it again then.
        Windows lets nobody delete a lock file that is held.
        """
        if sys.platform == "win32":
            return
        import fcntl

        try:
            fcntl.lockf(self._database_file, fcntl.LOCK_EX | fcntl.LOCK_NB, 1)
        except OSError as error:
            if error.errno in (errno.EACCES, errno.EAGAIN):
                raise Timeout(str(self.database)) from None
            raise

    def watch(self, user_version: int) -> None:
        """Note which files these are. `user_version` is a number that no other file has."""
        self.wal_file = self._held.enter_context(FileIO(self.wal, "r+"))
        self._identities = {path: path.stat() for path in (self.wal, self.shm, self.lock)}
        self._identities[self.database] = os.fstat(self._database_file.fileno())
        # Another program's read can keep the new number in the WAL for a while.
        self._user_versions = {user_version.to_bytes(4), self._stored_user_version()}

    def is_in_place(self, path: Path) -> bool:
        try:
            return os.path.samestat(path.stat(), self._identities[path])
        except OSError:
            return False

    def displaced(self) -> Path | None:
        """Return a file that has been deleted, moved or replaced by another, if there is one."""
        needed = (self.database, self.wal, self.lock)
        return next((path for path in needed if not self.is_in_place(path)), None)

    def overwritten(self) -> Path | None:
        """Return a file whose contents have been replaced, as `cp` does it, if there is one."""
        if self._stored_user_version() not in self._user_versions:
            return self.database
        return None if _four_bytes(self.wal_file, 0) in _WAL_BEGINNINGS else self.wal

    def restore_lock_file(self) -> None:
        if not self.is_in_place(self.lock):
            self._take_lock_file()
            self._identities[self.lock] = self.lock.stat()

    def close(self) -> None:
        self._held.close()

    def _take_lock_file(self) -> None:
        self.lock.parent.mkdir(parents=True, exist_ok=True)
        self._held.enter_context(FileLock(self.lock, timeout=0, thread_local=False))

    def _stored_user_version(self) -> bytes:
        return _four_bytes(self._database_file, _USER_VERSION_AT)


def _four_bytes(file: FileIO, offset: int) -> bytes:
    """Read four bytes, in one system call where it can, since each call waits for the GIL."""
    if sys.platform == "win32":
        file.seek(offset)
        return file.read(4)
    return os.pread(file.fileno(), 4, offset)
