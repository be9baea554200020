"""What rooms need: the rows of their lists, and a quick way to a deleted log's receipts."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "list_rows",
        sa.Column("list_id", sa.Text, primary_key=True),
        sa.Column("row_key", sa.Text, primary_key=True),
        sa.Column("table_id", sa.Text, sa.ForeignKey("tables.id"), nullable=False, index=True),
        sa.Column("data", sa.Text, nullable=False),
    )
    op.create_index("ix_receipts_table_id", "receipts", ["table_id"])
