"""The database's tables as they are today, and migrating an older database to them.

`tables` has a row for each log: a table's, a score sheet's or a tournament's. A `stamp` marks the
rows of one append, so that those, and no others, can be undone.
"""

from collections.abc import Set
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    DateTime,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    func,
    inspect,
)

from chaguan.core.errors import InvalidInput

MIGRATIONS = Path(__file__).with_name("migrations")
# Other programs use Alembic too. Every release keeps these, to be known by.
OUR_TABLES = frozenset({"alembic_version", "tables", "entries"})

METADATA = MetaData()

TABLES = Table(
    "tables",
    METADATA,
    Column("id", Text, primary_key=True),
    Column("opened_at", DateTime(timezone=True), nullable=False, server_default=func.now()),
    Column("stamp", BigInteger),
)

ENTRIES = Table(
    "entries",
    METADATA,
    Column("table_id", Text, ForeignKey("tables.id"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("kind", Text, nullable=False),
    # JSON in ASCII. PostgreSQL's own types are stricter than SQLite about NUL and surrogates.
    Column("data", Text, nullable=False),
    Column("stamp", BigInteger),
)

RECEIPTS = Table(
    "receipts",
    METADATA,
    Column("key_hash", Text, primary_key=True),
    Column("request_hash", Text, nullable=False),
    Column("salt", Text, nullable=False),
    Column("table_id", Text, ForeignKey("tables.id"), nullable=False),
    Column("seat", Integer, nullable=False),
    Column("stamp", BigInteger),
)

# On PostgreSQL, one row: the server that started last.
OWNER = Table("owner", METADATA, Column("name", Text, primary_key=True))


def latest_revision() -> str:
    return _revisions()[0]


def revision_of(connection: Connection, shown: str, ignoring: Set[str] = frozenset()) -> str | None:
    """Return the database's revision, or None if it is empty.

    Raise InvalidInput, having only read it, if it is another program's or a newer release's.
    `shown` is how that refusal names it, and `ignoring` are tables that do not count.
    """
    inspector = inspect(connection)
    names = {*inspector.get_table_names(), *inspector.get_view_names()} - ignoring
    if not names:
        return None
    revisions = MigrationContext.configure(connection).get_current_heads()
    if not (names >= OUR_TABLES and revisions):
        raise InvalidInput("database.foreign", path=shown)
    if not set(revisions) <= set(_revisions()):
        raise InvalidInput("database.newer", path=shown)
    return revisions[0]


def upgrade(connection: Connection) -> None:
    """Migrate the database to the latest revision. Call it within a transaction."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _revisions() -> list[str]:
    """Return the revisions that this release knows, the newest first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
