"""The database's tables as they are today. `migrations/` brings any older database to this.

A `stamp` marks the rows of one append, so that those, and no others, can be withdrawn.
"""

from sqlalchemy import (
    BigInteger,
    Column,
    DateTime,
    ForeignKey,
    Integer,
    MetaData,
    Table,
    Text,
    func,
)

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
