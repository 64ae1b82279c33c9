"""A table knows its server and whether it was left, and is erased in steps."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Integer

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("tables", Column("stamp", BigInteger))
    op.add_column("tables", Column("server_id", BigInteger))
    op.add_column("tables", Column("left_at", BigInteger))
    op.add_column("tables", Column("channel_deleted", Boolean))
    op.create_index("ix_tables_server_id", "tables", ["server_id"])
    op.create_index("ix_tables_left_at", "tables", ["left_at"])
    op.drop_index("ix_trackers_table_id", "trackers")
    op.create_index("ix_trackers_table_id", "trackers", ["table_id", "is_open", "id"])
    op.create_index("ix_presence_table_id", "presence", ["table_id"])
    op.add_column("proposals", Column("first_revision", Integer))
    op.add_column("proposals", Column("last_revision", Integer))
    op.create_table("sweeps", Column("table_id", BigInteger, primary_key=True, autoincrement=False))
