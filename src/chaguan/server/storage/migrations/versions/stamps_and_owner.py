"""What a server needs to pick up after a lost connection: stamps, and the database's owner."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for table in ("tables", "entries", "receipts"):
        op.add_column(table, sa.Column("stamp", sa.BigInteger))
    op.create_table("owner", sa.Column("name", sa.Text, primary_key=True))
