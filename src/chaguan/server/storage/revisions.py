"""Whose database this is, how old it is, and bringing it up to date."""

from collections.abc import Set
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, inspect

from chaguan.core.errors import InvalidInput

MIGRATIONS = Path(__file__).with_name("migrations")
# Other programs use Alembic too. Every release keeps these, to be known by.
OUR_TABLES = frozenset({"alembic_version", "tables", "entries"})


def latest() -> str:
    return _known()[0]


def revision_of(connection: Connection, shown: str, ignoring: Set[str] = frozenset()) -> str | None:
    """None for an empty database. A foreign or newer one is refused, and has only been read."""
    inspector = inspect(connection)
    names = {*inspector.get_table_names(), *inspector.get_view_names()} - ignoring
    if not names:
        return None
    revisions = MigrationContext.configure(connection).get_current_heads()
    if not (names >= OUR_TABLES and revisions):
        raise InvalidInput("database.foreign", path=shown)
    if not set(revisions) <= set(_known()):
        raise InvalidInput("database.newer", path=shown)
    return revisions[0]


def upgrade(connection: Connection) -> None:
    """Call within a transaction."""
    config = _config()
    config.attributes["connection"] = connection
    command.upgrade(config, "head")


def _known() -> list[str]:
    """The newest comes first."""
    return [script.revision for script in ScriptDirectory.from_config(_config()).walk_revisions()]


def _config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    return config
