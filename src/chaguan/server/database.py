"""Opening the SQLite file: its lock, its settings, and its migrations."""

import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, StaticPool, create_engine, event, inspect
from sqlalchemy.exc import DBAPIError

from chaguan.core.errors import InvalidInput

MIGRATIONS = Path(__file__).with_name("migrations")
_SQLITE_URL = "sqlite:///"


def database_path(path_or_url: str) -> Path:
    if "://" in path_or_url and not path_or_url.startswith(_SQLITE_URL):
        # Only the scheme is shown: the rest may hold a password.
        raise InvalidInput("database.unsupported", scheme=path_or_url.partition("://")[0])
    path = Path(path_or_url.removeprefix(_SQLITE_URL))
    try:
        return path.expanduser().resolve()
    except (RuntimeError, OSError) as error:
        cause = str(error).rstrip(".")
        raise InvalidInput("database.unwritable", path=str(path), cause=cause) from None


@contextmanager
def open_database(path: Path) -> Iterator[Engine]:
    """The database, up to date, and locked against other servers while it is open."""
    with ExitStack() as held:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            held.enter_context(FileLock(f"{path}.lock", timeout=0))
            engine = _engine(path)
            held.callback(engine.dispose)
            _migrate(engine, path)
        except Timeout:
            raise InvalidInput("database.in-use", path=str(path)) from None
        except OSError as error:
            raise InvalidInput(
                "database.unwritable", path=str(path), cause=error.strerror
            ) from None
        except (DBAPIError, sqlite3.Error) as error:
            cause = str(getattr(error, "orig", error))
            raise InvalidInput("database.unusable", path=str(path), cause=cause) from None
        yield engine


def _engine(path: Path) -> Engine:
    # One connection in all: SQLite before 3.51.3 has a WAL race between two that write.
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        poolclass=StaticPool,
        connect_args={"check_same_thread": False, "isolation_level": None},
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, record: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    # The driver would begin no transaction before a migration's CREATE or ALTER.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        connection.exec_driver_sql("BEGIN")

    return engine


def _migrate(engine: Engine, path: Path) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with engine.connect() as connection:
        current = MigrationContext.configure(connection).get_current_revision()
        has_tables = bool(inspect(connection).get_table_names())
    if current is None and has_tables:
        raise InvalidInput("database.foreign", path=str(path))
    if current is not None and current not in known:
        raise InvalidInput("database.newer", path=str(path))

    with closing(engine.raw_connection()) as raw:
        raw.execute("PRAGMA journal_mode = WAL")
        # A file that can only be read should fail now, and not at the first move.
        raw.executescript("BEGIN IMMEDIATE; PRAGMA user_version = 0; ROLLBACK")
        if current not in (None, known[0]):
            with closing(sqlite3.connect(f"{path}.{current}.backup")) as backup:
                raw.backup(backup)
    if current != known[0]:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
