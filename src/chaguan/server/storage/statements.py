"""The SQL, in as few statements and rows as will do.

The driver lets go of the GIL for each statement and for each row that it fetches, and must then
wait for a busy event loop to give it back. So a batch is one INSERT, and a page is one row.
"""

from collections.abc import Sequence
from itertools import chain

from sqlalchemy import Connection, Table, Text, bindparam, cast, delete, exists, func, select

from chaguan.server.storage.database import transaction
from chaguan.server.storage.rows import Append, Receipt, Row
from chaguan.server.storage.schema import ENTRIES, RECEIPTS, TABLES

PAGE_ENTRIES = 1000
# Well within either database's limit on a statement's parameters.
_ROWS_IN_A_STATEMENT = 1000

_page = (
    select(ENTRIES.c.number, ENTRIES.c.kind, ENTRIES.c.data)
    .where(ENTRIES.c.table_id == bindparam("table_id"), ENTRIES.c.number >= bindparam("first"))
    .order_by(ENTRIES.c.number)
    .limit(PAGE_ENTRIES)
    .subquery()
)
_triple = "[" + cast(_page.c.number, Text) + ',"' + _page.c.kind + '",' + _page.c.data + "]"
_PAGE = select(func.aggregate_strings(_triple, ","))
_receipt_columns = [RECEIPTS.c[name] for name in Receipt._fields]
_RECEIPT = select(*_receipt_columns).where(RECEIPTS.c.key_hash == bindparam("key_hash"))


def store(connection: Connection, appends: Sequence[Append]) -> None:
    """Commit them all, or none."""
    tables = [(append.table_id, append.stamp) for append in appends if append.first == 0]
    entries = [row for append in appends for row in append.entries]
    receipts = [(*append.receipt, append.stamp) for append in appends if append.receipt]
    if not tables and not receipts and len(entries) <= _ROWS_IN_A_STATEMENT:
        _insert(connection, ENTRIES, ENTRIES.c.keys(), entries)
        return
    with transaction(connection):
        _insert(connection, TABLES, ["id", "stamp"], tables)
        _insert(connection, ENTRIES, ENTRIES.c.keys(), entries)
        _insert(connection, RECEIPTS, RECEIPTS.c.keys(), receipts)


def erase(connection: Connection, appends: Sequence[Append]) -> None:
    """Delete whatever these appends stored."""
    stamps = [append.stamp for append in appends]
    table_ids = [append.table_id for append in appends]
    keys = [append.receipt.key_hash for append in appends if append.receipt]
    has_entries = exists().where(ENTRIES.c.table_id == TABLES.c.id)
    places = [
        (RECEIPTS, RECEIPTS.c.key_hash.in_(keys)),
        (ENTRIES, ENTRIES.c.table_id.in_(table_ids)),
        (TABLES, TABLES.c.id.in_(table_ids) & ~has_entries),
    ]
    with transaction(connection):
        for table, by_index in places:
            connection.execute(delete(table).where(by_index, table.c.stamp.in_(stamps)))


def is_stored(connection: Connection, append: Append) -> bool:
    place = (ENTRIES.c.table_id == append.table_id, ENTRIES.c.number == append.first)
    stamp: int | None = connection.scalar(select(ENTRIES.c.stamp).where(*place))
    return stamp == append.stamp


def page(table_id: str, first: int, connection: Connection) -> str | None:
    text: str | None = connection.scalar(_PAGE, {"table_id": table_id, "first": first})
    return text


def receipt(key_hash: str, connection: Connection) -> Receipt | None:
    row = connection.execute(_RECEIPT, {"key_hash": key_hash}).first()
    return None if row is None else Receipt(*row)


def ping(connection: Connection) -> None:
    connection.exec_driver_sql("SELECT 1").close()


def _insert(
    connection: Connection, table: Table, columns: Sequence[str], rows: Sequence[Row]
) -> None:
    """SQLAlchemy would compile an INSERT of many rows anew each time, so this is plain SQL."""
    mark = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    row_marks = "(" + ",".join([mark] * len(columns)) + ")"
    for start in range(0, len(rows), _ROWS_IN_A_STATEMENT):
        part = rows[start : start + _ROWS_IN_A_STATEMENT]
        values = ",".join([row_marks] * len(part))
        statement = f"INSERT INTO {table.name} ({','.join(columns)}) VALUES {values}"
        connection.exec_driver_sql(statement, tuple(chain.from_iterable(part)))
